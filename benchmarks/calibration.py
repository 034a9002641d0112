"""Whether the model's win chances come true: python benchmarks/calibration.py

Exits with 1 if a tenth of the scale is off by over 5 points, or assets alone predict as well.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from numpy.typing import NDArray

from passgo.bots.bot import Bot
from passgo.bots.learned.model import SHIPPED, BadModel, Model
from passgo.bots.profiles import LEVELS, PERSONALITIES
from passgo.engine.game import Game
from passgo.lab import referee
from passgo.lab.workers import cores, in_order
from passgo.playout.flat_table import SEATS

_TURNS_BETWEEN_SAMPLES = 5
_GAMES_A_TASK = 50
_TOLERANCE = 0.05


class Sample(NamedTuple):
    """One position, by seat. Those who are out have no assets."""

    chances: list[float]
    assets: list[float]
    winner: int


def sample_games(model: Model, seeds: Sequence[str]) -> list[list[Sample]]:
    return [_sample_game(model, seed) for seed in seeds]


def _sample_game(model: Model, seed: str) -> list[Sample]:
    random = Random(seed)
    count = random.randint(2, SEATS)
    game, tables = Game(count, seed=seed), []
    bots = [
        Bot(seat, random.choice(LEVELS), random.choice(PERSONALITIES), seed=seed, model=model)
        for seat in range(count)
    ]
    for until in range(_TURNS_BETWEEN_SAMPLES, referee.MAX_TURNS + 1, _TURNS_BETWEEN_SAMPLES):
        tables.append(game.table.copy())
        referee.play(game, bots, until)
        if (winner := game.table.winner) is not None:
            break
    else:
        return []
    empty = [0.0] * (SEATS - count)
    return [
        Sample(
            chances + empty,
            [0.0 if p.out else table.assets(s) + 1.0 for s, p in enumerate(table.players)] + empty,
            winner,
        )
        for table, chances in zip(tables, model.win_chances_of(tables), strict=True)
    ]


def _log_loss(odds: NDArray[np.float64], won: NDArray[np.bool_]) -> float:
    return float(-np.log(np.maximum(odds[won] / odds.sum(1), 1e-6)).mean())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", default="calibration")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--model", type=Path, default=SHIPPED)
    given = parser.parse_args()
    if min(given.games, given.jobs) < 1:
        parser.error("--games and --jobs must be at least 1")
    try:
        work = partial(sample_games, Model.load(given.model))
    except BadModel as error:
        parser.error(str(error))
    seeds = [f"{given.seed}:{number}" for number in range(given.games)]
    tasks = [seeds[first : first + _GAMES_A_TASK] for first in range(0, len(seeds), _GAMES_A_TASK)]
    games = [game for part in in_order(work, tasks, given.jobs) for game in part if game]
    chances, assets, winners = map(np.array, zip(*(s for game in games for s in game), strict=True))
    won, playing = np.arange(SEATS) == winners[:, None], assets > 0
    print(f"{len(games):,} of {given.games:,} games finished: {len(winners):,} positions")

    worst, tenths = 0.0, np.minimum(chances * 10, 9).astype(int)
    for tenth in np.unique(tenths[playing]):
        chosen = playing & (tenths == tenth)
        said, true = chances[chosen].mean(), won[chosen].mean()
        worst = max(worst, abs(said - true))
        span = f"{tenth * 10} to {tenth * 10 + 10}%"
        print(f"| {span} | {chosen.sum():,} | {said:.1%} | {true:.1%} |")

    # The rival predictor gets the power that suits these very games best.
    by_assets, power = min((_log_loss(assets**p, won), p) for p in np.arange(0.25, 6, 0.25))
    by_model = _log_loss(chances, won)
    print(f"The worst tenth is off by {100 * worst:.1f} points.")
    print(f"Log loss: {by_model:.3f}; by assets to the power {power}: {by_assets:.3f}")
    return bool(worst > _TOLERANCE or by_model >= by_assets)


if __name__ == "__main__":
    sys.exit(main())
