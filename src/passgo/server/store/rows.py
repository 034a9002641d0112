"""Checking and decoding stored rows."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec

from passgo.engine.actions import Action
from passgo.engine.phrases import of_told_event
from passgo.rooms.protocol.messages import Beat, ChatLine, Listing
from passgo.server.store.checksum import is_intact
from passgo.server.store.errors import Damaged
from passgo.text.phrase import phrase

T = TypeVar("T")

Rows = Sequence[Any]
#: SQL, followed by its values.
Statement = tuple[str, *tuple[object, ...]]
Query = Callable[..., Awaitable[Rows]]
#: Gives the number of rows that it changed.
Change = Callable[..., Awaitable[int]]
#: Carries out all of some statements, or none.
Transaction = Callable[[Sequence[Statement]], Awaitable[None]]

# Making a decoder for actions takes a hundred times as long as reading a row with it.
_ACTIONS = msgspec.json.Decoder(list[Action])
_LISTING = msgspec.json.Decoder(Listing)
BEATS = msgspec.json.Decoder(list[Beat])
CHAT_LINE = msgspec.json.Decoder(ChatLine)
#: In the place of those that are damaged.
LOST_BEATS = [Beat.notice(phrase("notice.log_damaged"))]

ROOM = (
    "SELECT version, snapshot, checksum, EXISTS (SELECT 1 FROM entries"
    " WHERE code = $1 AND entries.version > rooms.version) FROM rooms WHERE code = $1"
)


class StoredRoom(NamedTuple):
    version: int
    snapshot: bytes


def decoded(data: bytes, decoder: msgspec.json.Decoder[T]) -> T | None:
    """None if it is damaged."""
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, ValueError, TypeError):
        return None


def read_beats(data: bytes) -> list[Beat] | None:
    """None if they are damaged."""
    beats = decoded(data, BEATS)
    try:
        for beat in beats or ():
            if beat.event and not beat.phrase:
                beat.phrase = of_told_event(beat.event, beat.text)
    except LookupError:
        return None
    return beats


def read_room(version: int, snapshot: bytes, checksum: int, behind: bool) -> StoredRoom:
    """From a row of `ROOM`. Raises `Damaged`."""
    if behind:
        raise Damaged("its snapshot is older than its history")
    if not is_intact(snapshot, checksum, version):
        raise Damaged("its snapshot does not match its checksum")
    return StoredRoom(version, snapshot)


def read_actions(entries: Rows) -> list[Action]:
    """From rows of version, actions and checksum. Raises `Damaged`."""
    actions: list[Action] = []
    for version, data, checksum in entries:
        played = decoded(data, _ACTIONS) if is_intact(data, checksum, version) else None
        if played is None:
            raise Damaged(f"its action {len(actions)} does not match its checksum")
        actions += played
    return actions


def check_complete(actions: list[Action], played: int) -> None:
    """Raises `Damaged`."""
    if len(actions) != played:
        raise Damaged(f"{len(actions)} actions are stored, but {played} were played")


def read_listing(code: str, data: bytes) -> Listing | None:
    listing = decoded(data, _LISTING)
    return listing if listing and listing.code == code else None


def step_in(code: str, listing: bytes) -> int | None:
    """None if the listing is damaged, or was stored without it."""
    return found.step if (found := read_listing(code, listing)) else None
