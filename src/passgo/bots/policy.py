"""The decisions that the model takes for Smartest, and the heuristics for the other levels."""

from passgo.bots.bot_context import NO_MODEL, BotContext
from passgo.bots.heuristic import bidding, building, jail
from passgo.bots.learned import buying, developing, leaving_jail
from passgo.bots.learned.evaluator import Outlook
from passgo.playout.flat_table import PRICES, FlatTable

BUY, TOO_DEAR, NOT_WORTH_IT, AWAIT_AUCTION, LIKES_AUCTIONS = range(5)

# `outlook is not None` has an `if` to itself, since only then does Numba skip compiling the model.


def purchase(table: FlatTable, bot: BotContext, outlook: Outlook | None, deed: int) -> int:
    """For `BUY` it has also made the mortgages that are needed."""
    price = PRICES[deed]
    if bot.style.poor_rivals_share and bidding.goes_cheap(table, bot, deed):
        return AWAIT_AUCTION
    if bidding.prefers_auction(table, bot, deed):
        return LIKES_AUCTIONS
    if not _is_worth_buying(table, bot, outlook, deed):
        return TOO_DEAR if price > bidding.budget(table, bot, bot.style, deed) else NOT_WORTH_IT
    bidding.borrow(table, bot, deed, price)
    return BUY


def _is_worth_buying(table: FlatTable, bot: BotContext, outlook: Outlook | None, deed: int) -> bool:
    if outlook is not None:  # noqa: SIM102
        if bot.model != NO_MODEL:
            affordable = PRICES[deed] <= bidding.max_payment(table, bot, deed)
            return affordable and buying.is_worth_buying(table, bot, outlook, deed)
    return PRICES[deed] <= bidding.budget(table, bot, bot.style, deed)


def top_bid(table: FlatTable, bot: BotContext, outlook: Outlook | None, deed: int) -> int:
    if outlook is not None:  # noqa: SIM102
        if bot.model != NO_MODEL:
            limit = buying.top_bid(table, bot, outlook, deed)
            return bidding.without_blunders(table, bot, deed, limit)
    return bidding.without_blunders(table, bot, deed, bidding.top_bid(table, bot, bot.style, deed))


def develop(table: FlatTable, bot: BotContext, outlook: Outlook | None) -> None:
    """Make the next buildings, lifts and mortgages on the table, if there are any to make."""
    if outlook is not None:  # noqa: SIM102
        if bot.model != NO_MODEL:
            developing.develop(table, bot, outlook)
            return
    building.develop(table, bot)


def way_out(table: FlatTable, bot: BotContext, outlook: Outlook | None) -> int:
    """One of `jail`'s ways."""
    if outlook is not None:  # noqa: SIM102
        if bot.model != NO_MODEL and bot.style.weighs_jail:
            return leaving_jail.way_out(table, bot, outlook)
    return jail.way_out(table, bot)
