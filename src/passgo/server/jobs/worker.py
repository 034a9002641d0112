"""Other processes for slow work, which in a thread would hold the GIL against every room.

Jobs are sorted into lanes by their expected cost. Each lane has its own queue and process, so a
small job never waits for a large one.
"""

import asyncio
import contextlib
import logging
import math
from collections.abc import AsyncIterator, Callable
from typing import TypeVar, TypeVarTuple

from passgo.server.jobs.fair_queue import Asker, FairQueue
from passgo.server.jobs.process import JobProcess, Overdue, ProcessLost
from passgo.server.jobs.runner import IDLE
from passgo.server.limits import OverLimit
from passgo.text.phrase import phrase

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

#: After this long with no job, a lane's process gives its memory back.
_IDLE_SECONDS = 60.0
_THE_SERVER = Asker()
_STOPPING = phrase("error.restarting")
_LOST = phrase("error.cut_short")


class JobFailed(OverLimit):
    """A job got no answer: its process died, froze or ran out of time, or the server stopped."""


class Lane:
    """One process, which starts with its first job and does one at a time."""

    def __init__(
        self, name: str, most_cost: float, deadline: int, niceness: Callable[[], int]
    ) -> None:
        self.most_cost = most_cost
        self.deadline = deadline
        self.queue = FairQueue()
        self._name = name
        self._niceness = niceness
        self._process: JobProcess | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._stopped = False

    async def run(self, work: Callable[[*Args], T], *values: *Args) -> T:
        """Only for whoever has the queue's turn. Raises `JobFailed`."""
        # If the process was lost before it began the job, the job is not at fault: try again.
        for last_try in (False, True):
            process = self.start()
            try:
                return await process.run(work, values, self.deadline)
            except asyncio.CancelledError:
                self._end_process()
                raise
            except ProcessLost as lost:
                self._end_process()
                if self._stopped:
                    raise JobFailed(_STOPPING) from None
                log.error("worker %d (%s jobs) %s; replacing it", process.pid, self._name, lost)
                if isinstance(lost, Overdue):
                    late = phrase("error.slow_job", count=self.deadline)
                    raise JobFailed(late) from None
                if process.began or last_try:
                    break
        raise JobFailed(_LOST)

    def start(self) -> JobProcess:
        """Have a process ready. Raises `JobFailed`."""
        if self._stopped:
            raise JobFailed(_STOPPING)
        if self._idle:
            self._idle.cancel()
        try:
            self._process = self._process or JobProcess(self._niceness())
        except OSError as error:
            log.error("a worker (%s jobs) cannot be started: %s", self._name, error)
            raise JobFailed(_LOST) from None
        return self._process

    def end_if_idle(self) -> None:
        """End the process, unless it gets another job soon."""
        if self._idle:
            self._idle.cancel()
        self._idle = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._end_process)

    def stop(self) -> None:
        self._stopped = True
        self._end_process()

    def _end_process(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None


class Worker:
    def __init__(self, crowded: Callable[[], bool] = bool) -> None:
        """A process that starts while the server is `crowded` takes no time from its rooms."""

        def yielding(niceness: int) -> Callable[[], int]:
            return lambda: IDLE if crowded() else niceness

        self._crowded = crowded
        self._small = Lane("small", most_cost=0.5, deadline=20, niceness=lambda: 5)
        self._bots = Lane("bots", most_cost=0, deadline=20, niceness=yielding(5))
        self._upkeep = Lane("upkeep", most_cost=0, deadline=6 * 3600, niceness=lambda: 10)
        self._lanes = (
            self._small,
            Lane("medium", most_cost=6, deadline=60, niceness=yielding(8)),
            Lane("large", most_cost=math.inf, deadline=240, niceness=yielding(10)),
        )

    async def run(
        self, work: Callable[[*Args], T], *values: *Args, cost: float = 1, by: Asker = _THE_SERVER
    ) -> T:
        """All that goes in, comes out or is raised must pickle. Raises `OverLimit`.

        `cost` is about the most CPU seconds that the job could take.
        """
        async with self.turn(cost, by) as lane:
            return await lane.run(work, *values)

    @contextlib.asynccontextmanager
    async def turn(self, cost: float, by: Asker) -> AsyncIterator[Lane]:
        """Wait for a lane, for a job whose data should not be loaded while it waits."""
        lane = next(lane for lane in self._lanes if cost <= lane.most_cost)
        # This one is kept ready, so that a small job does not wait for a process to start either.
        if not self._crowded():
            self._small.start()
        async with lane.queue.turn(by):
            try:
                yield lane
            finally:
                if lane is not self._small:
                    lane.end_if_idle()

    async def think(self, work: Callable[[*Args], T], *values: *Args) -> T:
        """As `run`, in a lane that is kept for the bots."""
        async with self._bots.queue.turn(_THE_SERVER):
            try:
                return await self._bots.run(work, *values)
            finally:
                self._bots.end_if_idle()

    async def at_leisure(self, work: Callable[[*Args], T], *values: *Args) -> T:
        """As `run`, for a job that may take hours, and that no other waits behind."""
        async with self._upkeep.queue.turn(_THE_SERVER):
            try:
                return await self._upkeep.run(work, *values)
            finally:
                self._upkeep.end_if_idle()

    def stop(self) -> None:
        """Kill the processes. Jobs under way, waiting or yet to come raise `JobFailed`."""
        for lane in (*self._lanes, self._bots, self._upkeep):
            lane.stop()
