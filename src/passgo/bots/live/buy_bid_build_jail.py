"""Buying, bidding, building and leaving jail."""

from passgo.bots import policy
from passgo.bots.bot_context import BotContext
from passgo.bots.explained_move import Choice
from passgo.bots.heuristic import bidding, building, jail
from passgo.bots.learned.evaluator import Outlook
from passgo.engine import actions as a
from passgo.engine.decisions import Auction
from passgo.engine.rules.auction import least_bid
from passgo.engine.table import Table
from passgo.playout.actions import action_of, made_on
from passgo.playout.deed_masks import mask_of
from passgo.playout.flat_table import PRICES, FlatTable
from passgo.text.phrase import Phrase, phrase


def develop(flat: FlatTable, context: BotContext, outlook: Outlook | None) -> list[Choice]:
    policy.develop(flat, context, outlook)
    plan: list[Choice] = []
    street = 0
    for move in reversed(flat.moves[: flat.moved]):
        action = action_of(context.seat, move)
        if type(action) is a.Mortgage:
            why = phrase("bot.cash_to_build", space=street)
        elif type(action) is a.Build:
            why = phrase("bot.best_rent", space=(street := action.space))
        elif flat.all_sets >> action.space & 1:
            why = phrase("bot.lift_to_build", space=(street := action.space))
        else:
            why = phrase("bot.lift_to_earn", space=action.space)
        plan.append(Choice(action, why))
    return plan[::-1]


def leave_jail(flat: FlatTable, context: BotContext, outlook: Outlook | None) -> Choice:
    seat, way = context.seat, policy.way_out(flat, context, outlook)
    if way in (jail.SHELTER, jail.NO_FINE):
        why = phrase("bot.stay_in_jail") if way == jail.SHELTER else phrase("bot.no_fine")
        return Choice(a.Roll(seat), why)
    for_rent = phrase("bot.out_for_rent") if jail.loses_rent(flat, seat) else None
    if way == jail.USE_CARD:
        return Choice(a.UseCard(seat), for_rent or phrase("bot.use_card"))
    return Choice(a.PayFine(seat), for_rent or phrase("bot.pay_fine"))


def buy(flat: FlatTable, context: BotContext, outlook: Outlook | None, deed: int) -> list[Choice]:
    seat, verdict = context.seat, policy.purchase(flat, context, outlook, deed)
    if verdict == policy.BUY:
        return _paying(flat, deed, a.Buy(seat), phrase("bot.worth_price"))
    if verdict == policy.AWAIT_AUCTION:
        return [Choice(a.Decline(seat), phrase("bot.cheaper_at_auction"))]
    if verdict == policy.LIKES_AUCTIONS:
        return [Choice(a.Decline(seat), phrase("bot.likes_auctions"))]
    if verdict == policy.NOT_WORTH_IT:
        return [Choice(a.Decline(seat), phrase("bot.not_worth"))]
    return [Choice(a.Decline(seat), phrase("bot.cannot_spare", amount=PRICES[deed]))]


def bid_for_building(flat: FlatTable, context: BotContext, auction: Auction) -> Choice:
    site = bidding.site_for(flat, building.open_sets(flat, context), auction.lot == "hotel")
    if site and (amount := bidding.bid_for_building(flat, context, site, auction.high)):
        return Choice(a.Bid(context.seat, amount, site), phrase(f"bot.last.{auction.lot}"))
    return Choice(a.Pass(context.seat), phrase(f"bot.last_too_dear.{auction.lot}"))


def bid_for_deed(
    table: Table, flat: FlatTable, context: BotContext, auction: Auction, lot: int
) -> list[Choice]:
    seat = context.seat
    least = least_bid(table, auction)
    if least > min(context.top_bid, bidding.max_payment(flat, context, lot)):
        return [Choice(a.Pass(seat), phrase("bot.too_high", amount=least))]
    gone = auction.passed if table.settings.bidding == "turns" else ()
    rivals = mask_of(auction.bidders) & ~mask_of(gone)
    amount = bidding.bid_for_deed(flat, context, lot, auction.high, least, rivals)
    return _paying(flat, lot, a.Bid(seat, amount), phrase("bot.worth_bid", amount=amount))


def _paying(flat: FlatTable, deed: int, action: a.Action, why: Phrase) -> list[Choice]:
    """A payment for a deed, after the mortgages that were made on the flat table for it."""
    borrowing = phrase("bot.cash_for_deed", space=deed)
    first = [Choice(mortgage, borrowing) for mortgage in made_on(flat, action.seat)]
    return [*first, Choice(action, why)]
