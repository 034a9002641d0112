"""Delivering the effects of saves: at least once, on whichever node gets to them first."""

import contextlib
import logging
from collections.abc import Awaitable, Callable

from passgo.rooms.effects import Finished, Notify, OpenRematch, StoredEffect
from passgo.rooms.state import RoomState
from passgo.server.store import Outdated, Store, StoreError

log = logging.getLogger(__name__)


class Outbox:
    def __init__(
        self,
        store: Store,
        finished: Callable[[str, float], Awaitable[None]],
        open_room: Callable[[RoomState], Awaitable[None]],
        notify: Callable[[str, Notify], Awaitable[None]],
    ) -> None:
        self._store = store
        self._finished = finished
        self._open_room = open_room
        self._notify = notify

    async def check(self, effects: list[StoredEffect]) -> None:
        """Call before they are saved. Raises `StoreError` if one could never be delivered."""
        for effect in effects:
            if isinstance(effect, OpenRematch) and await self._store.load(effect.lobby.code):
                raise Outdated("the code of its rematch is taken")

    async def deliver(self, *, code: str = "", person: str = "") -> None:
        """One room's, a person's or all. What fails stays in the outbox, for the next time."""
        try:
            for row in await self._store.outbox.rows(code=code, person=person):
                for effect in row.effects:
                    await self._carry_out(effect, row.code, row.date)
                await self._store.outbox.remove(row)
        except StoreError as error:
            log.warning("a result, rematch or notice could not be stored yet: %s", error)

    async def _carry_out(self, effect: StoredEffect, code: str, date: float) -> None:
        """Each must do no harm when it is done a second time."""
        match effect:
            case Finished():
                await self._finished(code, date)
            case Notify():
                await self._notify(code, effect)
            case OpenRematch(lobby):
                with contextlib.suppress(Outdated):
                    await self._open_room(lobby)
