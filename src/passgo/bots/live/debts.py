"""Paying a debt at a real table."""

from passgo.bots.heuristic.raising_cash import raise_cash
from passgo.engine.actions import Action
from passgo.engine.table import Table
from passgo.playout.actions import made_on
from passgo.playout.flat_table import flatten


def raise_plan(table: Table, seat: int, amount: int) -> list[Action] | None:
    """The sales and mortgages that bring a debtor's cash to `amount`, or None if none can."""
    if table.worth(seat) < amount:
        return None
    flat = flatten(table)
    raise_cash(flat, seat, amount)
    return [*made_on(flat, seat)]
