"""What deeds and cash are worth to a player, in dollars."""

from functools import cache

from passgo.bots.holdings import (
    COLOURS,
    RAILROADS,
    STREETS,
    UTILITIES,
    Bunch,
    Holdings,
    deeds_in,
    mortgages,
    price_of,
    sets_touched,
)
from passgo.bots.odds import EARNINGS
from passgo.bots.profiles import Style
from passgo.engine.board import HOTEL, INTEREST, SPACES
from passgo.engine.table import Table

#: The rivals' turns over which a set is expected to earn.
_HORIZON = 36
#: Building funds are looked up in steps, up to a sum that builds nearly anything.
_STEP, _STEPS = 25, 240
#: Salary that will come in time to be built with.
_COMING = 250
_TYPICAL_FUNDS = 1000
#: A part set's share of the whole one's worth, by deeds missing: all with the bank, or not.
_PART_SHARE = {1: (0.35, 0.16), 2: (0.08, 0.03)}
_RAILROAD_BONUS = (0, 20, 110, 300, 620)
_UTILITY_BONUS = (0, -20, 10)
_DEAR = sum(COLOURS[4:])
#: Each dollar under this much cash counts for more, since the next rent would force a sale.
SHORT_OF_CASH, _STRAIN = 150, 0.3


@cache
def _building_gains(sets: Bunch) -> tuple[float, ...]:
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
        for _ in range(spent // _STEP):
            gains.append(gains[-1] + max(rate, 0.1) * _STEP)
    return (*gains, *[gains[-1]] * _STEPS)[: _STEPS + 1]


@cache
def _bonus(whole: Bunch, held: int, free: int) -> float:
    """What `held` deeds of a set are worth above their prices, buildings aside."""
    if whole == RAILROADS:
        return _RAILROAD_BONUS[held]
    if whole == UTILITIES:
        return _UTILITY_BONUS[held]
    missing = whole.bit_count() - held
    if not held or not missing:
        return 0
    return _PART_SHARE[missing][free < missing] * _building_gains(whole)[_TYPICAL_FUNDS // _STEP]


class Stake:
    """One player's gain from some deeds changing hands, for any cash that goes with them."""

    __slots__ = ("_fixed", "_funds", "_gains", "_weight", "cash")

    def __init__(
        self, fixed: float, cash: int, funds: int, gains: tuple[float, ...], weight: float
    ) -> None:
        self._fixed = fixed
        #: Their cash after mortgage fees, before any is paid or received.
        self.cash = cash
        self._funds = funds
        self._gains = gains
        self._weight = weight

    def gain(self, received: int) -> float:
        step = (self._funds + received) // _STEP
        building = self._gains[0 if step < 0 else min(_STEPS, step)]
        short = SHORT_OF_CASH - self.cash - received
        strain = _STRAIN * short if short > 0 else 0
        return self._fixed + received + self._weight * building - strain


class Valuation:
    """One table, as a bot of one style values it."""

    __slots__ = ("holdings", "mortgaged", "style", "table")

    def __init__(self, table: Table, holdings: Holdings, style: Style) -> None:
        self.table = table
        self.holdings = holdings
        self.style = style
        self.mortgaged = mortgages(table)

    def stake(self, seat: int, gained: Bunch, lost: Bunch = 0) -> Stake:
        style, holdings, mortgaged = self.style, self.holdings, self.mortgaged
        held, sets, free = holdings.held[seat], holdings.sets[seat], holdings.free
        held_after, sets_after = held & ~lost | gained, sets
        bonus = 0.0
        for whole in sets_touched(gained | lost):
            mine, unsold = held_after & whole, free & whole
            bonus += _bonus(whole, mine.bit_count(), (unsold & ~gained).bit_count())
            bonus -= _bonus(whole, (held & whole).bit_count(), unsold.bit_count())
            sets_after = sets_after | whole & STREETS if mine == whole else sets_after & ~whole
        fixed = style.sets * bonus + self._face(gained) - self._face(lost)

        cash = self.table.players[seat].cash
        funds = cash + _COMING
        if sets:
            level = self.table.level
            for street in deeds_in(sets):
                funds += level[street] * SPACES[street].house_price
            step = (funds + self._spare(held, sets)) // _STEP
            fixed -= style.sets * _building_gains(sets)[max(0, min(step, _STEPS))]
        if cash < SHORT_OF_CASH:
            fixed += _STRAIN * (SHORT_OF_CASH - cash)
        fees = sum(INTEREST[d] for d in deeds_in(gained & mortgaged)) if gained & mortgaged else 0
        if sets_after:
            funds += self._spare(held_after, sets_after) - fees
        return Stake(fixed - fees, cash - fees, funds, _building_gains(sets_after), style.sets)

    def _face(self, deeds: Bunch) -> float:
        """Printed prices as this style likes them, less what lifting their mortgages costs."""
        if not deeds:
            return 0
        style = self.style
        worth: float = price_of(deeds)
        if deeds & self.mortgaged:
            worth -= 0.55 * price_of(deeds & self.mortgaged)
        if style.steady:
            worth += style.steady * price_of(deeds & ~STREETS)
        if style.dear:
            worth += style.dear * price_of(deeds & _DEAR)
        return worth

    def _spare(self, held: Bunch, sets: Bunch) -> int:
        """What mortgaging the deeds outside these sets would bring, less lifting those inside."""
        return (price_of(held & ~sets & ~self.mortgaged) - price_of(sets & self.mortgaged)) // 2
