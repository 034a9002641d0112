"""A bot's seat, style and memory, which all of its decisions use."""

import zlib

import msgspec

from passgo.bots.heuristic.valuation import Valuation
from passgo.bots.holdings import COLOURS, DeedMask, Holdings, deeds_in, holdings_of, mask_of
from passgo.bots.memory import Memory
from passgo.bots.profiles import Style
from passgo.engine.actions import Action
from passgo.engine.board import SIZE, SPACES
from passgo.engine.table import Table
from passgo.text.phrase import Phrase

_DEAREST = mask_of(deeds_in(colour)[-1] for colour in COLOURS)
_ONE_THROW_FROM = tuple(mask_of((at + n) % SIZE for n in range(2, 13)) for at in range(SIZE))
_RENTS = tuple(space.rents for space in SPACES)


class Choice(msgspec.Struct, frozen=True, gc=False):
    """A move, and why."""

    action: Action
    why: Phrase


class BotContext:
    __slots__ = ("_holdings", "level", "memory", "people", "seat", "seed", "style")

    def __init__(
        self, seat: int, style: Style, level: Style, seed: str, people: frozenset[int]
    ) -> None:
        self.seat = seat
        self.style = style
        #: The style before the personality shifted it.
        self.level = level
        self.seed = seed
        self.people = people
        self.memory = Memory()
        self._holdings: Holdings | None = None

    def balanced(self, seat: int) -> "BotContext":
        """A Balanced bot of the same level, in any seat."""
        return BotContext(seat, self.level, self.level, self.seed, self.people)

    def may_ask(self, table: Table, other: int) -> bool:
        return self.memory.may_ask(table, other, person=other in self.people)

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
        holdings = self.holdings(table)
        reserve = style.reserve
        if threats := holdings.all_sets - holdings.sets[seat]:
            worst = threats & _DEAREST if table.settings.even_building else threats
            reserve += style.caution * _worst_rent(worst, level)
            if style.wariness:
                ahead = threats & _ONE_THROW_FROM[table.players[seat].at]
                reserve += style.wariness * _worst_rent(ahead, level)
        return int(reserve) + table.owed(seat) if table.claims else int(reserve)

    def whim(self, table: Table, about: int) -> float:
        """A pseudo-random number from -1 to 1, fixed by the seed, seat, turn and `about`."""
        return zlib.crc32(f"{self.seed}:{self.seat}:{table.turns}:{about}".encode()) / 2**31 - 1


def _worst_rent(streets: DeedMask, level: list[int]) -> int:
    worst = 0
    for street in deeds_in(streets):
        rent = _RENTS[street][level[street]]
        if rent > worst:
            worst = rent
    return worst
