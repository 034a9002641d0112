"""The network. Every seat is scored by the same weights, so it fits any number of players."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Weights = dict[str, Floats]

#: The units in each layer.
FIRST, SECOND = 96, 48


def shapes(features: int) -> dict[str, tuple[int, ...]]:
    return {
        "first": (features, FIRST),
        "first_bias": (FIRST,),
        "own": (FIRST, SECOND),
        "rivals": (FIRST, SECOND),
        "second_bias": (SECOND,),
        "score": (SECOND,),
        "direct": (features,),
    }


class Layers(NamedTuple):
    """The first three have a row for each player of each position; `chances` one a position."""

    first: Floats
    rivals: Floats
    second: Floats
    chances: Floats


def forward(weights: Weights, features: Floats) -> Layers:
    positions, players, _ = features.shape
    flat = features.reshape(positions * players, -1)
    first = np.maximum(flat @ weights["first"] + weights["first_bias"], 0)
    rivals = mean_of_rivals(first, players)
    second = first @ weights["own"] + rivals @ weights["rivals"] + weights["second_bias"]
    np.maximum(second, 0, out=second)
    scores = (second @ weights["score"] + flat @ weights["direct"]).reshape(positions, players)
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return Layers(first, rivals, second, odds / odds.sum(1, keepdims=True))


def mean_of_rivals(values: Floats, players: int) -> Floats:
    tables = values.reshape(-1, players, values.shape[1])
    others: Floats = (tables.sum(1, keepdims=True) - tables) * np.float32(1 / max(1, players - 1))
    return others.reshape(values.shape)
