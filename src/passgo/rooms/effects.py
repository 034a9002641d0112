"""What a step asks of the server, besides saving and sending."""

import msgspec

from passgo.rooms.state import NoticeKind, RoomState
from passgo.rooms.worker_questions import Question


class Finished(msgspec.Struct, tag="finished"):
    """The game is over for someone, so a result is to be counted."""


class OpenRematch(msgspec.Struct, tag="open_rematch"):
    lobby: RoomState


class Notify(msgspec.Struct, frozen=True, tag="notify"):
    """Someone who is away is to be told."""

    person: str
    kind: NoticeKind
    #: The version of the room that asked for it, by which a second delivery is known.
    number: int
    #: Whether the game is played over days. A live game's notice is soon of no use.
    over_days: bool
    #: Who made the offer, or who won. Empty for a game that ended with no winner.
    name: str = ""


#: These must not be lost. They go into the outbox with the save, and may be delivered twice.
StoredEffect = Finished | OpenRematch | Notify


class Think(msgspec.Struct, eq=False):
    """The answer goes to `Room.hear`. It is not stored, since a room that is loaded asks again."""

    question: Question
    step: int
    snapshot: bytes
