"""What a review says. Chances run from 0 to 1, and `{seat}` in a text stands for a player.

A `step` is the number of actions played, as in a replay.
"""

from typing import Literal

import msgspec

from passgo.engine.actions import Action
from passgo.text.phrase import Phrase

FORMAT = 1
#: Raise this when the same game and model would get another review, so that kept ones are remade.
EDITION = 3


class ChartPoint(msgspec.Struct):
    step: int
    turn: int
    assets: list[int]
    chances: list[float] | None


class Advice(msgspec.Struct):
    """The coach's move at `step`, for a player whom the turning point names."""

    step: int
    action: Action
    agrees: bool
    text: str
    why: str
    phrase: Phrase
    why_phrase: Phrase


class TurningPoint(msgspec.Struct):
    """Something that took `seat`'s chance from `before` to `after`, ending at `step`."""

    step: int
    turn: int
    kind: Literal["luck", "choice"]
    seat: int
    before: float
    after: float
    text: str
    advice: Advice | None
    #: The sentences of `text`, for any language.
    phrases: list[Phrase]


class Milestone(msgspec.Struct):
    """A `set` completed, the `deal` that decided the game, a player going `out`, or the `end`.

    The `seat` of the end is the winner's.
    """

    step: int
    turn: int
    kind: Literal["set", "deal", "out", "end"]
    seat: int
    text: str
    phrase: Phrase


class Swing(msgspec.Struct):
    """Where a player's chance went. The three add up to the change from start to end."""

    luck: float = 0.0
    own_choices: float = 0.0
    rivals_choices: float = 0.0


class Lesson(msgspec.Struct):
    """A decision that a player had after `step` actions, beside the best other line."""

    step: int
    turn: int
    #: The player's chance after what they played, and after the other line.
    chance: float
    other_chance: float
    #: How far apart those are, from 0 to 100.
    points: float
    played: str
    other: str
    #: Why the better of the two is better. It speaks to the player.
    why: str
    played_phrase: Phrase
    other_phrase: Phrase
    why_phrase: Phrase
    played_actions: list[Action]
    other_actions: list[Action]
    #: Whether the game waited on the player, so that the decision can be tried again.
    can_retry: bool
    #: After `other_actions`, that line goes on bidding up to this.
    other_bid_limit: int | None = None


class PlayerReport(msgspec.Struct):
    rent_paid: int = 0
    rent_received: int = 0
    #: How often each total came up, from 2 to 12.
    throws: list[int] = msgspec.field(default_factory=lambda: [0] * 11)
    doubles: int = 0
    #: Arrivals at each space.
    landings: list[int] = msgspec.field(default_factory=lambda: [0] * 40)
    swing: Swing | None = None
    #: From 0 to 100. Null with no model, and for a player who had no real decision.
    accuracy: float | None = None
    decisions: int = 0
    #: The costliest first.
    mistakes: list[Lesson] = []
    best_move: Lesson | None = None
    #: The costliest decision that can be tried again, even if it was too close to be a mistake.
    try_next: Lesson | None = None


class DeedReport(msgspec.Struct):
    """Over all of a deed's owners. `spent` is what the bank got for it, less what it paid out."""

    space: int
    spent: int = 0
    rent: int = 0


class Review(msgspec.Struct):
    """With no model, `chances` and `swing` are null and there are no turning points."""

    format: int
    points: list[ChartPoint]
    turning_points: list[TurningPoint]
    players: list[PlayerReport]
    deeds: list[DeedReport]
    story: list[Milestone] = []
