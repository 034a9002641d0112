"""The tables as the operator sees them, from inside a server or beside it."""

from typing import NamedTuple

from passgo.server.store.admin_requests import AdminRequests
from passgo.server.store.bans_and_unlocks import Access
from passgo.server.store.rows import ROOM, Query, StoredRoom, Transaction, read_listing, read_room

#: What holds a room's data, besides its own row.
_PARTS = {
    "entries": "coalesce(length(actions), 0) + coalesce(length(beats), 0)",
    "chat": "length(line)",
    "setups": "length(setup)",
    "reviews": "length(review)",
}
_SIZED = (
    "SELECT code, phase, played, length(snapshot) + length(listing) + {} AS size, listing".format(
        " + ".join(
            f"coalesce((SELECT sum({size}) FROM {table} WHERE {table}.code = rooms.code), 0)"
            for table, size in _PARTS.items()
        )
    )
)


class SizedRoom(NamedTuple):
    code: str
    phase: str
    played: float
    #: Of its data, without the database's indexes, free space or compression.
    size: int
    #: None if it is damaged.
    players: list[str] | None


class AdminTables:
    def __init__(self, read: Query, write: Transaction, *, shared: bool) -> None:
        self.access = Access(read, write, shared=shared)
        self.requests = AdminRequests(read, write)
        self._read = read

    async def rooms(self) -> list[SizedRoom]:
        """Largest first."""
        return await self._sized("ORDER BY size DESC, code")

    async def latest_rooms(self, count: int, start: str) -> tuple[list[SizedRoom], int]:
        """Some of those whose codes start so, and how many there are. Only these are measured."""
        matching, order = "FROM rooms WHERE code LIKE $1", "ORDER BY played DESC, code"
        ((total,),) = await self._read(f"SELECT count(*) {matching}", f"{start}%")
        chosen = f"WHERE code IN (SELECT code {matching} {order} LIMIT $2) {order}"
        return await self._sized(chosen, f"{start}%", count), total

    async def _sized(self, clauses: str, *values: object) -> list[SizedRoom]:
        rooms = []
        for code, phase, played, size, stored in await self._read(
            f"{_SIZED} FROM rooms {clauses}", *values
        ):
            listing = read_listing(code, stored)
            players = [player.name for player in listing.players] if listing else None
            rooms.append(SizedRoom(code, phase, played, size, players))
        return rooms

    async def has_room(self, code: str) -> bool:
        return bool(await self._read("SELECT 1 FROM rooms WHERE code = $1", code))

    async def room(self, code: str) -> StoredRoom | None:
        """Raises `Damaged`."""
        return next((read_room(*row) for row in await self._read(ROOM, code)), None)
