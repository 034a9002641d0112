"""Runs one room: one thing at a time, each saved before anyone sees it."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Collection
from typing import Protocol

from aiohttp import WSCloseCode

from passgo.rooms import creation, game_results
from passgo.rooms.journal import Outcome
from passgo.rooms.play.match import Foreseen
from passgo.rooms.protocol.commands import AskHint, AskTerms, Command, Hello
from passgo.rooms.protocol.messages import CommandRefused, Done, TurnedAway
from passgo.rooms.room import Room
from passgo.rooms.room_context import RoomContext, RoomResources
from passgo.rooms.state import Rating
from passgo.server.clock import Clock, Timer
from passgo.server.limits import RateLimiter
from passgo.server.metrics import Metrics
from passgo.server.runtime.client_link import Link, Mail
from passgo.server.runtime.lulls import Lulls
from passgo.server.runtime.spare_time import SpareTime
from passgo.server.store import Outdated, Store, StoredRoom, StoreError
from passgo.server.store.room_version import Version, version_of
from passgo.text.phrase import phrase

log = logging.getLogger(__name__)

_RETRY_SECONDS = 2.0
_LONGEST_RETRY_SECONDS = 120.0
#: A tick plays no further move after this long.
_TICK_SECONDS = 0.003
#: These make a bot think, and may be sent many times a second.
_COSTLY = (AskHint, AskTerms)
_NOT_SAVED = phrase("error.not_saved")
_DELETED = TurnedAway.of("gone", phrase("door.deleted"))
_BROKE = phrase("error.bug")


class Asleep(Exception):
    """The room left memory while this was waiting its turn. Load it and try again."""


class Runtime(Protocol):
    """What a driver needs of the hub."""

    store: Store
    clock: Clock
    resources: RoomResources
    limiter: RateLimiter
    metrics: Metrics
    spare_time: SpareTime
    lulls: Lulls

    async def keep(self, room: Room, address: str | None = None) -> "Driver": ...

    async def save(self, version: Version, payers: Collection[str | None]) -> StoredRoom: ...

    async def foresee(self, saved: StoredRoom) -> list[Foreseen]: ...

    def forget(self, driver: "Driver") -> None: ...


class Driver:
    def __init__(self, room: Room, saved: StoredRoom, hub: Runtime) -> None:
        self.room = room
        self.code = room.context.state.code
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
        self._ticks: set[asyncio.Task[None]] = set()
        self._retry_at = -math.inf
        #: Steps that have failed, and ticks that raised, since the game last moved.
        self._failures = self._bugs = 0
        self._asleep = self._making_way = False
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
        if isinstance(command, _COSTLY):
            await self._hub.spare_time.wait()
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
        await asyncio.gather(*self._ticks)
        async with self._turn:
            pass

    async def _step(
        self,
        work: Callable[[float], Outcome],
        payers: list[str | None],
        asked: tuple[int, str] | None = None,
    ) -> None:
        undone = {asked} if asked else set()
        try:
            try:
                outcome = work(self._clock.now())
                undone |= {(link, sent.id) for link, sent in outcome.sends if type(sent) is Done}
                # All this is cheaper before the save, while the room is in the processor's cache.
                mail, due, outcome.sends = Mail(outcome.sends), self._next_due(), []
                await self._store(outcome, payers)
            except Outdated:
                raise
            except Exception as error:
                mail = Mail(self._roll_back(error, undone).sends)
                due = self._next_due()
            mail.deliver(self._links)
            self._wake_by(due)
        except Exception as error:
            # Nobody gets an answer. They reconnect to the room as it is stored, and ask again.
            self._report(error)
            await self._unload(keep=True)

    async def _store(self, outcome: Outcome, payers: list[str | None]) -> None:
        hub, save = self._hub, outcome.save
        if outcome.rematch:
            rematch = creation.from_state(outcome.rematch, hub.resources, self._clock.now())
            await hub.keep(rematch, *payers[:1])
        if save:
            began = time.perf_counter()
            self.saved = await hub.save(version_of(save, self._clock.date()), payers)
            hub.metrics.saves.observe(time.perf_counter() - began)
            if save.actions:
                hub.metrics.actions.inc(len(save.actions))
                self._failures = self._bugs = 0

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
            cause = "bug"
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
        self._wake_by(self._next_due())

    def _next_due(self) -> float:
        return max(min(self.room.deadline, self.room.unload_at), self._retry_at)

    def _wake_by(self, when: float) -> None:
        # A tick that comes early does no harm, so a later deadline needs no new timer.
        if when < self._timer_at:
            if self._timer:
                self._timer.cancel()
            self._timer, self._timer_at = self._clock.call_at(when, self._wake), when

    def _wake(self) -> None:
        self._timer, self._timer_at = None, math.inf
        task = asyncio.create_task(self._tick())
        self._ticks.add(task)
        task.add_done_callback(self._ticks.discard)

    async def _tick(self) -> None:
        if self._making_way:
            return
        self._making_way = True
        try:
            if self.room.context.state.progress.hurry:
                await self._make_way()
            await self._hub.lulls.wait()
        finally:
            self._making_way = False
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

    async def _make_way(self) -> None:
        """A room that is skipping ahead always has a move due, so other rooms go first."""
        context, saved = self.room.context, self.saved
        match, step = context.match, context.state.step
        # While a save is under way, the snapshot is not the room's.
        current = not self._turn.locked() and not self._bugs
        if match and current and not match.foreseen and game_results.stage(context) == 1:
            try:
                foreseen = await self._hub.foresee(saved)
            except Exception:
                # The room will meet the same fault, and knows how to get past it.
                log.exception("a worker's bots failed", extra={"room": self.code})
            else:
                match.foreseen = foreseen if context.state.step == step else []
        await self._hub.spare_time.wait()

    async def _move_on(self, now: float) -> None:
        """Play due moves on the storage allowances of those present, or wait if all are spent."""
        present = set(self._addresses.values())
        payers = [address for address in present if self._hub.limiter.may_store("moves", address)]
        if payers or not present:
            await self._step(self._play_due, payers)
        else:
            self._retry_at = now + _RETRY_SECONDS
            self._set_timer()

    def _play_due(self, now: float) -> Outcome:
        match = self.room.context.match
        # When these are used up, the next are for a worker to find too.
        foreseen = match.foreseen if match and match.foreseen else True

        def time_is_up() -> bool:
            return not foreseen or self._clock.now() > now + _TICK_SECONDS

        try:
            return self.room.tick(now, think=not self._bugs, time_is_up=time_is_up)
        except Exception:
            self._bugs += 1
            raise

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
        for link in self._links.values():
            link.close(code)
        self._hub.forget(self)
