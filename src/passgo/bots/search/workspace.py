"""Room for a bot to work in, since compiled code cannot allocate. None of it is saved."""

import msgspec

from passgo.bots.learned.formula import Reckoner
from passgo.bots.profiles import BY_MODEL
from passgo.bots.search.gain_by_price import Curve
from passgo.bots.search.shortlist import Shortlist
from passgo.playout.fixed_lists import filled, several
from passgo.playout.flat_table import SEATS, FlatTable


class Workspace(msgspec.Struct):
    #: One swap's gains by each way of judging, and as some style weighs those.
    gains: list[Curve] = several(BY_MODEL + 1, Curve)
    curve: Curve = msgspec.field(default_factory=Curve)
    #: Each seat's `edge` if no deal is made, and a bit for each way by which that is up to date.
    by_formula: list[float] = filled(SEATS, 0.0)
    by_model: list[float] = filled(SEATS, 0.0)
    judged: int = 0
    reckoner: Reckoner = msgspec.field(default_factory=Reckoner)
    #: The swaps that are one step wider than some other.
    wider: Shortlist = msgspec.field(default_factory=Shortlist)
    #: A copy of the table, for moves that are hard to take back.
    table: FlatTable = msgspec.field(default_factory=FlatTable)
