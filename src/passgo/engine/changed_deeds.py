"""Noticing which deeds have changed, so that what was worked out for the others can be kept."""

from collections.abc import Collection

from passgo.engine.board import DEEDS, SET_OF
from passgo.engine.rules.rent import waived_owners
from passgo.engine.table import Table


class DeedWatch:
    __slots__ = ("_level", "_mortgaged", "_owner", "_rent_terms")

    def __init__(self) -> None:
        self._owner: list[int | None] = []
        self._level: list[int] = []
        self._mortgaged: list[bool] = []
        self._rent_terms: object = None

    def changed(self, table: Table) -> Collection[int]:
        """The sets in which anything differs from the last call, or every deed if rents do."""
        rent_terms = (table.rent_percent, waived_owners(table))
        owner, level, mortgaged = self._owner, self._level, self._mortgaged
        changed: Collection[int] = DEEDS
        if rent_terms == self._rent_terms:
            if owner == table.owner and level == table.level and mortgaged == table.mortgaged:
                return ()
            changed = {
                each
                for deed in DEEDS
                if owner[deed] != table.owner[deed]
                or level[deed] != table.level[deed]
                or mortgaged[deed] != table.mortgaged[deed]
                for each in SET_OF[deed]
            }
        self._owner, self._level = table.owner.copy(), table.level.copy()
        self._mortgaged, self._rent_terms = table.mortgaged.copy(), rent_terms
        return changed
