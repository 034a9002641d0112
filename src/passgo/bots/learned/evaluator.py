"""The positions that a bot's candidate moves would lead to, judged together.

The bots call the functions at the end, for which the simulator has compiled stand-ins.
"""

from math import asin, sqrt
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from passgo.bots.learned.features import CODES, STATE_BITS, Survey, describe_cash, survey
from passgo.bots.learned.network import Floats, Weights, forward
from passgo.playout.deed_masks import ALL_SETS, bits
from passgo.playout.flat_table import SEATS, FlatTable

#: Scales `edge` so that in an ordinary position a dollar of cash adds about 1.
DOLLARS = 5000
_SETS = np.arange(len(ALL_SETS))


class Outlook(Protocol):
    """A batch of positions for a model to evaluate.

    They are numbered as they are added, and must all have the same players in.
    """

    #: By position and seat, after `judge`.
    chances: list[list[float]]

    def clear(self, model: int = 0) -> None:
        """Start again, with that one of its models."""

    def add(self, table: FlatTable, paid: int = 0) -> None:
        """If `paid` has bits, only those seats' cash differs from the last position's."""

    def judge(self) -> None: ...


class FeatureOutlook:
    """For models of the present format."""

    def __init__(self, *models: Weights) -> None:
        self._models = models
        self._surveys = [Survey() for _ in range(SEATS)]
        self.clear()

    def clear(self, model: int = 0) -> None:
        self._weights = self._models[model]
        self.chances: list[list[float]] = []
        self._seats: tuple[int, ...] = ()
        self._states: list[int] = []
        self._surveyed: list[tuple[float, ...]] = []
        self._by_cash: list[tuple[float, ...]] = []
        # For each position and player in: their row of `_surveyed`, and of `_by_cash`.
        self._survey_rows: list[list[int]] = []
        self._cash_rows: list[list[int]] = []

    def add(self, table: FlatTable, paid: int = 0) -> None:
        self._seats = seats = bits(table.seats_in)
        if not paid:
            for seat in seats:
                self._surveyed.append(survey(table, seat, self._surveys[seat]))
                self._states.append(self._surveys[seat].states)
        self._survey_rows.append(list(range(len(self._states) - len(seats), len(self._states))))
        rows = self._cash_rows[-1].copy() if paid else [0] * len(seats)
        for place, seat in enumerate(seats):
            if not paid or paid >> seat & 1:
                rows[place] = len(self._by_cash)
                self._by_cash.append(describe_cash(table, seat, self._surveys[seat]))
        self._cash_rows.append(rows)

    def features(self) -> Floats:
        """By position, player in, and feature."""
        held = np.hstack((decode(np.array(self._states)), np.array(self._surveyed, np.float32)))
        by_cash = np.array(self._by_cash, np.float32)
        return np.concatenate((held[self._survey_rows,], by_cash[self._cash_rows,]), 2)

    def judge(self) -> None:
        chances = np.zeros((len(self._cash_rows), SEATS))
        chances[:, self._seats] = forward(self._weights, self.features()).chances
        self.chances = chances.tolist()


def decode(states: NDArray[np.int64]) -> Floats:
    """The features that `Survey.states` stand for, along a new last axis."""
    each = states[..., None] >> _SETS * STATE_BITS & (1 << STATE_BITS) - 1
    codes: Floats = CODES[_SETS, each]
    return codes.reshape(*states.shape, -1)


def begin(outlook: Outlook, model: int) -> None:
    outlook.clear(model)


def add_position(outlook: Outlook, table: FlatTable) -> None:
    outlook.add(table)


def add_payment(outlook: Outlook, table: FlatTable, seats: int) -> None:
    outlook.add(table, seats)


def judge(outlook: Outlook) -> None:
    outlook.judge()


def edge(outlook: Outlook, position: int, seat: int) -> float:
    return in_dollars(outlook.chances[position][seat])


def in_dollars(chance: float) -> float:
    """A chance of winning on a scale like dollars.

    The arcsine stretches chances near 0 and 1, so moves still differ in a lopsided game.
    """
    return DOLLARS * asin(sqrt(min(1.0, chance)))
