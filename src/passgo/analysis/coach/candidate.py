"""One way to take a decision, and where it leads."""

from collections.abc import Iterable, Sequence
from math import asin, sqrt
from typing import Literal, cast

import msgspec

from passgo.bots.learned.evaluator import DOLLARS
from passgo.bots.learned.model import Model
from passgo.engine.actions import Action, Bid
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
]
DEALS: tuple[Kind, ...] = ("offer", "accept", "counter")
#: A `lean` that no difference in chances outweighs.
DECIDED = 1e6
#: The model overstates differences between these kinds of line, so they are scaled down. For
#: example, it expects a set that is left unbuilt to stay so for too long.
_TRUST: dict[Kind, float] = {
    "manage": 0.5,
    "hold": 0.5,
    "stay": 0.6,
    "leave_jail": 0.6,
    "buy": 0.7,
    "decline": 0.7,
}
_USUAL_TRUST = 0.9


class Line(msgspec.Struct):
    kind: Kind
    #: The player's own moves.
    actions: tuple[Action, ...]
    #: The positions that may follow, with debts settled, and how likely each is.
    ends: list[tuple[float, FlatTable]]
    #: Dollars for or against it in a hint, where the model is known to be too keen or cannot tell.
    lean: float = 0.0
    #: For a deed: what it would go for, and the most that the player should pay.
    price: int = 0
    limit: int = 0
    #: The player's chance of winning, once it has been weighed.
    chance: float | None = None

    @property
    def end(self) -> FlatTable:
        return self.ends[0][1]


def weigh(model: Model | None, seat: int, lines: Iterable[Line]) -> None:
    if model:
        unweighed = [line for line in lines if line.chance is None]
        chances = iter(model.flat_chances(end for line in unweighed for _, end in line.ends))
        for line in unweighed:
            line.chance = sum(share * next(chances)[seat] for share, _ in line.ends)


def in_dollars(chance: float | None) -> float:
    """A chance on the scale of the bots' `edge`."""
    return DOLLARS * asin(sqrt(min(1.0, chance or 0.0)))


def trust(line: Line, other: Line) -> float:
    """The factor on the model's difference between two lines, as measured by playing both out."""
    return max(_TRUST.get(line.kind, _USUAL_TRUST), _TRUST.get(other.kind, _USUAL_TRUST))


def lead(line: Line, other: Line) -> float:
    """The chance of winning by which a line is better than another."""
    return trust(line, other) * ((line.chance or 0.0) - (other.chance or 0.0))


def best_first(lines: Sequence[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: -in_dollars(line.chance) - line.lean)


def alike(line: Line, played: Line) -> bool:
    """Whether a line is the move that was played, so that it does not count as an alternative."""
    if line.kind != played.kind:
        return False
    if line.kind == "bid":
        mine, theirs = (cast("Bid", each.actions[-1]).amount for each in (played, line))
        return mine <= max(theirs, line.price)
    if line.kind in ("manage", "raise"):
        return (line.end.level, line.end.mortgaged) == (played.end.level, played.end.mortgaged)
    return line.kind not in ("offer", "counter") or line.actions == played.actions
