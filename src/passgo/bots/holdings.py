"""Who holds what, with a bunch of deeds as the bits of one number, which is quick to compare."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress

from passgo.engine.board import DEEDS, SET_OF, SETS, SIZE, SPACES
from passgo.engine.table import Table

#: Bit N stands for the deed of space N.
Bunch = int

_BITS = tuple(1 << space for space in range(SIZE))


def bunch(deeds: Iterable[int]) -> Bunch:
    return sum(_BITS[deed] for deed in deeds)


@lru_cache(maxsize=4096)
def deeds_in(deeds: Bunch) -> tuple[int, ...]:
    found = []
    while deeds:
        found.append((deeds & -deeds).bit_length() - 1)
        deeds &= deeds - 1
    return tuple(found)


ALL_DEEDS = bunch(DEEDS)
RAILROADS = bunch(SETS["railroad"])
UTILITIES = bunch(SETS["utility"])
STREETS = ALL_DEEDS & ~RAILROADS & ~UTILITIES
COLOURS = tuple(bunch(deeds) for deeds in SETS.values() if SPACES[deeds[0]].house_price)
ALL_SETS = (*COLOURS, RAILROADS, UTILITIES)
SET_AT = tuple(bunch(deeds) for deeds in SET_OF)

# Prices are summed ten spaces at a time.
_SOUTH, _WEST, _NORTH, _EAST = (
    [sum(SPACES[side + n].price for n in range(10) if bits >> n & 1) for bits in range(1024)]
    for side in range(0, SIZE, 10)
)


def price_of(deeds: Bunch) -> int:
    """The printed prices, added up."""
    south, west = _SOUTH[deeds & 1023], _WEST[deeds >> 10 & 1023]
    return south + west + _NORTH[deeds >> 20 & 1023] + _EAST[deeds >> 30]


@lru_cache(maxsize=4096)
def sets_touched(deeds: Bunch) -> tuple[Bunch, ...]:
    return tuple(whole for whole in ALL_SETS if whole & deeds)


def completed(held: Bunch, gained: Bunch, lost: Bunch = 0) -> Bunch:
    """The sets, railroads and utilities included, that a deal would complete for a holder."""
    after, done = held & ~lost | gained, 0
    for whole in sets_touched(gained):
        if after & whole == whole:
            done |= whole
    return done


def mortgages(table: Table) -> Bunch:
    return sum(compress(_BITS, table.mortgaged))


class Holdings:
    """One division of the deeds. It is shared between bots, and never changed."""

    __slots__ = ("free", "held", "owner", "sets")

    def __init__(self, owner: Sequence[int | None], seats: int) -> None:
        self.owner = list(owner)
        self.held = held = [0] * seats
        for deed in DEEDS:
            seat = owner[deed]
            if seat is not None:
                held[seat] |= _BITS[deed]
        self.free = ALL_DEEDS - sum(held)
        #: Each seat's whole colour sets.
        self.sets = sets = [0] * seats
        for colour in COLOURS:
            seat = owner[colour.bit_length() - 1]
            if seat is not None and held[seat] & colour == colour:
                sets[seat] |= colour


_holdings = lru_cache(maxsize=256)(Holdings)


def holdings_of(table: Table) -> Holdings:
    return _holdings(tuple(table.owner), len(table.players))
