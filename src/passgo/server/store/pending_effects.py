"""What saves have asked for and is not yet done: their effects, and their times to wake."""

from typing import NamedTuple

import msgspec

from passgo.rooms.effects import Finished, StoredEffect
from passgo.server.store.rows import Change, Query

_read_effects = msgspec.json.Decoder(list[StoredEffect]).decode


class OutboxRow(NamedTuple):
    code: str
    version: int
    effects: list[StoredEffect]
    #: When the room was last played in.
    date: float


def _effects(stored: str) -> list[StoredEffect]:
    try:
        return _read_effects(stored)
    except msgspec.DecodeError:
        # Counting does no harm, and a player can ask for a lost rematch again.
        return [Finished()]


class OutboxTable:
    def __init__(self, read: Query, write: Change, running: str) -> None:
        self._read = read
        self._write = write
        self._running = running

    async def rows(self, *, code: str = "", person: str = "") -> list[OutboxRow]:
        """Oldest first: one room's, those of a person's rooms, or else all."""
        theirs = "SELECT 1 FROM places WHERE person = $1 AND places.code = outbox.code"
        where = "code = $1" if code else f"EXISTS ({theirs})" if person else "$1 = ''"
        rows = await self._read(
            "SELECT code, outbox.version, effects, played FROM outbox JOIN rooms USING (code)"
            f" WHERE {where} ORDER BY played, outbox.version",
            code or person,
        )
        return [OutboxRow(room, n, _effects(stored), date) for room, n, stored, date in rows]

    async def remove(self, row: OutboxRow) -> None:
        await self._write("DELETE FROM outbox WHERE code = $1 AND version = $2", *row[:2])

    async def sleepers(self, most: int) -> list[tuple[str, float]]:
        """The rooms that no node is running, with their dates to wake, soonest first."""
        rows = await self._read(
            f"SELECT code, date FROM wakes JOIN rooms USING (code) WHERE NOT {self._running}"
            " ORDER BY date LIMIT $1",
            most,
        )
        return [(code, date) for code, date in rows]

    async def calendar(self) -> tuple[float, float] | None:
        """The date by which rooms wake, and the true date when that was stored."""
        rows = await self._read("SELECT date, written FROM calendar")
        return (rows[0][0], rows[0][1]) if rows else None

    async def store_calendar(self, date: float, written: float) -> None:
        await self._write(
            "INSERT INTO calendar VALUES (1, $1, $2) ON CONFLICT (id)"
            " DO UPDATE SET date = $1, written = $2 WHERE calendar.date <= $1",
            date,
            written,
        )
