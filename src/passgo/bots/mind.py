"""Who a bot is and what it knows: what each of its kinds of decision works from."""

import zlib

import msgspec

from passgo.bots.holdings import Holdings, deeds_in, holdings_of
from passgo.bots.memory import Memory
from passgo.bots.profiles import Style
from passgo.bots.valuation import Valuation
from passgo.engine.actions import Action
from passgo.engine.board import SIZE, SPACES
from passgo.engine.table import Table

_LONGEST_THROW = 12


class Choice(msgspec.Struct, frozen=True, gc=False):
    """A move, and a few plain words on why."""

    action: Action
    why: str


class Mind:
    __slots__ = ("_holdings", "memory", "people", "seat", "seed", "style")

    def __init__(self, seat: int, style: Style, seed: str, people: frozenset[int]) -> None:
        self.seat = seat
        self.style = style
        self.seed = seed
        self.people = people
        self.memory = Memory()
        self._holdings: Holdings | None = None

    def holdings(self, table: Table) -> Holdings:
        holdings = self._holdings
        if holdings is None or holdings.owner != table.owner:
            holdings = self._holdings = holdings_of(table)
        return holdings

    def valuation(self, table: Table) -> Valuation:
        return Valuation(table, self.holdings(table), self.style)

    def reserve(self, table: Table) -> int:
        """The cash to keep in hand: more as rivals build, and all that it owes."""
        style, seat, level = self.style, self.seat, table.level
        sets = self.holdings(table).sets
        worst = ahead = 0
        if threats := sum(sets) - sets[seat]:
            at = table.players[seat].at
            for street in deeds_in(threats):
                rent = SPACES[street].rents[level[street]]
                if rent > worst:
                    worst = rent
                if rent > ahead and 1 < (street - at) % SIZE <= _LONGEST_THROW:
                    ahead = rent
        owed = table.owed(seat) if table.claims else 0
        return owed + int(style.reserve + style.caution * worst + style.wariness * ahead)

    def whim(self, table: Table, about: int) -> float:
        """A number from -1 to 1 that stays the same for one matter in one turn."""
        return zlib.crc32(f"{self.seed}:{self.seat}:{table.turns}:{about}".encode()) / 2**31 - 1
