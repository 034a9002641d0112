"""The JSON of the HTTP routes. docs/protocol.md describes each."""

from typing import Annotated, Any, Literal

import msgspec

from passgo.bots.profiles import Level
from passgo.engine.actions import Action
from passgo.rooms.protocol.messages import Listing
from passgo.server.http.proxies import MissingHeader
from passgo.server.store.careers import PastGame, Rival, Totals
from passgo.text.boards import DEFAULT_BOARD
from passgo.text.phrase import Phrase


class Kept(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A host's choices, as the browser stores them. Safari clears its own copy after a week."""

    board: Any = None
    town: Any = None
    settings: Any = None


class Me(msgspec.Struct):
    name: str
    #: What invite links start with. Null if the server listens on its own machine alone.
    origin: str | None
    #: The server is private, and this browser has not given its password.
    locked: bool = False
    #: What a proxy should have sent with this request, and did not.
    missing_headers: list[MissingHeader] = []
    kept: Kept | None = None


class GivenPassword(msgspec.Struct, forbid_unknown_fields=True):
    password: str


class NewName(msgspec.Struct, forbid_unknown_fields=True):
    name: str


class NewRoom(msgspec.Struct, forbid_unknown_fields=True):
    """`quick` finds the fullest open public lobby, or opens one. `device` has no turn timer.

    `learner` is as `bots`, but against one, with hints allowed, and so unrated.
    """

    kind: Literal["bots", "learner", "quick", "private", "public", "device"]
    #: With `bots`: start only once this browser has contributed to the seed.
    contribute: bool = False
    #: As in a record.
    board: Any = DEFAULT_BOARD
    #: With `bots`: theirs.
    level: Level = "normal"


class PlayFrom(msgspec.Struct, forbid_unknown_fields=True):
    turn: int
    seat: int
    #: Any text. The same body from the same person then gives the same game.
    request: Annotated[str, msgspec.Meta(max_length=64)] = ""


class TryAgain(msgspec.Struct, forbid_unknown_fields=True):
    step: int
    seat: int
    #: Actions to play from there first: the answer that was graded, with the replies to it.
    answer: list[Action] = []
    #: As in `PlayFrom`.
    request: Annotated[str, msgspec.Meta(max_length=64)] = ""


class IdentityKey(msgspec.Struct, forbid_unknown_fields=True):
    key: Annotated[str, msgspec.Meta(max_length=200)]


class IdentityOwner(msgspec.Struct):
    """Whose link a key is from."""

    name: str
    games: int
    #: This browser already has that identity.
    is_you: bool


class MyPage(msgspec.Struct):
    name: str
    totals: Totals
    #: Newest first. `?before=` takes the last one's `number`, for older ones.
    games: list[PastGame]
    rivals: list[Rival]
    has_link: bool
    #: The other browsers that have this identity.
    other_devices: int
    #: This browser has it by a link, and can go back to its own.
    borrowed: bool
    #: For how many more days of serving the server's own backups hold what is deleted.
    backup_days: int


class RatedGame(msgspec.Struct):
    #: Of your open rated game against bots, if you have one.
    code: str | None


class Uploaded(msgspec.Struct):
    code: str
    #: Keys that were skipped, and look misspelt.
    warnings: list[str]
    warning_phrases: list[Phrase]


class OwnSeat(msgspec.Struct):
    seat: int | None


class RoomCode(msgspec.Struct):
    code: str


class Rooms(msgspec.Struct):
    public: list[Listing]
    mine: list[Listing]


class Problem(msgspec.Struct):
    error: str
    phrase: Phrase | None = None
