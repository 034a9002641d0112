"""A player's mistakes from their games' reviews, as puzzles that the coach marks."""

import gzip
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from passgo.analysis.position_report import Question, analyse
from passgo.analysis.puzzles.marking import Marked, PuzzleGrade, PuzzleLine
from passgo.analysis.try_again import with_answer
from passgo.bots.learned.model import Model
from passgo.engine.actions import Action, spelled
from passgo.engine.formats.record import Record
from passgo.lab.puzzles.puzzle import id_of


class _Lesson(msgspec.Struct):
    step: int
    can_retry: bool


class _Player(msgspec.Struct):
    mistakes: list[_Lesson] = []


class _Review(msgspec.Struct):
    """The little that is needed of a review, which every edition has."""

    players: list[_Player]


def steps_in(packed_review: bytes, game: str, seat: int) -> dict[str, int]:
    """By the id of its puzzle, the step of each mistake that can be tried again."""
    review = msgspec.json.decode(gzip.decompress(packed_review), type=_Review)
    steps = (lesson.step for lesson in review.players[seat].mistakes if lesson.can_retry)
    return {f"m{id_of(game, seat, step)}": step for step in steps}


def record_until(record: Record, step: int, seat: int) -> Record:
    """Without the players' names, which their owners could no longer delete from it."""
    players = [{**player, "name": str(at + 1)} for at, player in enumerate(record.players)]
    return with_answer(replace(record, players=players), step, seat, [], "")


def mark(
    record: Record, seat: int, actions: Sequence[Action], bid_limit: int | None, model: Model | None
) -> Marked:
    """Any answer is right that the review would not call a mistake. Raises as `analyse` does."""
    whole = replace(record, actions=[*record.actions, *map(spelled, actions)])
    question = Question(
        seat=seat, lines=False, answer_from=len(record.actions), bid_limit=bid_limit
    )
    attempt = analyse(whole, question, model).attempt
    assert attempt
    played, grade = [*actions, *attempt.replies], attempt.grade
    if not grade:
        return Marked(played, PuzzleGrade("untested") if attempt.complete else None)
    lines = [PuzzleLine(None, grade.chance, "same"), PuzzleLine(grade.other, grade.other_chance)]
    lines.sort(key=lambda line: -line.chance)
    return Marked(
        played, PuzzleGrade("wrong" if grade.verdict == "mistake" else "right", lines, grade.why)
    )
