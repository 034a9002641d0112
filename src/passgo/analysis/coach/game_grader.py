"""Grading the decisions of a game as it goes by."""

from collections.abc import Iterator
from typing import NamedTuple

from passgo.analysis.coach.candidate import Candidate
from passgo.analysis.coach.coach_bots import CoachBots, RecordBots
from passgo.analysis.coach.deals import set_swaps
from passgo.analysis.coach.decision_finder import Decisions, PlayedAction, Taken
from passgo.analysis.coach.grading import Graded
from passgo.analysis.coach.own_turn import ways_to_build
from passgo.bots.learned.model import Model
from passgo.engine import actions as a
from passgo.engine.formats.record import Record
from passgo.playout.rules.deals import Swap

#: An idle turn with the same swaps open is graded again after so many rounds.
_ROUNDS_BETWEEN_LOOKS = 5


class Marked(NamedTuple):
    taken: Taken
    graded: Graded


class GameGrader:
    """It leaves some decisions out, but grades the rest just as a hint or Try again would."""

    def __init__(self, record: Record, model: Model) -> None:
        self._decisions = Decisions()
        self._bots = RecordBots(record.players, model)
        #: By seat: the swaps of the last look for deals, with its turn.
        self._looked: list[dict[Swap, int]] = [{} for _ in record.players]

    def follow(self, move: PlayedAction) -> Iterator[Marked]:
        """The decisions that this move ends."""
        self._bots.catch_up(move.table)
        for taken in self._decisions.follow(move):
            # What is left undone before a throw can still be done after it.
            early = taken.subject == "throw"
            if early and not any(type(action) is a.Build for action in taken.actions):
                continue
            coach_bots = self._bots.coach(taken.seat, taken.step, taken.table)
            if taken.subject == "turn" and self._is_repeat(taken, coach_bots):
                continue
            graded = taken.grade(coach_bots)
            if graded and not (early and graded.other.kind == "offer"):
                yield Marked(taken, graded)
        self._bots.hear(move.step, move.table, move.action)

    def _is_repeat(self, taken: Taken, coach_bots: CoachBots) -> bool:
        """Whether nothing was done, with nothing to build and no deal but those seen lately."""
        table, looked = taken.table, self._looked[taken.seat]
        since = table.turns - _ROUNDS_BETWEEN_LOOKS * len(table.seats_in())
        swaps = set_swaps(table, coach_bots)
        if not all(looked.get(swap, since) > since for swap in swaps):
            self._looked[taken.seat] = dict.fromkeys(swaps, table.turns)
            return False
        idle = len(taken.actions) == 1
        return idle and ways_to_build(table, coach_bots) == [Candidate(taken.actions)]
