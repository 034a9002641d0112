"""Keeping the rooms of each round in step with their event.

The event says how its tables should be. Every node compares that with the rooms, again and again,
and does what is missing. So a kill at any point loses nothing, and nothing counts twice.
"""

import asyncio
import contextlib
import itertools
import logging
from functools import partial
from typing import Protocol

from passgo.rooms import creation, hostless
from passgo.rooms.people.names import new_code
from passgo.rooms.protocol.messages import TableProgress
from passgo.rooms.room import Room
from passgo.rooms.room_context import RoomResources
from passgo.rooms.spec import RoomSpec
from passgo.rooms.state import Placard, RoomSettings, RoundClock
from passgo.server.clock import Clock
from passgo.server.log_once import LogOnce
from passgo.server.notices.sender import Notices
from passgo.server.runtime.damaged_rooms import DamagedRoom
from passgo.server.runtime.event_desk import EventDesk, KnownEvent, Locks
from passgo.server.runtime.room_driver import Asleep, Driver
from passgo.server.store import Damaged, Elsewhere, Outdated, Store, StoreError
from passgo.tournaments import rounds
from passgo.tournaments.state import Round, SeatResult, Table, Tournament

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.5
#: An event that has not changed is looked at in one poll of this many.
_POLLS_A_LOOK = 4
#: By then, whoever was looking at their phone is at their table.
_REMINDER_SECONDS = 10.0


class Node(Protocol):
    """What this needs of the hub."""

    store: Store
    clock: Clock
    resources: RoomResources
    events: EventDesk
    awake: dict[str, Driver]
    log_once: LogOnce
    notices: Notices

    async def find(self, code: str) -> Driver | None: ...

    async def stored_room(self, code: str) -> Room | None: ...

    async def keep(self, room: Room, address: str | None = None) -> Driver: ...


def _clock_of(running: Round) -> RoundClock:
    return RoundClock(running.bell, running.paused_at, running.rents_rise_for)


def _placard(event: Tournament, table: int) -> Placard:
    final, chat = event.rounds[-1].final, event.settings.chat
    return Placard(event.code, event.name, len(event.rounds), table, final, chat)


def _is_table(found: Placard | None, event: Tournament, table: int) -> bool:
    wanted = (event.code, len(event.rounds), table)
    return found is not None and (found.event, found.round, found.table) == wanted


