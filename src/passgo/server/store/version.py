"""One version of a room, encoded as the databases keep it."""

from typing import NamedTuple

import msgspec

from passgo.rooms.journal import Save

_encode = msgspec.json.Encoder().encode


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
    #: Whose own games it is among, as a JSON list. None leaves that as it was.
    persons: str | None


def version_of(save: Save, date: float) -> Version:
    listing = save.listing
    return Version(
        listing.code,
        save.version,
        listing.phase,
        _standing(save) if save.listed else 0,
        # Looking at a finished game does not keep it for longer.
        date if save.beats or listing.phase == "lobby" or save.version == 1 else None,
        _encode(listing),
        save.snapshot,
        _encode(save.actions) if save.actions else None,
        _encode(save.beats) if save.beats else None,
        _encode(save.chat) if save.chat else None,
        None if save.persons is None else _encode(save.persons).decode(),
    )


def _standing(save: Save) -> int:
    """More people come first, and then fewer seats."""
    room = save.listing
    has_place = len(room.players) < room.seats if room.phase == "lobby" else room.spectators
    people = sum(not player.bot for player in room.players)
    return 10 * (people + 1) - room.seats if has_place else 0
