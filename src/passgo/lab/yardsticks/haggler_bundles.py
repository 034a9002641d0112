"""How a haggler scores a swap, and adds deeds to it where the two sides value them differently."""

from passgo.bots.bot_context import BotContext
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.memory import core_of
from passgo.bots.profiles import BY_HEURISTICS, BY_MODEL
from passgo.bots.search import deal_conditions
from passgo.bots.search.shortlist import NO_DEAL
from passgo.bots.search.swap_gains import by_chances
from passgo.playout.deed_masks import bits
from passgo.playout.flat_table import FlatTable
from passgo.playout.rules.deals import Swap, is_payable

#: An extra deed must add this many dollars, or it would only clutter the offer.
_WORTH_ADDING = 25


def their_price(
    table: FlatTable, bot: BotContext, rival: BotContext, outlook: Outlook, swap: Swap
) -> int:
    return -deal_conditions.price(table, rival, outlook, Swap(bot.seat, swap.give, swap.take))


def gain_at(table: FlatTable, bot: BotContext, outlook: Outlook, swap: Swap, cash: int) -> float:
    """By the model alone, after `forget_no_deal`."""
    if cash > deal_conditions.ceiling(table, bot, swap) or not is_payable(
        table, bot.seat, swap, cash
    ):
        return NO_DEAL
    prices = bot.work.gains[BY_HEURISTICS]
    prices.points, prices.cash[0] = 1, cash
    by_chances(table, bot, outlook, swap, BY_MODEL)
    return bot.work.gains[BY_MODEL].mine[0]


def extend(
    table: FlatTable, bot: BotContext, rival: BotContext, outlook: Outlook, swap: Swap
) -> Swap:
    """The swap with up to `style.max_extra_deeds` more deeds, which complete no further set."""
    seat, other, core = bot.seat, swap.other, core_of(table, bot.seat, swap)
    best = gain_at(table, bot, outlook, swap, their_price(table, bot, rival, outlook, swap))
    loose = (table.held[seat] | table.held[other]) & ~table.all_sets & ~swap.take & ~swap.give
    for _ in range(bot.style.max_extra_deeds):
        base, least = swap, best + _WORTH_ADDING
        for deed in bits(loose):
            wider = Swap(other, base.take | 1 << deed, base.give)
            if table.owner[deed] == seat:
                wider = Swap(other, base.take, base.give | 1 << deed)
            gain = NO_DEAL
            if core_of(table, seat, wider) == core and not deal_conditions.objection(
                table, bot, wider
            ):
                cash = their_price(table, bot, rival, outlook, wider)
                gain = gain_at(table, bot, outlook, wider, cash)
            if gain > max(best, least):
                best, swap = gain, wider
            elif NO_DEAL < gain < least - 3 * _WORTH_ADDING:
                loose &= ~(1 << deed)
        if swap == base:
            break
        loose &= ~swap.take & ~swap.give
    return swap
