"""Whether the model would rather leave jail now, or throw for doubles."""

from passgo.bots.bot_context import BotContext
from passgo.bots.heuristic import jail
from passgo.bots.learned.evaluator import Outlook, add_position, begin, edge, judge
from passgo.engine.board import JAIL_FINE
from passgo.engine.rules.jail import MOST_MISSES
from passgo.playout.flat_table import AT_LARGE, FlatTable
from passgo.playout.game import copy_into
from passgo.playout.rules.rent import jail_waives_rent
from passgo.playout.rules.turns import spend_jail_card

_DOUBLES = 1 / 6
#: The model overrules the heuristics only for a gain of so many dollars.
_DOUBT = 20


def way_out(table: FlatTable, bot: BotContext, outlook: Outlook) -> int:
    seat, usual = bot.seat, jail.way_out(table, bot)
    if table.jail[seat] == MOST_MISSES - 1:
        # It moves whatever it throws, and doubles would save the fine.
        return jail.SHELTER if usual == jail.PAY_FINE else usual
    if table.first_lap[seat] or jail_waives_rent(table):
        # Training has few prisoners under these house rules.
        return usual
    leaves = usual == jail.USE_CARD or usual == jail.PAY_FINE
    if _gain_by_leaving(table, bot, outlook) < (-_DOUBT if leaves else _DOUBT):
        return jail.SHELTER
    if table.cards[seat]:
        return jail.USE_CARD
    return jail.PAY_FINE if table.cash[seat] >= JAIL_FINE + table.owed[seat] else jail.NO_FINE


def _gain_by_leaving(table: FlatTable, bot: BotContext, outlook: Outlook) -> float:
    """In dollars, for a prisoner who may stay. Doubles are taken for a free and ordinary throw."""
    seat, after = bot.seat, bot.work.table
    copy_into(after, table)
    begin(outlook, bot.model)
    after.jail[seat], after.thrown = table.jail[seat] + 1, True
    add_position(outlook, after)
    after.jail[seat], after.thrown = AT_LARGE, False
    add_position(outlook, after)
    if after.cards[seat]:
        spend_jail_card(after, seat)
    else:
        after.cash[seat] -= JAIL_FINE
    add_position(outlook, after)
    judge(outlook)
    stays, freed = edge(outlook, 0, seat), edge(outlook, 1, seat)
    return edge(outlook, 2, seat) - stays - _DOUBLES * (freed - stays)
