"""Buying from the bank: at the printed price, or at auction."""

from passgo.bots.bot_context import BotContext, Choice
from passgo.bots.heuristic.building import RETURNS
from passgo.bots.heuristic.raising import cheapest_mortgage
from passgo.bots.heuristic.valuation import Stake
from passgo.bots.holdings import SET_AT, DeedMask, completed, mortgages, price_of
from passgo.bots.odds import coming_rate
from passgo.engine.actions import Bid, Buy, Decline, Mortgage, Pass
from passgo.engine.board import SPACES
from passgo.engine.frames import Auction
from passgo.engine.rules.auction import least_bid
from passgo.engine.rules.buildings import Piece, sites
from passgo.engine.table import Table
from passgo.text.phrase import phrase

#: The least by which a jump bid beats the one before.
_JUMP = 20
#: The rivals' turns over which the bank's last building is expected to pay for itself.
_PAYBACK = 25


def buy_or_decline(context: BotContext, table: Table, deed: int) -> Choice:
    if context.style.bargain and _goes_cheap(context, table, deed):
        return Choice(Decline(context.seat), phrase("bot.cheaper_at_auction"))
    return buy_at(context, table, deed, _budget(context, table, deed))


def buy_at(context: BotContext, table: Table, deed: int, limit: int) -> Choice:
    """Buy if the price is within the limit, which must be no more than the bot can raise."""
    seat, price = context.seat, SPACES[deed].price
    cash = table.players[seat].cash
    if price > limit:
        return Choice(Decline(seat), phrase("bot.cannot_spare", amount=price))
    if price > cash:
        return _borrow(context, table, deed, price - cash)
    return Choice(Buy(seat), phrase("bot.worth_price"))


def _goes_cheap(context: BotContext, table: Table, deed: int) -> bool:
    settings = table.settings
    if not settings.auctions or settings.starting_bid == "price":
        return False
    means = _rival_means(context, table, deed, table.seats_after(context.seat))
    return means < context.style.bargain * SPACES[deed].price


def _rival_means(context: BotContext, table: Table, deed: int, rivals: list[int]) -> int:
    """The most that a rival could bid. One who wants the set is expected to mortgage for it."""
    held = context.holdings(table).held
    keen = completed(held[context.seat], 1 << deed)
    return max(
        (
            table.worth(rival)
            if keen or completed(held[rival], 1 << deed)
            else table.players[rival].cash
            for rival in rivals
        ),
        default=0,
    )


def spare_deeds(context: BotContext, table: Table, deed: int) -> DeedMask:
    """The deeds that a bot could mortgage to pay for another."""
    holdings, seat = context.holdings(table), context.seat
    kept = holdings.sets[seat] | mortgages(table) | context.memory.spent(table)
    if completed(holdings.held[seat], 1 << deed):
        kept |= SET_AT[deed]
    return holdings.held[seat] & ~kept


def _budget(context: BotContext, table: Table, deed: int) -> int:
    """The most that a bot can spare. A deed that decides a set is worth a mortgage or two."""
    seat, style = context.seat, context.style
    cash, reserve = table.players[seat].cash, context.reserve(table)
    if cash - reserve > 4 * SPACES[deed].price or style.sets < 0.5:
        return cash - reserve
    whole = SET_AT[deed]
    for holder, held in enumerate(context.holdings(table).held):
        if held & whole | 1 << deed == whole and (holder == seat or style.block):
            owed = table.owed(seat) if table.claims else 0
            return cash - owed + price_of(spare_deeds(context, table, deed)) // 2
    if style.borrow:
        return cash - reserve + price_of(spare_deeds(context, table, deed)) // 2
    return cash - reserve


def _borrow(context: BotContext, table: Table, deed: int, need: int) -> Choice:
    spare = cheapest_mortgage(table, spare_deeds(context, table, deed), need)
    return Choice(Mortgage(context.seat, spare), phrase("bot.cash_for_deed", space=deed))


def top_bid(context: BotContext, table: Table, deed: int) -> int:
    """The most that a bot will pay for a deed at auction."""
    budget = _budget(context, table, deed)
    if budget <= 0:
        return 0
    seat, style, price = context.seat, context.style, SPACES[deed].price
    valuation = context.valuation(table)
    held, whole = valuation.holdings.held, SET_AT[deed]
    worth = _break_even(valuation.stake(seat, 1 << deed), price)
    if not held[seat] & whole:
        worth *= style.plain
    if style.block or style.push:
        rivals = table.seats_after(seat)
        for rival in rivals:
            if held[rival] & whole | 1 << deed == whole:
                theirs = _break_even(valuation.stake(rival, 1 << deed), price)
                worth += style.block * max(0, theirs - price) / len(rivals) ** 0.5
                worth = max(worth, style.push * min(theirs, table.players[rival].cash))
    if style.push:
        budget = max(budget, table.players[seat].cash - context.reserve(table) // 4)
    if style.whim:
        worth *= 1 + style.whim * context.whim(table, deed)
    return min(budget, int(worth * style.bid))


def _break_even(stake: Stake, price: int) -> float:
    """The payment at which a deed brings no gain. Paying also leaves less to build with."""
    paid = float(price)
    for _ in range(4):
        paid += stake.gain(-int(paid)) / 2
    return paid


def bid_for_deed(
    context: BotContext, table: Table, auction: Auction, deed: int, limit: int
) -> Choice:
    seat, style, step = context.seat, context.style, table.settings.bid_step
    least, cash = least_bid(table, auction), table.players[seat].cash
    if least > limit:
        return Choice(Pass(seat), phrase("bot.too_high", amount=least))
    if least > cash:
        if price_of(spare_deeds(context, table, deed)) // 2 < least - cash:
            return Choice(Pass(seat), phrase("bot.cannot_raise", amount=least))
        return _borrow(context, table, deed, least - cash)
    amount = least
    if table.settings.any_bid:
        gap = min(limit, 2 * SPACES[deed].price + auction.high) - auction.high
        jump = auction.high + max(_JUMP, gap // (3 if style.counts_cash or style.push else 2))
        if style.counts_cash:
            gone = auction.passed if table.settings.bidding == "turns" else ()
            rivals = [s for s in auction.bidders if s != seat and s not in gone]
            jump = min(jump, _rival_means(context, table, deed, rivals) + step - 1)
        jump = min(jump, limit, cash)
        amount = max(least, jump - jump % step)
    return Choice(Bid(seat, amount), phrase("bot.worth_bid", amount=amount))


def bid_for_building(context: BotContext, table: Table, auction: Auction, piece: Piece) -> Choice:
    seat, step, raised = context.seat, table.settings.bid_step, context.memory.raised(table)
    streets = [street for street in sites(table, seat, piece) if not raised >> street & 1]
    if streets:
        street = max(streets, key=lambda s: RETURNS[s][table.level[s]])
        earned = context.style.sets * _PAYBACK * RETURNS[street][table.level[street]]
        times = min(3, max(1, earned * coming_rate(table)))
        spare = table.players[seat].cash - context.reserve(table)
        limit = min(spare, int(times * SPACES[street].house_price))
        least = least_bid(table, auction, street)
        if least <= limit:
            jump = min(limit, max(least + _JUMP, (least + limit) // 2))
            amount = max(least, jump - jump % step) if table.settings.any_bid else least
            return Choice(Bid(seat, amount, street), phrase(f"bot.last.{piece}"))
    return Choice(Pass(seat), phrase(f"bot.last_too_dear.{piece}"))
