"""How far to build: each set is built up as far as it can be, and the model says where to stop."""

from passgo.bots.bot_context import BotContext, reserve, worst_rent
from passgo.bots.heuristic import building
from passgo.bots.learned.evaluator import Outlook, add_position, begin, edge, judge
from passgo.playout import moves
from passgo.playout.deed_masks import ALL_SETS, DeedMask, bits, set_numbers
from passgo.playout.flat_table import HOUSE_PRICES, FlatTable, next_seat
from passgo.playout.rules.buildings import took_last_piece
from passgo.playout.set_earnings import LEAP

#: The most buildings and lifts that one line of candidates has.
_MOST_STEPS = 12
#: Dollars of gain that it expects of each step, for each dollar that a personality takes off the
#: reserve.
_EAGERNESS = 0.2


def develop(table: FlatTable, bot: BotContext, outlook: Outlook) -> None:
    seat, sets = bot.seat, building.open_sets(table, bot)
    kept = reserve(table, bot.style, seat)
    extra_reserve = kept - reserve(table, bot.level, seat)
    if building.next_site(table, sets, 0.0, True):
        turn, thrown = table.turn, table.thrown
        if thrown:
            # Judge every candidate as the next player will find it.
            table.turn, table.thrown = next_seat(table, turn), False
        chosen, steps = _best_line(table, bot, outlook, sets, extra_reserve)
        table.turn, table.thrown = turn, thrown
        for _ in range(steps):
            _step(table, bot, chosen, extra_reserve)
        if not steps:
            _spend_idle_cash(table, bot, sets, kept)
        if table.moved or building.next_site(table, sets, 0.0, False):
            return
    building.lift_spare(table, bot, kept)


def _spend_idle_cash(table: FlatTable, bot: BotContext, sets: DeedMask, kept: int) -> None:
    """Build towards three houses with cash that no rent could claim.

    The model overrates a rich player who has not built, since in training all such soon did.
    """
    kept += worst_rent(table, table.all_sets & ~table.sets[bot.seat])
    while table.moved < _MOST_STEPS and not took_last_piece(table):
        street = building.next_site(table, sets, bot.style.costly_set_bonus, False)
        if not street or table.level[street] >= LEAP or table.mortgaged >> street & 1:
            return
        if table.cash[bot.seat] - HOUSE_PRICES[street] < kept:
            return
        moves.build(table, street)


def _best_line(
    table: FlatTable, bot: BotContext, outlook: Outlook, sets: DeedMask, extra_reserve: int
) -> tuple[DeedMask, int]:
    """The sets to build on, all together or one alone, and how many steps to take."""
    numbers = set_numbers(sets)
    lines = numbers | 1 << len(ALL_SETS) if numbers.bit_count() > 1 else numbers
    best, chosen, steps = 0.0, 0, 0
    for line in bits(lines):
        streets = sets if line == len(ALL_SETS) else ALL_SETS[line]
        if not _step(table, bot, streets, extra_reserve):
            continue
        begin(outlook, bot.model)
        add_position(outlook, table)
        count = 1
        while count < _MOST_STEPS and _step(table, bot, streets, extra_reserve):
            add_position(outlook, table)
            count += 1
        while table.moved:
            moves.cancel(table, table.moved - 1)
        add_position(outlook, table)
        judge(outlook)
        before = edge(outlook, count, bot.seat)
        for step in range(1, count + 1):
            # The bonus breaks ties in favour of building, as in a game that is nearly won.
            gain = edge(outlook, step - 1, bot.seat) - before
            gain += step * (bot.style.building_bonus - _EAGERNESS * min(extra_reserve, 0))
            if gain > best:
                best, chosen, steps = gain, streets, step
    return chosen, steps


def _step(table: FlatTable, bot: BotContext, streets: DeedMask, extra_reserve: int) -> bool:
    if took_last_piece(table):
        return False
    street = building.next_site(table, streets, bot.style.costly_set_bonus, True)
    kept = table.owed[bot.seat] + max(0, extra_reserve)
    return street != 0 and building.spend_on(table, bot, street, kept)
