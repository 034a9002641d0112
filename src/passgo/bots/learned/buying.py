"""Smartest's top bid for a deed: the price above which it would rather that a rival won it."""

from passgo.bots.bot_context import BotContext
from passgo.bots.heuristic import bidding
from passgo.bots.learned.evaluator import Outlook, add_payment, add_position, begin, edge, judge
from passgo.bots.search.gain_by_price import my_limit
from passgo.playout.deed_masks import bits
from passgo.playout.flat_table import BANK, PRICES, FlatTable, rivals_of, worth
from passgo.playout.moves import hand_over

#: The prices that are tried, as multiples of the printed one.
_MULTIPLES = (0.5, 1.0, 1.5, 2.2, 3.2, 5.0)
_POINTS = len(_MULTIPLES)


def top_bid(table: FlatTable, bot: BotContext, outlook: Outlook, deed: int) -> int:
    seat, means = bot.seat, bidding.max_payment(table, bot, deed)
    if means <= 0:
        return 0
    curve = bot.shortlist.curves[0]
    curve.points = _POINTS
    for point in range(_POINTS):
        curve.cash[point] = int(PRICES[deed] * _MULTIPLES[point])
    begin(outlook, bot.model)
    _add_purchases(table, bot, outlook, seat, deed)
    _add_purchases(table, bot, outlook, _highest_rival_bidder(table, bot, deed), deed)
    judge(outlook)
    usual = bidding.top_bid(table, bot, bot.level, deed)
    for point in range(_POINTS):
        lead = edge(outlook, point, seat) - edge(outlook, _POINTS + point, seat)
        curve.mine[point] = bot.style.model_weight * lead
        curve.mine[point] += (1 - bot.style.model_weight) * (usual - curve.cash[point])
    # A personality shifts this limit by as much as it shifts the heuristic one.
    shift = bidding.top_bid(table, bot, bot.style, deed) - usual
    return min(means, int(min(my_limit(curve, 0.0), curve.cash[_POINTS - 1])) + shift)


def _highest_rival_bidder(table: FlatTable, bot: BotContext, deed: int) -> int:
    """Who would get the deed otherwise."""
    keenest, most = BANK, -1e9
    for rival in bits(rivals_of(table, bot.seat)):
        bid = min(bidding.break_even(table, bot, bot.level, rival, deed), worth(table, rival))
        if bid > most:
            keenest, most = rival, bid
    return keenest


def _add_purchases(
    table: FlatTable, bot: BotContext, outlook: Outlook, buyer: int, deed: int
) -> None:
    cash, most = table.cash[buyer], worth(table, buyer)
    hand_over(table, 1 << deed, buyer)
    for point in range(_POINTS):
        price = bot.shortlist.curves[0].cash[point]
        table.cash[buyer] = cash - (price if buyer == bot.seat else min(price, most))
        if point:
            add_payment(outlook, table, 1 << buyer)
        else:
            add_position(outlook, table)
    hand_over(table, 1 << deed, BANK)
    table.cash[buyer] = cash
