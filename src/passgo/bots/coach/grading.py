"""A decision that was taken, set against the best line that was open."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from passgo.bots.coach import deals, deeds, managing
from passgo.bots.coach.choices import claim
from passgo.bots.coach.company import Company
from passgo.bots.coach.decisions import Taken
from passgo.bots.coach.line import Line, alike, lead, weigh
from passgo.bots.memory import Swap
from passgo.engine import actions as a
from passgo.engine.frames import Auction, Bill, Buying, Proposal

#: A smaller loss than this may be the model's own error, and is not called a mistake.
NOISE = 0.03


class Graded(NamedTuple):
    taken: Taken
    #: The best of the other lines.
    other: Line

    @property
    def loss(self) -> float:
        """The chance of winning that the other line would have added. It may be negative."""
        return lead(self.other, self.taken.line)


def grade(taken: Taken, company: Company, swaps: Sequence[Swap]) -> Graded | None:
    """None if there was no other line. `swaps` are the deals to look at in a turn."""
    played = taken.line
    others = [line for line in _open_lines(taken, company, swaps) if not alike(line, played)]
    if not others:
        return None
    weigh(company.model, taken.seat, [played, *others])
    return Graded(taken, max(others, key=lambda line: lead(line, played)))


def _open_lines(taken: Taken, company: Company, swaps: Sequence[Swap]) -> list[Line]:
    table, decision, played = taken.table, taken.table.decision, taken.line
    match taken.subject:
        case "purchase":
            return deeds.at_purchase(table, company, cast("Buying", decision).space)
        case "auction":
            went_for = played.price if played.kind == "pass" else 0
            return deeds.at_auction(table, company, cast("Auction", decision), went_for=went_for)
        case "answer":
            return deals.at_offer(table, company, cast("Proposal", decision))
        case "offer":
            cheaper = deals.at_its_price(table, company, cast("a.Offer", played.actions[0]))
            return [deals.no_deal(table, ()), *([deals.deal(table, cheaper)] if cheaper else [])]
        case "turn":
            return managing.at_turn(table, company, swaps)
        case "aside":
            return [managing.manage(table, ())]
        case "jail":
            return managing.in_jail(table, company)
        case "debt":
            return managing.in_debt(table, company, cast("Bill", decision))
        case "claim":
            return [claim(table, taken.seat)]
