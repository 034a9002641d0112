"""Where rooms and names are kept."""

from typing import NamedTuple, Protocol

from passgo.engine.actions import Action
from passgo.rooms.journal import Save
from passgo.rooms.messages import Listing, Recalled


class StoreError(Exception):
    """The store could not do what was asked, and nothing of it was done."""


class StoredRoom(NamedTuple):
    version: int
    snapshot: bytes


class Store(Protocol):
    """Dates are seconds since 1970. Every method may raise `StoreError`."""

    async def save(self, save: Save, date: float) -> None:
        """Durably store a room's next version. Version 1 creates the room."""

    async def load(self, code: str) -> StoredRoom | None: ...

    async def actions(self, code: str, version: int) -> list[Action]:
        """All that was played, up to and including a version."""

    async def recall(self, code: str, before: int) -> Recalled:
        """The newest page of the log, and the newest chat, from before a version."""

    async def delete(self, code: str) -> None: ...

    async def purge(self, *, games_before: float, lobbies_before: float) -> list[str]:
        """Delete the rooms that were last played in before these dates. Returns their codes."""

    async def public_rooms(self) -> list[Listing]:
        """Lobbies with a free seat, fullest first; then games that may be watched."""

    async def rooms_of(self, person: str) -> list[Listing]:
        """A person's own rooms, newest first."""

    async def name_of(self, person: str) -> str | None: ...

    async def set_name(self, person: str, name: str) -> None: ...

    async def close(self) -> None: ...
