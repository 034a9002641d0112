"""Hints. The coach remembers what it has advised, so that the next hint goes on from there."""

from collections.abc import Callable
from typing import NamedTuple

from passgo.analysis.coach import buying, own_turn
from passgo.analysis.coach.candidate import Line, alike, lead, weigh
from passgo.analysis.coach.candidates_at import lines_at
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.reasons import why
from passgo.engine.actions import Action
from passgo.engine.decisions import Auction, Buying
from passgo.engine.table import Table
from passgo.text.phrase import Phrase

#: Two lines within this much chance of winning are a close call.
CLOSE = 0.01
_MOST_LINES = 3


class Counsel(NamedTuple):
    #: The advised line, and then the best of the others.
    lines: list[Line]
    #: The player's chance of winning after each. They are None with no model.
    chances: list[float | None]
    why: Phrase
    close: bool


class Hinter:
    def __init__(self) -> None:
        self._advised: Line | None = None
        #: How many of the advised line's actions have been played.
        self._played = 0
        #: The turn and deed of an auction, and the top bid that was advised in it.
        self._auction: tuple[int, object] | None = None
        self._limit: int | None = None

    def hear(self, action: Action) -> None:
        """Tell it of every action, by anyone."""
        line = self._advised
        if line and line.actions[self._played] == action and self._played + 1 < len(line.actions):
            self._played += 1
        else:
            self._advised, self._played = None, 0

    def counsel(
        self, table: Table, coach_bots: CoachBots, allows: Callable[[Action], bool]
    ) -> Counsel:
        decision, seat = table.decision, coach_bots.seat
        auction = (table.turns, decision.lot) if type(decision) is Auction else None
        limit = self._limit if auction and auction == self._auction else None
        lines = [line for line in lines_at(table, coach_bots, limit) if allows(line.actions[0])]
        if rest := self._rest(table):
            weigh(coach_bots.model, seat, [rest])
            lines = [rest, *(line for line in lines if not alike(line, rest))]
        best, *others = lines = lines[:_MOST_LINES]
        self._advised, self._played, self._auction, self._limit = best, 0, auction, best.limit
        # The advice can rest on more than the model, so it is never shown as the worse line.
        gaps = [max(0.0, lead(best, line)) for line in lines]
        chances = [None if best.chance is None else best.chance - gap for gap in gaps]
        close = best.chance is not None and bool(others) and min(gaps[1:]) < CLOSE
        return Counsel(lines, chances, why(table, seat, best, _line_to_compare(others)), close)

    def _rest(self, table: Table) -> Line | None:
        """What is left of a line that the player has begun."""
        if not self._advised or not self._played:
            return None
        kind, actions = self._advised.kind, self._advised.actions[self._played :]
        if kind == "buy" and type(table.decision) is Buying:
            return buying.bought(table, table.decision.space, actions)
        if kind == "raise":
            return own_turn.paid(table, actions)
        return own_turn.manage(table, actions) if kind == "manage" else None


def _line_to_compare(others: list[Line]) -> Line | None:
    """The reason for doing something is clearest against doing nothing."""
    passive = (line for line in others if line.kind in ("hold", "no_deal"))
    return next(passive, others[0] if others else None)
