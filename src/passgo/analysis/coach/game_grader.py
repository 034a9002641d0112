"""Grading every decision of a game as it goes by."""

from collections.abc import Iterator, Mapping

from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.deals import set_swaps
from passgo.analysis.coach.decision_finder import Decisions, PlayedAction, Taken
from passgo.analysis.coach.grading import Graded, grade
from passgo.bots.bot import Bot
from passgo.bots.learned.model import Model
from passgo.bots.memory import refresh_memory
from passgo.engine import actions as a
from passgo.engine.decisions import Proposal
from passgo.playout.flat_table import flatten
from passgo.playout.rules.deals import Swap

#: The same swaps are priced again after so many rounds.
_ROUNDS_BETWEEN_LOOKS = 5


class GameGrader:
    def __init__(self, seats: int, bots: Mapping[int, Bot], model: Model) -> None:
        """`bots` stand for the seats that bots played."""
        self._decisions = Decisions()
        self._coach_bots: list[CoachBots] = []
        for seat in range(seats):
            adviser = Bot(seat, "smartest", model=model)
            if seat in bots:
                adviser.context.memory = bots[seat].context.memory
            rivals = {at: bot for at, bot in bots.items() if at != seat}
            self._coach_bots.append(CoachBots(adviser, rivals, model))
        #: By seat: the swaps of the last look for deals, with its turn.
        self._looked: list[dict[Swap, int]] = [{} for _ in range(seats)]
        self._dealers: set[int] = set()

    def follow(self, move: PlayedAction, only: int | None = None) -> Iterator[Graded]:
        """The decisions that this move ends: everyone's, or one seat's."""
        self._catch_up(move)
        for taken in self._decisions.follow(move):
            if only in (None, taken.seat):
                coach_bots = self._coach_bots[taken.seat]
                if graded := grade(taken, coach_bots, self._new_swaps(taken)):
                    yield graded
        if isinstance(move.action, (a.Offer, a.Counter, a.Accept, a.Bid)):
            self._coach_bots[move.action.seat].adviser.recall(move.table, move.action)
            self._dealers.add(move.action.seat)

    def _catch_up(self, move: PlayedAction) -> None:
        """Bots learn from the table how an offer ended, and price later ones by that."""
        if self._dealers and type(move.table.decision) is not Proposal:
            flat = flatten(move.table)
            while self._dealers:
                refresh_memory(self._coach_bots[self._dealers.pop()].adviser.context.memory, flat)

    def _new_swaps(self, taken: Taken) -> list[Swap]:
        """The swaps to price. One that stays possible is not counted as missed in every turn."""
        if taken.subject != "turn":
            return []
        table, looked = taken.table, self._looked[taken.seat]
        since = table.turns - _ROUNDS_BETWEEN_LOOKS * len(table.seats_in())
        swaps = set_swaps(table, self._coach_bots[taken.seat])
        if all(looked.get(swap, since) > since for swap in swaps):
            return []
        self._looked[taken.seat] = dict.fromkeys(swaps, table.turns)
        return swaps
