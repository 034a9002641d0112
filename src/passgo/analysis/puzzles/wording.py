"""A puzzle's answers in words, and why the best is best."""

from typing import cast

from passgo.analysis.coach.choices import Choices
from passgo.analysis.coach.coach_bots import coach_for
from passgo.analysis.coach.move_wording import in_a_row, move_of
from passgo.analysis.coach.reasons import why
from passgo.bots.learned.model import Model
from passgo.engine import actions as a
from passgo.engine.decisions import Auction
from passgo.engine.table import Table
from passgo.lab.puzzles.puzzle import Answer, Puzzle
from passgo.text.phrase import Phrase, phrase


def _own_moves(puzzle: Puzzle, answer: Answer) -> tuple[a.Action, ...]:
    return tuple(action for action in answer.actions if action.seat == puzzle.seat)


def _auction_words(puzzle: Puzzle, table: Table) -> dict[str, int]:
    auction = cast("Auction", table.decision)
    return {
        "space": cast("int", auction.lot),
        "other": cast("int", auction.leader),
        "cash": puzzle.rival_limit,
    }


def move(puzzle: Puzzle, table: Table, answer: Answer) -> Phrase:
    """`table` is the puzzle's."""
    moves = _own_moves(puzzle, answer)
    if bid := next((each for each in moves if type(each) is a.Bid), None):
        words = _auction_words(puzzle, table)
        said = phrase(f"puzzle.move.{answer.sort}", amount=bid.amount, **words)
        deeds = [each.space for each in moves if type(each) is a.Mortgage]
        return in_a_row([phrase("coach.move.mortgage", deeds=[*deeds]), said]) if deeds else said
    if answer.sort == "no_deal":
        return phrase("puzzle.move.no_deal")
    return move_of(table, Choices(table, coach_for(puzzle.seat, None)).line_of(moves))


def reason(puzzle: Puzzle, table: Table, worse: Answer, model: Model | None) -> Phrase:
    best = puzzle.answers[0]
    if puzzle.kind == "bid":
        # The coach would guess at the rival's limit, and its figures would be another auction's.
        return phrase(f"puzzle.why.{best.sort}", **_auction_words(puzzle, table))
    choices = Choices(table, coach_for(puzzle.seat, model))
    return why(choices, *(choices.line_of(_own_moves(puzzle, each)) for each in (best, worse)))
