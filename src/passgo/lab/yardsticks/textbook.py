"""`textbook`: after the scripted agent of the GNOME research simulator."""

from collections.abc import Iterator

from passgo.bots.bot import Choice
from passgo.engine import actions as a
from passgo.engine.board import HOTEL, LIFT, SPACES
from passgo.engine.decisions import Auction, Bill, Buying, Managing, Proposal
from passgo.engine.rules import rulebook
from passgo.engine.rules.auction import least_bid
from passgo.engine.rules.rent import oldest_claim, rent_of
from passgo.engine.table import Table
from passgo.playout.deed_masks import (
    COLOURS,
    SET_AT,
    completed,
    deeds_in,
    holdings_of,
    mask_of,
    price_of,
)
from passgo.text.phrase import verbatim

_KEEP, _KEEP_IN_A_DEAL = 200, 100


class Textbook:
    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._turn = 0
        # The rivals asked in this turn, and whether to buy or to sell.
        self._asked: set[tuple[int, bool]] = set()

    def decide(self, table: Table) -> Choice:
        """The first move, in its order of preference, that the rules allow."""
        action = next(wish for wish in self._wishes(table) if not rulebook.check(table, wish))
        return Choice(action, verbatim("That is what the book says."))

    def _wishes(self, table: Table) -> Iterator[a.Action]:
        seat, decision = self._seat, table.decision
        player = table.players[seat]
        if isinstance(decision, Buying):
            left = player.cash - SPACES[decision.space].price
            if left >= _KEEP or self._completes(table, decision.space):
                yield a.Buy(seat)
            yield a.Decline(seat)
        elif isinstance(decision, Auction):
            if isinstance(decision.lot, int):
                yield from self._bids(table, decision, decision.lot)
            yield a.Pass(seat)
        elif isinstance(decision, Proposal):
            if self._likes(table, decision):
                yield a.Accept(seat)
            yield a.Reject(seat)
        elif isinstance(decision, Bill):
            deeds = sorted(table.deeds_of(seat), key=lambda deed: SPACES[deed].price)
            yield a.Bankrupt(seat)
            yield from (a.Mortgage(seat, deed) for deed in deeds if not table.mortgaged[deed])
            yield from (a.Sell(seat, deed) for deed in deeds)
            yield from (a.SellSet(seat, deed) for deed in deeds)
        elif oldest_claim(table, seat):
            yield a.Claim(seat)
        elif isinstance(decision, Managing):
            yield from self._offers(table)
            yield from self._spending(table)
            yield a.EndTurn(seat)
        else:
            if player.jail is not None and player.cash >= _KEEP:
                yield from (a.UseCard(seat), a.PayFine(seat))
            yield a.Roll(seat)

    def _completes(self, table: Table, deed: int) -> bool:
        return bool(completed(holdings_of(table).held[self._seat], 1 << deed))

    def _bids(self, table: Table, auction: Auction, deed: int) -> Iterator[a.Bid]:
        high, price, least = auction.high, SPACES[deed].price, least_bid(table, auction)
        if high < price:
            amount = (high + price) // 2
        elif self._completes(table, deed):
            amount = high + (table.players[self._seat].cash - high) // 4
        else:
            return
        if table.settings.any_bid:
            yield a.Bid(self._seat, max(least, amount - amount % table.settings.bid_step))
        else:
            yield a.Bid(self._seat, least)

    def _likes(self, table: Table, offer: Proposal) -> bool:
        gained, lost = mask_of(offer.give.deeds), mask_of(offer.take.deeds)
        held = holdings_of(table).held[self._seat]
        if any(table.mortgaged[deed] for deed in deeds_in(gained | lost)):
            return False
        if any(held & SET_AT[deed] == SET_AT[deed] for deed in offer.take.deeds):
            return False
        if completed(held, gained, lost):
            return True
        cash = offer.give.cash - offer.take.cash
        left = table.players[self._seat].cash + cash
        return cash + price_of(gained) > price_of(lost) and left >= _KEEP_IN_A_DEAL

    def _offers(self, table: Table) -> Iterator[a.Offer]:
        if table.turns != self._turn:
            self._turn, self._asked = table.turns, set()
        seat, held = self._seat, holdings_of(table).held
        for rival in table.seats_after(seat):
            for colour in COLOURS:
                mine, theirs = held[seat] & colour, held[rival] & colour
                if mine | theirs != colour:
                    continue
                if mine and theirs.bit_count() == 1:
                    cash = a.Goods(price_of(theirs) * 9 // 8)
                    buy = a.Offer(seat, rival, cash, a.Goods(0, deeds_in(theirs)))
                    yield from self._once(table, buy)
                if theirs and mine.bit_count() == 1:
                    cash = a.Goods(max(price_of(mine) * 3 // 2, table.players[rival].cash // 2))
                    sell = a.Offer(seat, rival, a.Goods(0, deeds_in(mine)), cash)
                    yield from self._once(table, sell)

    def _once(self, table: Table, offer: a.Offer) -> Iterator[a.Offer]:
        asking = (offer.to, bool(offer.take.deeds))
        if asking not in self._asked and not rulebook.check(table, offer):
            self._asked.add(asking)
            yield offer

    def _spending(self, table: Table) -> Iterator[a.Action]:
        seat, holdings = self._seat, holdings_of(table)
        cash = table.players[seat].cash

        def rise(street: int) -> float:
            space = SPACES[street]
            rent = space.rents[table.level[street] + 1]
            return (rent - rent_of(table, street)) / space.house_price

        streets = [
            street
            for street in deeds_in(holdings.sets[seat])
            if table.level[street] < HOTEL and SPACES[street].house_price <= cash
        ]
        yield from (a.Build(seat, street) for street in sorted(streets, key=rise, reverse=True))
        mortgaged = [deed for deed in deeds_in(holdings.held[seat]) if table.mortgaged[deed]]
        for deed in sorted(mortgaged, key=lambda deed: not holdings.sets[seat] >> deed & 1):
            if cash - LIFT[deed] >= _KEEP:
                yield a.Unmortgage(seat, deed)
