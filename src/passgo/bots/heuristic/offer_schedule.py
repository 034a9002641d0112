"""When a bot looks for a deal, and which of those that it found it offers next."""

import msgspec

from passgo.bots.bot_context import BotContext, Choice
from passgo.bots.heuristic import offering
from passgo.bots.memory import Swap
from passgo.bots.policy import Policy
from passgo.engine.table import Table

MOST_OFFERS_A_TURN = 3


class SavedSchedule(msgspec.Struct, omit_defaults=True):
    due: int = 0
    owner: list[int | None] = []
    next_look: int = 0
    found: list[tuple[Swap, int]] = []


class OfferSchedule:
    __slots__ = ("_context", "_found", "_next_look", "_owner", "_policy", "due")

    def __init__(self, context: BotContext, policy: Policy) -> None:
        self._context = context
        self._policy = policy
        #: It has nothing to offer before this turn.
        self.due = 0
        # The owners at the last search, the turn of the next, and the offers found, best last.
        self._owner: list[int | None] = []
        self._next_look = 0
        self._found: list[tuple[Swap, int]] = []

    def save(self) -> SavedSchedule:
        return SavedSchedule(self.due, self._owner, self._next_look, self._found)

    def restore(self, saved: SavedSchedule) -> None:
        self.due, self._owner = saved.due, saved.owner
        self._next_look, self._found = saved.next_look, saved.found

    def offer(self, table: Table) -> Choice | None:
        context = self._context
        made = context.memory.offers_in(table)
        if made >= MOST_OFFERS_A_TURN:
            return None
        # One deal may open the way to another.
        if table.turns >= self._next_look or table.owner != self._owner:
            self._look(table)
        elif not made:
            self._found = []
        while self._found:
            context.memory.catch_up(table)
            swap, cash = self._found.pop()
            if context.may_ask(table, swap[0]) and (
                choice := offering.offer(context, table, swap, cash)
            ):
                return choice
        self.due = 0 if context.style.alert else self._next_look
        return None

    def _look(self, table: Table) -> None:
        context, rounds = self._context, self._context.style.look_rounds
        self._found = self._policy.propose(context, table)[::-1]
        if self._found:
            rounds = min(rounds, 1 + context.memory.refusals)
        self._next_look = table.turns + int(rounds * len(table.players))
        self._owner = context.holdings(table).owner
