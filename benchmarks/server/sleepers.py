"""Games over days that wait: the memory that they take, and whether each wakes on time and once.

Each server is a process whose clock jumps from one timer to the next, and stands still while it
works. So lateness is that of the schedule, and `cpu_ms_a_wake` says how many a second it can keep.
"""

import asyncio
import contextlib
import multiprocessing
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.server.kit import Figures, cpu_seconds, mib
from passgo.rooms import creation
from passgo.rooms.days.time_to_answer import DAY
from passgo.rooms.lobby import start
from passgo.rooms.protocol.days import DayOrders
from passgo.rooms.room_context import RoomResources
from passgo.rooms.state import RoomSettings
from passgo.server import process_setup
from passgo.server.clock import Clock, Timer
from passgo.server.config import Cluster, Config
from passgo.server.http.api import with_a_free_code
from passgo.server.run import serving
from passgo.server.runtime.hub import Hub
from tools.servers import Postgres, Redis

#: With three days to answer, games that begin within a day all have their reminders on the third.
_SETTINGS = RoomSettings(pace="days", look_turns=2, answer_days=3)
_BEGIN_WITHIN = 0.9 * DAY
#: This many begin at the same moment, and so wake at about the same one.
_TOGETHER = 10


@dataclass(eq=False)
class _Timer:
    when: float
    callback: Callable[[], object]
    timers: set["_Timer"]

    def cancel(self) -> None:
        self.timers.discard(self)


class _JumpingClock(Clock):
    def __init__(self, time: float) -> None:
        self.time, self.timers = time, set[_Timer]()

    def now(self) -> float:
        return self.time

    def date(self) -> float:
        return 1_800_000_000 + self.time

    def call_at(self, when: float, callback: Callable[[], object]) -> Timer:
        self.timers.add(timer := _Timer(when, callback, self.timers))
        return timer

    def jump(self, time: float) -> None:
        self.time = time
        for timer in [each for each in self.timers if each.when <= time]:
            timer.cancel()
            timer.callback()


class _Report(NamedTuple):
    next_timer: float
    awake: int
    #: The rooms that have woken since the last report, each with the seconds by which it was late.
    woken: list[tuple[str, float]]
    #: Those that have since sent their reminder.
    reminded: list[str]


async def _begin_game(hub: Hub) -> None:
    """Four people who have gone, and want to be asked about every deed."""
    room = creation.new_room("private", creation.Creator("0", "0"), hub.resources, hub.clock.now())
    state = room.state
    state.settings = _SETTINGS
    for at, seat in enumerate(state.seats):
        person = f"{state.code}{at}"
        seat.member = state.add_member(person, str(at)) if at else state.host
        seat.days.orders = DayOrders(pay="ask")
    start.begin(room.context, fill_with_bots=False)
    await hub.add(room)


async def _obey(parent: Connection, hub: Hub, clock: _JumpingClock) -> None:
    awake, reminded = set[str](), set[str]()
    while True:
        await hub.idle()
        waits = {
            code: seat.days.wait
            for code, driver in hub.awake.items()
            for seat in driver.room.state.seats
            if seat.days.wait
        }
        late = {code: hub.calendar.date() - (wait.until - DAY) for code, wait in waits.items()}
        woken = [(code, late[code]) for code in waits.keys() - awake]
        told = {code for code, wait in waits.items() if wait.reminded}
        soonest = min(timer.when for timer in clock.timers)
        parent.send(_Report(soonest, len(hub.awake), woken, list(told - reminded)))
        awake, reminded = set(hub.awake), told
        time, games = await asyncio.to_thread(parent.recv)
        clock.jump(time)
        await asyncio.gather(*(with_a_free_code(lambda: _begin_game(hub)) for _ in range(games)))


def _serve(parent: Connection, data: Path, config: Config, time: float) -> None:
    async def serve() -> None:
        clock = _JumpingClock(time)
        async with serving("127.0.0.1", 0, data, config, RoomResources(), clock) as server:
            with contextlib.suppress(EOFError):
                await _obey(parent, server.hub, clock)

    process_setup.run(serve())


class _Site:
    """Its nodes' clocks jump together, so they race for each room that is due."""

    def __init__(self, data: Path, config: Config) -> None:
        self._data, self._config = data, config
        self._pipes: list[Connection] = []
        self.processes: list[psutil.Process] = []
        self.reports: list[_Report] = []
        self.time = 0.0

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        spawn = multiprocessing.get_context("spawn")
        self._pipes, self.processes, self.reports = [], [], []
        with contextlib.ExitStack() as stack:
            for _ in range(2 if self._config.cluster else 1):
                ours, theirs = spawn.Pipe()
                arguments = (theirs, self._data, self._config, self.time)
                (child := spawn.Process(target=_serve, args=arguments)).start()
                theirs.close()
                stack.callback(child.join)
                self._pipes.append(stack.enter_context(ours))
                self.processes.append(psutil.Process(child.pid))
                self.reports.append(ours.recv())
            yield

    def jump(self, time: float, games: int = 0) -> None:
        """The first node begins the games."""
        self.time = time
        for node, pipe in enumerate(self._pipes):
            pipe.send((time, 0 if node else games))
        self.reports = [pipe.recv() for pipe in self._pipes]

    def run_until(self, end: float) -> list[_Report]:
        heard = []
        while (time := min(report.next_timer for report in self.reports)) <= end:
            self.jump(max(time, self.time))
            heard += self.reports
        self.jump(end)
        return heard

    @property
    def mib(self) -> list[float]:
        return list(map(mib, self.processes))

    @property
    def cpu_seconds(self) -> float:
        return sum(map(cpu_seconds, self.processes))


def _trial(games: int, config: Config) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as data:
        site = _Site(Path(data), config)
        with site.running():
            empty = site.mib
            for begun in range(0, games, _TOGETHER):
                site.run_until(_BEGIN_WITHIN * begun / games)
                site.jump(site.time, min(_TOGETHER, games - begun))
            site.run_until(DAY)
            after_beginning = site.mib
        with site.running():
            asleep, cpu = site.mib, site.cpu_seconds
            heard, waking = [], []
            for fifth in range(1, 6):
                heard += site.run_until((2 + 0.19 * fifth) * DAY)
                waking.append(site.mib)
            cpu = site.cpu_seconds - cpu
    woken = [each for report in heard for each in report.woken]
    wakes = Counter(code for code, _ in woken)
    reminders = Counter(code for report in heard for code in report.reminded)
    return {
        "nodes": len(empty),
        "games": games,
        "mib_empty": empty,
        "mib_after_beginning_them": after_beginning,
        "mib_after_a_restart": asleep,
        "mib_after_each_fifth_woke": waking,
        "woke_once": list(wakes.values()).count(1),
        "reminded_once": list(reminders.values()).count(1),
        "seconds_late": [round(pick(late for _, late in woken), 1) for pick in (min, max)],
        "most_awake": max(report.awake for report in heard),
        "awake_at_the_end": sum(report.awake for report in site.reports),
        "cpu_ms_a_wake": round(1000 * cpu / len(woken), 1),
    }


async def sleepers(games: int = 10_000) -> Figures:
    yield _trial(games, Config())
    with Postgres() as postgres, Redis() as redis:
        yield _trial(games, Config(cluster=Cluster(postgres.url, redis.url)))
