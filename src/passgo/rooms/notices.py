"""Telling people who are away that a game needs them, or is over."""

from typing import Literal

import msgspec


class Notify(msgspec.Struct, frozen=True, tag="notify"):
    person: str
    kind: Literal["move", "offer", "reminder", "end"]
    #: It rises with each notice of a room, so one that is delivered twice can be told.
    number: int
    #: Whether the game is played over days. A live game's notice is soon of no use.
    over_days: bool
    #: Who made the offer, or who won. Empty for a game that ended with no winner.
    name: str = ""
