"""One way to take a decision, and where it leads."""

from typing import Literal, NamedTuple

import msgspec

from passgo.engine.actions import Action
from passgo.playout.flat_table import FlatTable

Kind = Literal[
    "buy",
    "decline",
    "bid",
    "pass",
    "offer",
    "accept",
    "counter",
    "no_deal",
    "manage",
    "hold",
    "leave_jail",
    "stay",
    "raise",
    "bankrupt",
    "claim",
    "no_claim",
]
DEALS: tuple[Kind, ...] = ("offer", "accept", "counter")
#: A `lean` that no difference in chances outweighs.
DECIDED = 1e6

Moves = tuple[Action, ...]


class Candidate(NamedTuple):
    """Moves that the coach might advise."""

    actions: Moves
    #: Dollars for or against advising them, where the model is too keen or cannot tell.
    lean: float = 0.0


class Line(msgspec.Struct):
    """`actions` and `bid_limit` are all that is scored, said and played."""

    kind: Kind
    #: The player's own moves.
    actions: Moves
    #: The position that they make, once the deal is accepted or the auction is over.
    after: FlatTable
    #: The positions that the model judges, with debts settled, and how likely each is.
    ends: list[tuple[float, FlatTable]]
    #: After the actions the player goes on bidding up to this, unless it is 0.
    bid_limit: int = 0
    #: For a deed: what it is likely to go for, and the most that the player should pay.
    price: int = 0
    worth: int = 0
    #: The model's chance of winning after it. It is None with no model.
    chance: float | None = None
    #: The chance that it adds to the best line without an offer, as far as the model is trusted.
    gain: float = 0.0


def alike(line: Line, other: Line) -> bool:
    """Whether two lines come to the same, in whatever order their moves are made."""
    one, two = line.after, other.after
    return line.kind == other.kind and (
        (one.owner, one.level, one.mortgaged, one.cash, one.cards)
        == (two.owner, two.level, two.mortgaged, two.cash, two.cards)
    )


def line_to_compare(lines: list[Line]) -> Line | None:
    """What a reason sets the first line against: the plain alternative that a player sees.

    That is never another deal of the coach's own making, which nobody has put forward.
    """
    best, *others = lines
    plain = [line for line in others if line.kind not in ("offer", "counter")]
    if best.kind in ("offer", "counter"):
        return plain[0]
    idle = (line for line in plain if line.kind in ("hold", "no_deal"))
    return next(idle, plain[0] if plain else None)
