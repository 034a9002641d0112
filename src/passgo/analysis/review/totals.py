"""The part of a review that is plain counting: rent, throws, landings and each deed's return."""

from passgo.analysis.review.report import DeedReport, PlayerReport
from passgo.engine import events as e
from passgo.engine.board import DEEDS, JAIL
from passgo.engine.decisions import Bill, Decision

#: Mortgages are loans, so they are left out.
_SPENT: dict[e.Why, int] = {
    "purchase": 1,
    "auction": 1,
    "house": 1,
    "hotel": 1,
    "house_sale": -1,
    "hotel_sale": -1,
    "set_sale": -1,
}


class Totals:
    def __init__(self, players: int) -> None:
        self.players = [PlayerReport() for _ in range(players)]
        self.deeds = {deed: DeedReport(deed) for deed in DEEDS}

    def enter(self, events: list[e.Event], decision: Decision | None = None) -> None:
        """`decision` is the one that the events answer."""
        for event in events:
            match event:
                case e.Threw(seat, (first, second)):
                    self.players[seat].throws[first + second - 2] += 1
                    self.players[seat].doubles += first == second
                case e.Moved(seat, to):
                    self.players[seat].landings[to] += 1
                case e.Jailed(seat):
                    self.players[seat].landings[JAIL] += 1
                case e.Paid(int(payer), int(owner), amount, "rent", int(space)):
                    self._rent(payer, owner, amount, space)
                case e.Paid(int(payer), int(owner), _, "estate") if type(decision) is Bill:
                    if decision.why == "rent" and decision.space is not None:
                        self._rent(payer, owner, event.amount, decision.space)
                case e.Paid(_, _, amount, why, int(space)) if why in _SPENT:
                    self.deeds[space].spent += _SPENT[why] * amount

    def _rent(self, payer: int, owner: int, amount: int, space: int) -> None:
        self.players[payer].rent_paid += amount
        self.players[owner].rent_received += amount
        self.deeds[space].rent += amount
