"""A simulated game's state."""

from array import array
from collections.abc import MutableSequence
from copy import deepcopy

import msgspec

from passgo.bots.bot_context import BotContext
from passgo.playout.dice_and_decks import FlatLuck
from passgo.playout.fixed_lists import several
from passgo.playout.table import SEATS, FlatTable

#: Without jump bids, an estate's auctions take several moves for every dollar bid.
LOG_SIZE = 1 << 19


class Playout(msgspec.Struct):
    table: FlatTable = msgspec.field(default_factory=FlatTable)
    bots: list[BotContext] = several(SEATS, BotContext)
    luck: FlatLuck = msgspec.field(default_factory=FlatLuck)
    doubles: int = 0
    #: Whether the turn is over but for passing it on, as after going to jail.
    cut_short: bool = False
    #: A bit for each seat that haggles, and for each whose terms the others refuse: all of them, or
    #: all but swaps of a set for a set.
    hagglers: int = 0
    shunned: int = 0
    mistrusted: int = 0
    #: While `logging`, the first `logged` entries of `log` are what has happened.
    logging: bool = False
    logged: int = 0
    log: MutableSequence[int] = msgspec.field(default_factory=lambda: array("q", [0]) * LOG_SIZE)


def copy_into(target: msgspec.Struct, source: msgspec.Struct) -> None:
    for name in source.__struct_fields__:
        value = getattr(source, name)
        setattr(target, name, value if name.endswith("worths") else deepcopy(value))


def copy_game(target: Playout, source: Playout) -> None:
    """All but the log."""
    copy_into(target.table, source.table)
    copy_into(target.luck, source.luck)
    for seat in range(source.table.seats):
        copy_into(target.bots[seat], source.bots[seat])
    target.doubles, target.cut_short = source.doubles, source.cut_short
    target.hagglers, target.shunned = source.hagglers, source.shunned
    target.mistrusted = source.mistrusted
