"""A player's decision: its lines, the one to advise, and the grade of any move.

Hints, the review and Try again all come here, so that one move has one grade.
"""

from collections.abc import Callable, Sequence
from typing import cast

from msgspec.structs import replace

from passgo.analysis.coach import deals, jail, own_turn
from passgo.analysis.coach.buying import DeedSale, deed_on_sale
from passgo.analysis.coach.candidate import (
    DECIDED,
    Candidate,
    Kind,
    Line,
    Moves,
    alike,
    line_to_compare,
)
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.grading import Graded
from passgo.analysis.coach.position_after import dealt, for_model, managed
from passgo.bots.learned.evaluator import in_dollars
from passgo.bots.live.buy_bid_build_jail import bid_for_building
from passgo.bots.live.debts import raise_plan
from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Bill, Proposal, Rolling
from passgo.engine.rules import trade
from passgo.engine.table import Table
from passgo.playout.actions import SpaceAction
from passgo.playout.flat_table import flatten

#: The model overstates differences between these kinds of line, so they are scaled down. For
#: example, it expects a set that is left unbuilt to stay so for too long.
_TRUST: dict[Kind, float] = {
    "manage": 0.5,
    "hold": 0.5,
    "stay": 0.6,
    "leave_jail": 0.6,
    "buy": 0.7,
    "decline": 0.7,
}
_USUAL_TRUST = 0.9
#: A small gain from an offer is often the model's error, and the deal could be made later anyway.
#: So half of the gain is taken off, up to this much.
_DOUBT_OF_OFFERS = 0.03
_MOST_OFFERS = 2
_KINDS: dict[type, Kind] = {
    a.Offer: "offer",
    a.Counter: "counter",
    a.Accept: "accept",
    a.Reject: "no_deal",
    a.Bid: "bid",
    a.Pass: "pass",
    a.Bankrupt: "bankrupt",
    a.Claim: "claim",
}


