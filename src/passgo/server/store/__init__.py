"""Where rooms and names are kept. The queries here are the ones that both databases share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

import msgspec

from passgo.engine.actions import Action
from passgo.rooms.messages import Beat, ChatLine, Listing, Recalled
from passgo.server.store.version import Version

_LOG_PAGE = 150
_CHAT_PAGE = 100
_LIST_LENGTH = 30
#: Few enough that deleting them holds up no save for long.
_PURGED_AT_ONCE = 5

_read_actions = msgspec.json.Decoder(list[Action]).decode
_read_beats = msgspec.json.Decoder(list[Beat]).decode
_read_chat = msgspec.json.Decoder(ChatLine).decode
_read_listing = msgspec.json.Decoder(Listing).decode

Rows = Sequence[Any]


class StoreError(Exception):
    """The store could not do what was asked, and nothing of it was done."""


class Outdated(StoreError):
    """The stored room is not, or may no longer be, the one in memory. Load it again."""


class Elsewhere(Exception):
    """Another node is running the room."""

    def __init__(self, node: str) -> None:
        super().__init__(node)
        self.node = node


class StoredRoom(NamedTuple):
    version: int
    snapshot: bytes


class Store(ABC):
    """Dates are seconds since 1970. Every method may raise `StoreError`."""

    #: SQL that is true of the rooms that some node is running.
    _RUNNING: ClassVar[str]

    #: Called when this node has lost the right to run the rooms that it had claimed.
    on_lapse: Callable[[], None] = staticmethod(lambda: None)

    @abstractmethod
    async def _read(self, sql: str, *values: object) -> Rows: ...

    @abstractmethod
    async def _write(self, sql: str, *values: object) -> Rows: ...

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
        """Load a room, as the one node that may save it. Raises `Elsewhere`."""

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

    async def load(self, code: str) -> StoredRoom | None:
        rows = await self._read("SELECT version, snapshot FROM rooms WHERE code = $1", code)
        return StoredRoom(*rows[0]) if rows else None

    async def actions(self, code: str, version: int) -> list[Action]:
        """All that was played, up to and including a version."""
        rows = await self._read(
            "SELECT actions FROM entries WHERE code = $1 AND version <= $2 AND actions IS NOT NULL"
            " ORDER BY version",
            code,
            version,
        )
        return [action for (played,) in rows for action in _read_actions(played)]

    async def recall(self, code: str, before: int) -> Recalled:
        """The newest page of the log, and the newest chat, from before a version."""
        newest = (
            "SELECT version, {0} FROM entries WHERE code = $1 AND version < $2 AND {0} IS NOT NULL"
            " ORDER BY version DESC LIMIT $3"
        )
        log = await self._read(newest.format("beats"), code, before, _LOG_PAGE + 1)
        chat = await self._read(newest.format("chat"), code, before, _CHAT_PAGE)
        page = log[:_LOG_PAGE]
        return Recalled(
            beats=[beat for _, beats in reversed(page) for beat in _read_beats(beats)],
            chat=[_read_chat(line) for _, line in reversed(chat)],
            before=page[-1][0] if len(log) > _LOG_PAGE else None,
        )

    async def purge(self, *, games_before: float, lobbies_before: float) -> int:
        """Delete the sleeping rooms last played in before these dates. Returns how many."""
        stale = (
            f"NOT {self._RUNNING} AND"
            " (phase = 'lobby' AND played < $1 OR phase <> 'lobby' AND played < $2)"
        )
        dates = (lobbies_before, games_before)
        codes = [
            code for (code,) in await self._read(f"SELECT code FROM rooms WHERE {stale}", *dates)
        ]
        for start in range(0, len(codes), _PURGED_AT_ONCE):
            some = codes[start : start + _PURGED_AT_ONCE]
            marks = ", ".join(f"${3 + at}" for at in range(len(some)))
            await self._write(
                f"DELETE FROM rooms WHERE {stale} AND code IN ({marks})", *dates, *some
            )
        return len(codes)

    async def public_rooms(self) -> list[Listing]:
        """Lobbies with a free seat, fullest first; then games that may be watched."""
        best = (
            f"SELECT listing FROM rooms WHERE listed > 0 AND phase = $1 AND {self._RUNNING}"
            " ORDER BY listed DESC LIMIT $2"
        )
        return [
            _read_listing(listing)
            for phase in ("lobby", "live")
            for (listing,) in await self._read(best, phase, _LIST_LENGTH)
        ]

    async def rooms_of(self, person: str) -> list[Listing]:
        """A person's own rooms, newest first."""
        rows = await self._read(
            "SELECT listing FROM rooms JOIN places USING (code) WHERE person = $1"
            " ORDER BY phase = 'over', played DESC LIMIT $2",
            person,
            _LIST_LENGTH,
        )
        return [_read_listing(listing) for (listing,) in rows]

    async def name_of(self, person: str) -> str | None:
        rows = await self._read("SELECT name FROM people WHERE person = $1", person)
        return rows[0][0] if rows else None

    async def set_name(self, person: str, name: str) -> None:
        await self._write(
            "INSERT INTO people VALUES ($1, $2) ON CONFLICT (person) DO UPDATE SET name = $2",
            person,
            name,
        )
