"""What a person has done in puzzles, and the level and streak that follow from it."""

from typing import NamedTuple

import msgspec

FIRST_LEVEL = 1000
#: As in Elo's ratings: the most that one puzzle moves the level, and the lead that makes a right
#: answer ten times as likely as a wrong one.
_STEP, _TENFOLD = 40, 400
_DAY_SECONDS = 86_400


class Result(msgspec.Struct, frozen=True):
    tries: int
    #: At the latest try, which was on `date`.
    solved: bool
    #: What the first try did to the level.
    change: float
    date: float


class Progress(NamedTuple):
    #: By puzzle.
    results: dict[str, Result]
    #: Whether each day's puzzle was solved, for the days on which it was answered.
    days: dict[int, bool]
    #: The mistakes from the person's games, each with its game's date.
    mistakes: dict[str, float]

    def has_solved(self, puzzle: str) -> bool:
        return puzzle in self.results and self.results[puzzle].solved

    @property
    def level(self) -> int:
        return round(FIRST_LEVEL + sum(result.change for result in self.results.values()))

    def level_change(self, puzzle_level: int, *, solved: bool) -> float:
        """In whole points and never none, so that the changes shown add up to the level."""
        expected = 1 / (1 + 10 ** ((puzzle_level - self.level) / _TENFOLD))
        size = max(1, round(_STEP * abs(solved - expected)))
        return float(size if solved else -size)

    def streak(self, today: int) -> int:
        """It lasts until today's puzzle is failed, or the day ends without an answer."""
        last = day = today if today in self.days else today - 1
        while self.days.get(day):
            day -= 1
        return last - day

    @property
    def best_streak(self) -> int:
        ends = (day for day in self.days if not self.days.get(day + 1))
        return max(map(self.streak, ends), default=0)


def day_of(date: float) -> int:
    """In UTC, so that everyone has the same puzzle at the same moment."""
    return int(date // _DAY_SECONDS)
