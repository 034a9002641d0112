"""Smartest plays on from each answer of a puzzle, with the same dice for all of them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from passgo.bots.learned.model import Model
from passgo.engine.actions import Roll
from passgo.lab.puzzles.answer_games import play_on
from passgo.lab.puzzles.puzzle import Answer, Puzzle
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.runtime import PlainRuntime, seed_of
from passgo.lab.simulator.starts import among_equals, from_game


class Results(NamedTuple):
    #: By answer and game: 1 if the player won.
    won: NDArray[np.int8]
    turns: int

    @property
    def games(self) -> int:
        return int(self.won.shape[1])

    def leads(self, best: int = 0) -> list[tuple[float, float]]:
        """One answer's lead over each of the others, with its standard error."""
        gaps = np.delete(self.won[best] - self.won, best, axis=0)
        return [(float(g.mean()), float(g.std(ddof=1)) / self.games**0.5) for g in gaps]

    def leader(self) -> int:
        return int(self.won.sum(axis=1).argmax())


class Rollouts:
    def __init__(self, runtime: PlainRuntime, model: Model) -> None:
        self._runtime, self._kernel = runtime, runtime.kernel(play_on)
        self._game = runtime.load(BotGame(log=[0]))
        self._outlook = runtime.outlook([model.weights])

    def looks(self, puzzle: Puzzle, seed: str, totals: Iterable[int]) -> Iterator[Results]:
        """The results so far, each time that a total of games is reached."""
        starts = [self._start(puzzle, answer) for answer in puzzle.answers]
        dice, throws = seed_of(f"{seed}:{puzzle.id}"), puzzle.kind == "jail"
        won, turns = np.zeros((len(starts), 0), np.int8), 0
        for total in totals:
            first = won.shape[1]
            more = np.zeros((len(starts), total - first), np.int8)
            for start, row in zip(starts, more, strict=True):
                turns += self._kernel(
                    self._game, start, self._outlook, dice, first, puzzle.seat, throws, row
                )
            won = np.hstack((won, more))
            yield Results(won, turns)

    def _start(self, puzzle: Puzzle, answer: Answer) -> BotGame:
        game = puzzle.game()
        for action in answer.actions:
            if type(action) is not Roll:
                game.apply(action)
        seats = range(len(game.table.players))
        bots = [among_equals(seat, "smartest", judged=True) for seat in seats]
        return self._runtime.load(from_game(game, bots))


def with_results(puzzle: Puzzle, results: Results) -> Puzzle:
    """With its answers in the order of their wins."""
    best = results.leader()
    errors = [error for _, error in results.leads(best)]
    errors.insert(best, 0.0)
    answers = [
        replace(answer, wins=int(row.sum()), error=round(error, 4))
        for answer, row, error in zip(puzzle.answers, results.won, errors, strict=True)
    ]
    answers.sort(key=lambda answer: -answer.wins)
    return replace(puzzle, answers=answers, games=results.games)
