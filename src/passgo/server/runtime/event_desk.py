"""Reading and changing events. No node owns one: a change is tried again if another came first."""

import asyncio
import contextlib
import weakref
from collections.abc import Callable
from functools import cached_property, partial

from passgo.server.store import Damaged, Store, StoreError
from passgo.server.store.events import StoredEvent
from passgo.tournaments import roster, state
from passgo.tournaments.standings import Standing, standings
from passgo.tournaments.state import Tournament

_MOST_REMEMBERED = 256

#: It changes the event that it is given, and may return another that is to be stored with it.
Work = Callable[[Tournament], Tournament | None]


class KnownEvent:
    """One version of an event, which must not be changed, and what follows from it."""

    def __init__(self, stored: StoredEvent) -> None:
        self.version, self.event = stored

    @cached_property
    def persons(self) -> set[str]:
        return self.event.persons()

    @cached_property
    def standings(self) -> dict[int, Standing]:
        """By player, first place first."""
        return {row.player: row for row in standings(self.event)}


class Locks:
    """One for each event, for as long as anyone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks = weakref.WeakValueDictionary[str, asyncio.Lock]()

    def of(self, code: str) -> asyncio.Lock:
        return self._locks.setdefault(code, asyncio.Lock())


class EventDesk:
    """Every method may raise `StoreError`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[str, KnownEvent] = {}
        self._reading, self._turns = Locks(), Locks()

    async def find(self, code: str) -> KnownEvent | None:
        """As it is stored now. Only its version is read, unless that has changed."""
        version = await self._store.events.version(code)
        if version is None:
            self._known.pop(code, None)
            return None
        # After a change, a whole hall asks at once. One reads it for all.
        async with self._reading.of(code):
            if (known := self._known.get(code)) and known.version >= version:
                return known
            stored = await self._store.events.load(code)
            return self._remember(stored) if stored else None

    def _remember(self, stored: StoredEvent) -> KnownEvent:
        known = self._known[stored.event.code] = KnownEvent(stored)
        if len(self._known) > _MOST_REMEMBERED:
            del self._known[next(iter(self._known))]
        return known

    async def change(self, code: str, work: Work) -> KnownEvent | None:
        """None if there is no such event. If `work` raises, nothing has changed."""
        events = self._store.events
        async with self._turns.of(code):
            while known := await self.find(code):
                event = state.read(state.write(known.event))
                new = [each for each in [work(event)] if each]
                if event == known.event:
                    return known
                try:
                    await events.replace(StoredEvent(known.version, known.event), event, *new)
                except StoreError:
                    if await events.version(code) == known.version:
                        raise
                else:
                    return self._remember(StoredEvent(known.version + 1, event))
        return None

    async def delete(self, event: Tournament) -> None:
        """The runs before and after it then lead to each other."""

        def close_up(run: Tournament) -> None:
            run.next = event.next if run.next == event.code else run.next
            run.previous = event.previous if run.previous == event.code else run.previous

        for code in filter(None, (event.previous, event.next)):
            with contextlib.suppress(Damaged):
                await self.change(code, close_up)
        await self._store.events.delete(event.code)
        self._known.pop(event.code, None)

    async def move_in_season(self, season: str, old: str, new: str) -> None:
        """So that the season's table keeps one row for a player who has changed device."""

        def move(run: Tournament) -> None:
            if (key := run.player_of(old)) and not run.player_of(new):
                run.players[key].person = new

        for run in await self._store.events.of_season(season):
            await self.change(run.code, move)

    async def forget(self, person: str) -> None:
        """They are deleting their data. An event goes with the last of its people."""
        for code in await self._store.events.codes_of(person):
            with contextlib.suppress(Damaged):
                known = await self.change(code, partial(roster.forget, person=person))
                if known and not known.event.persons():
                    await self.delete(known.event)
