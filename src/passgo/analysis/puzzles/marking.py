"""Marking an answer to a shipped puzzle.

Only a few answers were played out. Any other is right or wrong only if it plainly stands with one
of those, and otherwise it is untested and counts neither way.
"""

from collections.abc import Sequence
from typing import Literal

import msgspec

from passgo.analysis.puzzles import replies, wording
from passgo.bots.learned.model import Model
from passgo.engine.actions import Action
from passgo.engine.table import Table
from passgo.lab.puzzles.puzzle import Puzzle, buildings_apart, id_of
from passgo.text.phrase import Phrase

#: An answer counts as a tested one if it leaves the same owners, differs by at most so many
#: buildings, and the model puts it within so much of it. Tested answers are 5 points apart.
_NEAR_BUILDINGS, _NEAR_CHANCE = 2, 0.02

Match = Literal["same", "near", "no_better"]


class PuzzleChoice(msgspec.Struct):
    """A tested answer, for one tap to play."""

    move: Phrase
    actions: tuple[Action, ...]


class PuzzleLine(msgspec.Struct):
    move: Phrase | None
    chance: float
    #: How the player's answer stands to this one, if it is the one that it was marked by.
    match: Match | None = None


class PuzzleGrade(msgspec.Struct):
    verdict: Literal["right", "wrong", "untested"]
    #: The best first. An untested answer gets none, but the `choices` in no telling order.
    lines: list[PuzzleLine] = []
    why: Phrase | None = None
    #: The games behind each chance, or 0 if the chances are the model's.
    games: int = 0
    choices: list[PuzzleChoice] = []


class Marked(msgspec.Struct):
    #: All the actions since the record's end, with the replies.
    played: list[Action]
    #: Null while the decision is still open.
    grade: PuzzleGrade | None


def choices_of(puzzle: Puzzle) -> list[PuzzleChoice]:
    table = puzzle.game().table
    shuffled = sorted(puzzle.answers, key=lambda answer: id_of(puzzle.id, answer.actions))
    return [PuzzleChoice(wording.move(puzzle, table, each), each.actions) for each in shuffled]


def mark(puzzle: Puzzle, actions: Sequence[Action], model: Model | None) -> Marked:
    """Raises `BadQuestion`."""
    played, end, complete = replies.play(puzzle, actions)
    if not complete:
        return Marked(played, None)
    resigned = end.players[puzzle.seat].out
    at, match = (None, None) if resigned else _tested_as(puzzle, end, model)
    if at is None and not resigned:
        return Marked(played, PuzzleGrade("untested", choices=choices_of(puzzle)))
    table = puzzle.game().table
    lines = [
        PuzzleLine(wording.move(puzzle, table, each), round(puzzle.chance(each), 4))
        for each in puzzle.answers
    ]
    if at is not None:
        lines[at].match = match
    why = wording.reason(puzzle, table, puzzle.answers[at or 1], model)
    return Marked(played, PuzzleGrade("right" if at == 0 else "wrong", lines, why, puzzle.games))


def _tested_as(puzzle: Puzzle, end: Table, model: Model | None) -> tuple[int | None, Match | None]:
    """The tested answer that the position stands with, and how."""
    ends = {
        at: tested
        for at, answer in enumerate(puzzle.answers)
        if _has_same_deeds(tested := replies.play(puzzle, answer.actions).table, end)
    }
    for at, tested in ends.items():
        if (tested.players, tested.level, tested.mortgaged) == (
            end.players,
            end.level,
            end.mortgaged,
        ):
            return at, "same"
    close = {at: t for at, t in ends.items() if buildings_apart(t, end) <= _NEAR_BUILDINGS}
    if model and close:
        own, *others = (each[puzzle.seat] for each in model.win_chances_of([end, *close.values()]))
        gap, at = min((abs(own - other), at) for at, other in zip(close, others, strict=True))
        if gap <= _NEAR_CHANCE:
            return at, "near"
    for at, tested in ends.items():
        if at and _is_no_better(end, tested, puzzle.seat):
            return at, "no_better"
    return None, None


def _has_same_deeds(one: Table, other: Table) -> bool:
    """And the same players in jail, and the same player to move."""
    jailed = ([player.jail is None for player in table.players] for table in (one, other))
    return (one.owner, one.turn, next(jailed)) == (other.owner, other.turn, next(jailed))


def _is_no_better(end: Table, tested: Table, seat: int) -> bool:
    """With the same buildings, the player has no more money and no rival has less."""
    return end.level == tested.level and all(
        end.worth(each) <= tested.worth(each)
        if each == seat
        else end.worth(each) >= tested.worth(each)
        for each in end.seats_in()
    )
