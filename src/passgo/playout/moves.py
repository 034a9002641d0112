"""Changing a flat table. Nothing here checks the rules: the engine does, when a plan is played."""

from passgo.engine.board import HOTEL, INTEREST, LIFT, MORTGAGE
from passgo.playout.deed_masks import SET_AT, STREETS, DeedMask, bits, first_bit
from passgo.playout.flat_table import BANK, HOUSE_PRICES, FlatTable

#: A move in `FlatTable.moves` is one of these, plus its space.
BUILD, SELL, SELL_SET, BORROW, REPAY = range(0, 320, 64)
SPACE_BITS = 63


def _note(table: FlatTable, move: int) -> None:
    table.moves[table.moved] = move
    table.moved += 1


def set_level(table: FlatTable, street: int, level: int) -> None:
    before = table.level[street]
    table.level[street] = level
    table.hotels += (before == HOTEL) - (level == HOTEL)
    table.houses += (0 if before == HOTEL else before) - (0 if level == HOTEL else level)
    table.built[table.owner[street]] += (level - before) * HOUSE_PRICES[street]
    table.built_sets &= ~SET_AT[street]
    for other in bits(SET_AT[street]):
        if table.level[other]:
            table.built_sets |= SET_AT[street]


def build(table: FlatTable, street: int) -> None:
    set_level(table, street, table.level[street] + 1)
    table.cash[table.owner[street]] -= HOUSE_PRICES[street]
    _note(table, BUILD + street)


def sell(table: FlatTable, street: int) -> None:
    set_level(table, street, table.level[street] - 1)
    table.cash[table.owner[street]] += HOUSE_PRICES[street] // 2
    _note(table, SELL + street)


def sell_set(table: FlatTable, street: int) -> None:
    for each in bits(SET_AT[street]):
        table.cash[table.owner[each]] += table.level[each] * HOUSE_PRICES[each] // 2
        set_level(table, each, 0)
    _note(table, SELL_SET + street)


def mortgage(table: FlatTable, deed: int) -> None:
    table.mortgaged |= 1 << deed
    table.cash[table.owner[deed]] += MORTGAGE[deed]
    _note(table, BORROW + deed)


def lift(table: FlatTable, deed: int) -> None:
    table.mortgaged &= ~(1 << deed)
    table.cash[table.owner[deed]] -= LIFT[deed]
    _note(table, REPAY + deed)


def cancel(table: FlatTable, index: int) -> None:
    """Take back a building, mortgage or lift, as if it had never been."""
    space = table.moves[index] & SPACE_BITS
    kind, seat = table.moves[index] - space, table.owner[space]
    if kind == BUILD:
        set_level(table, space, table.level[space] - 1)
        table.cash[seat] += HOUSE_PRICES[space]
    else:
        table.mortgaged ^= 1 << space
        table.cash[seat] += LIFT[space] if kind == REPAY else -MORTGAGE[space]
    table.moved -= 1
    for later in range(index, table.moved):
        table.moves[later] = table.moves[later + 1]


def hand_over(table: FlatTable, deeds: DeedMask, seat: int) -> None:
    """Give some bare deeds, all of one owner, to a seat or to the `BANK`."""
    if not deeds:
        return
    giver, touched = table.owner[first_bit(deeds)], 0
    for deed in bits(deeds):
        table.owner[deed] = seat
        touched |= SET_AT[deed]
    table.all_sets &= ~touched
    if giver == BANK:
        table.free &= ~deeds
    else:
        table.held[giver] &= ~deeds
        table.sets[giver] &= ~touched
    if seat == BANK:
        table.free |= deeds
        return
    table.held[seat] |= deeds
    for deed in bits(deeds & STREETS):
        if not SET_AT[deed] & ~table.held[seat]:
            table.sets[seat] |= SET_AT[deed]
            table.all_sets |= SET_AT[deed]


def transfer_fees(table: FlatTable, deeds: DeedMask) -> int:
    fees = 0
    for deed in bits(deeds & table.mortgaged):
        fees += INTEREST[deed]
    return fees


def go_out(table: FlatTable, seat: int, heir: int) -> None:
    """Leave everything to a player or the `BANK`. Interest and auctions are the caller's."""
    held = table.held[seat]
    for street in bits(held & table.built_sets):
        table.cash[seat] += table.level[street] * HOUSE_PRICES[street] // 2
        set_level(table, street, 0)
    for deed in bits(held & ~table.mortgaged):
        table.cash[seat] += MORTGAGE[deed]
    if heir == BANK:
        table.mortgaged &= ~held
    else:
        table.mortgaged |= held
        table.cash[heir] += table.cash[seat]
        table.cards[heir] |= table.cards[seat]
    hand_over(table, held, heir)
    table.cash[seat] = table.cards[seat] = 0
    table.seats_in &= ~(1 << seat)
    table.playing -= 1
