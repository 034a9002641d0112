"""Who the coach takes to be at the table."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from passgo.bots.bot import Bot
from passgo.bots.learned.model import Model
from passgo.bots.memory import note_move, refresh_memory
from passgo.engine import actions as a
from passgo.engine.decisions import Proposal
from passgo.engine.table import Table
from passgo.playout.actions import SpaceAction, move_of
from passgo.playout.flat_table import flatten
from passgo.rooms.creation import known_bot

#: The actions that change what a bot will later ask for a deed.
PRICED = (a.Offer, a.Counter, a.Accept, a.Bid)
#: More buildings and mortgages than one turn has.
_MOST_MANAGED = 400


class CoachBots(NamedTuple):
    #: Smartest in the player's seat.
    adviser: Bot
    #: The bots among the rivals. Nobody knows what a person would take or bid.
    bots: Mapping[int, Bot]
    model: Model | None

    @property
    def seat(self) -> int:
        return self.adviser.context.seat


def coach_for(seat: int, model: Model | None, bots: Mapping[int, Bot] | None = None) -> CoachBots:
    rivals = {at: bot for at, bot in (bots or {}).items() if at != seat}
    return CoachBots(Bot(seat, "smartest", model=model), rivals, model)


class RecordBots:
    """A record's bots, with the memory that they had in the game.

    Their prices depend on their earlier deals, so the review and Try again must both use these.
    """

    def __init__(self, players: Sequence[dict[str, Any]], model: Model | None) -> None:
        specs = enumerate(map(known_bot, players))
        self.bots = {
            seat: Bot(seat, spec.level, spec.personality, model=model)
            for seat, spec in specs
            if spec
        }
        self._model = model
        #: The bots that have yet to see what came of their terms.
        self._dealing: set[int] = set()
        #: The latest buildings, sales, mortgages and lifts, each with its step and turn.
        self._managed: deque[tuple[int, int, SpaceAction]] = deque(maxlen=_MOST_MANAGED)

    def hear(self, step: int, table: Table, action: a.Action) -> None:
        """Tell it of every action, with the table before it."""
        self.catch_up(table)
        if isinstance(action, SpaceAction):
            self._managed.append((step, table.turns, action))
        elif isinstance(action, PRICED):
            for deed in () if isinstance(action, a.Bid) else action.lift:
                self._managed.append((step, table.turns, a.Unmortgage(action.seat, deed)))
            if bot := self.bots.get(action.seat):
                bot.recall(table, action)
                if type(action) is not a.Bid:
                    self._dealing.add(action.seat)

    def catch_up(self, table: Table) -> None:
        """Bots learn from the table how an offer ended."""
        if self._dealing and type(table.decision) is not Proposal:
            flat = flatten(table)
            while self._dealing:
                refresh_memory(self.bots[self._dealing.pop()].context.memory, flat)

    def coach(self, seat: int, step: int, table: Table) -> CoachBots:
        """For the decision at `table`. It will not undo what the player did earlier in the turn."""
        coach_bots = coach_for(seat, self._model, self.bots)
        memory = coach_bots.adviser.context.memory
        memory.turn = table.turns
        for when, turn, action in reversed(self._managed):
            if turn < table.turns:
                break
            if when < step and action.seat == seat:
                note_move(memory, move_of(action))
        return coach_bots
