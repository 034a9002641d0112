"""Runs one room: one thing at a time, each saved before anyone sees it."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Collection, Coroutine
from typing import Protocol

from aiohttp import WSCloseCode

from passgo.rooms.effects import Think
from passgo.rooms.journal import Outcome, Save
from passgo.rooms.protocol.commands import Command, Hello
from passgo.rooms.protocol.messages import CommandRefused, TurnedAway
from passgo.rooms.room import Room
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import Rating
from passgo.rooms.worker_questions import Failure
from passgo.server.clock import Clock, Timer
from passgo.server.jobs.question_batcher import Thinker
from passgo.server.limits import EVENT_BYTES_A_BYTE, RateLimiter
from passgo.server.metrics import Metrics
from passgo.server.runtime.calendar import Calendar
from passgo.server.runtime.client_link import Link, Mail
from passgo.server.runtime.outbox import Outbox
from passgo.server.runtime.sweeper import Sweeper
from passgo.server.store import Outdated, Store, StoredRoom, StoreError
from passgo.server.store.room_version import Version, version_of
from passgo.text.phrase import phrase

log = logging.getLogger(__name__)

_RETRY_SECONDS = 2.0
_LONGEST_RETRY_SECONDS = 120.0
_NOT_SAVED = phrase("error.not_saved")
_DELETED = TurnedAway.of("gone", phrase("door.deleted"))
_BROKE = phrase("error.bug")


class Asleep(Exception):
    """The room left memory while this was waiting its turn. Load it and try again."""


class Runtime(Protocol):
    """What a driver needs of the hub."""

    store: Store
    clock: Clock
    limiter: RateLimiter
    metrics: Metrics
    thinker: Thinker
    calendar: Calendar
    outbox: Outbox
    sweeper: Sweeper

    async def save(
        self, version: Version, payers: Collection[str | None], discount: int = 1
    ) -> StoredRoom: ...

    def forget(self, driver: "Driver") -> None: ...


class Driver:
    def __init__(self, room: Room, saved: StoredRoom, hub: Runtime) -> None:
        self.room = room
        self.code = room.state.code
        #: The last version known to be on disk.
        self.saved = saved
        self._hub = hub
        self._clock = hub.clock
        self._links: dict[int, Link] = {}
        #: Each link's address, whose storage allowance pays for that link's commands.
        self._addresses: dict[int, str | None] = {}
        self._turn = asyncio.Lock()
        self._timer: Timer | None = None
        self._timer_at = math.inf
        self._tasks: set[asyncio.Task[None]] = set()
        self._thinking: asyncio.Task[None] | None = None
        #: The date to wake that was last saved.
        wake_in = room.wake_in
        self._wake_at = None if wake_in is None else hub.calendar.date() + wake_in
        self._retry_at = -math.inf
        #: Steps that have failed, and those of them that met a bug, since the game last moved.
        self._failures = self._bugs = 0
        self._asleep = False
        self._set_timer()

    async def connect(
        self,
        link: Link,
        person: str,
        name: str,
        hello: Hello,
        address: str | None,
        rating: Rating | None = None,
    ) -> None:
        """Raises `Asleep`."""
        async with self._turn:
            if self._asleep:
                raise Asleep
            self._links[link.id], self._addresses[link.id] = link, address
            await self._step(
                lambda now: self.room.connect(link.id, person, name, hello, now, rating), [address]
            )

    async def disconnect(self, link: Link) -> None:
        async with self._turn:
            self._links.pop(link.id, None)
            address = self._addresses.pop(link.id, None)
            if not self._asleep and link.id in self.room.links:
                await self._step(lambda now: self.room.disconnect(link.id, now), [address])

    async def receive(self, link: Link, command: Command, unrated: str | None = None) -> None:
        """`unrated` is someone for whom no rated game against bots may begin."""
        async with self._turn:
            if self._asleep:
                return
            payers, asked = [self._addresses.get(link.id)], (link.id, command.id)
            await self._step(
                lambda now: self.room.receive(link.id, command, now, unrated), payers, asked
            )

    async def change(self, work: Callable[[RoomContext], None]) -> bool:
        """Do something that nobody in the room asked for. True if saved. Raises `Asleep`."""
        async with self._turn:
            if self._asleep:
                raise Asleep
            room = self.room
            await self._step(lambda now: room.change(work, now), [])
            return self.room is room and not self._asleep

    async def delete(self) -> None:
        """Raises `Asleep` or `StoreError`."""
        async with self._turn:
            if self._asleep:
                raise Asleep
            await self._hub.store.delete(self.code)
            Mail([(link, _DELETED) for link in self._links]).deliver(self._links)
            self._fall_asleep(WSCloseCode.OK)

    async def stop(self, code: int = WSCloseCode.SERVICE_RESTART) -> None:
        """Finish what is under way, and let everyone go."""
        async with self._turn:
            self._fall_asleep(code)

    async def idle(self) -> None:
        """Wait until the work that is now under way is done."""
        while tasks := [task for task in self._tasks if not task.done()]:
            await asyncio.wait(tasks)
        async with self._turn:
            pass

    async def _step(
        self,
        work: Callable[[float], Outcome],
        payers: list[str | None],
        asked: tuple[int, str] | None = None,
    ) -> None:
        undone = self.room.unanswered | ({asked} if asked else set())
        try:
            try:
                outcome = work(self._clock.now())
                if outcome.save:
                    await self._store(outcome.save, payers)
            except Outdated:
                raise
            except Exception as error:
                outcome = self._roll_back(error, undone)
            Mail(outcome.sends).deliver(self._links)
            if outcome.think:
                self._thinking = self._begin(self._think(outcome.think))
            self._set_timer()
        except Exception as error:
            # Nobody gets an answer. They reconnect to the room as it is stored, and ask again.
            self._report(error)
            await self._unload(keep=True)

    async def _store(self, save: Save, payers: list[str | None]) -> None:
        hub = self._hub
        version = version_of(save, self._clock.date(), hub.calendar.date())
        await hub.outbox.check(save.effects)
        began = time.perf_counter()
        discount = EVENT_BYTES_A_BYTE if self.room.state.placard else 1
        self.saved, self._wake_at = await hub.save(version, payers, discount), version.wake_at
        hub.metrics.saves.observe(time.perf_counter() - began)
        if save.actions:
            hub.metrics.actions.inc(len(save.actions))
            self._failures = self._bugs = 0
        # Before anyone is told, so that a rematch is there when its players arrive.
        if save.effects:
            await hub.outbox.deliver(code=self.code)

    async def _think(self, think: Think) -> None:
        answer = await self._hub.thinker.answer(think)
        if isinstance(answer, Failure):
            log.error("a bot failed: %s", answer.traceback, extra={"room": self.code})
            self._hub.metrics.failures.labels("bug").inc()
        async with self._turn:
            if self._thinking is asyncio.current_task():
                self._thinking = None
            if not self._asleep:
                await self._step(lambda now: self.room.hear(think, answer, now), self._payers())

    def _report(self, error: Exception) -> None:
        about = {"room": self.code}
        if isinstance(error, Outdated):
            cause = "outdated"
            log.warning("a room must be loaded again: %s", error, extra=about)
        elif isinstance(error, StoreError):
            cause = "store"
            # A log on a full disk should not grow with every retry.
            if not self._failures:
                log.error("a room could not be saved: %s", error, extra=about)
        else:
            cause, self._bugs = "bug", self._bugs + 1
            log.error("a room failed, and went back to its last save", exc_info=error, extra=about)
        self._failures += 1
        self._hub.metrics.failures.labels(cause).inc()

    def _roll_back(self, error: Exception, undone: set[tuple[int, str]]) -> Outcome:
        self._report(error)
        now, doublings = self._clock.now(), min(max(self._bugs - 1, 0), 10)
        self._retry_at = now + min(_RETRY_SECONDS * 2**doublings, _LONGEST_RETRY_SECONDS)
        self.room = self.room.roll_back(self.saved.snapshot, self.saved.version, now)
        for link_id, link in self._links.items():
            if link_id not in self.room.links:
                link.close(WSCloseCode.TRY_AGAIN_LATER)
        outcome = self.room.resync()
        reason = _NOT_SAVED if isinstance(error, StoreError) else _BROKE
        outcome.sends += [(link, CommandRefused.of(command, reason)) for link, command in undone]
        return outcome

    def _set_timer(self) -> None:
        when = max(min(self.room.deadline, self.room.unload_at), self._retry_at)
        # A tick that comes early does no harm, so a later deadline needs no new timer.
        if when < self._timer_at:
            if self._timer:
                self._timer.cancel()
            self._timer, self._timer_at = self._clock.call_at(when, self._wake), when

    def _wake(self) -> None:
        self._timer, self._timer_at = None, math.inf
        self._begin(self._tick())

    def _begin(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _tick(self) -> None:
        async with self._turn:
            if self._asleep:
                return
            now = self._clock.now()
            if self.room.unload_at <= now:
                await self._unload(keep=self.room.worth_keeping)
            elif self._failures and not self._links:
                # Each roll-back would put off `unload_at`, for ever.
                await self._unload(keep=True)
            elif max(self.room.deadline, self._retry_at) <= now:
                await self._move_on(now)
            else:
                self._set_timer()

    def _payers(self) -> list[str | None]:
        may_store = self._hub.limiter.may_store
        return [each for each in set(self._addresses.values()) if may_store("moves", each)]

    async def _move_on(self, now: float) -> None:
        """Play due moves on the storage allowances of those present, or wait if all are spent."""
        if (payers := self._payers()) or not self._addresses:
            await self._step(self.room.tick, payers)
        else:
            self._retry_at = now + _RETRY_SECONDS
            self._set_timer()

    async def _unload(self, *, keep: bool) -> None:
        store = self._hub.store
        try:
            await (store.release(self.code) if keep else store.delete(self.code))
        except StoreError as error:
            log.warning("a room could not be put away: %s", error, extra={"room": self.code})
        self._fall_asleep(WSCloseCode.TRY_AGAIN_LATER)

    def _fall_asleep(self, code: int) -> None:
        self._asleep = True
        if self._timer:
            self._timer.cancel()
        if self._thinking:
            self._thinking.cancel()
        # One that keeps failing is left to the hourly round.
        if self._wake_at is not None and not self._bugs:
            self._hub.sweeper.expect(self._wake_at)
        for link in self._links.values():
            link.close(code)
        self._hub.forget(self)
