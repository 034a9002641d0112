"""Who holds which deeds, as bit masks, which are quick to compare."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

import msgspec

from passgo.engine.board import DEEDS, SET_OF, SETS, SIZE, SPACES
from passgo.engine.table import Table

#: Bit N stands for the deed of space N.
DeedMask = int

_BITS = tuple(1 << space for space in range(SIZE))
_NO_MORTGAGES = [False] * SIZE


def mask_of(deeds: Iterable[int]) -> DeedMask:
    total = 0
    for deed in deeds:
        total |= _BITS[deed]
    return total


def first_bit(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


@lru_cache(maxsize=8192)
def bits(mask: int) -> tuple[int, ...]:
    """The numbers of the bits that are set, lowest first."""
    found = []
    while mask:
        found.append(first_bit(mask))
        mask &= mask - 1
    return tuple(found)


def deeds_in(deeds: DeedMask) -> tuple[int, ...]:
    return bits(deeds)


ALL_DEEDS = mask_of(DEEDS)
RAILROADS = mask_of(SETS["railroad"])
UTILITIES = mask_of(SETS["utility"])
STREETS = ALL_DEEDS & ~RAILROADS & ~UTILITIES
COLOURS = tuple(mask_of(deeds) for deeds in SETS.values() if SPACES[deeds[0]].house_price)
ALL_SETS = (*COLOURS, RAILROADS, UTILITIES)
_A_STREET_OF = tuple((colour, deeds_in(colour)[0]) for colour in COLOURS)
SET_AT = tuple(mask_of(deeds) for deeds in SET_OF)

# Prices are summed ten spaces at a time.
_SOUTH, _WEST, _NORTH, _EAST = (
    [sum(SPACES[side + n].price for n in range(10) if deeds >> n & 1) for deeds in range(1024)]
    for side in range(0, SIZE, 10)
)


@lru_cache(maxsize=4096)
def price_of(deeds: DeedMask) -> int:
    """The printed prices, added up."""
    south, west = _SOUTH[deeds & 1023], _WEST[deeds >> 10 & 1023]
    return south + west + _NORTH[deeds >> 20 & 1023] + _EAST[deeds >> 30]


def mortgage_value(deeds: DeedMask) -> int:
    return price_of(deeds) // 2


def _sets_by_side(side: int) -> list[int]:
    on_side = [(1 << n, whole >> side & 1023) for n, whole in enumerate(ALL_SETS)]
    return [sum(bit for bit, whole in on_side if whole & deeds) for deeds in range(1024)]


_SETS_SOUTH, _SETS_WEST, _SETS_NORTH, _SETS_EAST = map(_sets_by_side, range(0, SIZE, 10))


@lru_cache(maxsize=4096)
def set_numbers(deeds: DeedMask) -> int:
    """A bit for each set of `ALL_SETS` that has one of the deeds."""
    south, west = _SETS_SOUTH[deeds & 1023], _SETS_WEST[deeds >> 10 & 1023]
    return south | west | _SETS_NORTH[deeds >> 20 & 1023] | _SETS_EAST[deeds >> 30]


def completed(held: DeedMask, gained: DeedMask, lost: DeedMask = 0) -> DeedMask:
    """The sets, railroads and utilities included, that a deal would complete for a holder."""
    after, done = held & ~lost | gained, 0
    for deed in bits(gained):
        if not SET_AT[deed] & ~after:
            done |= SET_AT[deed]
    return done


def mortgages(table: Table) -> DeedMask:
    flags = table.mortgaged
    return sum(compress(_BITS, flags)) if flags != _NO_MORTGAGES else 0


class Holdings(msgspec.Struct, frozen=True, gc=False):
    """Who holds which deeds in one position."""

    #: As in `Table`.
    owner: list[int | None]
    #: For each seat: its deeds, and those of them in whole colour sets.
    held: list[DeedMask]
    sets: list[DeedMask]
    #: Everyone's whole colour sets, and what the bank still has.
    all_sets: DeedMask
    free: DeedMask


def holdings_of(table: Table) -> Holdings:
    return _holdings(tuple(table.owner), len(table.players))


# Cached, since every bot at a table asks for the same holdings.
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
