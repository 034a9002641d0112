"""Adding deeds to a swap, one at a time, where the two sides value them differently."""

from passgo.bots.bot_context import BotContext
from passgo.bots.learned.evaluator import Outlook, add_position, begin, edge, judge
from passgo.bots.memory import core_of
from passgo.bots.search import deal_conditions
from passgo.bots.search.gain_by_price import COARSE, their_limit
from passgo.bots.search.swap_gains import add_deal, by_heuristics
from passgo.playout.deed_masks import bits, price_of
from passgo.playout.flat_table import FlatTable
from passgo.playout.moves import transfer_fees
from passgo.playout.rules.deals import Swap, is_payable

NO_DEAL = -1e9
#: The cash that a casual player is expected to keep, and the gain that they want.
_THEIR_RESERVE, _THEIR_MARGIN = 100, 45
#: An extra deed must add this many dollars, or it would only clutter the offer.
_WORTH_ADDING = 25


def casual_price(table: FlatTable, bot: BotContext, swap: Swap) -> int:
    """The least cash for a player who knows what sets earn, but thinks little of parts of them."""
    curve = bot.shortlist.spare_curve
    by_heuristics(table, bot.casual, bot.casual_worths, bot.seat, swap, curve, COARSE)
    price = -deal_conditions.round_down(-their_limit(curve, 0.0) - _THEIR_MARGIN)
    spare = table.cash[swap.other] - transfer_fees(table, swap.give) - _THEIR_RESERVE
    price = max(price, -deal_conditions.round_down(max(0, spare)))
    return max(price, deal_conditions.lowball(swap.take, swap.give)) if swap.take else price


def their_price(
    table: FlatTable, bot: BotContext, rival: BotContext | None, outlook: Outlook, swap: Swap
) -> int:
    """What the `rival` would take. Without one, it guesses."""
    if rival is None:
        return casual_price(table, bot, swap)
    return -deal_conditions.price(table, rival, outlook, Swap(bot.seat, swap.give, swap.take))


def gain_at(table: FlatTable, bot: BotContext, outlook: Outlook, swap: Swap, cash: int) -> float:
    """By the model alone, less the style's `price_margin`."""
    if cash > deal_conditions.ceiling(table, bot, swap) or not is_payable(
        table, bot.seat, swap, cash
    ):
        return NO_DEAL
    curve = bot.shortlist.spare_curve
    curve.points, curve.cash[0] = 1, cash
    begin(outlook, bot.model)
    add_deal(table, bot.seat, swap, curve, outlook)
    judge(outlook)
    return edge(outlook, 0, bot.seat) - bot.style.price_margin * price_of(swap.take | swap.give)


def gain_without_deal(table: FlatTable, bot: BotContext, outlook: Outlook) -> float:
    """What `gain_at` gives for no deal."""
    begin(outlook, bot.model)
    add_position(outlook, table)
    judge(outlook)
    return edge(outlook, 0, bot.seat)


def extend(
    table: FlatTable, bot: BotContext, rival: BotContext | None, outlook: Outlook, swap: Swap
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
