"""Hints. The coach remembers what it has advised, so that the next hint goes on from there."""

from collections.abc import Callable
from typing import NamedTuple

from passgo.analysis.coach.buying import deed_on_sale
from passgo.analysis.coach.candidate import Candidate, Line, Moves, line_to_compare
from passgo.analysis.coach.choices import Choices
from passgo.analysis.coach.coach_bots import CoachBots
from passgo.analysis.coach.move_wording import move_of
from passgo.analysis.coach.reasons import why
from passgo.bots.memory import refresh_memory
from passgo.engine.actions import Action, Claim
from passgo.engine.decisions import Managing, Proposal, Rolling
from passgo.engine.rules.rent import oldest_claim
from passgo.engine.table import Table
from passgo.playout.flat_table import flatten
from passgo.rooms.protocol.messages import HintLine
from passgo.text.english import english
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
    #: The line that `why` sets the advised one against.
    compared: Line | None

    def hint_lines(self, table: Table) -> list[HintLine]:
        return [
            HintLine(
                [*line.actions],
                chance and round(chance, 4),
                english(said := move_of(table, line)),
                said,
                line.bid_limit or None,
            )
            for line, chance in zip(self.lines, self.chances, strict=True)
        ]


class Hinter:
    def __init__(self) -> None:
        #: The advised line's actions that are still to be played, and whether some have been.
        self._rest: Moves = ()
        self._begun = False
        #: The turn and deed of a sale, and the top bid that was advised in it.
        self._sale = (0, 0)
        self._limit = 0

    def hear(self, action: Action) -> None:
        """Tell it of every action, by anyone."""
        self._rest = self._rest[1:] if self._rest[:1] == (action,) else ()
        self._begun = bool(self._rest)

    def counsel(
        self, table: Table, coach_bots: CoachBots, allows: Callable[[Action], bool]
    ) -> Counsel:
        seat, flat, sale = coach_bots.seat, flatten(table), (table.turns, deed_on_sale(table))
        # A bot would take its own offer, while that is still open, to have been refused.
        rivals = () if type(table.decision) is Proposal else coach_bots.bots.values()
        for bot in (coach_bots.adviser, *rivals):
            refresh_memory(bot.context.memory, flat)
        owed = isinstance(table.decision, (Rolling, Managing)) and oldest_claim(table, seat)
        choices = Choices(
            table,
            coach_bots,
            among=[Candidate((Claim(seat),))] if owed else None,
            allows=allows,
            begun=self._rest if self._begun else (),
            told_limit=self._limit if sale == self._sale else None,
        )
        best, *others = lines = choices.lines[:_MOST_LINES]
        self._rest, self._sale, self._limit = best.actions, sale, best.worth
        close = best.chance is not None and any(best.gain - line.gain < CLOSE for line in others)
        chances, compared = [choices.chance(line) for line in lines], line_to_compare(choices.lines)
        return Counsel(lines, chances, why(choices, best, compared), close, compared)
