"""A move's grade."""

from typing import Literal, NamedTuple

from passgo.analysis.coach import reasons
from passgo.analysis.coach.candidate import Line
from passgo.bots.learned.model import Model
from passgo.engine.table import Table
from passgo.text.phrase import Phrase

#: A loss that would be shown as none.
AS_GOOD = 0.005
#: A smaller loss than this may be the model's own error, and is not called a mistake.
NOISE = 0.03

Verdict = Literal["best", "close", "mistake"]


class Graded(NamedTuple):
    """The line that `seat` played at `table`, beside the best of the others."""

    table: Table
    seat: int
    model: Model | None
    played: Line
    other: Line
    #: The player's chance of winning after each of the two.
    chances: tuple[float, float]

    @property
    def loss(self) -> float:
        """The chance of winning that the other line would have added. It may be negative."""
        return self.chances[1] - self.chances[0]

    @property
    def verdict(self) -> Verdict:
        return "best" if self.loss < AS_GOOD else "close" if self.loss < NOISE else "mistake"

    @property
    def why(self) -> Phrase:
        """The reason for the better of the two lines."""
        better, worse = (self.other, self.played) if self.loss > 0 else (self.played, self.other)
        return reasons.why(self, better, worse)
