"""The JSON of the HTTP routes. docs/protocol.md describes each."""

from typing import Any, Literal

import msgspec

from passgo.bots.profiles import Level
from passgo.rooms.protocol.messages import Listing
from passgo.text.boards import DEFAULT_BOARD
from passgo.text.phrase import Phrase


class Me(msgspec.Struct):
    name: str
    #: What invite links start with. Null if the server listens on its own machine alone.
    origin: str | None


class NewName(msgspec.Struct, forbid_unknown_fields=True):
    name: str


class NewRoom(msgspec.Struct, forbid_unknown_fields=True):
    """`quick` finds the fullest open public lobby, or opens one. `device` has no turn timer."""

    kind: Literal["bots", "quick", "private", "public", "device"]
    #: With `bots`: start only once this browser has contributed to the seed.
    contribute: bool = False
    #: As in a record.
    board: Any = DEFAULT_BOARD
    #: With `bots`: theirs.
    level: Level = "normal"


class PlayFrom(msgspec.Struct, forbid_unknown_fields=True):
    turn: int
    seat: int


class Uploaded(msgspec.Struct):
    code: str
    #: Keys that were skipped, and look misspelt.
    warnings: list[str]
    warning_phrases: list[Phrase]


class RoomCode(msgspec.Struct):
    code: str


class Rooms(msgspec.Struct):
    public: list[Listing]
    mine: list[Listing]


class Problem(msgspec.Struct):
    error: str
    phrase: Phrase | None = None
