"""Runs one room: one thing at a time, each saved before anyone sees it."""

import asyncio
import logging
import math
from collections.abc import Callable

from aiohttp import WSCloseCode

from passgo.rooms import founding
from passgo.rooms.commands import Command, Hello
from passgo.rooms.journal import Outcome
from passgo.rooms.messages import Done, Refused, TurnedAway
from passgo.rooms.room import Room
from passgo.server.clock import Clock, Timer
from passgo.server.link import Link
from passgo.server.store import Store, StoredRoom, StoreError

log = logging.getLogger(__name__)

_RETRY_SECONDS = 2.0
_NOT_SAVED = "The server could not save that, so it did not happen. Please try again."
_BROKE = "Something went wrong on the server, so that did not happen."


class Asleep(Exception):
    """The room left memory while this was waiting its turn. Wake it and try again."""


class Driver:
    def __init__(
        self,
        room: Room,
        saved: StoredRoom,
        store: Store,
        clock: Clock,
        on_sleep: Callable[["Driver"], None],
    ) -> None:
        self.room = room
        self.code = room.scene.state.code
        #: The last version known to be on disk.
        self.saved = saved
        self._store = store
        self._clock = clock
        self._on_sleep = on_sleep
        self._links: dict[int, Link] = {}
        self._turn = asyncio.Lock()
        self._timer: Timer | None = None
        self._timer_at = math.inf
        self._ticks: set[asyncio.Task[None]] = set()
        self._retry_at = -math.inf
        self._asleep = False
        self._set_timer()

    async def connect(self, link: Link, person: str, name: str, hello: Hello) -> None:
        """Raises `Asleep`."""
        async with self._turn:
            if self._asleep:
                raise Asleep
            self._links[link.id] = link
            await self._step(lambda now: self.room.connect(link.id, person, name, hello, now))

    async def disconnect(self, link: Link) -> None:
        async with self._turn:
            self._links.pop(link.id, None)
            if not self._asleep and link.id in self.room.links:
                await self._step(lambda now: self.room.disconnect(link.id, now))

    async def receive(self, link: Link, command: Command) -> bool:
        """Whether the command was carried out at once."""
        async with self._turn:
            if self._asleep:
                return False
            asked = (link.id, command.id)
            outcome = await self._step(lambda now: self.room.receive(link.id, command, now), asked)
            return asked in _acknowledged(outcome)

    async def stop(self, farewell: TurnedAway | None = None) -> None:
        """Finish what is under way, and let everyone go."""
        async with self._turn:
            self._fall_asleep()
            for link in self._links.values():
                if farewell:
                    link.send(farewell)
                link.close(WSCloseCode.SERVICE_RESTART)

    async def idle(self) -> None:
        """Wait until the work that is now under way is done."""
        await asyncio.gather(*self._ticks)
        async with self._turn:
            pass

    async def _step(
        self, work: Callable[[float], Outcome], asked: tuple[int, str] | None = None
    ) -> Outcome:
        outcome = Outcome()
        try:
            outcome = work(self._clock.now())
            await self._store_outcome(outcome)
        except Exception as error:
            if isinstance(error, StoreError):
                log.error("room %s could not be saved: %s", self.code, error)
            else:
                log.exception("room %s failed, and went back to its last save", self.code)
            reason = _NOT_SAVED if isinstance(error, StoreError) else _BROKE
            undone = _acknowledged(outcome) | ({asked} if asked else set())
            outcome = self._roll_back()
            outcome.sends += [(link, Refused(command, reason)) for link, command in undone]
        for link_id, message in outcome.sends:
            if link := self._links.get(link_id):
                link.send(message)
        self._set_timer()
        return outcome

    async def _store_outcome(self, outcome: Outcome) -> None:
        date = self._clock.date()
        if outcome.rematch:
            lobby = founding.from_state(
                outcome.rematch, self.room.scene.supplies, self._clock.now()
            )
            await self._store.save(lobby.first_save(), date)
        if outcome.save:
            await self._store.save(outcome.save, date)
            self.saved = StoredRoom(outcome.save.version, outcome.save.snapshot)

    def _roll_back(self) -> Outcome:
        now = self._clock.now()
        self._retry_at = now + _RETRY_SECONDS
        self.room = self.room.roll_back(self.saved.snapshot, self.saved.version, now)
        for link_id, link in self._links.items():
            if link_id not in self.room.links:
                link.close(WSCloseCode.TRY_AGAIN_LATER)
        return self.room.resync()

    def _set_timer(self) -> None:
        when = max(min(self.room.deadline, self.room.bedtime), self._retry_at)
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
        async with self._turn:
            if self._asleep:
                return
            now = self._clock.now()
            if self.room.bedtime <= now:
                await self._go_to_bed()
            elif self.room.deadline <= now:
                await self._step(self.room.tick)
            else:
                self._set_timer()

    async def _go_to_bed(self) -> None:
        try:
            if self.room.scene.state.phase == "lobby":
                await self._store.delete(self.code)
        except StoreError as error:
            log.error("empty lobby %s could not be deleted: %s", self.code, error)
        self._fall_asleep()

    def _fall_asleep(self) -> None:
        self._asleep = True
        if self._timer:
            self._timer.cancel()
        self._on_sleep(self)


def _acknowledged(outcome: Outcome) -> set[tuple[int, str]]:
    return {(link, message.id) for link, message in outcome.sends if isinstance(message, Done)}
