"""A training run: rounds of playing games and then fitting the network to them."""

import hashlib
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from passgo.bots.learned.model import Model
from passgo.lab.train.checkpoint import Checkpoints, Plan
from passgo.lab.train.fitting import Learner, fit
from passgo.lab.train.selfplay import Positions, play_games
from passgo.lab.workers import in_order

#: The share of the rounds that only heuristic bots play, while the model is still poor.
_WARM_UP = 0.7
_GAMES_A_TASK = 50
#: After each round come passes over its games, each with those of a few earlier rounds.
_PASSES, _ROUNDS_A_PASS = 2, 3
_FASTEST, _SLOWEST = 2e-3, 5e-5


def train(
    plan: Plan, folder: Path, jobs: int = 1, on_games: Callable[[int], object] = int
) -> Model:
    """Go on from the folder's checkpoint, if it has one. `on_games` is told the games so far.

    Raises `BadCheckpoint` and `OSError`.
    """
    checkpoints = Checkpoints(folder, plan)
    done, learner = checkpoints.resume() or (0, Learner.fresh(_random(plan, 0)))
    for number in range(done + 1, plan.rounds + 1):
        random, played = _random(plan, number), (number - 1) * plan.games
        on_games(played)
        models = []
        if number > max(1, plan.rounds * _WARM_UP):
            # An older model at the table keeps the newest from fitting only its own habits.
            older = checkpoints.model(int(random.integers(number // 2, number)))
            models = [*[Model(learner.weights)] * 3, older]
        seeds = [f"train:{plan.seed}:{number}:{game}" for game in range(plan.games)]
        tasks = [
            seeds[first : first + _GAMES_A_TASK] for first in range(0, len(seeds), _GAMES_A_TASK)
        ]
        parts = []
        for task, part in zip(
            tasks, in_order(partial(play_games, models), tasks, jobs), strict=True
        ):
            parts.append(part)
            on_games(played := played + len(task))
        checkpoints.save_games(number, Positions.joined(parts))

        rate = _SLOWEST + (_FASTEST - _SLOWEST) * (1 + math.cos(math.pi * number / plan.rounds)) / 2
        for count in range(_PASSES):
            chosen = random.permutation(number - 1)[:_ROUNDS_A_PASS] + 1
            numbers = chosen.tolist() if count and number > 1 else [number, *chosen[1:].tolist()]
            fit(learner, [checkpoints.games(each) for each in numbers], rate, random)
        checkpoints.save_learner(number, learner)
    return Model(learner.weights)


def _random(plan: Plan, number: int) -> np.random.Generator:
    """Each round has its own stream, so a resumed run makes the same model."""
    return np.random.default_rng(list(hashlib.sha256(f"{plan.seed}:{number}".encode()).digest()))