class Choices:
    def __init__(
        self,
        table: Table,
        coach_bots: CoachBots,
        *,
        among: Sequence[Candidate] | None = None,
        allows: Callable[[a.Action], bool] = lambda _: True,
        begun: Moves = (),
        told_limit: int | None = None,
    ) -> None:
        """The game must wait on the coach's seat, unless the moves to choose `among` are given.

        For a hint: `begun` is the rest of a line that was advised, and `told_limit` the top bid
        that was. `allows` says whether a room's limits leave a line's first action open.
        """
        self.table, self.seat, self.model = table, coach_bots.seat, coach_bots.model
        self._coach_bots = coach_bots
        deed = deed_on_sale(table)
        self._sale = DeedSale(table, coach_bots, deed, told_limit) if deed else None
        listed = self._candidates() if among is None else among
        candidates = [each for each in listed if not each.actions or allows(each.actions[0])]
        if begun:
            candidates.insert(0, Candidate(begun, 3 * DECIDED))
        self._now, *lines = self._weigh(
            [self._line(()), *(self._line(each.actions) for each in candidates)]
        )
        ranks = [_dollars(line) + each.lean for line, each in zip(lines, candidates, strict=True)]
        plain = max(
            (at for at, line in enumerate(lines) if line.kind != "offer"), key=ranks.__getitem__
        )
        self._plain = lines[plain]
        for at, line in enumerate(lines):
            self._set_gain(line)
            if line.kind == "offer":
                ranks[at] += ranks[plain] - _dollars(self._now) - DECIDED * bool(begun)
        order = sorted(range(len(lines)), key=lambda at: -ranks[at])
        #: The advised line, and then the others from the best down.
        self.lines = _shortlist([lines[at] for at in order])

    def line_of(self, actions: Moves, bid_limit: int | None = None) -> Line:
        """Any of the player's own moves, weighed. A deal is taken to be accepted."""
        (line,) = self._weigh([self._line(actions, bid_limit)])
        self._set_gain(line)
        return line

    def chance(self, line: Line) -> float | None:
        """The player's chance of winning after a line, as it is shown."""
        advised = self.lines[0]
        if advised.chance is None:
            return None
        return min(1.0, max(0.0, advised.chance + line.gain - advised.gain))

    def grade(self, actions: Moves) -> Graded | None:
        """None with no model, or if there was no other line."""
        return self.grade_line(self.line_of(actions))

    def grade_line(self, played: Line) -> Graded | None:
        """Against the advised line. The advised line itself is set against the next best."""
        others = [line for line in self.lines if not alike(line, played)]
        if not self.model or not others:
            return None
        played.gain = next((line.gain for line in self.lines if alike(line, played)), played.gain)
        other = others[0]
        if played.kind == "offer":
            offer = deals.cheaper(self.table, self._coach_bots, cast("a.Offer", played.actions[-1]))
            if offer and (line := self.line_of((offer,))).gain > max(other.gain, played.gain):
                other = next((each for each in self.lines if alike(each, line)), line)
        plain = line_to_compare([played, *others]) or other
        own, its, plains = (cast("float", self.chance(line)) for line in (played, other, plain))
        return Graded(self.table, self.seat, self.model, played, other, (own, its), (plain, plains))

    def unclaimed(self) -> Line:
        """The line in which the player never asks for the rent that they are owed."""
        table, after = self.table, flatten(self.table)
        others = tuple(claim for claim in table.claims if claim.owner != self.seat)
        end = for_model(after, replace(table, claims=others))
        end.owed = [0] * end.seats
        (line,) = self._weigh([Line("no_claim", (), after, [(1.0, end)])])
        self._set_gain(line)
        return line

    def _candidates(self) -> list[Candidate]:
        table, coach_bots, seat = self.table, self._coach_bots, self.seat
        match table.decision:
            case _ if self._sale:
                return self._sale.candidates()
            case Auction() as auction:
                # By the heuristics, which Smartest also uses for the bank's last building.
                choice = bid_for_building(flatten(table), coach_bots.adviser.context, auction)
                return [Candidate((choice.action,))]
            case Proposal() as offer:
                return deals.answers(table, coach_bots, offer)
            case Bill(amount=amount):
                return [Candidate(tuple(raise_plan(table, seat, amount) or [a.Bankrupt(seat)]))]
            case _ if is_in_jail(table, seat):
                return jail.candidates(table, coach_bots)
        return own_turn.ways_to_build(table, coach_bots) + deals.offers(table, coach_bots)

    def _line(self, actions: Moves, bid_limit: int | None = None) -> Line:
        table, last = self.table, actions[-1] if actions else None
        if self._sale and isinstance(last, (a.Buy, a.Decline, a.Bid, a.Pass)):
            return self._sale.line_of(actions, bid_limit)
        if isinstance(last, (a.Roll, a.PayFine, a.UseCard)) and is_in_jail(table, self.seat):
            return jail.line_of(table, actions)
        if isinstance(last, deals.Dealing):
            after = dealt(table, trade.sides(table, last), actions)
        else:
            after = managed(table, actions)
        end = for_model(after, table, turn_ends=type(last) is a.EndTurn)
        return Line(_KINDS.get(type(last)) or self._managing(actions), actions, after, [(1.0, end)])

    def _managing(self, actions: Moves) -> Kind:
        if not any(isinstance(action, SpaceAction) for action in actions):
            return "hold"
        decision = self.table.decision
        return "raise" if type(decision) is Bill and decision.seat == self.seat else "manage"

    def _weigh(self, lines: list[Line]) -> list[Line]:
        if self.model:
            chances = iter(self.model.flat_chances(end for line in lines for _, end in line.ends))
            for line in lines:
                line.chance = sum(share * next(chances)[self.seat] for share, _ in line.ends)
        return lines

    def _set_gain(self, line: Line) -> None:
        # An offer leaves the turn open, and the best other line can still follow it. So its gain
        # is over the position as it is.
        against = self._now if line.kind == "offer" else self._plain
        difference = (line.chance or 0.0) - (against.chance or 0.0)
        line.gain = _TRUST.get(line.kind, _USUAL_TRUST) * difference
        if line.kind == "offer" and line.gain > 0:
            line.gain -= min(line.gain / 2, _DOUBT_OF_OFFERS)


def is_in_jail(table: Table, seat: int) -> bool:
    """Whether the seat has to choose between staying and leaving."""
    return table.decision == Rolling(seat) and table.players[seat].jail is not None


def _shortlist(ranked: list[Line]) -> list[Line]:
    """Without repeats, and with only the best of the offers that are better than none."""
    lines: list[Line] = []
    for line in ranked:
        offers = sum(each.kind == "offer" for each in lines)
        wanted = line.kind != "offer" or (line.gain >= 0 and offers < _MOST_OFFERS)
        if wanted and not any(alike(line, each) for each in lines):
            lines.append(line)
    advised, *others = lines
    # The advice can rest on more than the model, so it is never counted as the worse line.
    for line in others:
        line.gain = min(line.gain, advised.gain)
    return [advised, *sorted(others, key=lambda line: -line.gain)]


def _dollars(line: Line) -> float:
    return in_dollars(line.chance or 0.0)
