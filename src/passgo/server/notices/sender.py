"""Keeping notices until they are due, and sending each at most once."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from weakref import WeakValueDictionary

from yarl import URL

from passgo.rooms.effects import Notify
from passgo.rooms.notices import stands
from passgo.rooms.room import Room
from passgo.server.clock import Clock, Timer
from passgo.server.config import Config
from passgo.server.log_once import LogOnce
from passgo.server.notices.courier import Receipt
from passgo.server.notices.quiet_hours import first_allowed
from passgo.server.notices.ways import Ways
from passgo.server.store import Store, StoreError
from passgo.server.store.notices import Channel, Kind, Notice

log = logging.getLogger(__name__)

#: For how many seconds a notice is of use, by whether its game is played over days.
_LIFE = {False: 600, True: 7 * 86_400}
#: How long after that a tap still finds its game.
_KEPT_SECONDS = 30 * 86_400
_FIRST_RETRY, _LONGEST_RETRY = 30, 3600
#: A timer does not count the time in which its machine is asleep.
_LONGEST_TIMER = 600
#: To one service, so that a slow one holds up no other.
_AT_ONCE = 8
_STOP_SECONDS = 2


class Notices:
    """A notice is marked as done before it is sent. So a crash can lose one, but not repeat it."""

    def __init__(
        self,
        store: Store,
        clock: Clock,
        config: Callable[[], Config],
        room: Callable[[str], Awaitable[Room | None]],
        yet_to_come: Callable[[str, int], Awaitable[list[str]]],
    ) -> None:
        self.ways = Ways(store, clock, config)
        self._store, self._clock, self._config = store, clock, config
        self._room, self._yet_to_come = room, yet_to_come
        self._log_once = LogOnce(log, clock)
        self._tasks: set[asyncio.Task[None]] = set()
        self._under_way: set[str] = set()
        self._lanes = WeakValueDictionary[str | None, asyncio.Semaphore]()
        self._timer: tuple[float, Timer] | None = None
        self._will_look = self._stopping = False

    async def post(self, code: str, notify: Notify) -> None:
        """Store a room's notice. A second call does nothing. Raises `StoreError`."""
        person, kind, number = notify.person, notify.kind, notify.number
        await self._add([person], code, kind, number, notify.name, over_days=notify.over_days)

    async def round_began(self, code: str, number: int, persons: Iterable[str]) -> None:
        """As `post`, for a tournament's round."""
        await self._add(persons, code, "round", number, "", over_days=False)

    async def _add(
        self,
        persons: Iterable[str],
        code: str,
        kind: Kind,
        number: int,
        name: str,
        *,
        over_days: bool,
    ) -> None:
        date, tables = self._clock.date(), self._store.notices
        about = (code, kind, number, name, int(over_days), date + _LIFE[over_days])
        notices = [
            Notice(secrets.token_hex(16), person, device, *about)
            for person in persons
            for device in await tables.channels(person)
        ]
        if notices:
            await tables.add(notices, date)
            self._look_soon()

    async def send_test(self, channel: Channel) -> Receipt:
        """At once, in quiet hours too, and with no second try. Raises `StoreError`."""
        date, key = self._clock.date(), secrets.token_hex(16)
        # With its id for a code, no test repeats another.
        test = Notice(
            key, channel.person, channel.device, key, "test", 0, "", 0, date + _LIFE[False]
        )
        await self._store.notices.add([test], date, done=True)
        return await self.ways.send(test, channel)

    async def reconsider(self, person: str) -> None:
        """Call when their quiet hours have changed. Raises `StoreError`."""
        await self._store.notices.release(person, self._clock.date())
        self._look_soon()

    def start(self) -> None:
        """Call each hour too: it takes up what a stopped node has left, and purges."""
        self._look_soon()
        self._begin(self._purge())

    async def idle(self) -> None:
        """Wait until all that is due has been tried."""
        while tasks := [task for task in self._tasks if not task.done()]:
            await asyncio.wait(tasks)

    async def stop(self) -> None:
        """What is being sent gets a moment to finish. The rest stays for the next start."""
        self._stopping = True
        if self._timer:
            self._timer[1].cancel()
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=_STOP_SECONDS)
            for task in late:
                task.cancel()
            await self.idle()

    def _begin(self, work: Coroutine[None, None, None]) -> None:
        if self._stopping:
            work.close()
            return
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _look_soon(self) -> None:
        if not self._will_look:
            self._will_look = True
            self._begin(self._look())

    def _look_at(self, date: float) -> None:
        when = self._clock.now() + min(date - self._clock.date(), _LONGEST_TIMER)
        if self._stopping or (self._timer and self._timer[0] <= when):
            return
        if self._timer:
            self._timer[1].cancel()
        self._timer = when, self._clock.call_at(when, self._on_timer)

    def _on_timer(self) -> None:
        self._timer = None
        self._look_soon()

    def _store_failed(self, error: StoreError) -> None:
        self._log_once.error(f"notices are held up by the database: {error}")
        self._look_at(self._clock.date() + _LONGEST_TIMER / 10)

    async def _purge(self) -> None:
        try:
            await self._store.notices.purge(
                expired_before=self._clock.date() - _KEPT_SECONDS,
                unseen_hours=24 * self._config().keep_days,
            )
        except StoreError as error:
            self._store_failed(error)

    async def _look(self) -> None:
        self._will_look, date = False, self._clock.date()
        try:
            for notice, address in await self._store.notices.due(date):
                if notice.id not in self._under_way:
                    self._under_way.add(notice.id)
                    self._begin(self._in_lane(notice, address))
            if later := await self._store.notices.next_due(date):
                self._look_at(later)
        except StoreError as error:
            self._store_failed(error)

    async def _in_lane(self, notice: Notice, address: str) -> None:
        try:
            async with self._lanes.setdefault(URL(address).host, asyncio.Semaphore(_AT_ONCE)):
                if not self._stopping and (again := await self._attempt(notice)):
                    self._look_at(again)
        except StoreError as error:
            self._store_failed(error)
        except Exception:
            log.exception("a notice could not be sent")
        finally:
            self._under_way.discard(notice.id)

    async def _attempt(self, notice: Notice) -> float | None:
        """Send it, hold it or drop it. Gives the date of the next attempt, if there is one."""
        tables, date = self._store.notices, self._clock.date()
        channel = (await tables.channels(notice.person)).get(notice.device)
        if not channel or date >= notice.expires or not await self._is_wanted(notice, channel):
            await tables.take(notice)
            return None
        quiet = await tables.quiet_hours(notice.person)
        if (allowed := first_allowed(quiet, max(date, channel.rests_until))) > date:
            await tables.hold(notice, again := min(allowed, notice.expires))
            return again
        if not await tables.take(notice):
            return None
        receipt = await self.ways.send(notice, channel)
        if receipt.fate not in ("unreached", "busy"):
            return None
        pause = max(receipt.rest, min(_FIRST_RETRY * 2**notice.tries, _LONGEST_RETRY))
        again = self._clock.date() + pause
        if receipt.fate == "busy":
            await tables.rest(channel, again)
        await tables.put_back(notice, again)
        return again

    async def _is_wanted(self, notice: Notice, channel: Channel) -> bool:
        """Whether the device is still that person, and what the notice says is still so."""
        person, banned = await self._store.access.standing(notice.device)
        if banned or person != notice.person or not self.ways.leads_to(channel):
            return False
        if notice.kind == "test":
            return True
        if notice.kind == "round":
            return person in await self._yet_to_come(notice.code, notice.number)
        notify = Notify(person, notice.kind, notice.number, bool(notice.over_days), notice.name)
        room = await self._room(notice.code)
        return room is not None and stands(room.state, notify)
