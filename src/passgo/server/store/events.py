"""Tournaments, as they are stored: each is one document, replaced whole by its next version."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from passgo.rooms.protocol.messages import Beat, ChatLine, Listing
from passgo.server.store.checksum import checksum, is_intact
from passgo.server.store.errors import Damaged
from passgo.server.store.rows import (
    CHAT_LINE,
    Change,
    Query,
    Rows,
    Statement,
    Transaction,
    decoded,
    read_beats,
    read_listing,
)
from passgo.tournaments import state
from passgo.tournaments.state import Tournament

_MOST_LISTED = 200
_COLUMNS = "version, checksum, state"


class StoredEvent(NamedTuple):
    version: int
    event: Tournament


class TableRoom(NamedTuple):
    over: bool
    #: Some node is running it.
    running: bool


def read_event(version: int, stored_sum: int, saved: bytes) -> StoredEvent:
    """From a row's version, checksum and state. Raises `Damaged`."""
    if not is_intact(saved, stored_sum, version):
        raise Damaged("an event does not match its checksum")
    try:
        return StoredEvent(version, state.read(saved))
    except (ValueError, msgspec.DecodeError) as error:
        raise Damaged(f"an event cannot be read: {error}") from None


def _rooms(event: Tournament) -> set[str]:
    return {table.room for each in event.rounds for table in each.tables}


def _row(event: Tournament, version: int) -> tuple[str, int, int, int, bytes]:
    saved = state.write(event)
    return event.code, version, int(event.playing is not None), checksum(saved, version), saved


def _indexing(event: Tournament, old: Tournament | None) -> list[Statement]:
    statements: list[Statement] = []
    for table, column, keys in (
        ("event_people", "person", Tournament.persons),
        ("event_rooms", "room", _rooms),
    ):
        before, after = keys(old) if old else set(), keys(event)
        insert = f"INSERT INTO {table} VALUES ($1, $2)"
        delete = f"DELETE FROM {table} WHERE {column} = $1 AND event = $2"
        statements += [(insert, key, event.code) for key in sorted(after - before)]
        statements += [(delete, key, event.code) for key in sorted(before - after)]
    return statements


def inserting(event: Tournament, version: int = 1) -> list[Statement]:
    """All the rows of an event that is not stored."""
    sql = (
        "INSERT INTO events (event, version, playing, checksum, state, season, date)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7)"
    )
    return [(sql, *_row(event, version), event.season, event.date), *_indexing(event, None)]


class EventTables:
    def __init__(self, read: Query, write: Change, together: Transaction, running: str) -> None:
        self._read = read
        self._write = write
        self._together = together
        self._running = running

    async def version(self, code: str) -> int | None:
        rows = await self._read("SELECT version FROM events WHERE event = $1", code)
        return rows[0][0] if rows else None

    async def load(self, code: str) -> StoredEvent | None:
        """Raises `Damaged`."""
        rows = await self._read(f"SELECT {_COLUMNS} FROM events WHERE event = $1", code)
        return read_event(*rows[0]) if rows else None

    async def add(self, event: Tournament) -> None:
        await self._together(inserting(event))

    async def replace(self, old: StoredEvent, event: Tournament, *new: Tournament) -> None:
        """Fails unless `old` is still what is stored. `new` events are added along with it."""
        # Out of turn, the version would be null, which fails the whole transaction.
        sql = (
            "UPDATE events SET version = CASE WHEN version + 1 = $2 THEN version + 1 END,"
            " playing = $3, checksum = $4, state = $5, since = NULL WHERE event = $1"
        )
        added = [statement for each in new for statement in inserting(each)]
        await self._together(
            [(sql, *_row(event, old.version + 1)), *_indexing(event, old.event), *added]
        )

    async def delete(self, code: str) -> None:
        """Its code is noted, so that it does not come back from a backup."""
        await self._together(
            [
                ("DELETE FROM events WHERE event = $1", code),
                ("INSERT INTO deleted VALUES ($1) ON CONFLICT DO NOTHING", code),
            ]
        )

    async def in_play(self) -> dict[str, int]:
        """The version of each event in which a round is being played."""
        return dict(await self._read("SELECT event, version FROM events WHERE playing = 1"))

    async def codes_of(self, person: str) -> list[str]:
        rows = await self._read("SELECT event FROM event_people WHERE person = $1", person)
        return [code for (code,) in rows]

    async def of_person(self, person: str, most: int = _MOST_LISTED) -> list[StoredEvent]:
        """Newest first. Those that are damaged are left out, as they are of a season."""
        return _whole(
            await self._read(
                f"SELECT {_COLUMNS} FROM events JOIN event_people USING (event) WHERE person = $1"
                " ORDER BY date DESC LIMIT $2",
                person,
                most,
            )
        )

    async def of_season(self, season: str) -> list[Tournament]:
        """Oldest first."""
        sql = f"SELECT {_COLUMNS} FROM events WHERE season = $1"
        runs = [stored.event for stored in _whole(await self._read(sql, season))]
        return sorted(runs, key=lambda event: event.run)

    async def rooms(self, codes: Sequence[str]) -> dict[str, TableRoom]:
        """Those of them that are stored."""
        rows = await self._of_rooms(f"phase = 'over', {self._running}", codes)
        return {code: TableRoom(bool(over), bool(running)) for code, over, running in rows}

    async def listings(self, codes: Sequence[str]) -> dict[str, Listing]:
        found = (read_listing(*row) for row in await self._of_rooms("listing", codes))
        return {listing.code: listing for listing in found if listing}

    async def _of_rooms(self, columns: str, codes: Sequence[str]) -> Rows:
        marks = ", ".join(f"${at + 1}" for at in range(len(codes)))
        sql = f"SELECT code, {columns} FROM rooms WHERE code IN ({marks})"
        return await self._read(sql, *codes) if codes else []

    async def log(self, room: str, *kinds: str) -> list[Beat]:
        """The parts of a room's log that have an event of one of these kinds, oldest first."""
        rows = await self._read(
            "SELECT beats FROM entries WHERE code = $1 AND beats IS NOT NULL ORDER BY version", room
        )
        tags = [f'"{kind}"'.encode() for kind in kinds]
        wanted = (
            data for (data,) in rows if isinstance(data, bytes) and any(t in data for t in tags)
        )
        return [beat for data in wanted for beat in read_beats(data) or ()]

    async def chat(self, room: str) -> list[ChatLine]:
        """Oldest first, without any line that is damaged."""
        rows = await self._read("SELECT line FROM chat WHERE code = $1 ORDER BY version", room)
        return [line for (data,) in rows if (line := decoded(data, CHAT_LINE))]

    async def purge(self, hours: int) -> int:
        """Delete the seasons in which nothing has changed for this many hours of serving."""
        await self._write(
            "UPDATE events SET since = (SELECT hours FROM uptime) WHERE since IS NULL"
        )
        return await self._write(
            "DELETE FROM events WHERE season NOT IN (SELECT season FROM events"
            " WHERE since IS NULL OR since + $1 >= (SELECT hours FROM uptime))",
            hours,
        )


def _whole(rows: Rows) -> list[StoredEvent]:
    found = []
    for row in rows:
        with contextlib.suppress(Damaged):
            found.append(read_event(*row))
    return found
