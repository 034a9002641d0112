"""The swaps that a bot is thinking of offering, and when it will look for more."""

import msgspec

from passgo.playout.deed_masks import DeedMask
from passgo.playout.fixed_lists import filled
from passgo.playout.flat_table import SEATS
from passgo.playout.rules.deals import Swap

_MOST_SWAPS = 128
#: The promise of a swap that is out of the question.
NO_DEAL = -1e9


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
    #: For each rival, at the last look: how it took them to price deals, their cash and its own.
    pricing: list[int] = filled(SEATS)
    their_cash: list[int] = filled(SEATS)
    own_cash: list[int] = filled(SEATS)
    #: Whether the last look found nothing, and whether it tried softer guesses at rivals' prices.
    fruitless: bool = False
    second_guess: bool = False
    #: The last turn in which it compared that cash with the table's.
    counted_in: int = 0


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


def keep_those_with(shortlist: Shortlist, first: int, deeds: DeedMask) -> None:
    """From `first` on, keep the swaps in which any of these deeds would move."""
    listed, shortlist.count = shortlist.count, first
    for at in range(first, listed):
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
