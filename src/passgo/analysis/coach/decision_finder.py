"""Finding the decisions in a run of moves, each with the line that was taken.

A decision may take many moves, such as a round of bids or the mortgages for a house.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from msgspec.structs import replace

from passgo.analysis.coach import buying, deals, own_turn
from passgo.analysis.coach.candidate import Line
from passgo.analysis.coach.position_after import dealt, sold
from passgo.bots.learned.model import with_debts_paid
from passgo.engine import actions as a
from passgo.engine import events as e
from passgo.engine.decisions import Auction, Bill, Buying, Proposal
from passgo.engine.rules import trade
from passgo.engine.table import Table
from passgo.playout.actions import SpaceAction
from passgo.playout.flat_table import flatten

#: `aside` is managing that the player could still add to before a rival throws.
Subject = Literal[
    "purchase", "auction", "answer", "offer", "turn", "aside", "jail", "debt", "claim"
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
    """The decision that `seat` had at `table`, after `step` actions."""

    subject: Subject
    seat: int
    step: int
    table: Table
    line: Line


def _taken(subject: Subject, moves: list[PlayedAction], line: Line) -> Iterator[Taken]:
    """Moves played by a timeout are not graded."""
    if not any(move.timed_out for move in moves):
        yield Taken(subject, moves[0].action.seat, moves[0].step, moves[0].table, line)


def _actions(moves: list[PlayedAction]) -> tuple[a.Action, ...]:
    return tuple(move.action for move in moves)


class Decisions:
    def __init__(self) -> None:
        #: By seat: the building, selling and mortgaging that has led to nothing yet.
        self._managing: dict[int, list[PlayedAction]] = {}
        #: By seat: its latest bid, pass or offer in the open auction or deal, with any mortgages.
        self._last_word: dict[int, list[PlayedAction]] = {}
        self._declined: list[PlayedAction] = []

    def follow(self, move: PlayedAction) -> Iterator[Taken]:
        """The decisions that this move ends."""
        action, decision = move.action, move.table.decision
        yield from self._lapses(move)
        if type(decision) is Proposal or type(action) is a.Offer:
            yield from self._deal(move)
            return
        moves = self._managing.setdefault(action.seat, [])
        moves.append(move)
        if type(decision) is Bill:
            yield from self._debt(moves, decision)
        elif type(decision) is Buying and type(action) in (a.Buy, a.Decline):
            yield from self._purchase(self._managing.pop(action.seat), decision)
        elif type(decision) is Auction and type(action) in (a.Bid, a.Pass):
            self._last_word[action.seat] = self._managing.pop(action.seat)
            yield from self._auction(move, decision)
        elif type(action) is a.EndTurn:
            del self._managing[action.seat]
            yield from _taken("turn", moves, own_turn.manage(moves[0].table, _actions(moves)))
            yield from self._asides()
        elif not isinstance(action, SpaceAction) or _has(move, e.AuctionOpened):
            moves.pop()
            yield from self._asides()
            jailed = move.table.players[action.seat].jail is not None
            if jailed and type(action) in (a.Roll, a.PayFine, a.UseCard):
                yield from _taken("jail", [move], own_turn.jail_line(move.table, action))

    def _asides(self) -> Iterator[Taken]:
        runs, self._managing = self._managing, {}
        for moves in runs.values():
            # Cash that was raised without building was for something else, such as a deal.
            if any(type(move.action) is a.Build for move in moves):
                yield from _taken("aside", moves, own_turn.manage(moves[0].table, _actions(moves)))

    def _debt(self, moves: list[PlayedAction], bill: Bill) -> Iterator[Taken]:
        last = moves[-1]
        paid = any(type(x) is e.Paid and x.payer == bill.seat for x in last.events)
        if paid or not isinstance(last.action, SpaceAction):
            del self._managing[bill.seat]
            if isinstance(last.action, SpaceAction):
                yield from _taken("debt", moves, own_turn.paid(moves[0].table, _actions(moves)))

    def _purchase(self, moves: list[PlayedAction], purchase: Buying) -> Iterator[Taken]:
        table, actions = moves[0].table, _actions(moves)
        if type(actions[-1]) is a.Buy:
            yield from _taken("purchase", moves, buying.bought(table, purchase.space, actions))
        elif _has(moves[-1], e.AuctionOpened):
            self._declined = moves
        else:
            end = sold(table, purchase.space, None, 0, actions)
            yield from _taken("purchase", moves, Line("decline", actions, [(1, end)]))

    def _auction(self, move: PlayedAction, auction: Auction) -> Iterator[Taken]:
        sale = next((x for x in move.events if type(x) in (e.Paid, e.WentUnsold)), None)
        if not sale:
            return
        words, declined = self._last_word, self._declined
        self._last_word, self._declined, self._managing = {}, [], {}
        if not isinstance(auction.lot, int):
            return
        buyer, price = (cast("int", sale.payer), sale.amount) if type(sale) is e.Paid else (None, 0)
        # Whoever could have bought the deed is judged once, against that.
        if declined and declined[0].table.worth(seat := declined[0].action.seat) >= price:
            words[seat] = declined
        for moves in words.values():
            table, actions = moves[0].table, _actions(moves)
            ends = [(1.0, sold(table, auction.lot, buyer, price, actions))]
            if moves is declined:
                yield from _taken("purchase", moves, Line("decline", actions, ends, price=price))
            else:
                bid = type(actions[-1]) is a.Bid
                line = Line("bid" if bid else "pass", actions, ends, price=price)
                yield from _taken("auction", moves, line)

    def _deal(self, move: PlayedAction) -> Iterator[Taken]:
        action = move.action
        if type(action) is a.Offer:
            self._last_word = {}
        if type(action) is not a.Withdraw:
            self._last_word[action.seat] = [move]
        if type(action) in (a.Offer, a.Counter):
            return
        words, self._last_word = self._last_word, {}
        if type(action) is a.Accept:
            yield from self._asides()
        for (word,) in words.values():
            subject: Subject = "offer" if type(word.action) is a.Offer else "answer"
            if type(action) is a.Accept:
                line = deals.deal(word.table, cast("deals.Dealing", word.action))
                line.ends = [
                    (
                        1,
                        with_debts_paid(
                            dealt(move.table, trade.sides(move.table, action)), move.table
                        ),
                    )
                ]
                yield from _taken(subject, [word], line)
            elif subject == "answer":
                yield from _taken(subject, [word], deals.no_deal(word.table, (word.action,)))

    def _lapses(self, move: PlayedAction) -> Iterator[Taken]:
        table = move.table
        if table.claims and type(move.action) is a.Roll:
            for owner in {x.owner for x in move.events if type(x) is e.RentLapsed}:
                others = tuple(claim for claim in table.claims if claim.owner != owner)
                end = with_debts_paid(flatten(table), replace(table, claims=others))
                end.owed = [0] * end.seats
                yield Taken("claim", owner, move.step, table, Line("hold", (), [(1, end)]))


def _has(move: PlayedAction, kind: type[e.Event]) -> bool:
    return any(type(event) is kind for event in move.events)
