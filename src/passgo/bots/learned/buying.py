"""Smartest's top bid for a deed: the price above which it would rather that a rival won it."""

from passgo.bots.bot_context import BotContext, Choice
from passgo.bots.heuristic import bidding
from passgo.bots.holdings import price_of
from passgo.bots.learned.model import Model
from passgo.bots.learned.outlook import Outlook
from passgo.engine.actions import Decline
from passgo.engine.board import SPACES
from passgo.engine.table import Table
from passgo.text.phrase import phrase

#: The prices that are tried, as multiples of the printed one.
_MULTIPLES = (0.4, 0.8, 1.2, 1.8, 2.8, 4.5)
#: With this much cash to spare it buys without asking the model.
_PLENTY = 500
#: The least saving for which it risks an auction.
_SAVING = 25


def buy_or_decline(context: BotContext, table: Table, model: Model, deed: int) -> Choice:
    price, settings = SPACES[deed].price, table.settings
    if not settings.auctions or settings.starting_bid == "price":
        return bidding.buy_or_decline(context, table, deed)
    if _rivals_top_bid(context, table, deed, price - _SAVING) < price - _SAVING:
        return Choice(Decline(context.seat), phrase("bot.cheaper_at_auction"))
    plenty = table.players[context.seat].cash - context.reserve(table) - price >= _PLENTY
    return bidding.buy_at(
        context, table, deed, price if plenty else top_bid(context, table, model, deed)
    )


def _rivals_top_bid(context: BotContext, table: Table, deed: int, enough: int) -> int:
    """As high as rivals would go, or the first such bid that reaches `enough`.

    A bot is assumed to bid as a Balanced one of this level, and a person up to all their cash.
    """
    top = 0
    for rival in table.seats_after(context.seat):
        if rival in context.people:
            top = max(top, table.players[rival].cash)
        top = max(top, bidding.top_bid(context.balanced(rival), table, deed))
        if top >= enough:
            break
    return top


def top_bid(context: BotContext, table: Table, model: Model, deed: int) -> int:
    seat, printed = context.seat, SPACES[deed].price
    means = table.players[seat].cash + price_of(bidding.spare_deeds(context, table, deed)) // 2
    means -= table.owed(seat)
    if means <= 0:
        return 0
    prices = sorted({min(means, int(printed * multiple)) for multiple in _MULTIPLES})
    rivals, outlook = table.seats_after(seat), Outlook(table)
    for buyer in (seat, *rivals):
        worth = table.worth(buyer)
        for price in prices:
            outlook.purchase(buyer, deed, min(price, worth))
    odds = outlook.judge(model)
    after = odds[1:].reshape(1 + len(rivals), len(prices), -1)
    # The rival who gains most by it is the one who would get it.
    gains = [after[n, :, rival].mean() - odds[0, rival] for n, rival in enumerate(rivals, 1)]
    keenest = 1 + gains.index(max(gains))
    leads = (after[0, :, seat] - after[keenest, :, seat]).tolist()
    limit = float(prices[-1])
    for n, lead in enumerate(leads):
        if lead < 0:
            low, ahead = (prices[n - 1], leads[n - 1]) if n else (prices[0], 0)
            limit = low + (prices[n] - low) * ahead / (ahead - lead)
            break
    if context.style is not context.level:
        # A personality shifts this limit by as much as it shifts the heuristic one.
        limit += bidding.top_bid(context, table, deed)
        limit -= bidding.top_bid(context.balanced(seat), table, deed)
    return min(means, int(limit))
