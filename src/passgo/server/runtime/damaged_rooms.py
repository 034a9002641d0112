"""Stored rooms that may be damaged: reading them, rebuilding them, and saying so."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Iterator

from passgo.engine.actions import Action
from passgo.rooms import recovery
from passgo.rooms.room import Room
from passgo.rooms.room_context import RoomResources
from passgo.server.clock import Clock
from passgo.server.log_once import LogOnce
from passgo.server.store import Damaged, Store, StoredRoom, StoreError
from passgo.server.store.rows import check_complete
from passgo.text.phrase import phrase

log = logging.getLogger(__name__)

_NOTICE = phrase("notice.rebuilt")


class DamagedRoom(Damaged):
    """Beyond repair, and already logged. `reason` is for the room's players."""

    reason = phrase("door.damaged")


class DamagedHistory(DamagedRoom):
    """The snapshot is sound, so the game itself can go on."""

    reason = phrase("error.damaged_history")


class Repairs:
    def __init__(self, store: Store, resources: RoomResources, clock: Clock) -> None:
        self._store = store
        self._resources = resources
        self._clock = clock
        self._log_once = LogOnce(log, clock)
        store.on_damage = self._report

    def load(self, saved: StoredRoom) -> Room:
        """Raises `Damaged`. Release 0.1 had no checksums, so any error can be damage."""
        try:
            return Room.load(saved.snapshot, saved.version, self._resources, self._clock.now())
        except Exception as error:
            raise Damaged(f"its snapshot cannot be read: {error}") from error

    async def rebuild(self, code: str) -> Room:
        """A room from its setup and actions, with a notice yet to be saved.

        Raises `Damaged` unless every action is provably there.
        """
        setup, (version, step) = await self._store.setup(code), await self._store.last_version(code)
        actions = await self._store.actions(code, version)
        check_complete(actions, step)
        try:
            snapshot = await asyncio.to_thread(recovery.rebuild, setup, actions)
        except ValueError as error:
            raise Damaged(str(error)) from None
        room = self.load(StoredRoom(version, snapshot))
        room.announce(_NOTICE)
        return room

    @contextlib.contextmanager
    def attempt(self, code: str, damage: Damaged) -> Iterator[None]:
        """Wrap a repair. Further damage is logged, and raised as `DamagedRoom`."""
        try:
            yield
        except Damaged as why_not:
            self._report(code, f"{damage}. It cannot be rebuilt: {why_not}. Try passgo restore.")
            raise DamagedRoom(str(why_not)) from None

    async def actions(self, room: Room) -> list[Action]:
        """All that a room has played. Raises `DamagedHistory`."""
        state = room.state
        try:
            actions = await self._store.actions(state.code, room.version)
            check_complete(actions, state.step)
        except Damaged as damage:
            self._report(state.code, f"{damage}, so it has no record or replay")
            raise DamagedHistory(str(damage)) from None
        return actions

    async def mend_all(self, peek: Callable[[str], Awaitable[Room | None]]) -> None:
        """Have `peek` rebuild each damaged room, and store what older releases did not."""
        try:
            async for code in self._store.unsound_rooms():
                with contextlib.suppress(Damaged):
                    if room := await peek(code):
                        await self._mend(room)
        except StoreError as error:
            log.error("the stored rooms could not all be checked: %s", error)

    async def _mend(self, room: Room) -> None:
        setup = recovery.write_setup(room.state, room.game)
        await self._store.mend(room.listing, room.version, setup, room.state.persons())

    def _report(self, code: str | None, cause: str) -> None:
        self._log_once.error(f"{'a room' if code else 'the database'} is damaged: {cause}", code)
