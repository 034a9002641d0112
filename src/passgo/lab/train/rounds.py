"""A training run: rounds of playing games and then fitting the network to them."""

import hashlib
import math
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from passgo.bots.learned.model import Model
from passgo.bots.learned.network import Weights
from passgo.lab.simulator.runtime import PlainRuntime
from passgo.lab.train.checkpoint import Checkpoints, TrainingPlan
from passgo.lab.train.fitting import Learner, fit
from passgo.lab.train.samples import Lessons, joined, play_games
from passgo.lab.workers import in_threads

#: The share of the rounds that only heuristic bots play, while the model is still poor.
_WARM_UP = 0.35
_GAMES_A_TASK = 100
_OLDER_MODELS = 2
#: Learning rates: the first for a new network and for a trained one, and the last.
_FASTEST, _GENTLER, _SLOWEST = 2e-3, 3e-4, 3e-5


def train(
    runtime: PlainRuntime,
    plan: TrainingPlan,
    folder: Path,
    jobs: int = 1,
    on_games: Callable[[int], object] = int,
    start: Model | None = None,
) -> Model:
    """Go on from the folder's checkpoint, if it has one. `on_games` is told the games so far.

    A model to `start` from must be of the present format. Raises `BadCheckpoint` and `OSError`.
    """
    learner, fastest, warm_up = Learner.fresh(_random(plan, 0)), _FASTEST, plan.rounds * _WARM_UP
    if start:
        plan = replace(plan, start=hashlib.sha256(start.to_bytes()).hexdigest())
        learner, fastest, warm_up = learner._replace(weights=deepcopy(start.weights)), _GENTLER, 0
    checkpoints = Checkpoints(folder, plan)
    done, learner = checkpoints.resume() or (0, learner)
    for number in range(done + 1, plan.rounds + 1):
        random, played = _random(plan, number), (number - 1) * plan.games
        on_games(played)
        seated, models = number > max(1, warm_up), [learner.weights]
        if seated:
            # Older models at the table keep the newest from fitting only its own habits.
            older = random.integers(max(1, number // 2), number, _OLDER_MODELS).tolist()
            models += [checkpoints.model(each).weights for each in older]
        tasks = [
            (f"train:{plan.seed}:{number}:{first}", min(_GAMES_A_TASK, plan.games - first))
            for first in range(0, plan.games, _GAMES_A_TASK)
        ]
        parts = []
        play = partial(_play_task, runtime, models, seated)
        for (_, games), part in zip(tasks, in_threads(play, tasks, jobs), strict=True):
            parts.append(part)
            on_games(played := played + games)

        rate = _SLOWEST + (fastest - _SLOWEST) * (1 + math.cos(math.pi * number / plan.rounds)) / 2
        fit(learner, joined(parts), rate, random)
        checkpoints.save_learner(number, learner)
    return Model(learner.weights)


def _play_task(
    runtime: PlainRuntime, models: list[Weights], seated: bool, task: tuple[str, int]
) -> dict[int, Lessons]:
    return play_games(runtime, models, seated, *task)


def _random(plan: TrainingPlan, number: int) -> np.random.Generator:
    """Each round has its own stream, so a resumed run makes the same model."""
    return np.random.default_rng(list(hashlib.sha256(f"{plan.seed}:{number}".encode()).digest()))
