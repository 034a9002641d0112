"""The positions that a bot's candidate moves would lead to, judged together."""

import numpy as np

from passgo.bots.holdings import deeds_in
from passgo.bots.learned import encoding as s
from passgo.bots.learned.features import Floats
from passgo.bots.learned.model import Model
from passgo.bots.memory import Swap
from passgo.engine.rules.mortgage import transfer_fees
from passgo.engine.table import Table


class Outlook:
    """Candidate 0 is the position as it is. Each method that adds one gives its number."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._now = s.encode(table)
        self._count = 1
        # Values that differ from `_now`, by flat index into the candidates' encodings.
        self._changes: dict[int, int] = {}

    def add(self, changes: dict[int, int], cash: dict[int, int]) -> int:
        """`changes` are new values by column, and `cash` is what each seat gains."""
        first = self._count * s.WIDTH
        for column, value in changes.items():
            self._changes[first + column] = value
        for seat, gain in cash.items():
            total = self._now[s.CASH + seat] + gain
            self._changes[first + s.CASH + seat] = max(-s.MOST_CASH, min(total, s.MOST_CASH))
        self._count += 1
        return self._count - 1

    def purchase(self, seat: int, deed: int, price: int) -> int:
        return self.add({s.OWNER + s.COLUMN[deed]: seat}, {seat: -price})

    def deal(self, seat: int, swap: Swap, cash: int) -> int:
        """`seat` pays the cash."""
        other, take, give = swap
        owners, gains = {}, {seat: -cash, other: cash}
        for receiver, deeds in ((seat, take), (other, give)):
            received = deeds_in(deeds)
            gains[receiver] -= transfer_fees(self._table, received)
            for deed in received:
                owners[s.OWNER + s.COLUMN[deed]] = receiver
        return self.add(owners, gains)

    def end_turn(self) -> None:
        """Judge every candidate as the next player will find it."""
        self._now[s.TURN] = self._table.seats_after(self._table.turn)[0]
        self._now[s.THROWN] = False

    def judge(self, model: Model) -> Floats:
        """The log-odds of winning, by candidate and seat.

        Unlike a chance, these move as much for a player who is far ahead or far behind.
        """
        encodings = s.stacked([self._now]).repeat(self._count, 0)
        encodings.put(list(self._changes), list(self._changes.values()))
        chances = model.judge(encodings)
        odds: Floats = np.log((chances + 1e-4) / (1.0001 - chances))
        return odds
