"""Closing the sockets of those who have been banned or signed out since they came in."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import NamedTuple

from passgo.rooms import operator_actions
from passgo.rooms.protocol.messages import TurnedAway
from passgo.server.runtime.room_driver import Asleep, Driver
from passgo.server.store import Store


class Admitted(NamedTuple):
    """A socket in one of this node's rooms, whichever node it came in by."""

    device: str
    person: str
    turn_away: Callable[[TurnedAway], Awaitable[None]]


def _farewell(admitted: Admitted, person: str, banned: bool) -> TurnedAway | None:
    if banned:
        return operator_actions.BANNED
    return None if person == admitted.person else operator_actions.SIGNED_OUT


class Evictions:
    def __init__(self, store: Store, awake: Mapping[str, Driver]) -> None:
        #: As of the last `follow`.
        self.banned: set[str] = set()
        self._store = store
        self._awake = awake
        self._admitted: dict[int, Admitted] = {}
        self._followed: int | None = None
        self._turn = asyncio.Lock()

    async def admit(self, link: int, admitted: Admitted) -> TurnedAway | None:
        """Watch a socket until `forget`. Raises `StoreError`."""
        # Listed before it is checked, so that no change can fall between the two.
        self._admitted[link] = admitted
        return _farewell(admitted, *await self._store.access.standing(admitted.device))

    def forget(self, link: int) -> None:
        self._admitted.pop(link, None)

    async def follow(self) -> int:
        """Act on the changes of access so far, and return their number. Raises `StoreError`."""
        async with self._turn:
            changes = await self._store.access.changes()
            if changes != self._followed:
                await self._expel_the_banned()
                await self._check_sockets()
                await self._store.note_followed(changes)
                self._followed = changes
            return changes

    async def _expel_the_banned(self) -> None:
        before, self.banned = self.banned, set(await self._store.access.banned())
        if new := self.banned - before:
            for driver in list(self._awake.values()):
                if new & driver.room.people:
                    with contextlib.suppress(Asleep):
                        await driver.change(partial(operator_actions.expel, self.banned))

    async def _check_sockets(self) -> None:
        sockets = list(self._admitted.values())
        standings = await self._store.access.standings(list({each.device for each in sockets}))
        for admitted in sockets:
            if farewell := _farewell(admitted, *standings[admitted.device]):
                await admitted.turn_away(farewell)
