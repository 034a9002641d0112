"""Figures on each player's offers and deals."""

from collections import Counter

from passgo.engine import actions as a
from passgo.engine.board import SET_OF, SPACES
from passgo.engine.events import Event, Offered, Traded
from passgo.engine.table import Table

#: Each is added up over the games.
DEAL_FIGURES = {
    "offers": "offers made",
    "offers_accepted": "  accepted as made",
    "offers_countered": "  countered",
    "offers_received": "offers received",
    "counters": "counters made",
    "counters_accepted": "  accepted",
    "deals": "deals",
    "sets_gained": "colour sets gained",
    "sets_given": "colour sets given",
    "deeds_gained": "deeds gained",
    "deeds_given": "deeds given",
    "cash_paid": "cash paid",
    "cash_received": "cash received",
}

_DEALING = frozenset((a.Offer, a.Counter, a.Accept))


class DealWatcher:
    """Keeps each seat's figures through one game."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._countered = False
        self.figures = [Counter[str]() for _ in table.players]
        # How often each seat offered each swap: the same goods to the same player, for any cash.
        self._asks = [Counter[object]() for _ in table.players]

    def __call__(self, action: a.Action, events: list[Event]) -> None:
        if type(action) in _DEALING:
            for event in events:
                if type(event) is Offered:
                    self._count_offer(event)
                elif type(event) is Traded:
                    self._count_deal(event)

    def most_asks(self, seat: int) -> int:
        return max(self._asks[seat].values(), default=0)

    def _count_offer(self, offer: Offered) -> None:
        mine, theirs = self.figures[offer.seat], self.figures[offer.to]
        if offer.counter:
            mine["counters"] += 1
            theirs["offers_countered"] += not self._countered
        else:
            mine["offers"] += 1
            theirs["offers_received"] += 1
            give, take = offer.give, offer.take
            swap = (offer.to, give.deeds, give.jail_cards, take.deeds, take.jail_cards)
            self._asks[offer.seat][swap] += 1
        self._countered = offer.counter

    def _count_deal(self, deal: Traded) -> None:
        self.figures[deal.maker]["counters_accepted" if self._countered else "offers_accepted"] += 1
        for giver, receiver, goods in (
            (deal.maker, deal.taker, deal.give),
            (deal.taker, deal.maker, deal.take),
        ):
            streets = (deed for deed in goods.deeds if SPACES[deed].house_price)
            sets = len({SET_OF[deed] for deed in streets if self._table.holds_set(receiver, deed)})
            deeds, cash = len(goods.deeds), goods.cash
            self.figures[giver].update(deals=1, sets_given=sets, deeds_given=deeds, cash_paid=cash)
            self.figures[receiver].update(sets_gained=sets, deeds_gained=deeds, cash_received=cash)
