"""Checking a file of puzzles: a sample of them is rolled out again, with other dice."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from passgo.lab.puzzles.puzzle import Puzzle
from passgo.lab.puzzles.rollouts import Rollouts


class Checked(NamedTuple):
    puzzle: Puzzle
    #: The stored answer's lead over the best other, in the new games.
    lead: float

    @property
    def kept(self) -> bool:
        return self.lead > 0


def check(
    rollouts: Rollouts, puzzles: Sequence[Puzzle], sample: int, games: int, seed: str
) -> Iterator[Checked]:
    for puzzle in Random(seed).sample(puzzles, min(sample, len(puzzles))):
        (results,) = rollouts.looks(puzzle, f"check:{seed}", [games])
        yield Checked(puzzle, min(lead for lead, _ in results.leads()))
