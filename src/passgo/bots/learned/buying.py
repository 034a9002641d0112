"""Whether Smartest buys a deed, and the price above which it would rather that a rival won it."""

from passgo.bots.bot_context import BotContext, reserve
from passgo.bots.heuristic import bidding
from passgo.bots.learned.evaluator import Outlook, add_payment, add_position, begin, edge, judge
from passgo.bots.search.gain_by_price import my_limit
from passgo.playout.deed_masks import SET_AT, STREETS, bits
from passgo.playout.flat_table import BANK, PRICES, FlatTable, rivals_of, worth
from passgo.playout.moves import hand_over
from passgo.playout.rules.auctions import sell_deed

#: The prices that are tried, as multiples of the printed one.
_MULTIPLES = (0.5, 1.0, 1.5, 2.2, 3.2, 5.0)
_POINTS = len(_MULTIPLES)
#: Declining must look better by this share of the price, since an auction is hard to foresee.
_DOUBT_OF_DECLINING = 0.5
#: With this much left over its reserve, it always buys a street of a colour that it collects.
_AT_EASE = 200


def top_bid(table: FlatTable, bot: BotContext, outlook: Outlook, deed: int) -> int:
    seat, means = bot.seat, bidding.max_payment(table, bot, deed)
    if means <= 0:
        return 0
    curve = bot.work.curve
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
    shift = _shift(table, bot, deed, usual)
    return min(means, int(min(my_limit(curve, 0.0), curve.cash[_POINTS - 1])) + shift)


def is_worth_buying(table: FlatTable, bot: BotContext, outlook: Outlook, deed: int) -> bool:
    """Whether that beats letting the deed go to the keenest rival, or with no auction to nobody."""
    price, doubt = PRICES[deed], PRICES[deed] * _DOUBT_OF_DECLINING
    collects = SET_AT[deed] & STREETS & table.held[bot.seat] != 0
    if collects and table.cash[bot.seat] - price >= _AT_EASE + reserve(table, bot.style, bot.seat):
        # The model may take the keenest rival to be harmless, but any of them could win an auction.
        return True
    if _gain_by_buying(table, bot, outlook, deed, price) > -doubt:
        return True
    if not (table.rules.auctions and table.rules.first_bid):
        return False
    # The rival need only outbid the bot, which would stop short of the price.
    limit = max(0, min(price, top_bid(table, bot, outlook, deed)))
    return _gain_by_buying(table, bot, outlook, deed, limit) > -doubt


def _gain_by_buying(
    table: FlatTable, bot: BotContext, outlook: Outlook, deed: int, rival_pays: int
) -> float:
    seat, price = bot.seat, PRICES[deed]
    begin(outlook, bot.model)
    _add_purchase(table, outlook, seat, deed, price)
    rival = _highest_rival_bidder(table, bot, deed)
    if table.rules.auctions and (table.rules.first_bid or worth(table, rival) >= price):
        _add_purchase(table, outlook, rival, deed, min(rival_pays, worth(table, rival)))
    else:
        add_position(outlook, table)
    judge(outlook)
    usual, trust = bidding.top_bid(table, bot, bot.level, deed), bot.style.model_weight
    gain = trust * (edge(outlook, 0, seat) - edge(outlook, 1, seat)) + (1 - trust) * (usual - price)
    return gain + _shift(table, bot, deed, usual)


def _shift(table: FlatTable, bot: BotContext, deed: int, usual: int) -> int:
    """A personality shifts the model's limit by as much as it shifts the heuristics'."""
    return bidding.top_bid(table, bot, bot.style, deed) - usual


def _add_purchase(table: FlatTable, outlook: Outlook, buyer: int, deed: int, price: int) -> None:
    sell_deed(table, deed, buyer, price)
    add_position(outlook, table)
    hand_over(table, 1 << deed, BANK)
    table.cash[buyer] += price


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
        price = bot.work.curve.cash[point]
        table.cash[buyer] = cash - (price if buyer == bot.seat else min(price, most))
        if point:
            add_payment(outlook, table, 1 << buyer)
        else:
            add_position(outlook, table)
    hand_over(table, 1 << deed, BANK)
    table.cash[buyer] = cash
