"""What a bot says when it turns a deal down."""

from passgo.bots.bot_context import BotContext
from passgo.bots.search import deal_conditions
from passgo.playout.deed_masks import STREETS, completed, mortgage_value
from passgo.playout.flat_table import FlatTable
from passgo.playout.rules.deals import Swap
from passgo.text.phrase import Phrase, phrase

OBJECTIONS = {
    deal_conditions.GUARDS_SET: phrase("bot.guards_set"),
    deal_conditions.POORER_SET: phrase("bot.poorer_set"),
    deal_conditions.JUST_TRADED: phrase("bot.just_traded"),
    deal_conditions.INHERITS: phrase("bot.inherits"),
}


def why_not(flat: FlatTable, bot: BotContext, swap: Swap, cash: int, price: int) -> Phrase:
    """Why not, and which way and how far the cash is off."""
    if -price > flat.cash[swap.other]:
        gap = phrase("bot.out_of_reach", amount=roughly(-price))
    elif cash > 0 > price:
        gap = phrase("bot.gap_reversed", amount=roughly(-price))
    elif cash > 0:
        gap = phrase("bot.gap_less", amount=min(cash, roughly(cash - price)))
    else:
        gap = phrase("bot.gap_more", amount=roughly(cash - price))
    return phrase("bot.refusal", why=_reason(flat, bot, swap, cash), gap=gap)


def _reason(flat: FlatTable, bot: BotContext, swap: Swap, cash: int) -> Phrase:
    other, take, give = swap
    is_plain_sale = give and not take and not give & flat.mortgaged
    if is_plain_sale and -cash < mortgage_value(give):
        return phrase("bot.under_mortgage", amount=mortgage_value(give))
    if bot.style.avoids_blunders:
        if give & flat.sets[bot.seat]:
            return phrase("bot.breaks_set")
        if completed(flat.held[other], give, take) & STREETS:
            return phrase("bot.too_little_for_set")
    if cash > deal_conditions.spendable(flat, bot.style, bot.seat, swap, 0):
        return phrase("bot.too_much_cash")
    return phrase("bot.give_more") if give else phrase("bot.not_worth")


def roughly(amount: int) -> int:
    """Rounded up, so that the sum named is enough."""
    step = 10 if amount <= 100 else 50 if amount <= 1000 else 100
    return -(-amount // step) * step
