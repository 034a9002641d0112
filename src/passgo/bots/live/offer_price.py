"""A bot's price for the goods of an offer, or its reason to have none."""

from copy import deepcopy
from typing import NamedTuple

from passgo.bots.bot_context import BotContext
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.live.deal_sides import swap_of
from passgo.bots.memory import ROUND_SUM
from passgo.bots.search import deal_conditions
from passgo.engine.actions import Goods
from passgo.engine.board import JAIL_FINE
from passgo.engine.decisions import Buying
from passgo.engine.table import Table
from passgo.playout.flat_table import PRICES, FlatTable
from passgo.playout.moves import hand_over

_JAIL_CARD = JAIL_FINE - 10


class Verdict(NamedTuple):
    objection: int
    #: The most cash that it accepts with the goods, and the table on which it judged that.
    price: int
    flat: FlatTable


def open_purchase(table: Table) -> Buying | None:
    return next((frame for frame in table.stack if type(frame) is Buying), None)


def verdict_on(
    table: Table,
    flat: FlatTable,
    bot: BotContext,
    outlook: Outlook | None,
    other: int,
    goods: tuple[Goods, Goods],
) -> Verdict:
    """`goods` are what the other player gives and takes.

    While someone stands on an unsold deed, the deal must also be good once they have bought it.
    """
    verdicts = [_verdict(flat, bot, outlook, other, *goods)]
    if purchase := open_purchase(table):
        bought, buyer = deepcopy(flat), purchase.seat
        hand_over(bought, 1 << purchase.space, buyer)
        # The bot keeps the price in hand. Others could raise it, and may need their cash to deal.
        bought.owed[buyer] += PRICES[purchase.space] * (buyer == bot.seat)
        verdicts.append(_verdict(bought, bot, outlook, other, *goods))
    return min(verdicts, key=lambda verdict: (not verdict.objection, verdict.price))


def _verdict(
    flat: FlatTable, bot: BotContext, outlook: Outlook | None, other: int, give: Goods, take: Goods
) -> Verdict:
    swap = swap_of(other, give, take)
    if objection := deal_conditions.objection(flat, bot, swap):
        return Verdict(objection, 0, flat)
    cards = _JAIL_CARD * (len(give.jail_cards) - len(take.jail_cards))
    price = deal_conditions.price(flat, bot, outlook, swap) if swap.take | swap.give else -ROUND_SUM
    return Verdict(
        objection,
        min(price + cards, deal_conditions.spendable(flat, bot.style, bot.seat, swap, 0)),
        flat,
    )
