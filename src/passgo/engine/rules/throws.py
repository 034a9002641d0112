"""What a roll leads to, in jail and out of it (T1 to T3, J2, J3)."""

from collections import Counter
from functools import cache
from typing import Literal, NamedTuple

from passgo.engine.board import JAIL_FINE
from passgo.engine.dice_and_decks import THROWS, Throw
from passgo.engine.rules.jail import MOST_MISSES

DOUBLES_TO_JAIL = 3
TOTALS = tuple(sorted({sum(dice) for dice in THROWS}))


class RollOutcome(NamedTuple):
    #: How far the token moves. It is 0 for a player who stays in jail or is sent there.
    steps: int
    rolls_again: bool = False
    goes_to_jail: bool = False
    freed_by: Literal["doubles", "time"] | None = None
    #: To be paid before the token moves.
    fine: int = 0


@cache
def outcome_of(dice: Throw, misses: int | None, doubles: int) -> RollOutcome:
    """`misses` is the player's `jail`, and `doubles` counts those thrown earlier in the turn."""
    steps, is_double = sum(dice), dice[0] == dice[1]
    if misses is None:
        if is_double and doubles + 1 == DOUBLES_TO_JAIL:
            return RollOutcome(0, goes_to_jail=True)
        return RollOutcome(steps, rolls_again=is_double)
    if is_double:
        return RollOutcome(steps, freed_by="doubles")
    if misses + 1 < MOST_MISSES:
        return RollOutcome(0)
    return RollOutcome(steps, freed_by="time", fine=JAIL_FINE)


def outcomes(misses: int | None = None, doubles: int = 0) -> dict[RollOutcome, float]:
    """Every outcome of the next roll, with its chance.

    >>> round(outcomes(misses=0)[RollOutcome(steps=0)], 3)
    0.833
    """
    counts = Counter(outcome_of(dice, misses, doubles) for dice in THROWS)
    return {outcome: count / len(THROWS) for outcome, count in counts.items()}
