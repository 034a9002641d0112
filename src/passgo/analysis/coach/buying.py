"""The lines at a purchase or an auction."""

from msgspec.structs import replace

from passgo.analysis.coach.candidate import DECIDED, Line, best_first, weigh
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.position_after import sold
from passgo.bots import policy
from passgo.bots.bot_context import context_of
from passgo.bots.heuristic import bidding
from passgo.bots.learned import buying
from passgo.bots.learned.model import with_debts_paid
from passgo.bots.live.buy_bid_build_jail import bid_for_building
from passgo.engine import actions as a
from passgo.engine.board import MORTGAGE
from passgo.engine.decisions import Auction, Buying
from passgo.engine.rules.auction import least_bid
from passgo.engine.table import Table
from passgo.playout.actions import made_on
from passgo.playout.deed_masks import mask_of
from passgo.playout.flat_table import PRICES, FlatTable, flatten

#: Dollars against declining, since its outcome rests on a guess at the rivals' bids.
_DOUBT_OF_DECLINING = 25


def at_purchase(table: Table, coach_bots: CoachBots, deed: int) -> list[Line]:
    seat, price, lines = coach_bots.seat, PRICES[deed], []
    flat, context = flatten(table), coach_bots.adviser.context
    if bidding.max_payment(flat, context, deed) >= price:
        bidding.borrow(flat, context, deed, price)
        lines.append(bought(table, deed, (*made_on(flat, seat), a.Buy(seat))))
        if not coach_bots.model:
            buys = policy.purchase(flatten(table), context, None, deed) == policy.BUY
            lines[0].lean = DECIDED if buys else -DECIDED
    buyer, paid = None, 0
    if table.settings.auctions:
        auction = Auction(deed, tuple(table.seats_in()))
        least = least_bid(table, auction)
        limits = _rivals_limits(table, coach_bots, auction, deed)
        limits[seat] = min(price, _own_limit(flatten(table), coach_bots, deed))
        buyer, paid = _outcome(table, limits, least)
    end = sold(table, deed, buyer, paid)
    return [*lines, Line("decline", (a.Decline(seat),), [(1, end)], -_DOUBT_OF_DECLINING, paid)]


def bought(table: Table, deed: int, actions: tuple[a.Action, ...]) -> Line:
    end = sold(table, deed, actions[-1].seat, PRICES[deed], actions)
    return Line("buy", actions, [(1, end)], price=PRICES[deed])


def at_auction(
    table: Table,
    coach_bots: CoachBots,
    auction: Auction,
    limit: int | None = None,
    went_for: int = 0,
) -> list[Line]:
    """`limit` is one that the player was told before. `went_for` is the price, in hindsight."""
    seat, deed, flat = coach_bots.seat, auction.lot, flatten(table)
    if not isinstance(deed, int):
        return [_for_building(table, coach_bots, auction)]
    context, least = coach_bots.adviser.context, least_bid(table, auction)
    limits, means = (
        _rivals_limits(table, coach_bots, auction, deed),
        bidding.max_payment(flat, context, deed),
    )
    if limits:
        keenest = max(limits, key=limits.__getitem__)
        limits[keenest] = max(limits[keenest], went_for)
    limit = min(means, _limit_at_auction(table, coach_bots, deed) if limit is None else limit)
    leader = auction.leader if isinstance(auction.leader, int) else None
    buyer, paid = _outcome(table, limits, least, leader)
    end = sold(table, deed, buyer, paid)
    passing = Line("pass", (a.Pass(seat),), [(1, end)], price=least, limit=limit)
    if least > means:
        return [passing]
    context.top_bid = max(limit, least)
    rivals = mask_of(limits)
    amount = bidding.bid_for_deed(flat, context, deed, auction.high, least, rivals)
    actions = (*made_on(flat, seat), a.Bid(seat, amount))
    step = table.settings.bid_step
    buyer, paid = _outcome(table, limits | {seat: context.top_bid}, amount + step, seat, amount)
    end = sold(table, deed, buyer, paid, actions)
    lean = DECIDED if least <= limit else -DECIDED
    return [Line("bid", actions, [(1, end)], lean, paid, limit), passing]


def _own_limit(flat: FlatTable, coach_bots: CoachBots, deed: int) -> int:
    context, outlook = coach_bots.adviser.context, coach_bots.adviser.outlook
    if outlook:
        limit = buying.top_bid(flat, context, outlook, deed)
    else:
        limit = bidding.top_bid(flat, context, context.style, deed)
    # A deed bought under its mortgage value can be mortgaged at once for a profit.
    limit = max(limit - limit % 10, min(MORTGAGE[deed], flat.cash[context.seat]))
    return min(limit, bidding.max_payment(flat, context, deed))


def _limit_at_auction(table: Table, coach_bots: CoachBots, deed: int) -> int:
    """Whoever was right to decline a deed does not go over its price."""
    seat, limit = coach_bots.seat, _own_limit(flatten(table), coach_bots, deed)
    declined = table.turn == seat and table.players[seat].at == deed
    if declined and limit > PRICES[deed] and table.settings.purchase != "auction_all":
        before = replace(table, stack=[*table.stack[:-1], Buying(seat, deed)])
        lines = at_purchase(before, coach_bots, deed)
        weigh(coach_bots.model, seat, lines)
        if best_first(lines)[0].kind == "decline":
            return PRICES[deed]
    return limit


def _rivals_limits(
    table: Table, coach_bots: CoachBots, auction: Auction, deed: int
) -> dict[int, int]:
    """A person is taken to bid as Expert does."""
    gone, limits = auction.passed if table.settings.bidding == "turns" else (), {}
    flat = flatten(table)
    for rival in auction.bidders:
        if rival != coach_bots.seat and rival not in gone:
            bot = coach_bots.bots.get(rival)
            limits[rival] = (
                bot.top_bid(flat, deed)
                if bot
                else policy.top_bid(flat, context_of(rival, "expert"), None, deed)
            )
    return limits


def _outcome(
    table: Table, limits: dict[int, int], least: int, leader: int | None = None, high: int = 0
) -> tuple[int | None, int]:
    """Who gets the deed if each bids up to their limit, and for how much."""
    step = table.settings.bid_step
    keen = sorted((s for s in limits if limits[s] >= least), key=lambda seat: -limits[seat])
    if keen in ([], [leader]):
        return leader, high or max(0, least - step)
    second = limits[keen[1]] + step if len(keen) > 1 else least
    return keen[0], min(limits[keen[0]], second)


def _for_building(table: Table, coach_bots: CoachBots, auction: Auction) -> Line:
    """By the heuristics, which Smartest also uses for this."""
    flat = flatten(table)
    action = bid_for_building(flat, coach_bots.adviser.context, auction).action
    return Line(
        "bid" if type(action) is a.Bid else "pass", (action,), [(1, with_debts_paid(flat, table))]
    )
