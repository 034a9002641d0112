"""A user's own bot, kept from harming the game that it plays in."""

from collections.abc import Sequence
from typing import Any, Protocol

import msgspec

from passgo.bots.bot import Choice
from passgo.engine.actions import Action, Claim, Inflate, read_action
from passgo.engine.decisions import waited_on
from passgo.engine.events import Event
from passgo.engine.formats.coerce import with_plain_fields
from passgo.engine.formats.invalid import Invalid
from passgo.engine.rules import rulebook
from passgo.engine.table import Table
from passgo.lab.faults import Faults
from passgo.text.phrase import verbatim

#: No honest turn takes this many moves of one player.
_MOST_MOVES_A_TURN = 2000


class OwnBot(Protocol):
    """What a user writes: a class with this method, and perhaps `hear(events, seat)`."""

    def decide(self, table: Table, seat: int) -> Action: ...


class UserBot:
    """Hands the bot a copy of the table. If it raises or errs, the seat plays its timeout."""

    def __init__(self, bot: OwnBot, seat: int) -> None:
        self._bot = bot
        self._seat = seat
        self._turn = self._moves = 0
        self._hear: Any = getattr(bot, "hear", None)
        self.listens = callable(self._hear)
        self.faults = Faults()

    def hear(self, events: Sequence[Event]) -> str | None:
        """For one that `listens`. Returns the cause, if it raises."""
        if not events:
            return None
        try:
            # A tuple of frozen events, so that it cannot change what others hear.
            self._hear(tuple(events), self._seat)
        except (Exception, SystemExit) as error:
            self.faults.note(cause := f"its hear raised {type(error).__name__}: {error}")
            return cause
        return None

    def decide(self, table: Table) -> Choice:
        seat = self._seat
        if table.decision and seat not in waited_on(table.decision):
            return Choice(Claim(seat), verbatim("Rent is claimed for it on other players' turns."))
        self._moves = self._moves + 1 if table.turns == self._turn else 1
        self._turn = table.turns
        if self._moves > _MOST_MOVES_A_TURN:
            return self._fault(table, f"it made over {_MOST_MOVES_A_TURN:,} moves in one turn")
        try:
            action: Any = self._bot.decide(table.copy(), seat)
        except (Exception, SystemExit) as error:
            return self._fault(table, f"it raised {type(error).__name__}: {error}")
        if not isinstance(action, Action):
            return self._fault(table, f"it answered {action!r}, no action of seat {seat}")
        try:
            # An action's fields are not checked when it is made.
            action = read_action(msgspec.to_builtins(with_plain_fields(action)))
        except Invalid as error:
            return self._fault(table, f"{action!r} is malformed: {error}")
        if action.seat != seat:
            return self._fault(table, f"it answered {action!r}, no action of seat {seat}")
        if isinstance(action, Inflate):
            return self._fault(table, f"{action!r} was refused: no bot may start inflation")
        if refusal := rulebook.check(table, action):
            return self._fault(table, f"{action!r} was refused: {refusal.reason}")
        return Choice(action, verbatim("Its own code chose this."))

    def _fault(self, table: Table, cause: str) -> Choice:
        return self.faults.time_out(table, self._seat, cause)
