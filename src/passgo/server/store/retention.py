"""Deleting what is old. Age is counted in hours that a server has run, so no date can fake it."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from passgo.server.store.rows import Change, Query

#: Few enough that writing them holds up no save for long.
_ROOMS_AT_ONCE = 5
_ROWS_AT_ONCE = 200

_IN_USE = (
    "(EXISTS (SELECT 1 FROM places WHERE places.person = people.person)"
    " OR EXISTS (SELECT 1 FROM careers WHERE careers.person = people.person))"
)


class Purged(NamedTuple):
    games: int
    lobbies: int
    names: int


class Retention:
    """`uptime` counts the hours. `ages` has the hour in which each room's last play was noticed.

    A room's `played` date is only ever compared with itself, to see whether it has changed.
    """

    def __init__(self, read: Query, write: Change, running: str) -> None:
        self._read = read
        self._write = write
        self._running = running

    async def uptime(self) -> int:
        return int((await self._read("SELECT hours FROM uptime"))[0][0])

    async def count_hour(self, began: int) -> None:
        """Count an hour that began at this uptime, unless another node has counted it."""
        if not await self._write(
            "UPDATE uptime SET hours = hours + 1, negated = negated - 1 WHERE hours = $1", began
        ):
            return
        await self._in_batches(
            "SELECT code FROM rooms LEFT JOIN ages USING (code, played) WHERE since IS NULL",
            "INSERT INTO ages SELECT code, played, (SELECT hours FROM uptime) FROM rooms"
            " WHERE code IN ({}) ON CONFLICT (code)"
            " DO UPDATE SET played = excluded.played, since = excluded.since",
        )
        await self._in_batches(
            f"SELECT person FROM people WHERE (since IS NULL) <> {_IN_USE}",
            f"UPDATE people SET since = CASE WHEN NOT {_IN_USE} THEN (SELECT hours FROM uptime)"
            " END WHERE person IN ({})",
        )

    async def note_visit(self, code: str) -> None:
        """Start a room's age again."""
        await self._write("DELETE FROM ages WHERE code = $1", code)

    async def ages(self, person: str) -> dict[str, int]:
        """In hours, of those of a person's rooms that have any."""
        rows = await self._read(
            "SELECT code, hours - since FROM places JOIN rooms USING (code)"
            " JOIN ages USING (code, played), uptime WHERE person = $1",
            person,
        )
        return dict(rows)

    async def purge(
        self,
        *,
        game_hours: int,
        lobby_hours: int,
        count: Callable[[str], Awaitable[None]] | None = None,
    ) -> Purged:
        """Delete the sleeping rooms that are this old, and names that have been unused as long.

        `count` is first called with the code of each unfinished game among them.
        """
        uptime = await self.uptime()
        if count:
            unfinished = self._old("phase = 'live'", uptime - game_hours)
            for (code,) in await self._read(f"SELECT code FROM rooms WHERE {unfinished}"):
                await count(code)
        games = await self._purge_rooms("phase <> 'lobby'", uptime - game_hours)
        lobbies = await self._purge_rooms("phase = 'lobby'", uptime - lobby_hours)
        unused = f"since <= {uptime - game_hours} AND NOT {_IN_USE}"
        names = await self._in_batches(
            f"SELECT person FROM people WHERE {unused}",
            f"DELETE FROM people WHERE {unused} AND person IN ({{}})",
        )
        return Purged(games, lobbies, names)

    def _old(self, kind: str, hour: int) -> str:
        return (
            f"{kind} AND NOT {self._running} AND EXISTS (SELECT 1 FROM ages"
            f" WHERE ages.code = rooms.code AND ages.played = rooms.played AND since <= {hour})"
            " AND code NOT IN (SELECT code FROM outbox)"
            " AND code NOT IN (SELECT room FROM event_rooms)"
            # A game over days may wait for longer than games are kept.
            " AND (phase = 'lobby' OR code NOT IN (SELECT code FROM wakes))"
        )

    async def _purge_rooms(self, kind: str, hour: int) -> int:
        old = self._old(kind, hour)
        return await self._in_batches(
            f"SELECT code FROM rooms WHERE {old}",
            f"DELETE FROM rooms WHERE {old} AND code IN ({{}})",
            _ROOMS_AT_ONCE,
        )

    async def _in_batches(self, find: str, change: str, size: int = _ROWS_AT_ONCE) -> int:
        """Run `change` with the keys found in place of its {}. Returns how many rows it changed."""
        keys, changed = [key for (key,) in await self._read(find)], 0
        for start in range(0, len(keys), size):
            some = keys[start : start + size]
            marks = ", ".join(f"${at + 1}" for at in range(len(some)))
            changed += await self._write(change.format(marks), *some)
        return changed
