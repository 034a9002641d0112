"""What deeds and cash are worth to a player, in dollars."""

from functools import cache
from itertools import combinations

import msgspec

from passgo.bots.holdings import (
    ALL_SETS,
    COLOURS,
    RAILROADS,
    STREETS,
    UTILITIES,
    DeedMask,
    Holdings,
    deeds_in,
    mask_of,
    mortgages,
    price_of,
    sets_touched,
)
from passgo.bots.odds import EARNINGS, coming_rate
from passgo.bots.profiles import Style
from passgo.engine.board import HOTEL, INTEREST, LIFT, SPACES
from passgo.engine.rules.mortgage import transfer_fees
from passgo.engine.table import Table

#: The rivals' turns over which a set is expected to earn.
_HORIZON = 36
#: Building funds are looked up in steps, up to a sum that builds nearly anything.
FUNDS_STEP, _STEPS = 25, 240
#: Future salary that counts toward building funds.
_COMING = 250
_TYPICAL_FUNDS, _TYPICAL_RIVALS = 1000, 2
#: A part set's share of the whole set's worth, by deeds missing: (all unsold, some with rivals).
_PART_SHARE = {1: (0.35, 0.16), 2: (0.08, 0.03)}
_RAILROAD_BONUS = (0, 20, 110, 300, 620)
_UTILITY_BONUS = (0, -20, 10)
_HOUSE_PRICES = tuple(space.house_price for space in SPACES)
_DEAR = sum(COLOURS[4:])
#: Each dollar under this much cash counts for more, since the next rent would force a sale.
SHORT_OF_CASH, _STRAIN = 150, 0.3


@cache
def building_gains(sets: DeedMask) -> tuple[float, ...]:
    """What whole colour sets are worth above their prices, for each step of building funds."""
    stages = []
    earned = 0.0
    for colour in sets_touched(sets):
        streets = deeds_in(colour)
        cost = len(streets) * SPACES[streets[0]].house_price
        earnings = [sum(EARNINGS[s][level] for s in streets) for level in range(HOTEL + 1)]
        earned += earnings[0] * _HORIZON
        for low, high in ((0, 3), (3, HOTEL)):
            spent = cost * (high - low)
            # Half of a building's price is lost for good.
            stages.append(((earnings[high] - earnings[low]) * _HORIZON / spent - 0.5, spent))
    gains = [earned]
    for rate, spent in sorted(stages, reverse=True):
        for _ in range(spent // FUNDS_STEP):
            gains.append(gains[-1] + max(rate, 0.1) * FUNDS_STEP)
    return (*gains, *[gains[-1]] * _STEPS)[: _STEPS + 1]


def _bonus(whole: DeedMask, held: int, free: int) -> float:
    """What `held` deeds of a set are worth above their prices, buildings aside."""
    if whole == RAILROADS:
        return _RAILROAD_BONUS[held]
    if whole == UTILITIES:
        return _UTILITY_BONUS[held]
    missing = whole.bit_count() - held
    if not held or not missing:
        return 0
    return (
        _PART_SHARE[missing][free < missing] * building_gains(whole)[_TYPICAL_FUNDS // FUNDS_STEP]
    )


@cache
def _worths(style: Style, weight: float) -> dict[DeedMask, list[float]]:
    """What each part of a set is worth, by how many of the rest the bank still has."""
    worths = {0: [0.0] * (RAILROADS.bit_count() + 1)}
    for whole in ALL_SETS:
        liking = 1 + (style.dear if whole & _DEAR else 0 if whole & STREETS else style.steady)
        size = whole.bit_count()
        for count in range(1, size + 1):
            bonuses = [weight * _bonus(whole, count, free) for free in range(size - count + 1)]
            for part in map(mask_of, combinations(deeds_in(whole), count)):
                worths[part] = [liking * price_of(part) + bonus for bonus in bonuses]
    return worths


class Stake(msgspec.Struct, gc=False):
    """One player's gain from some deeds changing hands, for any cash that goes with them."""

    fixed: float
    #: Their cash after mortgage fees, before any is paid or received.
    cash: int
    funds: int
    by_funds: tuple[float, ...]
    weight: float

    def gain(self, received: int) -> float:
        step = (self.funds + received) // FUNDS_STEP
        building = self.by_funds[0 if step < 0 else min(_STEPS, step)]
        short = SHORT_OF_CASH - self.cash - received
        strain = _STRAIN * short if short > 0 else 0
        return self.fixed + received + self.weight * building - strain


class Valuation:
    """One table, as a bot of one style values it."""

    __slots__ = ("_worths", "holdings", "mortgaged", "rivalry", "style", "table", "weight")

    def __init__(self, table: Table, holdings: Holdings, style: Style) -> None:
        self.table = table
        self.holdings = holdings
        self.style = style
        self.mortgaged = mortgages(table)
        rivals = -1
        for player in table.players:
            rivals += not player.out
        # With more rivals a set earns more, and any one rival's gain matters less.
        self.weight: float = style.sets * (rivals / _TYPICAL_RIVALS * coming_rate(table)) ** 0.5
        self.rivalry: float = style.rivalry / rivals**0.5
        self._worths = _worths(style, self.weight)

    def cash_after_fees(self, seat: int, gained: DeedMask) -> int:
        cash = self.table.players[seat].cash
        if gained & self.mortgaged:
            cash -= transfer_fees(self.table, deeds_in(gained))
        return cash

    def stake(self, seat: int, gained: DeedMask, lost: DeedMask = 0) -> Stake:
        holdings, mortgaged, worths = self.holdings, self.mortgaged, self._worths
        held, sets, free = holdings.held[seat], holdings.sets[seat], holdings.free
        held_after, sets_after = held & ~lost | gained, sets
        fixed = 0.0
        for whole in sets_touched(gained | lost):
            mine, unsold = held_after & whole, free & whole
            fixed += worths[mine][(unsold & ~gained).bit_count()]
            fixed -= worths[held & whole][unsold.bit_count()]
            sets_after = sets_after | whole & STREETS if mine == whole else sets_after & ~whole

        cash, weight = self.table.players[seat].cash, self.weight
        funds = cash + _COMING
        if sets:
            level = self.table.level
            for street in deeds_in(sets):
                funds += level[street] * _HOUSE_PRICES[street]
            step = (funds + _spare(held, sets, mortgaged)) // FUNDS_STEP
            fixed -= weight * building_gains(sets)[max(0, min(step, _STEPS))]
        if cash < SHORT_OF_CASH:
            fixed += _STRAIN * (SHORT_OF_CASH - cash)
        fees = 0
        if (gained | lost) & mortgaged:
            for deed in deeds_in(gained & mortgaged):
                fees += INTEREST[deed]
                fixed -= INTEREST[deed] + LIFT[deed]
            for deed in deeds_in(lost & mortgaged):
                fixed += LIFT[deed]
        if sets_after:
            funds += _spare(held_after, sets_after, mortgaged) - fees
        return Stake(fixed, cash - fees, funds, building_gains(sets_after), weight)


def _spare(held: DeedMask, sets: DeedMask, mortgaged: DeedMask) -> int:
    """What mortgaging the deeds outside the sets would bring, less lifting those inside."""
    spare = price_of(held & ~sets & ~mortgaged)
    return (spare - price_of(sets & mortgaged) if sets & mortgaged else spare) // 2
