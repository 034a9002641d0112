"""Raising cash with the least damage."""

from math import inf

from passgo.engine.board import INTEREST, MORTGAGE
from passgo.engine.table import PAR
from passgo.playout import moves
from passgo.playout.deed_masks import SET_AT, DeedMask, bits
from passgo.playout.flat_table import HOUSE_PRICES, FlatTable, spare_deeds
from passgo.playout.landing_odds import EARNINGS, MEAN_THROW, VISITS
from passgo.playout.rules.buildings import hotel_is_stuck, may_sell
from passgo.playout.rules.rent import printed_rent

#: The rivals' turns for which the rent is expected to be lost.
_TURNS_WITHOUT = 25


def raise_cash(table: FlatTable, seat: int, amount: int) -> None:
    """Bring a player's cash to `amount`, which their worth must cover.

    Spare deeds go first, then those of bare sets, and buildings last.
    """
    first = table.moved
    while table.cash[seat] < amount:
        need, deeds = amount - table.cash[seat], spare_deeds(table, seat)
        if not deeds:
            deeds = table.sets[seat] & ~table.built_sets & ~table.mortgaged
        if deeds:
            moves.mortgage(table, cheapest_mortgage(table, deeds, need))
        else:
            _sell(table, seat, need)
    # A large late step can make a small early mortgage needless.
    for index in range(table.moved - 2, first - 1, -1):
        deed = table.moves[index] & moves.SPACE_BITS
        if table.moves[index] == moves.BORROW + deed:  # noqa: SIM102
            if table.cash[seat] - MORTGAGE[deed] >= amount:
                moves.cancel(table, index)


def sell_buildings(table: FlatTable, seat: int) -> None:
    while table.built[seat]:
        _sell(table, seat, table.built[seat])


def cheapest_mortgage(table: FlatTable, deeds: DeedMask, need: int) -> int:
    """Of some unmortgaged deeds, the one that costs least for each needed dollar."""
    least, cheapest = inf, 0
    for deed in bits(deeds):
        rent = printed_rent(table, deed, MEAN_THROW) * table.rent_percent / PAR
        harm = (INTEREST[deed] + _TURNS_WITHOUT * VISITS[deed] * rent) / min(MORTGAGE[deed], need)
        if harm < least:
            least, cheapest = harm, deed
    return cheapest


def _sell(table: FlatTable, seat: int, need: int) -> None:
    """Make the sale that loses least for each needed dollar."""
    least, chosen = inf, 0
    for street in bits(table.sets[seat] & table.built_sets):
        if not may_sell(table, street):
            continue
        cash, lost = 0, 0.0
        stuck = hotel_is_stuck(table, street)
        for each in bits(SET_AT[street] if stuck else 1 << street):
            level = table.level[each]
            left = 0 if stuck else level - 1
            cash += (level - left) * HOUSE_PRICES[each] // 2
            lost += (EARNINGS[each][level] - EARNINGS[each][left]) * table.rent_percent / PAR
        harm = (cash + _TURNS_WITHOUT * lost) / min(cash, need)
        if harm < least:
            least, chosen = harm, street
    if hotel_is_stuck(table, chosen):
        moves.sell_set(table, chosen)
    else:
        moves.sell(table, chosen)
