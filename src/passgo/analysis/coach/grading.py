"""A decision that was taken, set against the best line that was open."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from passgo.analysis.coach import buying, deals, own_turn
from passgo.analysis.coach.candidate import Line, alike, lead, weigh
from passgo.analysis.coach.candidates_at import claim
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.decision_finder import Taken
from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Bill, Buying, Proposal
from passgo.playout.rules.deals import Swap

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

    @property
    def chances(self) -> tuple[float, float]:
        """After the line taken, and after the other. They do not depend on which was taken."""
        loss = self.loss
        better = (self.other if loss > 0 else self.taken.line).chance or 0.0
        worse = max(0.0, better - abs(loss))
        return (worse, better) if loss > 0 else (better, worse)


def grade(taken: Taken, coach_bots: CoachBots, swaps: Sequence[Swap]) -> Graded | None:
    """None if there was no other line. `swaps` are the deals to look at in a turn."""
    played = taken.line
    others = [line for line in _open_lines(taken, coach_bots, swaps) if not alike(line, played)]
    if not others:
        return None
    weigh(coach_bots.model, taken.seat, [played, *others])
    return Graded(taken, max(others, key=lambda line: lead(line, played)))


def _open_lines(taken: Taken, coach_bots: CoachBots, swaps: Sequence[Swap]) -> list[Line]:
    table, decision, played = taken.table, taken.table.decision, taken.line
    match taken.subject:
        case "purchase":
            return buying.at_purchase(table, coach_bots, cast("Buying", decision).space)
        case "auction":
            went_for = played.price if played.kind == "pass" else 0
            return buying.at_auction(
                table, coach_bots, cast("Auction", decision), went_for=went_for
            )
        case "answer":
            return deals.at_offer(table, coach_bots, cast("Proposal", decision))
        case "offer":
            cheaper = deals.at_its_price(table, coach_bots, cast("a.Offer", played.actions[0]))
            return [deals.no_deal(table, ()), *([deals.deal(table, cheaper)] if cheaper else [])]
        case "turn":
            return own_turn.at_turn(table, coach_bots, swaps)
        case "aside":
            return [own_turn.manage(table, ())]
        case "jail":
            return own_turn.in_jail(table, coach_bots)
        case "debt":
            return own_turn.in_debt(table, coach_bots, cast("Bill", decision))
        case "claim":
            return [claim(table, taken.seat)]
