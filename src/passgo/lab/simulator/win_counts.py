"""New games between some bots, for tuning and quick comparisons."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from passgo.bots.learned.network import Weights
from passgo.lab.referee import MAX_TURNS
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.games import TALLY_SIZE, play_games
from passgo.lab.simulator.runtime import PlainRuntime, seed_of


def tally_of(
    runtime: PlainRuntime, start: BotGame, games: int, seed: str, models: Sequence[Weights] = ()
) -> list[int]:
    """As `games.play_games` counts it."""
    return next(tallies_of(runtime, start, [range(games)], seed, models))


def tallies_of(
    runtime: PlainRuntime,
    start: BotGame,
    parts: Iterable[range],
    seed: str,
    models: Sequence[Weights] = (),
) -> Iterator[list[int]]:
    """One tally for each range of the seed's games."""
    outlook = runtime.outlook(models) if models else None
    game, loaded = runtime.load(BotGame(log=[0])), runtime.load(start)
    play = runtime.kernel(play_games)
    for part in parts:
        tally, numbers = np.zeros(TALLY_SIZE, np.int64), (part.start, part.stop)
        play(game, loaded, outlook, seed_of(seed), numbers, (MAX_TURNS, MAX_TURNS), tally)
        yield tally.tolist()
