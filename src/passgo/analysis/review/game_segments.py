"""A game cut into moments: a throw with all that it forces, or one auction, deal or building spree.

Chances are compared between moments, so that a debt counts against the throw that caused it and
not against the mortgages that paid it.
"""

from collections.abc import Iterator
from typing import Literal, cast

import msgspec

from passgo.analysis.coach.decision_finder import PlayedAction
from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Bill, Buying, Decision, Proposal
from passgo.engine.events import AuctionOpened, Event
from passgo.engine.formats.record import Record
from passgo.engine.game import Game
from passgo.engine.rules.rulebook import timeout_action
from passgo.engine.table import Table

Matter = Literal["throw", "auction", "deal", "managing"]

#: Bounds memory, since each move keeps a copy of the table. No real auction is this long.
_MOST_MOVES = 5000


class ReviewedMoment(msgspec.Struct):
    matter: Matter
    moves: list[PlayedAction]
    #: The table afterwards.
    table: Table

    @property
    def step(self) -> int:
        return self.moves[-1].step + 1

    @property
    def turn(self) -> int:
        return self.moves[0].table.turns

    @property
    def events(self) -> list[Event]:
        return [event for move in self.moves for event in move.events]


def moments(record: Record, game: Game) -> Iterator[ReviewedMoment]:
    """Play a record on its new game. Raises `RefusedAt`."""
    before, moment = game.table.copy(), None
    for step, (played, events) in enumerate(record.play(game)):
        decision = cast("Decision", before.decision)
        action = timeout_action(decision, played.seat) if type(played) is a.Timeout else played
        move, before = PlayedAction(step, before, action, events), game.table.copy()
        matter = _matter(move)
        if moment and len(moment.moves) < _MOST_MOVES and _goes_on(moment, matter, move):
            moment.moves.append(move)
            moment.table = before
            continue
        if moment:
            yield moment
        moment = ReviewedMoment(matter, [move], before)
    if moment:
        yield moment


def _matter(move: PlayedAction) -> Matter:
    decision, action = move.table.decision, move.action
    if isinstance(decision, Proposal) or isinstance(action, a.Offer):
        return "deal"
    if isinstance(decision, Auction) or isinstance(action, a.Decline):
        return "auction"
    # Buying at the printed price counts as part of the throw; only declining is a choice.
    if isinstance(decision, (Buying, Bill)) or isinstance(action, (a.Roll, a.Claim, a.EndTurn)):
        return "throw"
    return "managing"


def _goes_on(moment: ReviewedMoment, matter: Matter, move: PlayedAction) -> bool:
    last = moment.moves[-1]
    if any(isinstance(frame, Bill) for frame in move.table.stack) and matter != "auction":
        return True
    if last.table.turns != move.table.turns:
        return False
    if matter != moment.matter or isinstance(move.action, (a.Roll, a.Offer, a.Decline)):
        return False
    if matter == "auction":
        next_lot = any(isinstance(event, AuctionOpened) for event in last.events)
        return not next_lot or isinstance(last.action, a.Decline)
    return matter != "managing" or last.action.seat == move.action.seat
