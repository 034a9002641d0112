"""A position as one row of whole numbers: quick to vary, to store, and to judge in batches."""

from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from passgo.engine.board import DEEDS
from passgo.engine.frames import Bill, Rolling
from passgo.engine.table import Table

#: One row a position.
Encodings = NDArray[np.int16]

SEATS = 8
BANK = -1
#: First columns. OWNER to MORTGAGED have a column per deed, and CASH to PLAYING one per seat.
OWNER, LEVEL, MORTGAGED, CASH = (n * len(DEEDS) for n in range(4))
AT, JAILED, PLAYING, TURN = (CASH + n * SEATS for n in range(1, 5))
THROWN, HOUSES, POT, SALARY, MORTGAGE_BREAKS_SET, WIDTH = range(TURN + 1, TURN + 7)
#: Each deed's offset from OWNER, LEVEL and MORTGAGED.
COLUMN = {deed: column for column, deed in enumerate(DEEDS)}

#: Sums are cut off here, so that two of them still fit a column.
MOST_CASH = 16_000

_deeds = itemgetter(*DEEDS)


def encode(table: Table) -> list[int]:
    """What is owed counts as paid, as far as the payer could, so cash may be negative."""
    players = table.players
    cash = [player.cash for player in players]
    debts = [(bill.seat, bill.payee, bill.amount) for bill in table.stack if type(bill) is Bill]
    for payer, payee, amount in debts + [(c.payer, c.owner, c.amount) for c in table.claims]:
        if isinstance(payee, int):
            cash[payee] += min(amount, table.worth(payer))
        cash[payer] -= amount
    empty = [0] * (SEATS - len(players))
    return [
        *[BANK if owner is None else owner for owner in _deeds(table.owner)],
        *_deeds(table.level),
        *_deeds(table.mortgaged),
        *[max(-MOST_CASH, min(each, MOST_CASH)) for each in cash],
        *empty,
        *[player.at for player in players],
        *empty,
        *[player.jail is not None for player in players],
        *empty,
        *[not player.out for player in players],
        *empty,
        table.turn,
        not table.stack or type(table.stack[0]) is not Rolling,
        table.houses,
        min(table.pot, MOST_CASH),
        table.settings.go_salary,
        table.settings.mortgage_breaks_set,
    ]


def stacked(rows: list[list[int]]) -> Encodings:
    return np.array(rows, np.int16).reshape(-1, WIDTH)
