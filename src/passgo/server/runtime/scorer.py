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

    async def count(self, code: str, date: float, *, expired: bool = False) -> None:
        """The results that are known and not yet counted. Raises `StoreError`.

        An `expired` game is about to be deleted unfinished.
        """
        async with self._turn:
            await self._count_patiently(code, date, expired=expired)

    async def _count_patiently(self, code: str, date: float, *, expired: bool) -> None:
        for tries in range(1, _TRIES + 1):
            try:
                return await self._count(code, date, expired=expired)
            except DamagedRoom:
                return None
            except StoreError:
                if tries == _TRIES:
                    raise
            except Exception:
                # One odd room must not hold up the rest.
                return log.exception("a game could not be counted", extra={"room": code})
        return None

    async def _count(self, code: str, date: float, *, expired: bool) -> None:
        careers, room = self._store.careers, await self._peek(code)
        if not room or not room.game or room.state.uploaded:
            return
        state, game = room.state, room.game
        ending = ending_of(state, game, expired=expired)
        # Practice is no game, and nor is one that was left with nobody losing it.
        if ending.unrated == "record" or not (ending.losers or state.phase == "over"):
            return
        before = {
            person: await careers.of(person)
            for person in scoring.persons_in(ending)
            if not await careers.is_forgotten(person)
        }
        counted = await careers.counted_in(scoring.game_id(state, game))
        scored = scoring.score(state, game, ending, date, before, counted)
        if scored.careers:
            await careers.count(scored)
