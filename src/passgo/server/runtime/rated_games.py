"""A person has one rated game against bots open at a time."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from weakref import WeakValueDictionary

from passgo.server.runtime.damaged_rooms import DamagedRoom
from passgo.server.runtime.scorer import Peek
from passgo.server.store import Store


class RatedGames:
    def __init__(self, store: Store, peek: Peek) -> None:
        self._store = store
        self._peek = peek
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def open_one(self, person: str) -> str | None:
        """The code of theirs, if they have one."""
        for code in await self._store.rated_games_of(person):
            with contextlib.suppress(DamagedRoom):
                if (room := await self._peek(code)) and room.rated_alone == person:
                    return code
        return None

    @contextlib.asynccontextmanager
    async def starting(self, person: str | None) -> AsyncIterator[bool]:
        """Wrap the start of someone's game. Gives whether they have another open."""
        if person is None:
            yield False
            return
        async with self._turns.setdefault(person, asyncio.Lock()):
            yield await self.open_one(person) is not None
