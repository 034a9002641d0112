"""Finding the decisions in a run of moves.

A decision may take many moves, such as the mortgages for a house.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, cast

from passgo.analysis.coach.candidate import Candidate, Moves
from passgo.analysis.coach.choices import Choices, is_in_jail
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.grading import Graded
from passgo.engine import actions as a
from passgo.engine import events as e
from passgo.engine.decisions import Auction, Bill, Buying, Managing, Proposal, Rolling
from passgo.engine.rules.auction import least_bid
from passgo.engine.table import Table
from passgo.playout.actions import SpaceAction
from passgo.playout.flat_table import PRICES

#: `throw` is what is done before a roll, and `turn` after the last one. `refusal` is an answer
#: that made no deal. `aside` is building or an offer at a time when something else is asked.
Subject = Literal[
    "purchase",
    "auction",
    "answer",
    "refusal",
    "offer",
    "throw",
    "turn",
    "aside",
    "jail",
    "debt",
    "claim",
]


class PlayedAction(NamedTuple):
    step: int
    #: The table before the move, and the move with a timeout spelled out.
    table: Table
    action: a.Action
    events: list[e.Event]

    @property
    def timed_out(self) -> bool:
        return bool(self.events) and type(self.events[0]) is e.TimedOut


class Taken(NamedTuple):
    """The decision that `seat` had at `table`, after `step` actions, and their moves in it."""

    subject: Subject
    seat: int
    step: int
    table: Table
    actions: Moves
    #: In an auction: their earlier words, from declining the deed on.
    earlier: tuple["Taken", ...] = ()

    def grade(self, coach_bots: CoachBots) -> Graded | None:
        graded = self._grade(coach_bots)
        if graded and graded.verdict != "best":
            # What rivals do in an auction moves the coach's limit. Whoever has kept to one that
            # it advised earlier has played that line.
            for limit in filter(self._keeps_to, self._earlier_limits(coach_bots)):
                return Choices(self.table, coach_bots, told_limit=limit).grade(self.actions)
        return graded

    def _earlier_limits(self, coach_bots: CoachBots) -> Iterator[int]:
        """The top bids that were advised. Bids alone do not change one, so most are skipped."""
        for _, words in groupby(self.earlier, lambda word: _apart_from_bids(word.table)):
            advised = Choices(next(words).table, coach_bots).lines[0]
            if advised.kind in ("bid", "decline"):
                yield advised.bid_limit

    def _keeps_to(self, limit: int) -> bool:
        least, last = least_bid(self.table, cast("Auction", self.table.decision)), self.actions[-1]
        if type(last) is a.Bid:
            return last.amount == least <= limit
        before = self.earlier[-1].actions[-1]
        return (before.amount if type(before) is a.Bid else 0) <= limit < least

    def _grade(self, coach_bots: CoachBots) -> Graded | None:
        table, seat = self.table, self.seat
        if self.subject == "claim":
            choices = Choices(table, coach_bots, among=[Candidate((a.Claim(seat),))])
            return choices.grade_line(choices.unclaimed())
        among = [Candidate(())] if self.subject == "aside" else None
        choices = Choices(table, coach_bots, among=among)
        if self.subject != "refusal":
            return choices.grade(self.actions)
        # A counter that was turned down came to the same as rejecting.
        line = choices.line_of((a.Reject(seat),))
        line.actions = self.actions
        return choices.grade_line(line)


def _apart_from_bids(table: Table) -> object:
    auction = table.decision if type(table.decision) is Auction else None
    gone = auction and table.settings.bidding == "turns" and auction.passed
    return [player.cash for player in table.players], bool(auction), gone


def _taken(subject: Subject, moves: Sequence[PlayedAction]) -> Iterator[Taken]:
    """The moves that were made at the last one's decision, unless the clock made any."""
    moves = [move for move in moves if move.table.decision == moves[-1].table.decision]
    if not any(move.timed_out for move in moves):
        step, table, action, _ = moves[0]
        yield Taken(subject, action.seat, step, table, tuple(move.action for move in moves))


