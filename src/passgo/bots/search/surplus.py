"""A quick filter for swaps with a rival who judges deals as the bot does.

Cash only moves gain from one of them to the other. So one position, at any price, tells how much
the two would gain together, and whether that is enough for both.
"""

from passgo.bots.bot_context import BotContext
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.profiles import BY_HEURISTICS
from passgo.bots.search.deal_conditions import gain_share, margin
from passgo.bots.search.shortlist import NO_DEAL
from passgo.bots.search.stalemate import easing, least_gain
from passgo.bots.search.swap_gains import by_chances
from passgo.playout.deed_masks import price_of
from passgo.playout.flat_table import FlatTable
from passgo.playout.rules.deals import Swap

#: The weight on cash that one side seems to lack, which one position tells only roughly.
_SHORTFALL = 0.5
#: More deeds seldom make up for a larger gap between what one must have and the other can pay.
_MOST_LACKING = 100
#: Even when the game drags it looks for this gain, or swaps that change nothing would all pass.
_SMALL_GAIN = 60.0


def judges_alike(table: FlatTable, bot: BotContext, other: int) -> bool:
    """As far as the bot knows. A debtor's sales are few, and need no filter."""
    style, theirs = bot.style, bot.rivals[bot.shortlist.pricing[other]]
    if not style.surplus_gap or table.debtor == bot.seat:
        return False
    return theirs.judgement == style.judgement != BY_HEURISTICS


def by_surplus(
    table: FlatTable, bot: BotContext, outlook: Outlook | None, swap: Swap, least: int, most: int
) -> float:
    """Roughly what the bot would gain beyond its needs, for cash from `least` to `most`."""
    seat, style, (other, take, give) = bot.seat, bot.style, swap
    ease = easing(table, style, seat, swap, True)
    rival, mirrored = bot.rivals[bot.shortlist.pricing[other]], Swap(seat, give, take)
    my_share = gain_share(table, style, seat, swap, bot.memory.deals[other], True)
    their_share = gain_share(table, rival, other, mirrored, bot.memory.deals[other], False)
    if my_share * their_share >= 1 or least - most > _MOST_LACKING:
        return NO_DEAL
    prices, gains = bot.work.gains[BY_HEURISTICS], bot.work.gains[style.judgement]
    cash = min(most, max(least, price_of(take) - price_of(give)))
    prices.points, prices.cash[0] = 1, cash
    by_chances(table, bot, outlook, swap, style.judgement)
    surplus = gains.mine[0] + gains.theirs[0]
    their_ease = easing(table, rival, seat, swap, False)
    mine = (surplus + 2 * their_ease) / (1 + their_share) - their_ease
    mine -= margin(table, rival, other, mirrored, False)
    price = cash + gains.mine[0] - mine
    spare = mine + ease - max(least_gain(table, style), _SMALL_GAIN)
    if spare < -style.surplus_gap:
        return NO_DEAL
    return spare - _SHORTFALL * max(0.0, price - most, least - price)
