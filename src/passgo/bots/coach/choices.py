"""All the lines that are open at a decision."""

from typing import cast

from passgo.bots.coach import deals, deeds, managing
from passgo.bots.coach.company import Company
from passgo.bots.coach.line import Line, best_first, weigh
from passgo.bots.flat.table import flatten
from passgo.bots.learned.model import settle
from passgo.bots.memory import wake
from passgo.engine import actions as a
from passgo.engine.frames import Auction, Bill, Buying, Decision, Proposal
from passgo.engine.rules.rent import oldest_claim
from passgo.engine.table import Table


def lines_at(table: Table, company: Company, limit: int | None = None) -> list[Line]:
    """For a player whom the game waits on, best first. `limit` is the top bid they were told."""
    decision, seat = cast("Decision", table.decision), company.seat
    flat = flatten(table)
    for bot in (company.adviser, *company.bots.values()):
        wake(bot.context.memory, flat)
    match decision:
        case Buying():
            lines = deeds.at_purchase(table, company, decision.space)
        case Auction():
            lines = deeds.at_auction(table, company, decision, limit)
        case Proposal():
            lines = deals.at_offer(table, company, decision)
        case Bill():
            lines = managing.in_debt(table, company, decision)
        case _ if oldest_claim(table, seat):
            lines = [claim(table, seat)]
        case _:
            lines = managing.at_turn(table, company, deals.set_swaps(table, company))
    weigh(company.model, seat, lines)
    return best_first(lines)


def claim(table: Table, seat: int) -> Line:
    return Line("claim", (a.Claim(seat),), [(1, settle(flatten(table), table))])
