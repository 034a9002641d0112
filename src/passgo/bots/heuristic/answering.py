"""Answering an offer: accept it, counter it if it is close, or say why not."""

from collections.abc import Callable

from passgo.bots.bot_context import BotContext, Choice
from passgo.bots.heuristic.deals import (
    Deal,
    gives_monopoly,
    least_for,
    lifts,
    most_to_pay,
    with_cash,
)
from passgo.bots.holdings import STREETS, completed, mask_of, price_of
from passgo.bots.memory import ROUND_SUM, Swap
from passgo.engine.actions import Accept, Counter, Reject
from passgo.engine.board import JAIL_FINE
from passgo.engine.frames import Proposal
from passgo.engine.rules import rulebook
from passgo.engine.table import Table
from passgo.text.phrase import Phrase, phrase

#: For a deal and the cash asked: the most that the bot would pay, within a range, or None.
Pricer = Callable[[Deal, int, int, int], int | None]

_JAIL_CARD = JAIL_FINE - 10
_MOST_COUNTERS = 2
#: For this many rounds after a deal, the bot will not send one of its deeds back.
_ROUNDS_KEPT = 10


def answer(
    context: BotContext, table: Table, offer: Proposal, pricer: Pricer | None = None
) -> Choice:
    seat = context.seat
    context.memory.catch_up(table)
    swap = _, take, give = (offer.maker, mask_of(offer.give.deeds), mask_of(offer.take.deeds))
    cash = offer.take.cash - offer.give.cash
    cards = _JAIL_CARD * (len(offer.give.jail_cards) - len(offer.take.jail_cards))
    if objection := _objection(context, table, swap, cash - max(cards, 0)):
        return Choice(Reject(seat), objection)

    valuation = context.valuation(table)
    deal, most = Deal(valuation, seat, swap), most_to_pay(context, valuation, swap)
    if give:
        most = min(most, -least_for(give, take))
    if take | give:
        span = (min(-deal.theirs.cash, cash) - cards, most - cards)
        price = pricer(deal, cash - cards, *span) if pricer else deal.my_price(*span)
    else:
        price = min(-ROUND_SUM, most - cards)
    if price is not None:
        price += cards
        accept = Accept(seat, lifts(context, table, swap, cash))
        if cash <= price and not rulebook.check(table, accept):
            return Choice(accept, phrase("bot.good_deal"))
        if counter := _counter(context, table, offer, swap, price):
            return counter
    return Choice(Reject(seat), _fault(context, table, swap, dear=cash > most))


def _objection(context: BotContext, table: Table, swap: Swap, cash: int) -> Phrase | None:
    """A reason to refuse that no valuation can outweigh."""
    other, take, give = swap
    if give and -cash < least_for(give, take):
        return phrase("bot.under_mortgage", amount=price_of(give) // 2)
    if context.style.guards_sets and gives_monopoly(context, table, swap):
        return phrase("bot.guards_set")
    dealt = context.memory.last_dealt(other, take | give)
    if dealt is not None and table.turns - dealt < _ROUNDS_KEPT * len(table.players):
        return phrase("bot.just_traded")
    return None


def _counter(
    context: BotContext, table: Table, offer: Proposal, swap: Swap, price: int
) -> Choice | None:
    cash = offer.take.cash - offer.give.cash
    close = max(60, 0.4 * max(abs(price), price_of(swap[1] | swap[2])))
    if (
        not context.style.counters
        or offer.counters >= _MOST_COUNTERS
        or not 0 < cash - price <= close
    ):
        return None
    refused = context.memory.refused.get(swap)
    if refused and price <= refused[0]:
        return None
    give, take = with_cash(offer.take, offer.give, price)
    counter = Counter(context.seat, give, take, lifts(context, table, swap, price))
    if rulebook.check(table, counter):
        return None
    if price > 0:
        return Choice(counter, phrase("bot.pay_only", amount=price))
    return Choice(
        counter, phrase("bot.want_more", amount=-price) if price else phrase("bot.no_cash")
    )


def _fault(context: BotContext, table: Table, swap: Swap, *, dear: bool) -> Phrase:
    other, take, give = swap
    holdings = context.holdings(table)
    if context.style.counters:
        if give & holdings.sets[context.seat]:
            return phrase("bot.breaks_set")
        if completed(holdings.held[other], give, take) & STREETS:
            return phrase("bot.too_little_for_set")
    if dear:
        return phrase("bot.too_much_cash")
    return phrase("bot.give_more") if give else phrase("bot.not_worth")
