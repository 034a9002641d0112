"""Where rooms and names are kept. The queries here are the ones that both databases share."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import ClassVar

import msgspec

from passgo.engine.actions import Action
from passgo.rooms.protocol.messages import Listing, Recalled
from passgo.server.store import puzzle_schema
from passgo.server.store.admin_requests import AdminRequests
from passgo.server.store.admin_tables import AdminTables
from passgo.server.store.bans_and_unlocks import Access
from passgo.server.store.careers import Careers
from passgo.server.store.checksum import checksum, is_intact
from passgo.server.store.errors import Damaged, Elsewhere, Outdated, StoreError
from passgo.server.store.events import EventTables
from passgo.server.store.identities import Identities
from passgo.server.store.notices import NoticeTables
from passgo.server.store.pending_effects import OutboxTable
from passgo.server.store.puzzle_progress import PuzzleProgress
from passgo.server.store.retention import Retention
from passgo.server.store.reviews import Reviews
from passgo.server.store.room_version import Version
from passgo.server.store.rows import (
    CHAT_LINE,
    LOST_BEATS,
    ROOM,
    Rows,
    Statement,
    StoredRoom,
    decoded,
    read_actions,
    read_beats,
    read_listing,
    read_room,
    step_in,
)

__all__ = ["Damaged", "Elsewhere", "Outdated", "Rows", "Store", "StoreError", "StoredRoom"]

_LOG_PAGE = 150
_CHAT_PAGE = 100
_LIST_LENGTH = 30
_CHECKED_AT_ONCE = 100
_LAST_VERSION = 10**9

#: Works out the listing of a room whose stored one is damaged.
Relist = Callable[[str], Awaitable[Listing | None]]


class Store(ABC):
    """Dates are seconds since 1970. Every method may raise `StoreError`."""

    #: SQL that is true of the rooms that some node is running.
    _RUNNING: ClassVar[str]
    #: Whether other nodes may be using the database.
    _SHARED: ClassVar[bool] = False

    #: Called when this node has lost the right to run the rooms that it had claimed.
    on_lapse: Callable[[], None] = staticmethod(lambda: None)
    #: Called with a room's code, or None, and the cause when a read skips damaged data.
    on_damage: Callable[[str | None, str], None] = staticmethod(lambda _code, _cause: None)

    @abstractmethod
    async def _read(self, sql: str, *values: object) -> Rows: ...

    @abstractmethod
    async def _write(self, sql: str, *values: object) -> int:
        """Returns the number of rows that it changed."""

    @abstractmethod
    async def _write_together(self, statements: Sequence[Statement]) -> None: ...

    @property
    @abstractmethod
    def ready(self) -> bool:
        """Whether this node may claim rooms just now."""

    @abstractmethod
    async def save(self, version: Version) -> None:
        """Durably store a claimed room's next version. Version 1 creates the room, and claims it.

        Raises `Outdated` if it is not the next one, or if its fate is unknown.
        """

    @abstractmethod
    async def claim(self, code: str) -> StoredRoom | None:
        """Load a room, as the one node that may save it.

        Raises `Elsewhere`, or `Damaged` with the room claimed.
        """

    @abstractmethod
    async def release(self, code: str) -> None: ...

    @abstractmethod
    async def delete(self, code: str) -> None:
        """Delete a claimed room."""

    @abstractmethod
    async def rooms_running(self) -> int:
        """How many rooms are claimed, by all nodes."""

    @abstractmethod
    async def close(self) -> None:
        """Release every room."""

    async def note_followed(self, changes: int) -> None:  # noqa: B027
        """Tell the other nodes that this one has acted on this many changes of access."""

    @property
    def short_of_space(self) -> bool:
        """Whether the next save may well fail, as far as the store can tell."""
        return False

    @property
    def retention(self) -> Retention:
        return Retention(self._read, self._write, self._RUNNING)

    @property
    def outbox(self) -> OutboxTable:
        return OutboxTable(self._read, self._write, self._RUNNING)

    @property
    def careers(self) -> Careers:
        return Careers(self._read, self._write_together)

    @property
    def identities(self) -> Identities:
        return Identities(self._read, self._write_together)

    @property
    def events(self) -> EventTables:
        return EventTables(self._read, self._write, self._write_together, self._RUNNING)

    @property
    def puzzles(self) -> PuzzleProgress:
        return PuzzleProgress(self._read, self._write, self._write_together)

    @property
    def notices(self) -> NoticeTables:
        return NoticeTables(self._read, self._write, self._write_together)

    @property
    def access(self) -> Access:
        return Access(self._read, self._write_together, shared=self._SHARED)

    @property
    def admin_requests(self) -> AdminRequests:
        return AdminRequests(self._read, self._write_together)

    @property
    def admin_tables(self) -> AdminTables:
        return AdminTables(self._read, self._write_together, shared=self._SHARED)

    @property
    def reviews(self) -> Reviews:
        return Reviews(self._spare, self._write_together)

    async def load(self, code: str) -> StoredRoom | None:
        """Raises `Damaged`, as do `actions` and `setup`."""
        rows = await self._read(ROOM, code)
        return read_room(*rows[0]) if rows else None

    async def actions(self, code: str, version: int) -> list[Action]:
        """All that was played, up to and including a version."""
        rows = await self._read(
            "SELECT version, actions, checksum FROM entries"
            " WHERE code = $1 AND version <= $2 AND actions IS NOT NULL ORDER BY version",
            code,
            version,
        )
        return read_actions(rows)

    async def setup(self, code: str) -> bytes:
        """What a room is rebuilt from, with its actions."""
        rows = await self._read("SELECT setup, checksum FROM setups WHERE code = $1", code)
        if not rows or not is_intact(*rows[0]):
            raise Damaged(f"its setup is {'damaged' if rows else 'missing'}")
        return bytes(rows[0][0])

    async def last_version(self, code: str) -> tuple[int, int]:
        """A damaged room's version, and the step that its listing gives. Raises `Damaged`.

        The version is first corrected, if the room's history contradicts it.
        """
        rows = await self._read(
            "SELECT version, listing, (SELECT coalesce(max(version), 1) FROM (SELECT version"
            " FROM entries WHERE code = $1 UNION ALL SELECT version FROM chat WHERE code = $1)"
            " AS history) FROM rooms WHERE code = $1",
            code,
        )
        if not rows or (step := step_in(code, rows[0][1])) is None:
            raise Damaged("nothing shows that its history is complete")
        version, _, last = rows[0]
        if not (isinstance(version, int) and last <= version <= _LAST_VERSION):
            version = last
            await self._write("UPDATE rooms SET version = $2 WHERE code = $1", code, version)
        return version, step

    async def unsound_rooms(self) -> AsyncIterator[str]:
        """The codes of the rooms that lack a sound snapshot, listing or setup, or any people."""
        after = ""
        while page := await self._read(
            "SELECT code FROM rooms WHERE code > $1 ORDER BY code LIMIT $2", after, _CHECKED_AT_ONCE
        ):
            codes = [code for (code,) in page]
            # If these cannot be read together, none of them is known to be sound.
            rows = await self._spare(
                "SELECT code, listing, version, snapshot, rooms.checksum, setup, setups.checksum"
                " FROM rooms JOIN setups USING (code) WHERE code BETWEEN $1 AND $2"
                " AND EXISTS (SELECT 1 FROM places WHERE places.code = rooms.code)",
                codes[0],
                after := codes[-1],
            )
            sound = {
                code
                for code, listing, version, snapshot, snapshot_sum, *setup in rows
                if is_intact(snapshot, snapshot_sum, version)
                and is_intact(*setup)
                and step_in(code, listing) is not None
            }
            for code in codes:
                if code not in sound:
                    yield code

    async def mend(self, listing: Listing, version: int, setup: bytes, persons: list[str]) -> None:
        """Write afresh what follows from a room's snapshot, unless it has a later version."""
        room, unchanged = (listing.code, version), "code = $1 AND version = $2"
        relist = f"UPDATE rooms SET listing = $3 WHERE {unchanged}"
        delete = f"DELETE FROM setups WHERE code = (SELECT code FROM rooms WHERE {unchanged})"
        insert = (
            f"INSERT INTO setups SELECT code, $3, $4 FROM rooms WHERE {unchanged}"
            " ON CONFLICT DO NOTHING"
        )
        place = (
            f"INSERT INTO places SELECT $3, code FROM rooms WHERE {unchanged}"
            " AND $3 NOT IN (SELECT person FROM forgotten) ON CONFLICT DO NOTHING"
        )
        # Together, or a stop could leave no setup. The first locks the room against saves.
        await self._write_together(
            [
                (relist, *room, msgspec.json.encode(listing)),
                (delete, *room),
                (insert, *room, checksum(setup), setup),
                *((place, *room, person) for person in persons),
            ]
        )

    async def recall(self, code: str, before: int) -> Recalled:
        """The newest page of the log, and the newest chat, from before a version."""
        newest = (
            "SELECT version, {0} FROM {1} WHERE code = $1 AND version < $2 AND {0} IS NOT NULL"
            " ORDER BY version DESC LIMIT $3"
        )
        log = await self._spare(newest.format("beats", "entries"), code, before, _LOG_PAGE + 1)
        chat = await self._spare(newest.format("line", "chat"), code, before, _CHAT_PAGE)
        page = [read_beats(beats) for _, beats in log[:_LOG_PAGE]]
        lines = [decoded(line, CHAT_LINE) for _, line in chat]
        if None in page or None in lines:
            self.on_damage(code, "a part of its log or chat cannot be read")
        return Recalled(
            beats=[beat for beats in reversed(page) for beat in beats or LOST_BEATS],
            chat=[line for line in reversed(lines) if line],
            before=log[_LOG_PAGE - 1][0] if len(log) > _LOG_PAGE else None,
        )

    async def public_rooms(self, relist: Relist | None = None) -> list[Listing]:
        """Lobbies with a free seat, fullest first; then games that may be watched."""
        best = (
            f"SELECT code, listing FROM rooms WHERE listed > 0 AND phase = $1 AND {self._RUNNING}"
            " ORDER BY listed DESC LIMIT $2"
        )
        lobbies = await self._spare(best, "lobby", _LIST_LENGTH)
        games = await self._spare(best, "live", _LIST_LENGTH)
        return await self._listings([*lobbies, *games], relist)

    async def rooms_of(self, person: str, relist: Relist | None = None) -> list[Listing]:
        """A person's own rooms, newest first."""
        try:
            # By age before date, since a wrong clock may have dated a room in the future.
            rows = await self._read(
                "SELECT code, listing, played FROM rooms JOIN places USING (code)"
                " LEFT JOIN ages USING (code, played) WHERE person = $1"
                " ORDER BY phase = 'over', since DESC NULLS FIRST, played DESC LIMIT $2",
                person,
                _LIST_LENGTH,
            )
        except Damaged as damage:
            self.on_damage(None, str(damage))
            rows = await self._spare(
                "SELECT code, NULL FROM places WHERE person = $1 LIMIT $2", person, _LIST_LENGTH
            )
        return await self._listings(rows, relist)

    async def rated_games_of(self, person: str) -> list[str]:
        """The codes of the unfinished games against bots that would move someone's rating."""
        rows = await self._read(
            "SELECT code, listing FROM rooms JOIN places USING (code)"
            " WHERE person = $1 AND phase = 'live' ORDER BY played DESC",
            person,
        )
        return [each.code for each in await self._listings(rows, None) if each.rated_alone]

    async def has_other_nodes(self) -> bool:
        running = "SELECT count(*) FROM leases WHERE expires > clock_timestamp()"
        return self._SHARED and (await self._read(running))[0][0] > 1

    async def is_empty(self) -> bool:
        """Whether nobody has ever stored anything that is still here, or deleted anything."""
        tables = (
            "rooms",
            "people",
            "games",
            "devices",
            "bans",
            "deleted",
            "events",
            *puzzle_schema.TABLES,
        )
        anything = " UNION ALL ".join(f"SELECT 1 FROM {table}" for table in tables)
        return not await self._read(f"{anything} LIMIT 1")

    async def fingerprint(self) -> tuple[object, ...]:
        """A cheap sign of change: it differs after any save, ban, result, event or new person."""
        rows = await self._read(
            "SELECT count(*), sum(version), (SELECT changes FROM access_tally),"
            " (SELECT count(*) FROM people), (SELECT count(*) FROM games),"
            " (SELECT sum(version) FROM events) FROM rooms"
        )
        return tuple(rows[0])

    async def persons_in(self, code: str) -> list[str]:
        """Those who list a room as theirs."""
        rows = await self._read("SELECT person FROM places WHERE code = $1", code)
        return [person for (person,) in rows]

    async def latest_games(self, most: int) -> list[str]:
        """The codes of the unfinished games last played, those of several people first."""
        rows = await self._spare(
            "SELECT code FROM rooms JOIN places USING (code) WHERE phase = 'live'"
            " GROUP BY code, played ORDER BY count(*) > 1 DESC, played DESC LIMIT $1",
            most,
        )
        return [code for (code,) in rows]

    async def _listings(self, rows: Rows, relist: Relist | None) -> list[Listing]:
        listings = []
        for code, data, *played in rows:
            listing = read_listing(code, data)
            if data is not None and listing is None:
                self.on_damage(code, "its listing cannot be read")
            if relist and listing is None:
                with contextlib.suppress(Damaged):
                    listing = await relist(code)
            if listing:
                listing.played = next((date for date in played if isinstance(date, float)), None)
                listings.append(listing)
        return listings

    async def _spare(self, sql: str, *values: object) -> Rows:
        """Read what the site can do without: no rows if they are damaged."""
        try:
            return await self._read(sql, *values)
        except Damaged as damage:
            self.on_damage(None, str(damage))
            return []

    async def name_of(self, person: str) -> str | None:
        rows = await self._spare("SELECT name FROM people WHERE person = $1", person)
        return rows[0][0] if rows and isinstance(rows[0][0], str) else None

    async def kept_for(self, person: str) -> str | None:
        rows = await self._read("SELECT kept FROM people WHERE person = $1", person)
        return rows[0][0] if rows else None

    async def keep_for(self, person: str, name: str, kept: str) -> None:
        """`name` is for someone who has none stored."""
        await self._write(
            "INSERT INTO people (person, name, kept) VALUES ($1, $2, $3)"
            " ON CONFLICT (person) DO UPDATE SET kept = $3, since = NULL",
            person,
            name,
            kept,
        )

    async def set_name(self, person: str, name: str) -> None:
        await self._write(
            "INSERT INTO people (person, name) VALUES ($1, $2)"
            " ON CONFLICT (person) DO UPDATE SET name = $2, since = NULL",
            person,
            name,
        )
