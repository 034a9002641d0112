"""Who holds what, with a bunch of deeds as the bits of one number, which is quick to compare."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

import msgspec

from passgo.engine.board import DEEDS, SET_OF, SETS, SIZE, SPACES
from passgo.engine.table import Table

#: Bit N stands for the deed of space N.
Bunch = int

_BITS = tuple(1 << space for space in range(SIZE))
_NO_MORTGAGES = [False] * SIZE


def bunch(deeds: Iterable[int]) -> Bunch:
    total = 0
    for deed in deeds:
        total |= _BITS[deed]
    return total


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
_A_STREET_OF = tuple((colour, deeds_in(colour)[0]) for colour in COLOURS)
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
    flags = table.mortgaged
    return sum(compress(_BITS, flags)) if flags != _NO_MORTGAGES else 0


class Holdings(msgspec.Struct, frozen=True, gc=False):
    """One division of the deeds."""

    #: As in `Table`.
    owner: list[int | None]
    #: For each seat: its deeds, and those of them in whole colour sets.
    held: list[Bunch]
    sets: list[Bunch]
    #: Everyone's whole colour sets, and what the bank still has.
    all_sets: Bunch
    free: Bunch


def holdings_of(table: Table) -> Holdings:
    return _holdings(tuple(table.owner), len(table.players))


# A table's bots all ask for the same one.
@lru_cache(maxsize=256)
def _holdings(owner: tuple[int | None, ...], seats: int) -> Holdings:
    held, sets = [0] * seats, [0] * seats
    for deed in DEEDS:
        seat = owner[deed]
        if seat is not None:
            held[seat] += _BITS[deed]
    for colour, street in _A_STREET_OF:
        seat = owner[street]
        if seat is not None and held[seat] & colour == colour:
            sets[seat] += colour
    return Holdings(list(owner), held, sets, sum(sets), ALL_DEEDS - sum(held))
