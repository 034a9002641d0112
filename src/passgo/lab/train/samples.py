"""Playing a round's games, and gathering their samples by the number of players."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from passgo.bots.learned.features import Survey
from passgo.bots.learned.network import Floats, Weights
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.luck import Luck
from passgo.lab.simulator.runtime import PlainRuntime, seed_of
from passgo.lab.train.opponents import random_table
from passgo.lab.train.selfplay import Scratch, new_notebook, play_twins
from passgo.playout.dice_and_decks import Stream
from passgo.playout.game import FlatGame

#: Setting up a table costs more than a game between heuristic bots.
_GAMES_A_TABLE, _QUICK_GAMES_A_TABLE = 2, 10


class Lessons(NamedTuple):
    """By pair, twin and player: the features in their two parts, and the target."""

    states: NDArray[np.int64]
    numbers: Floats
    wins: Floats


def play_games(
    runtime: PlainRuntime, models: Sequence[Weights], seated: bool, seed: str, games: int
) -> dict[int, Lessons]:
    """The first model makes the predictions. The models play too if they are `seated`."""
    random, play, notes = Random(seed), runtime.kernel(play_twins), new_notebook()
    twins = runtime.load(BotGame(log=[0])), runtime.load(BotGame(log=[0]))
    outlook, load, parts = runtime.outlook(models), runtime.load, []
    scratch = Scratch(load(Stream()), load(Survey()), load(FlatGame(log=[0])), load(Luck()), seated)
    for number in range(games):
        if number % (_GAMES_A_TABLE if seated else _QUICK_GAMES_A_TABLE) == 0:
            start = runtime.load(random_table(random, len(models) * seated))
        play(twins, start, outlook, scratch, seed_of(seed), number, notes)
        rows = (notes.places[:, 2], notes.states, notes.numbers, notes.wins)
        parts.append([each[: notes.used[1]].copy() for each in rows])
    counts, *columns = map(np.concatenate, zip(*parts, strict=True))
    return {
        count: Lessons(*(c[counts == count].reshape(-1, 2, count, *c.shape[1:]) for c in columns))
        for count in np.unique(counts).tolist()
    }


def joined(parts: Sequence[dict[int, Lessons]]) -> dict[int, Lessons]:
    return {
        count: Lessons(
            *map(np.concatenate, zip(*(p[count] for p in parts if count in p), strict=True))
        )
        for count in sorted({count for part in parts for count in part})
    }
