"""The network. Every seat is scored by the same weights, so it fits any number of players."""

from typing import NamedTuple

import numpy as np

from passgo.bots.learned.features import FEATURES, Floats

Weights = dict[str, Floats]

_FIRST, _SECOND = 96, 48
SHAPES = {
    "first": (FEATURES, _FIRST),
    "first_bias": (_FIRST,),
    "own": (_FIRST, _SECOND),
    "rivals": (_FIRST, _SECOND),
    "second_bias": (_SECOND,),
    "score": (_SECOND,),
    "direct": (FEATURES,),
}


class Layers(NamedTuple):
    """The first three have a row for each player of each position; `chances` one a position."""

    first: Floats
    rivals: Floats
    second: Floats
    chances: Floats


def forward(weights: Weights, features: Floats) -> Layers:
    positions, players, _ = features.shape
    flat = features.reshape(-1, FEATURES)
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
