"""A table's places and points, as at the world championship."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from passgo.tournaments.state import SeatResult

#: By how many are left in the game, and then in order of their assets.
POINTS = {
    1: (28,),
    2: (25, 14),
    3: (22, 12, 6),
    4: (19, 10, 5, 3),
    5: (16, 8, 4, 2, 1),
    6: (13, 6, 3, 2, 1, 1),
}


class Score(NamedTuple):
    place: int
    points: Fraction
    #: They were the last player standing.
    won: bool
    assets: int


def places(keys: Sequence[Any]) -> list[int]:
    """The least key is first, and equal keys share a place.

    >>> places([30, 10, 30, 40])
    [2, 1, 2, 4]
    """
    first_at = {key: at for at, key in reversed(list(enumerate(sorted(keys), 1)))}
    return [first_at[key] for key in keys]


def scores(result: Sequence[SeatResult]) -> list[Score]:
    """By seat. The seat of someone who never came keeps its place, and scores nothing."""
    on_offer = POINTS.get(sum(not seat.left for seat in result), ())
    found = places([(bool(seat.left), -seat.left, -seat.assets) for seat in result])
    return [
        Score(place, _shared(on_offer, place, found.count(place)), len(on_offer) == 1, seat.assets)
        if seat.came and not seat.left
        else Score(place, Fraction(0), won=False, assets=0)
        for seat, place in zip(result, found, strict=True)
    ]


def _shared(on_offer: Sequence[int], place: int, among: int) -> Fraction:
    return Fraction(sum(on_offer[place - 1 : place - 1 + among]), among)
