"""Spending on what a bot already holds: buildings, and lifting mortgages."""

from passgo.bots.bot_context import BotContext, reserve
from passgo.bots.heuristic.raising_cash import cheapest_mortgage
from passgo.engine.board import HOTEL, LIFT, SIZE
from passgo.playout import moves
from passgo.playout.deed_masks import (
    ALL_SETS,
    RAILROADS,
    SET_AT,
    DeedMask,
    bits,
    mortgage_value,
    set_numbers,
)
from passgo.playout.flat_table import HOUSE_PRICES, FlatTable, spare_deeds
from passgo.playout.landing_odds import EARNINGS, VISITS
from passgo.playout.rules.buildings import may_build, took_last_piece
from passgo.playout.set_earnings import LEAP

#: With this few houses in the bank, a hotel would hand four of them to a rival.
_SHORTAGE = 6
_RICH = 3000
#: The factor on the return of a set whose mortgages must be lifted first.
_AFTER_LIFTING = 0.8
#: It plans this many moves at a time.
MOST_MOVES = 30


def _return(street: int, level: int) -> float:
    """The first two houses are judged as steps toward the third."""
    goal, earned = max(level + 1, LEAP), EARNINGS[street]
    return (earned[goal] - earned[level]) / (goal - level) / (HOUSE_PRICES[street] or 1)


#: What a dollar earns when spent on a street at each level.
RETURNS = tuple(tuple(_return(at, level) for level in range(HOTEL)) for at in range(SIZE))


def develop(table: FlatTable, bot: BotContext) -> None:
    """Build and lift as far as the bot can afford, with mortgages if its style borrows."""
    seat, style = bot.seat, bot.style
    if not table.sets[seat] and not table.held[seat] & table.mortgaged:
        return
    kept, sets = reserve(table, style, seat), open_sets(table, bot)
    while table.moved < MOST_MOVES:
        street = next_site(table, sets, style.costly_set_bonus, not hoards_houses(table, bot))
        if not street:
            # A plan that has moves may have mortgaged, and lifting would undo that.
            if not table.moved:
                lift_spare(table, bot, kept)
            return
        rushed = table.level[street] < style.half_reserve_level and not table.owed[seat]
        if not spend_on(table, bot, street, kept // 2 if rushed else kept):
            return
        if took_last_piece(table):
            return


def open_sets(table: FlatTable, bot: BotContext) -> DeedMask:
    """Its whole sets, except those that it has raised cash from in this turn."""
    sets = table.sets[bot.seat]
    for deed in bits(sets & bot.memory.raised):
        sets &= ~SET_AT[deed]
    return sets


def hoards_houses(table: FlatTable, bot: BotContext) -> bool:
    """Whether to build no hotel, so that a rival stays short of houses.

    A rich bot does not: it can buy the freed houses itself, and two hoarders would play for ever.
    """
    style, short = bot.style, table.houses < _SHORTAGE and table.cash[bot.seat] < _RICH
    if short and style.watches_rival_cash and style.costly_set_bonus <= 0:
        for street in bits(table.all_sets & ~table.sets[bot.seat]):
            if table.level[street] < LEAP:
                return True
    return False


def spend_on(table: FlatTable, bot: BotContext, street: int, kept: int) -> bool:
    """Lift or build, if that leaves `kept` in cash once the style's mortgages are taken out."""
    seat, lifting = bot.seat, table.mortgaged >> street & 1
    need = kept + (LIFT[street] if lifting else HOUSE_PRICES[street])
    if table.cash[seat] < need:
        spare = spare_deeds(table, seat) & ~bot.memory.spent
        if table.level[street] >= bot.style.mortgage_to_level:
            return False
        if table.cash[seat] + mortgage_value(spare) < need:
            return False
        while table.cash[seat] < need:
            deeds = spare & ~table.mortgaged
            moves.mortgage(table, cheapest_mortgage(table, deeds, need - table.cash[seat]))
    if lifting:
        moves.lift(table, street)
    else:
        moves.build(table, street)
    return True


def next_site(table: FlatTable, sets: DeedMask, costly_set_bonus: float, hotels: bool) -> int:
    """The street to spend on next: to build on or, if it is mortgaged, to lift. 0 if none.

    Without even building, this takes one street to three houses before the next.
    """
    best, site = 0.0, 0
    for number in bits(set_numbers(sets)):
        mortgaged = ALL_SETS[number] & table.mortgaged
        for street in bits(mortgaged or ALL_SETS[number]):
            level = table.level[street]
            if level >= HOTEL - (not hotels):
                continue
            gain = RETURNS[street][level] * (_AFTER_LIFTING if mortgaged else 1.0)
            if costly_set_bonus > 0:
                gain *= 1 + costly_set_bonus * HOUSE_PRICES[street] / 100
            if gain > best and may_build(table, street):
                best, site = gain, street
    return site


def lift_spare(table: FlatTable, bot: BotContext, kept: int) -> None:
    while True:
        deed = _next_lift(
            table, bot, table.cash[bot.seat] - kept - int(bot.style.cash_before_lifting)
        )
        if not deed:
            return
        moves.lift(table, deed)


def _next_lift(table: FlatTable, bot: BotContext, spare: int) -> int:
    """The mortgage to lift with idle cash: a set's first, then a railroad's. 0 if none."""
    best, chosen = 0.0, 0
    for deed in bits(table.held[bot.seat] & table.mortgaged & ~bot.memory.raised):
        rank = 2 * (table.sets[bot.seat] >> deed & 1) + (RAILROADS >> deed & 1) + VISITS[deed]
        if LIFT[deed] <= spare and rank > best:
            best, chosen = rank, deed
    return chosen
