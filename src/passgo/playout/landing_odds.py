"""How often tokens stop where, and so what streets earn."""

from collections import Counter

from passgo.engine.board import HOTEL, JAIL, SET_OF, SIZE, SPACES
from passgo.engine.dice_and_decks import THROWS
from passgo.engine.rules.rent import rent_for
from passgo.engine.rules.throws import outcome_of, outcomes

# Stops in 10,000 throws, cards and jail included (Truman Collins, 1997).
# fmt: off
_STOPS = (
    310, 213, 188, 216, 233, 296, 226,  87, 232, 230,
    227, 270, 260, 237, 246, 292, 279, 259, 294, 309,
    288, 284, 105, 274, 319, 307, 271, 268, 281, 259,
      0, 268, 263, 237, 250, 243,  87, 219, 218, 263,
)
# fmt: on
_THROWS_A_TURN = 1.19
MEAN_THROW = 7
TURNS_A_LAP = SIZE / MEAN_THROW / _THROWS_A_TURN

#: The chance that one player's turn stops on each space.
VISITS = tuple(stops * _THROWS_A_TURN / 10_000 for stops in _STOPS)
#: What each street earns from one rival's turn, as part of a whole set, at each level.
EARNINGS = tuple(
    tuple(
        VISITS[at] * rent_for(at, len(SET_OF[at]), level) if space.rents else 0.0
        for level in range(HOTEL + 1)
    )
    for at, space in enumerate(SPACES)
)


def _chances_by_steps(misses: int | None) -> list[float]:
    ways = Counter(outcome_of(dice, misses, 0).steps for dice in THROWS)
    return [ways[steps] / len(THROWS) if steps else 0.0 for steps in range(SIZE)]


_ONE_THROW, _FROM_JAIL = _chances_by_steps(None), _chances_by_steps(0)
_DOUBLES = [outcome.steps for outcome in outcomes() if outcome.rolls_again]
#: The chance of stopping so many spaces ahead, in a throw or in the one after doubles.
_AHEAD = [
    _ONE_THROW[steps] + sum(_ONE_THROW[steps - first] for first in _DOUBLES) / len(THROWS)
    for steps in range(SIZE)
]
#: In `REACH`, the row of a player who waits in jail for doubles.
JAILED = SIZE
#: The chance that the next turn from one space stops on another, cards aside.
REACH = (
    *(tuple(_AHEAD[to - at] for to in range(SIZE)) for at in range(SIZE)),
    tuple(_FROM_JAIL[to - JAIL] for to in range(SIZE)),
)
