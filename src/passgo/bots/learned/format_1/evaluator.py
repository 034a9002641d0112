"""An `Outlook` for a model of format 1."""

import numpy as np

from passgo.bots.learned.format_1.encoding import SEATS, encode
from passgo.bots.learned.format_1.features import by_survivors, features
from passgo.bots.learned.network import Weights, forward
from passgo.playout.flat_table import FlatTable


class EncodingOutlook:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.clear()

    def clear(self, model: int = 0) -> None:  # noqa: ARG002
        self.chances: list[list[float]] = []
        self._rows: list[list[int]] = []

    def add(self, table: FlatTable, paid: int = 0) -> None:  # noqa: ARG002
        self._rows.append(encode(table))

    def judge(self) -> None:
        encodings = np.array(self._rows, np.int16)
        chances = np.zeros((len(encodings), SEATS))
        for rows, seats in by_survivors(encodings):
            seen = features(encodings[rows], seats)
            chances[rows[:, None], seats] = forward(self._weights, seen).chances
        self.chances = chances.tolist()
