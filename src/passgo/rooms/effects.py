"""What a step asks of the server, besides saving and sending."""

import msgspec

from passgo.rooms.state import RoomState
from passgo.rooms.worker_questions import Question


class Finished(msgspec.Struct, tag="finished"):
    """The game is over for someone, so a result is to be counted."""


class OpenRematch(msgspec.Struct, tag="open_rematch"):
    lobby: RoomState


#: These must not be lost. They go into the outbox with the save, and may be delivered twice.
StoredEffect = Finished | OpenRematch


class Think(msgspec.Struct, eq=False):
    """The answer goes to `Room.hear`. It is not stored, since a room that is loaded asks again."""

    question: Question
    step: int
    snapshot: bytes
