"""The model that comes with the package, for the public API."""

from functools import cache

from passgo.bots.learned.model import SHIPPED, Model
from passgo.engine.game import checked_table
from passgo.engine.table import Table


@cache
def shipped_model() -> Model:
    """Raises `BadModel`."""
    return Model.load(SHIPPED)


def win_chances(table: Table) -> list[float]:
    """Each seat's chance of winning, as Smartest's model sees it. They add up to 1."""
    return shipped_model().win_chances(checked_table(table))
