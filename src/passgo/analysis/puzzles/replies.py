"""Playing an answer to a shipped puzzle. Its rivals reply as the task says, and never as bots."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from passgo.analysis.trial_game import BadQuestion
from passgo.bots.live.deal_sides import cash_for, with_cash
from passgo.engine import actions as a
from passgo.engine.decisions import Bill, Proposal
from passgo.engine.game import Game
from passgo.engine.table import Table
from passgo.lab.puzzles.auctions import replies_to
from passgo.lab.puzzles.puzzle import Puzzle
from passgo.playout.actions import SpaceAction
from passgo.text.phrase import phrase

_MOST_MOVES = 500


class Played(NamedTuple):
    #: With the replies. A last throw is left out, since no dice are thrown in a puzzle.
    actions: list[a.Action]
    table: Table
    complete: bool


def play(puzzle: Puzzle, actions: Sequence[a.Action]) -> Played:
    """Replies among the actions are ignored, and made again. Raises `BadQuestion`."""
    if len(actions) > _MOST_MOVES:
        raise BadQuestion(phrase("error.long_game", most=_MOST_MOVES, count=len(actions)))
    game, played, complete = puzzle.game(), list[a.Action](), False
    for action in (action for action in actions if action.seat == puzzle.seat):
        if complete:
            # The end of a scripted auction has the player's own pass.
            if action == played[-1]:
                continue
            raise BadQuestion(phrase("puzzle.answered_already"))
        if isinstance(action, a.Timeout | a.Inflate):
            raise BadQuestion(phrase("refusal.not_your_move"))
        if refusal := game.check(action):
            raise BadQuestion(refusal.phrase)
        if type(action) is a.Roll:
            return Played(played, game.table, complete=True)
        moves = (action, *_replies(puzzle, game, action))
        for move in moves:
            game.apply(move)
        played += moves
        goes_on = isinstance(action, SpaceAction) or (
            type(action) is a.Offer and type(moves[-1]) is a.Reject
        )
        paid = puzzle.kind == "debt" and type(game.table.decision) is not Bill
        complete = paid or not goes_on
    return Played(played, game.table, complete)


def _replies(puzzle: Puzzle, game: Game, action: a.Action) -> tuple[a.Action, ...]:
    match action:
        case a.Bid():
            return replies_to(game.table, action, puzzle.rival_limit)
        case a.Offer(to=rival):
            return (a.Accept(rival) if _is_on_offer(puzzle, action) else a.Reject(rival),)
        case a.Counter():
            return (a.Reject(cast("Proposal", game.table.decision).maker),)
    return ()


def _is_on_offer(puzzle: Puzzle, offer: a.Offer) -> bool:
    """One of the puzzle's deals, at its price or at a better one for the rival."""
    return any(
        type(deal := answer.actions[0]) is a.Offer
        and deal.to == offer.to
        and with_cash(deal.give, deal.take, 0) == with_cash(offer.give, offer.take, 0)
        and cash_for(offer.give, offer.take) <= cash_for(deal.give, deal.take)
        for answer in puzzle.answers
    )