class EventRounds:
    def __init__(self, hub: Node) -> None:
        self._hub = hub
        self._turns = Locks()
        #: The version of each event in play whose tables this node has last attended to.
        self._attended: dict[str, int] = {}

    async def poll(self) -> None:
        """Runs until it is cancelled."""
        for polls in itertools.count():
            # Saves and the lease already log a database that fails.
            with contextlib.suppress(StoreError):
                await self.catch_up(changed_only=polls % _POLLS_A_LOOK > 0)
            await asyncio.sleep(_POLL_SECONDS)

    async def catch_up(self, *, changed_only: bool = False) -> None:
        in_play = await self._hub.store.events.in_play()
        self._attended = {code: seen for code, seen in self._attended.items() if code in in_play}
        for code, version in in_play.items():
            if not changed_only or self._attended.get(code) != version:
                await self.attend(code)

    async def attend(self, code: str) -> None:
        """Do what an event's round needs of this node. What fails is left for the next poll."""
        try:
            async with self._turns.of(code):
                known = await self._hub.events.find(code)
                while known and (running := known.event.playing) and not running.opened:
                    known = await self._open(known.event, running)
                if known and (running := known.event.playing):
                    await self._look_after(known, running)
                    await self._remind(known.event, running)
        except Damaged as damage:
            self._hub.log_once.error(f"the event {code} is damaged: {damage}")
        except StoreError:
            pass
        except Exception:
            log.exception("the round of the event %s could not be attended to", code)

    async def until_seated(self, event: Tournament, player: int) -> None:
        """Wait briefly for a table on another node to hear of a player's new device."""
        await self.attend(event.code)
        if not event.is_playing(player):
            return
        (table,) = (each for each in event.rounds[-1].tables if player in each.players)
        with contextlib.suppress(DamagedRoom):
            for _ in range(_POLLS_A_LOOK):
                room = await self._hub.stored_room(table.room)
                if not room or room.state.member_of(event.players[player].person):
                    return
                await asyncio.sleep(_POLL_SECONDS)

    async def _open(self, event: Tournament, running: Round) -> KnownEvent | None:
        asked = [table.room for table in running.tables]
        stored = await self._hub.store.events.listings(asked)
        missing = {
            number: room
            for number, room in enumerate(asked, 1)
            if not (room in stored and _is_table(stored[room].placard, event, number))
        }
        opened = await asyncio.gather(*(self._open_table(event, running, at) for at in missing))
        taken = {room for room, ours in zip(missing.values(), opened, strict=True) if not ours}

        def note(now: Tournament) -> None:
            same = now.rounds[len(event.rounds) - 1]
            if same.opened:
                return
            same.opened = not taken and asked == [table.room for table in same.tables]
            for table in same.tables:
                if table.room in taken:
                    table.room = new_code(self._hub.resources.entropy)

        return await self._hub.events.change(event.code, note)

    async def _open_table(self, event: Tournament, running: Round, number: int) -> bool:
        """False if another room has its code. A code can be stored only once, by any node."""
        hub, settings, table = self._hub, event.settings, running.tables[number - 1]
        spec = RoomSpec(
            RoomSettings(seats=len(table.players), turn_timer=settings.turn_timer, stand_in=True),
            rules=settings.rules,
            board=settings.board,
            placard=_placard(event, number),
            round_clock=_clock_of(running),
        )
        # Someone may have deleted their data since the round began.
        players = ((key, event.players[key]) for key in table.players)
        people = [creation.Creator(p.person or f"gone-{key}", p.name or "?") for key, p in players]
        room = creation.hostless(spec, table.room, people, hub.resources, hub.clock.now())
        try:
            await hub.keep(room)
        except Outdated:
            with contextlib.suppress(DamagedRoom):
                if not (found := await hub.stored_room(table.room)):
                    raise
                if _is_table(found.state.placard, event, number):
                    # This node may have stored it, and lost the answer.
                    with contextlib.suppress(Elsewhere):
                        await hub.find(table.room)
                    return True
            return False
        return True

    async def _look_after(self, known: KnownEvent, running: Round) -> None:
        event, hub = known.event, self._hub
        tables = [table for table in running.tables if table.played is None]
        rooms = await hub.store.events.rooms([table.room for table in tables])
        # A paused table may sleep, until there is something to tell it.
        wake = running.paused_at is None or self._attended.get(event.code) != known.version

        async def result_of(table: Table) -> list[SeatResult] | None:
            stored = rooms.get(table.room)
            try:
                if stored is None or stored.over:
                    return _result(table, await hub.stored_room(table.room))
                if table.room in hub.awake or (wake and not stored.running):
                    await self._tell(event, running, table)
            except DamagedRoom:
                return _result(table, None)
            return None

        results = await asyncio.gather(*map(result_of, tables))
        self._attended[event.code] = known.version

        def record(now: Tournament) -> None:
            for table, result in zip(tables, results, strict=True):
                if result:
                    rounds.record(now, table.room, result)

        if any(results):
            await hub.events.change(event.code, record)

    async def _remind(self, event: Tournament, running: Round) -> None:
        hub, number = self._hub, len(event.rounds)
        if running.reminded or hub.clock.date() < running.began + _REMINDER_SECONDS:
            return
        await hub.notices.round_began(event.code, number, await self._missing(event, running))

        def note(now: Tournament) -> None:
            now.rounds[number - 1].reminded = True

        await hub.events.change(event.code, note)

    async def yet_to_come(self, code: str, number: int) -> list[str]:
        """Those whose tables still wait for them in that round. Raises `StoreError`."""
        known = await self._hub.events.find(code)
        if known and (running := known.event.playing) and len(known.event.rounds) == number:
            return await self._missing(known.event, running)
        return []

    async def _missing(self, event: Tournament, running: Round) -> list[str]:
        listings = await self._hub.store.events.listings([table.room for table in running.tables])
        missing = [
            event.players[key]
            for table in running.tables
            if (listing := listings.get(table.room)) and listing.progress and not table.played
            for key, seat in zip(table.players, listing.progress.seats, strict=True)
            if not seat.came
        ]
        return [player.person for player in missing if player.status == "in"]

    async def _tell(self, event: Tournament, running: Round, table: Table) -> None:
        players = (event.players[key] for key in table.players)
        sitters = [hostless.Sitter(p.person, p.name, p.status == "removed") for p in players]
        placard = _placard(event, running.tables.index(table) + 1)
        wanted = hostless.Wanted(placard, _clock_of(running), sitters)
        with contextlib.suppress(Elsewhere, Asleep):
            driver = await self._hub.find(table.room)
            if driver and not hostless.is_as_told(driver.room.state, wanted):
                await driver.change(partial(hostless.tell, wanted))


def as_it_stands(progress: TableProgress) -> list[SeatResult]:
    return [SeatResult(seat.assets, seat.left, seat.came) for seat in progress.seats]


def _result(table: Table, room: Room | None) -> list[SeatResult]:
    """Nobody scores in a room that is deleted or beyond repair, until the organiser says so."""
    progress = room.listing.progress if room else None
    return as_it_stands(progress) if progress else [SeatResult(0, left=1)] * len(table.players)
