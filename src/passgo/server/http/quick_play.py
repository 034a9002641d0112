"""Find players: finding a public lobby that will still have a seat when the person gets there."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from passgo.rooms.state import RoomState
from passgo.server.runtime.hub import Hub
from passgo.server.store import Damaged

#: Time for a browser to open the room's socket.
_PROMISE_SECONDS = 5.0


class _Promise(NamedTuple):
    code: str
    until: float


class QuickPlay:
    """Counts people who are on their way, so that a crowd is spread over several lobbies."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._promises: dict[str, _Promise] = {}
        self._one_at_a_time = asyncio.Lock()

    async def lobby_for(self, person: str, open_one: Callable[[], Awaitable[str]]) -> str:
        async with self._one_at_a_time:
            now = self._hub.clock.now()
            self._promises = {p: each for p, each in self._promises.items() if each.until > now}
            code = await self._fullest(person) or await open_one()
            self._promises[person] = _Promise(code, now + _PROMISE_SECONDS)
            return code

    async def _fullest(self, person: str) -> str | None:
        for listing in await self._hub.store.public_rooms():
            with contextlib.suppress(Damaged):
                room = await self._hub.peek(listing.code) if listing.phase == "lobby" else None
                # Whoever asks for this wants to play now.
                if room and not listing.over_days and self._has_seat(room.state, person):
                    return listing.code
        return None

    def _has_seat(self, state: RoomState, person: str) -> bool:
        on_the_way = sum(
            promise.code == state.code and other != person and state.member_of(other) is None
            for other, promise in self._promises.items()
        )
        return person not in state.banned and sum(seat.empty for seat in state.seats) > on_the_way
