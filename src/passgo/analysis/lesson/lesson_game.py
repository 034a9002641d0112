"""The lesson's game, and the check that following its tasks still ends in the learner's win."""

import contextlib
from collections.abc import Iterator
from typing import Literal, Self, get_args

from passgo.analysis.lesson.setup import CHEST, LEARNER, ORANGE, POSITION, throw_at
from passgo.analysis.lesson.tasks import task_at
from passgo.engine import actions as a
from passgo.engine import events as e
from passgo.engine.game import Game
from passgo.engine.refusal import Refused

Topic = Literal["roll", "deed", "rent", "auction", "trade", "build", "jail", "debt", "win"]
TOPICS: frozenset[Topic] = frozenset(get_args(Topic))
#: Far more than any way through the lesson needs.
_MOST_TASKS = 100


class Astray(Exception):
    """The lesson has no dice for this roll."""


class LessonGame(Game):
    """It throws the lesson's dice, and notes the topics that have been covered."""

    def __init__(self) -> None:
        super().__init__(2, position=POSITION, chest=CHEST)
        self.covered: set[Topic] = set()
        #: Those of the last action.
        self.events: list[e.Event] = []

    def apply(self, action: a.Action) -> list[e.Event]:
        """Raises `Refused` or `Astray`."""
        if isinstance(action, a.Roll | a.Timeout) and not self.check(a.Roll(action.seat)):
            if not (throw := throw_at(self.table, won_auction="auction" in self.covered)):
                raise Astray
            self.luck.given += (throw,)
        self.events = super().apply(action)
        self.covered.update(self._topics())
        return self.events

    def copy(self) -> Self:
        other = super().copy()
        other.covered, other.events = self.covered.copy(), self.events
        return other

    def can_be_finished(self, *moves: a.Action) -> bool:
        """Whether doing as one is told, after these moves, ends in the learner's win."""
        trial = self.copy()
        with contextlib.suppress(Refused, Astray):
            for _ in range(_MOST_TASKS):
                for action in moves:
                    trial.apply(action)
                if not trial.table.decision:
                    return trial.table.winner == LEARNER
                moves = tuple(task_at(trial.table, trial.table.decision).moves)
        return False

    def _topics(self) -> Iterator[Topic]:
        for event in self.events:
            match event:
                case e.Threw():
                    yield "roll"
                case e.Paid(payer, _, _, "purchase") if payer == LEARNER:
                    yield "deed"
                case e.Paid(payer, _, _, "auction") if payer == LEARNER:
                    yield from ("deed", "auction")
                case e.Paid(_, payee, _, "rent") if payee == LEARNER:
                    yield "rent"
                case e.Traded(_, _, _, take) if set(take.deeds) & set(ORANGE):
                    yield "trade"
                case e.Paid(payer, _, _, "house") if payer == LEARNER:
                    yield "build"
                case e.Freed(seat) if seat == LEARNER:
                    yield "jail"
                case e.FellShort(seat) if seat == LEARNER:
                    yield "debt"
                case e.Won(seat) if seat == LEARNER:
                    yield "win"
