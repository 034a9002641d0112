"""Fitting the network to what came of each position: lambda-returns, and Adam."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from passgo.bots.learned.encoding import SEATS
from passgo.bots.learned.features import FEATURES, Floats, by_survivors, features
from passgo.bots.learned.network import SHAPES, Weights, forward, mean_of_rivals
from passgo.lab.train.selfplay import CUT, GOES_ON, Positions

#: A position's target is this share of the next one's target, and the rest its predicted chances.
_LAMBDA = 0.75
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


def fit(learner: Learner, lessons: Sequence[Positions], rate: float, random: Generator) -> None:
    """One pass over the positions, in batches of equally many players."""
    positions = Positions.joined(lessons)
    chances = np.zeros((len(positions.ends), SEATS), np.float32)
    batches = []
    for rows, seats in by_survivors(positions.encodings):
        for part in np.array_split(random.permutation(len(rows)), len(rows) // _BATCH + 1):
            seen = features(positions.encodings[rows[part]], seats[part])
            places = (rows[part, None], seats[part])
            chances[places] = forward(learner.weights, seen).chances
            batches.append((seen.astype(np.float16), places))
    targets = lambda_returns(chances, positions.ends)
    for index in random.permutation(len(batches)):
        stored, places = batches[index]
        learner.step(gradients(learner.weights, stored.astype(np.float32), targets[places]), rate)


def lambda_returns(chances: Floats, ends: NDArray[np.int8]) -> Floats:
    """Targets for `fit`. A `CUT` position keeps its prediction, since the next move was forced."""
    targets = chances.copy()
    won = (ends > GOES_ON).nonzero()[0]
    targets[won] = np.eye(SEATS)[ends[won]]
    rows = ((ends == CUT) | (ends > GOES_ON)).nonzero()[0]
    while len(rows := rows[ends[rows - 1] == GOES_ON] - 1):
        targets[rows] = _LAMBDA * targets[rows + 1] + (1 - _LAMBDA) * chances[rows + 1]
    return targets


def gradients(weights: Weights, seen: Floats, targets: Floats) -> Weights:
    """The gradients of the cross-entropy, summed over the positions and divided by `_BATCH`."""
    # Written out: for 256 four-player positions this takes 2.5 ms, and autograd 1.9 takes 7.2 ms.
    first, rivals, second, chances = forward(weights, seen)
    flat = seen.reshape(-1, FEATURES)
    by_score = (chances - targets).reshape(-1) / _BATCH
    by_second = by_score[:, None] * weights["score"] * (second > 0)
    through_rivals = mean_of_rivals(by_second, seen.shape[1]) @ weights["rivals"].T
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
