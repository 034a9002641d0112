"""When a bot looks for a deal, and which of those that it found it offers next."""

import msgspec

from passgo.bots.bot_context import Choice, Mind
from passgo.bots.heuristic import offering
from passgo.bots.memory import Swap
from passgo.bots.policy import Judgement
from passgo.engine.table import Table

MOST_OFFERS_A_TURN = 3


class SavedLookout(msgspec.Struct, omit_defaults=True):
    due: int = 0
    owner: list[int | None] = []
    next_look: int = 0
    found: list[tuple[Swap, int]] = []


class Lookout:
    __slots__ = ("_found", "_judgement", "_mind", "_next_look", "_owner", "due")

    def __init__(self, mind: Mind, judgement: Judgement) -> None:
        self._mind = mind
        self._judgement = judgement
        #: It has nothing to offer before this turn.
        self.due = 0
        # Who held what at the last look, the turn of the next, and offers yet to make, best last.
        self._owner: list[int | None] = []
        self._next_look = 0
        self._found: list[tuple[Swap, int]] = []

    def save(self) -> SavedLookout:
        return SavedLookout(self.due, self._owner, self._next_look, self._found)

    def restore(self, saved: SavedLookout) -> None:
        self.due, self._owner = saved.due, saved.owner
        self._next_look, self._found = saved.next_look, saved.found

    def offer(self, table: Table) -> Choice | None:
        mind = self._mind
        made = mind.memory.offers_in(table)
        if made >= MOST_OFFERS_A_TURN:
            return None
        # One deal may open the way to another.
        if table.turns >= self._next_look or table.owner != self._owner:
            self._look(table)
        elif not made:
            self._found = []
        while self._found:
            mind.memory.catch_up(table)
            swap, cash = self._found.pop()
            if mind.may_ask(table, swap[0]) and (choice := offering.offer(mind, table, swap, cash)):
                return choice
        self.due = 0 if mind.style.alert else self._next_look
        return None

    def _look(self, table: Table) -> None:
        mind, rounds = self._mind, self._mind.style.patience
        self._found = self._judgement.propose(mind, table)[::-1]
        if self._found:
            rounds = min(rounds, 1 + mind.memory.refusals)
        self._next_look = table.turns + int(rounds * len(table.players))
        self._owner = mind.holdings(table).owner
