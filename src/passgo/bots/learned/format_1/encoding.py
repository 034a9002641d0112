"""A position as one row of whole numbers."""

from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from passgo.engine.board import DEEDS
from passgo.playout.flat_table import AT_LARGE, FlatTable

#: One row a position.
Encodings = NDArray[np.int16]

SEATS = 8
BANK = -1
#: First columns. OWNER to MORTGAGED have a column per deed, and CASH to PLAYING one per seat.
OWNER, LEVEL, MORTGAGED, CASH = (n * len(DEEDS) for n in range(4))
AT, JAILED, PLAYING, TURN = (CASH + n * SEATS for n in range(1, 5))
THROWN, HOUSES, POT, SALARY = range(TURN + 1, TURN + 5)

#: Sums are cut off here, so that two of them still fit a column.
_MOST_CASH = 16_000

_deeds = itemgetter(*DEEDS)


def encode(table: FlatTable) -> list[int]:
    seats, empty = range(table.seats), [0] * (SEATS - table.seats)
    return [
        *_deeds(table.owner),
        *_deeds(table.level),
        *[table.mortgaged >> deed & 1 for deed in DEEDS],
        *[max(-_MOST_CASH, min(table.cash[s] - table.owed[s], _MOST_CASH)) for s in seats],
        *empty,
        *table.at,
        *empty,
        *[jail != AT_LARGE for jail in table.jail],
        *empty,
        *[table.seats_in >> seat & 1 for seat in range(SEATS)],
        table.turn,
        table.thrown,
        table.houses,
        min(table.pot, _MOST_CASH),
        table.rules.salary,
    ]
