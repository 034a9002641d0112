"""An `Outlook` for such a model."""

import numpy as np

from passgo.bots.learned.first_formats.encoding import MORTGAGE_BREAKS_SET, SEATS, encode
from passgo.bots.learned.first_formats.features import by_survivors, features
from passgo.bots.learned.network import Weights, forward
from passgo.playout.table import FlatTable


class EncodingOutlook:
    def __init__(self, weights: Weights, file_format: int) -> None:
        self._weights = weights
        self._format = file_format
        self.clear()

    def clear(self, model: int = 0) -> None:  # noqa: ARG002
        self.chances: list[list[float]] = []
        self._rows: list[list[int]] = []

    def add(self, table: FlatTable, paid: int = 0) -> None:  # noqa: ARG002
        self._rows.append(encode(table))

    def judge(self) -> None:
        encodings = np.array(self._rows, np.int16)
        if self._format == 1:
            # It was trained on rents that ignore this setting.
            encodings[:, MORTGAGE_BREAKS_SET] = False
        chances = np.zeros((len(encodings), SEATS))
        for rows, seats in by_survivors(encodings):
            seen = features(encodings[rows], seats)
            chances[rows[:, None], seats] = forward(self._weights, seen).chances
        self.chances = chances.tolist()
