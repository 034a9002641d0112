"""How a player stands in each set, and what whole sets could earn."""

from passgo.engine.board import HOTEL
from passgo.playout.deed_masks import (
    ALL_SETS,
    COLOURS,
    DeedMask,
    bits,
    deeds_in,
    first_bit,
    mortgage_value,
    price_of,
    set_numbers,
)
from passgo.playout.flat_table import HOUSE_PRICES, FlatTable
from passgo.playout.landing_odds import EARNINGS

#: The ways to hold part of a set. `NEAR` lacks one deed and `FAR` two, and the rest of the name
#: says where those are: with the bank, with rivals, or one of each. `LONE` is one railroad.
WHOLE, NEAR_UNSOLD, NEAR_HELD, FAR_UNSOLD, FAR_MIXED, FAR_ONE_RIVAL, FAR_TWO_RIVALS, LONE = range(8)
STANDINGS = 8
#: The level at which rent rises most.
LEAP = 3
_STEP, _STEPS = 100, 80
_NO_LIMIT = _STEP * _STEPS


def standing(table: FlatTable, seat: int, number: int) -> int:
    """For a set of `ALL_SETS` of which the seat holds something."""
    rest = ALL_SETS[number] & ~table.held[seat]
    missing, unsold = rest.bit_count(), rest & table.free
    if missing == 0:
        return WHOLE
    if missing == 1:
        return NEAR_UNSOLD if unsold else NEAR_HELD
    if missing > 2:
        return LONE
    if unsold:
        return FAR_UNSOLD if unsold == rest else FAR_MIXED
    return FAR_TWO_RIVALS if rest & ~table.held[table.owner[first_bit(rest)]] else FAR_ONE_RIVAL


def _stages(colour: DeedMask) -> list[tuple[float, int]]:
    """Building to the leap and then to hotels: what a dollar earns, and the dollars needed."""
    streets = deeds_in(colour)
    stages = []
    for low, high in ((0, LEAP), (LEAP, HOTEL)):
        cost = sum(HOUSE_PRICES[street] for street in streets) * (high - low)
        stages.append((sum(EARNINGS[s][high] - EARNINGS[s][low] for s in streets) / cost, cost))
    return stages


_STAGES = [_stages(colour) for colour in COLOURS]


def _by_funds(colours: int) -> tuple[float, ...]:
    numbers = deeds_in(colours)
    earned = [sum(EARNINGS[s][0] for n in numbers for s in deeds_in(COLOURS[n])) + 0.0]
    for rate, cost in sorted((stage for n in numbers for stage in _STAGES[n]), reverse=True):
        for _ in range(cost // _STEP):
            earned.append(earned[-1] + rate * _STEP)
    return (*earned, *[earned[-1]] * (_STEPS + 1))[: _STEPS + 2]


_EARNED = tuple(_by_funds(colours) for colours in range(1 << len(COLOURS)))


def earnings(colours: int, funds: float) -> float:
    """The rent from a rival's turn, if `funds` are built on those sets, best return first."""
    steps = min(max(funds, 0.0), _NO_LIMIT) / _STEP
    step = int(steps)
    low = _EARNED[colours][step]
    return low + (_EARNED[colours][step + 1] - low) * (steps - step)


#: What each colour set earns with ordinary funds. Railroads and utilities are ranked by guess.
POTENTIAL = (*(earnings(1 << n, 1200) for n in range(len(COLOURS))), 25.0, 5.0)


def potential(deeds: DeedMask) -> float:
    total = 0.0
    for number in bits(set_numbers(deeds)):
        total += POTENTIAL[number]
    return total


def spare_funds(table: FlatTable, seat: int) -> int:
    """What mortgaging the deeds outside a player's sets would bring, less lifting those inside."""
    sets, mortgaged = table.sets[seat], table.mortgaged
    spare = mortgage_value(table.held[seat] & ~sets & ~mortgaged)
    return spare - price_of(sets & mortgaged) * 11 // 20 if sets & mortgaged else spare


def building_room(table: FlatTable, seat: int) -> int:
    """The most that a player's buildings could come to, with the houses that the bank has."""
    wanted = cost = 0
    for street in bits(table.sets[seat]):
        short = max(0, HOTEL - 1 - table.level[street])
        wanted += short
        cost += short * HOUSE_PRICES[street]
    if wanted <= table.houses:
        return _NO_LIMIT
    return table.built[seat] + cost * table.houses // wanted
