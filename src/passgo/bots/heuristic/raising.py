"""Raising cash with the least damage."""

import msgspec

from passgo.bots.holdings import SET_AT, DeedMask, deeds_in, holdings_of, mortgages, sets_touched
from passgo.bots.odds import EARNINGS, MEAN_THROW, VISITS
from passgo.engine.actions import Action, Mortgage, Sell, SellSet
from passgo.engine.board import INTEREST, MORTGAGE, SET_OF
from passgo.engine.rules.buildings import (
    clear_set,
    hotel_is_stuck,
    sale_value,
    set_level,
    set_sale_value,
)
from passgo.engine.rules.rent import rent_of
from passgo.engine.table import PAR, Table

#: The rivals' turns for which the rent is expected to be lost.
_TURNS_WITHOUT = 25

#: A move and the cash that it brings.
_Step = tuple[Mortgage | Sell | SellSet, int]


def raise_plan(table: Table, seat: int, amount: int) -> list[Action] | None:
    """The sales and mortgages that bring a debtor's cash to `amount`, or None if none can.

    Spare deeds go first, then those of bare sets, and buildings last.
    """
    if table.worth(seat) < amount:
        return None
    need = amount - table.players[seat].cash
    holdings = holdings_of(table)
    sets, open_ = holdings.sets[seat], holdings.held[seat] & ~mortgages(table)
    steps: list[_Step] = []
    need = _mortgage(table, seat, open_ & ~sets, need, steps)
    if need > 0:
        built = sum(c for c in sets_touched(sets) if table.set_is_built(deeds_in(c)[0]))
        need = _mortgage(table, seat, open_ & sets & ~built, need, steps)
        need = _sell(msgspec.structs.replace(table), seat, built, need, steps)
    # A large late step can make a small early mortgage needless.
    for step in reversed(steps[:-1]):
        if step[1] <= -need and isinstance(step[0], Mortgage):
            steps.remove(step)
            need += step[1]
    return [action for action, _ in steps]


def cheapest_mortgage(table: Table, deeds: DeedMask, need: int) -> int:
    """Of some unmortgaged deeds, the one that costs least for each needed dollar."""
    return min(deeds_in(deeds), key=lambda d: _harm(table, d) / min(MORTGAGE[d], need))


def _harm(table: Table, deed: int) -> float:
    return INTEREST[deed] + _TURNS_WITHOUT * VISITS[deed] * rent_of(table, deed, MEAN_THROW)


def _mortgage(table: Table, seat: int, deeds: DeedMask, need: int, steps: list[_Step]) -> int:
    if need <= 0 or not deeds:
        return need
    harms = {deed: _harm(table, deed) for deed in deeds_in(deeds)}
    while harms and need > 0:
        _, deed = min([(harm / min(MORTGAGE[d], need), d) for d, harm in harms.items()])
        del harms[deed]
        steps.append((Mortgage(seat, deed), MORTGAGE[deed]))
        need -= MORTGAGE[deed]
    return need


def _sell(table: Table, seat: int, built: DeedMask, need: int, steps: list[_Step]) -> int:
    """Sell buildings on a scratch table, and mortgage each set that this leaves bare."""
    level = table.level = table.level.copy()
    while built and need > 0:
        _, street, cash, stuck = min([_sale(table, colour, need) for colour in sets_touched(built)])
        if stuck:
            steps.append((SellSet(seat, street), cash))
            clear_set(table, street)
        else:
            steps.append((Sell(seat, street), cash))
            set_level(table, street, level[street] - 1)
        need -= cash
        if not level[street] and not table.set_is_built(street):
            built &= ~SET_AT[street]
            need = _mortgage(table, seat, SET_AT[street], need, steps)
    return need


def _sale(table: Table, colour: DeedMask, need: int) -> tuple[float, int, int, bool]:
    """A set's next sale: its loss per needed dollar, street, cash, and if it is a `SellSet`."""
    level, streets = table.level, deeds_in(colour)
    if not table.settings.even_building:
        return min(_sale_on(table, street, need) for street in streets if level[street])
    street = streets[0]
    for other in streets:
        if level[other] > level[street]:
            street = other
    return _sale_on(table, street, need)


def _sale_on(table: Table, street: int, need: int) -> tuple[float, int, int, bool]:
    level, stuck = table.level, hotel_is_stuck(table, street)
    if stuck:
        cash = set_sale_value(table, street)
        earnings = sum(EARNINGS[s][level[s]] - EARNINGS[s][0] for s in SET_OF[street])
    else:
        cash = sale_value(street)
        earnings = EARNINGS[street][level[street]] - EARNINGS[street][level[street] - 1]
    earnings *= table.rent_percent / PAR
    return (cash + _TURNS_WITHOUT * earnings) / min(cash, need), street, cash, stuck
