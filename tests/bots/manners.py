"""What every level promises, checked from outside on each move of a game."""

from collections import Counter

from passgo.engine import actions as a
from passgo.engine import events as e
from passgo.engine.board import MORTGAGE, SET_OF, SPACES

UNDOES = {
    a.Mortgage: (a.Unmortgage,),
    a.Unmortgage: (a.Mortgage,),
    a.Build: (a.Sell, a.SellSet),
    a.Sell: (a.Build,),
}


class Manners:
    """`seen` counts the chances that each promise had to break."""

    def __init__(self, table, levels, people):
        self.table, self.levels, self.people = table, levels, people
        self.before = table.copy()
        self.done, self.refused, self.asked, self.passed = set(), set(), {}, {}
        self.seen, self.asks = Counter(), Counter()

    def __call__(self, action, events):
        if type(action) in UNDOES:
            self.check_undoing(action)
        elif isinstance(action, a.Offer):
            self.check_offer(action)
        elif isinstance(action, a.Reject):
            offer = self.before.decision
            self.refused.add((offer.maker, offer.seat, offer.give, offer.take))
        for event in events:
            if isinstance(event, e.Offered):
                swap = (event.seat, event.to, event.give.deeds, event.take.deeds)
                self.asks[swap] += 1
                assert self.asks[swap] <= 3, "it has asked for that three times"
                self.seen["third asks"] += self.asks[swap] == 3
            elif isinstance(event, e.Traded):
                self.check_side(event.maker, event.taker, event.give, event.take)
                self.check_side(event.taker, event.maker, event.take, event.give)
            elif isinstance(event, e.RentLapsed):
                assert any(isinstance(other, e.WentOut) for other in events), "rent went unclaimed"
            self.seen["claims"] += isinstance(event, e.RentNoted)
        self.before = self.table.copy()

    def check_undoing(self, action):
        turn = self.before.turns
        if not self.before.owed(action.seat):
            for kind in UNDOES[type(action)]:
                assert (turn, action.seat, kind, action.space) not in self.done, f"{action} undoes"
        self.done.add((turn, action.seat, type(action), action.space))
        self.seen["managing"] += 1

    def check_offer(self, offer):
        assert (offer.seat, offer.to, offer.give, offer.take) not in self.refused, "it repeats"
        if offer.to in self.people:
            last = self.asked.get((offer.seat, offer.to))
            assert last is None or self.table.turns - last >= len(self.table.seats_in())
            self.asked[offer.seat, offer.to] = self.table.turns
            self.seen["offers to people"] += 1

    def check_side(self, seat, other, given, taken):
        received = taken.cash - given.cash + sum(SPACES[deed].price for deed in taken.deeds)
        assert not given.deeds or received >= sum(MORTGAGE[deed] for deed in given.deeds)
        for deed in given.deeds:
            assert self.table.turns - self.passed.get((other, seat, deed), -99) >= 20, "sent back"
            self.passed[seat, other, deed] = self.table.turns
            self.refused = {r for r in self.refused if deed not in r[2].deeds + r[3].deeds}
        if self.levels[seat] == "expert" and self.completes(other, given):
            assert self.completes(seat, taken), "Expert sold a monopoly"
            self.seen["sets from Expert"] += 1
        self.seen["deals"] += 1

    def completes(self, seat, goods):
        return any(all(self.table.owner[d] == seat for d in SET_OF[deed]) for deed in goods.deeds)
