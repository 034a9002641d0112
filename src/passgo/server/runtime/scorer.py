"""Counting each result, exactly once, on whichever node gets to it first."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from passgo.rooms.game_results import ending_of
from passgo.rooms.room import Room
from passgo.server import scoring
from passgo.server.runtime.damaged_rooms import DamagedRoom
from passgo.server.store import Store, StoreError

log = logging.getLogger(__name__)

Peek = Callable[[str], Awaitable[Room | None]]
#: A try fails when another node counts a game of the same person at that moment.
_TRIES = 4


class Scorer:
    def __init__(self, store: Store, peek: Peek) -> None:
        self._store = store
        self._peek = peek
        self._turn = asyncio.Lock()

    async def catch_up(self, *, code: str = "", person: str = "") -> None:
        """One room, a person's or all. What fails stays on the list, for the next time."""
        try:
            for room, date in await self._store.careers.uncounted(code=code, person=person):
                async with self._turn:
                    await self._count_patiently(room, date)
        except StoreError as error:
            log.warning("a game could not be counted yet: %s", error)

    async def count_expired(self, code: str, date: float) -> None:
        """For a game that is about to be deleted unfinished. Raises `StoreError`."""
        async with self._turn:
            await self._count_patiently(code, date, expired=True)

    async def _count_patiently(self, code: str, date: float, *, expired: bool = False) -> None:
        for tries in range(1, _TRIES + 1):
            try:
                return await self._count(code, date, expired=expired)
            except DamagedRoom:
                return await self._store.careers.skip(code)
            except StoreError:
                if tries == _TRIES:
                    raise
            except Exception:
                # One odd room must not hold up the rest.
                return log.exception("a game could not be counted", extra={"room": code})
        return None

    async def _count(self, code: str, date: float, *, expired: bool) -> None:
        careers, room = self._store.careers, await self._peek(code)
        if not room or not room.context.match or room.context.state.uploaded:
            return await careers.skip(code)
        state, game = room.context.state, room.context.match.game
        ending = ending_of(state, game, expired=expired)
        # Practice is no game, and nor is one that was left with nobody losing it.
        if ending.unrated == "record" or not (ending.losers or state.phase == "over"):
            return await careers.skip(code, room.version)
        before = {
            person: await careers.of(person)
            for person in scoring.persons_in(ending)
            if not await careers.is_forgotten(person)
        }
        counted = await careers.counted_in(scoring.game_id(state, game))
        scored = scoring.score(state, game, ending, date, before, counted)
        if not scored.careers:
            return await careers.skip(code, room.version)
        return await careers.count(scored, room.version)
