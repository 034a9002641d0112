"""Fitting the network to what came of each position, by Adam."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from passgo.bots.learned.evaluator import decode
from passgo.bots.learned.features import FEATURES
from passgo.bots.learned.model import SHAPES
from passgo.bots.learned.network import Floats, Weights, forward, mean_of_rivals
from passgo.lab.train.samples import Lessons

#: The share of a position's luck that its twin is taken to have had too.
SHARED = 0.6
_BATCH = 256
_MOMENTUM, _SCALE_MOMENTUM, _DECAY = 0.9, 0.995, 0.02


class Learner(NamedTuple):
    """The weights, with Adam's running means of their gradients and of those squared."""

    weights: Weights
    means: Weights
    squares: Weights

    @classmethod
    def fresh(cls, random: Generator) -> "Learner":
        def filled(value: float) -> Weights:
            return {name: np.full(shape, value, np.float32) for name, shape in SHAPES.items()}

        weights = filled(0)
        for name in ("first", "own", "rivals"):
            weights[name] += random.normal(0, SHAPES[name][0] ** -0.5, SHAPES[name])
        # Squares that start high keep the first steps small.
        return cls(weights, filled(0), filled(1e-3))

    def step(self, gradients: Weights, rate: float) -> None:
        for name, gradient in gradients.items():
            weight, mean, square = self.weights[name], self.means[name], self.squares[name]
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _SCALE_MOMENTUM) * (gradient * gradient - square)
            weight -= rate * (mean / (np.sqrt(square) + 1e-7) + _DECAY * weight)


def fit(learner: Learner, lessons: dict[int, Lessons], rate: float, random: Generator) -> None:
    """One pass over the pairs, in batches of equally many players."""
    batches = [
        (each, part)
        for each in lessons.values()
        for part in np.array_split(random.permutation(len(each.wins)), len(each.wins) // _BATCH + 1)
    ]
    for index in random.permutation(len(batches)):
        (states, numbers, wins), part = batches[index]
        seen = np.concatenate((decode(states[part]), numbers[part]), 3)
        learner.step(gradients(learner.weights, seen, wins[part]), rate)


def gradients(weights: Weights, seen: Floats, targets: Floats) -> Weights:
    """For features by pair, twin, player and feature; summed, and divided by `_BATCH`.

    The error is the cross-entropy's, less most of the twin's: what the two share is the dice.
    """
    # Written out: for 256 four-player positions this takes 2.5 ms, and autograd 1.9 takes 7.2 ms.
    players, flat = seen.shape[2], seen.reshape(-1, FEATURES)
    first, rivals, second, chances = forward(weights, seen.reshape(-1, players, FEATURES))
    errors = chances.reshape(targets.shape) - targets
    by_score = (errors - SHARED * errors[:, ::-1]).reshape(-1) / _BATCH
    by_second = by_score[:, None] * weights["score"] * (second > 0)
    through_rivals = mean_of_rivals(by_second, players) @ weights["rivals"].T
    by_first = (by_second @ weights["own"].T + through_rivals) * (first > 0)
    return {
        "first": flat.T @ by_first,
        "first_bias": by_first.sum(0),
        "own": first.T @ by_second,
        "rivals": rivals.T @ by_second,
        "second_bias": by_second.sum(0),
        "score": by_score @ second,
        "direct": by_score @ flat,
    }
