"""A move's grade."""

from typing import Literal, NamedTuple

from passgo.analysis.coach import reasons
from passgo.analysis.coach.candidate import DEALS, Line
from passgo.bots.learned.model import Model
from passgo.engine.table import Table
from passgo.playout.deed_masks import mask_of, set_numbers
from passgo.text.phrase import Phrase

#: A loss that would be shown as none.
AS_GOOD = 0.005
#: A smaller loss than this may be the model's own error, and is not called a mistake.
_NOISE = 0.03
#: What a deed is worth depends on deals and auctions to come, which the model judges worst. So it
#: may err by this much more for each set whose owners the two lines leave differently, up to two.
_NOISE_BY_SET, _MOST_SETS = 0.02, 2
#: And by this much if the better line is a deal that was not made, since it may still be.
_NOISE_OF_DELAY = 0.02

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
    #: The plain alternative to the played line, and the chance after it.
    plain: tuple[Line, float]

    def against_plain(self) -> "Graded":
        """For praising a move, since the next best may be a deal that the player never saw."""
        line, chance = self.plain
        return self._replace(other=line, chances=(self.chances[0], chance))

    @property
    def loss(self) -> float:
        """The chance of winning that the other line would have added. It may be negative."""
        return self.chances[1] - self.chances[0]

    @property
    def noise(self) -> float:
        """The least loss that is a mistake."""
        owners = enumerate(zip(self.played.after.owner, self.other.after.owner, strict=True))
        moved = mask_of(deed for deed, (one, other) in owners if one != other)
        sets = min(set_numbers(moved).bit_count(), _MOST_SETS)
        unmade = self.other.kind in DEALS and sets > 0
        return _NOISE + _NOISE_BY_SET * sets + _NOISE_OF_DELAY * unmade

    @property
    def verdict(self) -> Verdict:
        return "best" if self.loss < AS_GOOD else "close" if self.loss < self.noise else "mistake"

    @property
    def why(self) -> Phrase:
        """The reason for the better of the two lines."""
        better, worse = (self.other, self.played) if self.loss > 0 else (self.played, self.other)
        return reasons.why(self, better, worse)
