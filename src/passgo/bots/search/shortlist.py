"""The swaps that a bot is thinking of offering, and when it will look for more."""

import msgspec

from passgo.bots.search.gain_by_price import Curve
from passgo.playout.deed_masks import DeedMask
from passgo.playout.fixed_lists import filled, several
from passgo.playout.flat_table import SEATS
from passgo.playout.rules.deals import Swap

_MOST_SWAPS = 128
#: The most that the model judges in one look.
MOST_JUDGED = 10


class Shortlist(msgspec.Struct, omit_defaults=True):
    #: The turn of the next look, and of the last one, with each seat's deeds then.
    next_look: int = 0
    looked_in: int = 0
    held: list[DeedMask] = filled(SEATS)
    count: int = 0
    other: list[int] = filled(_MOST_SWAPS)
    take: list[DeedMask] = filled(_MOST_SWAPS)
    give: list[DeedMask] = filled(_MOST_SWAPS)
    #: The gain from offering each, times the hope that it is taken.
    promise: list[float] = filled(_MOST_SWAPS, 0.0)
    #: Working space.
    curves: list[Curve] = several(MOST_JUDGED, Curve)
    spare_curve: Curve = msgspec.field(default_factory=Curve)


def swap_at(shortlist: Shortlist, at: int) -> Swap:
    return Swap(shortlist.other[at], shortlist.take[at], shortlist.give[at])


def put(shortlist: Shortlist, at: int, swap: Swap, promise: float) -> None:
    shortlist.other[at], shortlist.take[at], shortlist.give[at] = swap
    shortlist.promise[at] = promise


def append(shortlist: Shortlist, swap: Swap) -> None:
    if shortlist.count < _MOST_SWAPS:
        put(shortlist, shortlist.count, swap, 0.0)
        shortlist.count += 1


def most_promising(shortlist: Shortlist, first: int) -> int:
    best = first
    for at in range(first + 1, shortlist.count):
        if shortlist.promise[at] > shortlist.promise[best]:
            best = at
    return best


def keep_best(shortlist: Shortlist, most: int) -> None:
    """Keep so many, best first."""
    for at in range(min(most, shortlist.count)):
        _exchange(shortlist, at, most_promising(shortlist, at))
    shortlist.count = min(most, shortlist.count)


def keep_those_with(shortlist: Shortlist, deeds: DeedMask) -> None:
    """Keep the swaps in which any of these deeds would move."""
    listed, shortlist.count = shortlist.count, 0
    for at in range(listed):
        if (shortlist.take[at] | shortlist.give[at]) & deeds:
            append(shortlist, swap_at(shortlist, at))


def keep_some(shortlist: Shortlist, most: int, turns: int) -> None:
    """Keep so many, and a different sample in each turn."""
    if shortlist.count > most:
        for at in range(most):
            _exchange(shortlist, at, at + (turns * 7919 + at * 104_729) % (shortlist.count - at))
        shortlist.count = most


def _exchange(shortlist: Shortlist, one: int, other: int) -> None:
    swap, promise = swap_at(shortlist, one), shortlist.promise[one]
    put(shortlist, one, swap_at(shortlist, other), shortlist.promise[other])
    put(shortlist, other, swap, promise)