class Decisions:
    def __init__(self) -> None:
        #: By seat: the building, selling and mortgaging that has led to nothing yet.
        self._managing: dict[int, list[PlayedAction]] = {}
        #: By seat: each of its bids and passes in the open auction, with any mortgages.
        self._bids: dict[int, list[list[PlayedAction]]] = {}
        #: By seat: its latest word in the open deal.
        self._terms: dict[int, PlayedAction] = {}
        self._declined: list[PlayedAction] = []

    def follow(self, move: PlayedAction) -> Iterator[Taken]:
        """The decisions that this move ends."""
        action, decision = move.action, move.table.decision
        yield from _lapses(move)
        if type(decision) is Proposal or type(action) is a.Offer:
            yield from self._deal(move)
            return
        moves = [*self._managing.pop(action.seat, ()), move]
        if type(decision) is Bill and decision.seat == action.seat and _pays(move):
            if isinstance(action, SpaceAction):
                yield from _taken("debt", moves)
        elif type(action) is a.Decline and _has(move, e.AuctionOpened):
            self._declined = moves
        elif type(decision) is Buying and type(action) in (a.Buy, a.Decline):
            yield from _taken("purchase", moves)
        elif type(decision) is Auction and type(action) in (a.Bid, a.Pass):
            self._bids.setdefault(action.seat, []).append(moves)
            yield from self._auction(move, decision)
        elif isinstance(action, SpaceAction):
            # What the bank's last building will cost is not known until its auction is over.
            if not _has(move, e.AuctionOpened):
                self._managing[action.seat] = moves
        else:
            yield from self._goes_on(moves)

    def _goes_on(self, moves: list[PlayedAction]) -> Iterator[Taken]:
        *managing, (_, table, action, _) = moves
        if isinstance(action, (a.Roll, a.PayFine, a.UseCard)) and is_in_jail(table, action.seat):
            self._managing[action.seat] = managing
            yield from self._asides()
            yield from _taken("jail", moves[-1:])
        elif isinstance(action, (a.Roll, a.EndTurn)):
            yield from self._asides()
            yield from _taken("throw" if type(action) is a.Roll else "turn", moves)
        else:
            self._managing[action.seat] = managing
            yield from self._asides()

    def _asides(self) -> Iterator[Taken]:
        runs, self._managing = self._managing, {}
        for moves in runs.values():
            # Cash that was raised without building was for something else, such as a deal.
            if any(type(move.action) is a.Build for move in moves):
                yield from _taken("aside", moves)

    def _auction(self, move: PlayedAction, auction: Auction) -> Iterator[Taken]:
        """Each bidder's last word is their decision."""
        sale = next((x for x in move.events if type(x) in (e.Paid, e.WentUnsold)), None)
        if not sale:
            return
        bids, declined = self._bids, self._declined
        self._bids, self._declined, self._managing = {}, [], {}
        if not isinstance(auction.lot, int):
            return
        cheap = type(sale) is e.Paid and sale.amount <= PRICES[auction.lot] and sale
        # Whoever declined the deed and then got it for no more has lost nothing.
        if declined and not (cheap and cheap.payer == declined[-1].action.seat):
            yield from _taken("purchase", declined)
        for seat, (*before, last) in bids.items():
            if declined and declined[-1].action.seat == seat:
                before.insert(0, declined)
            earlier = tuple(word for moves in before for word in _taken("auction", moves))
            yield from (word._replace(earlier=earlier) for word in _taken("auction", last))

    def _deal(self, move: PlayedAction) -> Iterator[Taken]:
        """Each side's last word is their decision. An offer that is refused costs nothing."""
        action = move.action
        if type(action) is a.Offer:
            self._terms = {}
        if isinstance(action, (a.Offer, a.Counter, a.Accept, a.Reject)):
            self._terms[action.seat] = move
        if isinstance(action, (a.Offer, a.Counter)):
            return
        words, self._terms, agreed = self._terms, {}, type(action) is a.Accept
        if agreed:
            yield from self._asides()
        for seat, word in words.items():
            if type(word.action) is not a.Offer:
                yield from _taken("answer" if agreed else "refusal", [word])
            elif agreed:
                own_turn = word.table.decision in (Rolling(seat), Managing(seat))
                free = own_turn and not is_in_jail(word.table, seat)
                yield from _taken("offer" if free else "aside", [word])


def _lapses(move: PlayedAction) -> Iterator[Taken]:
    if move.table.claims and type(move.action) is a.Roll:
        for owner in {x.owner for x in move.events if type(x) is e.RentLapsed}:
            yield Taken("claim", owner, move.step, move.table, ())


def _pays(move: PlayedAction) -> bool:
    return any(type(x) is e.Paid and x.payer == move.action.seat for x in move.events)


def _has(move: PlayedAction, kind: type[e.Event]) -> bool:
    return any(type(event) is kind for event in move.events)
