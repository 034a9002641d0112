"""All the lines that are open at a decision."""

from typing import cast

from passgo.analysis.coach import buying, deals, own_turn
from passgo.analysis.coach.candidate import Line, best_first, weigh
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.bots.learned.model import with_debts_paid
from passgo.bots.memory import refresh_memory
from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Bill, Buying, Decision, Proposal
from passgo.engine.rules.rent import oldest_claim
from passgo.engine.table import Table
from passgo.playout.flat_table import flatten


def lines_at(table: Table, coach_bots: CoachBots, limit: int | None = None) -> list[Line]:
    """For a player whom the game waits on, best first. `limit` is the top bid they were told."""
    decision, seat = cast("Decision", table.decision), coach_bots.seat
    flat = flatten(table)
    for bot in (coach_bots.adviser, *coach_bots.bots.values()):
        refresh_memory(bot.context.memory, flat)
    match decision:
        case Buying():
            lines = buying.at_purchase(table, coach_bots, decision.space)
        case Auction():
            lines = buying.at_auction(table, coach_bots, decision, limit)
        case Proposal():
            lines = deals.at_offer(table, coach_bots, decision)
        case Bill():
            lines = own_turn.in_debt(table, coach_bots, decision)
        case _ if oldest_claim(table, seat):
            lines = [claim(table, seat)]
        case _:
            lines = own_turn.at_turn(table, coach_bots, deals.set_swaps(table, coach_bots))
    weigh(coach_bots.model, seat, lines)
    return best_first(lines)


def claim(table: Table, seat: int) -> Line:
    return Line("claim", (a.Claim(seat),), [(1, with_debts_paid(flatten(table), table))])
