"""One version of a room, encoded as the databases keep it."""

import math
from typing import NamedTuple

import msgspec

from passgo.engine.phrases import has_several_phrases
from passgo.rooms.journal import Save
from passgo.rooms.protocol.messages import Beat
from passgo.server.store.checksum import checksum

_encode = msgspec.json.Encoder().encode

_PAGE = 4096
#: SQLite moves the rest of a longer entry to pages of its own.
_LONGEST_IN_PAGE = 1000
#: A row's key, header and index entry.
_ROW_BYTES = 48
#: Pages that are filled out of order stay partly empty.
_SLACK = 1.25


class Version(NamedTuple):
    code: str
    number: int
    phase: str
    #: The room's standing in the public lists, highest first. 0 keeps it out.
    listed: int
    #: When it was last played in. None leaves that as it was.
    played: float | None
    listing: bytes
    snapshot: bytes
    actions: bytes | None
    beats: bytes | None
    chat: bytes | None
    #: The people who list it as their game, as JSON. None leaves that as it was.
    persons: str | None
    #: What the room is rebuilt from, with its actions. None leaves that as it was.
    setup: bytes | None
    snapshot_sum: int
    actions_sum: int | None
    setup_sum: int | None
    #: For the outbox, as JSON.
    effects: str | None = None
    wake_at: float | None = None

    @property
    def disk_bytes(self) -> int:
        """About the most that storing this adds. A snapshot grows only along with the setup."""
        entry = len(self.actions or b"") + len(self.beats or b"")
        spilled = _PAGE * math.ceil(max(0, entry + _ROW_BYTES - _LONGEST_IN_PAGE) / _PAGE)
        rows = (min(entry, _LONGEST_IN_PAGE), len(self.chat or b""), len(self.setup or b""))
        room = len(self.snapshot) + _PAGE if self.number == 1 else 0
        return room + spilled + int(_SLACK * sum(size + _ROW_BYTES for size in rows if size))


def version_of(save: Save, date: float, calendar_date: float = 0.0) -> Version:
    """`calendar_date` is needed only for a room that has a time to wake."""
    listing = save.listing
    actions = _encode(save.actions) if save.actions else None
    return Version(
        listing.code,
        save.version,
        listing.phase,
        _standing(save) if save.listed else 0,
        # Looking at a finished game does not keep it for longer.
        date if save.beats or listing.phase == "lobby" or save.version == 1 else None,
        _encode(listing),
        save.snapshot,
        actions,
        _encode([*map(_lean, save.beats)]) if save.beats else None,
        _encode(save.chat) if save.chat else None,
        None if save.persons is None else _encode(save.persons).decode(),
        save.setup,
        checksum(save.snapshot, save.version),
        checksum(actions, save.version) if actions else None,
        checksum(save.setup) if save.setup else None,
        _encode(save.effects).decode() if save.effects else None,
        None if save.wake_in is None else calendar_date + save.wake_in,
    )


def _lean(beat: Beat) -> Beat:
    """A phrase that follows from the event is worked out again when it is read."""
    if beat.event is None or has_several_phrases(beat.event):
        return beat
    return msgspec.structs.replace(beat, phrase=None)


def _standing(save: Save) -> int:
    """More people come first, and then fewer seats."""
    room = save.listing
    has_place = len(room.players) < room.seats if room.phase == "lobby" else room.spectators
    people = sum(not player.bot for player in room.players)
    return 10 * (people + 1) - room.seats if has_place else 0
