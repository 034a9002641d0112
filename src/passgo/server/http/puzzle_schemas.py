"""What the routes of puzzles take and give."""

from typing import Any

import msgspec

from passgo.analysis.puzzles.marking import Marked, PuzzleChoice
from passgo.engine.actions import Action, Amount
from passgo.lab.puzzles.puzzle import Kind


class PuzzleTheme(msgspec.Struct):
    kind: Kind
    solved: int
    count: int


class PuzzleStanding(msgspec.Struct):
    level: int
    solved: int
    #: Failed puzzles and mistakes from games that are still to be put right.
    to_mend: int
    #: Today, counted from 1970 in UTC, and how its puzzle went. Null until it is answered.
    day: int
    day_solved: bool | None
    streak: int
    best_streak: int
    themes: list[PuzzleTheme]


class PosedPuzzle(msgspec.Struct):
    """A question, with nothing of its answer."""

    id: str
    #: Null for a mistake from the person's own game.
    kind: Kind | None
    record: dict[str, Any]
    seat: int
    #: How often the person has answered it. Send this back with the answer.
    tries: int
    #: They got it wrong the last time.
    failed: bool
    #: It is the puzzle of the day, and they have answered that already.
    day_is_counted: bool = False
    rival_limit: int = 0
    #: The deals that rivals would take.
    choices: list[PuzzleChoice] = []


class NextPuzzle(msgspec.Struct):
    puzzle: PosedPuzzle | None


class PuzzleAnswer(msgspec.Struct):
    #: All that has been played since the record's end, and then the new moves.
    actions: list[Action]
    tries: Amount
    #: For a mistake, as the analysis takes it.
    bid_limit: Amount | None = None


class PuzzleOutcome(msgspec.Struct):
    marked: Marked
    standing: PuzzleStanding
    #: What this answer did to the level.
    change: int
    #: The puzzle is among those to be put right.
    comes_back: bool


#: `make types` writes these for the client.
PUBLISHED: tuple[type, ...] = (PuzzleStanding, NextPuzzle, PuzzleOutcome)
