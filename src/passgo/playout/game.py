"""A play-out's state: the table, the dice and decks, and a log."""

from array import array
from collections.abc import MutableSequence
from copy import deepcopy

import msgspec

from passgo.playout.dice_and_decks import FlatLuck
from passgo.playout.flat_table import FlatTable

#: Without jump bids, an estate's auctions take several moves for every dollar bid.
LOG_SIZE = 1 << 19


class FlatGame(msgspec.Struct):
    table: FlatTable = msgspec.field(default_factory=FlatTable)
    luck: FlatLuck = msgspec.field(default_factory=FlatLuck)
    doubles: int = 0
    #: Whether the turn ended early, as by going to jail, and only has to be passed on.
    cut_short: bool = False
    #: While `logging`, the first `logged` entries of `log` are what has happened.
    logging: bool = False
    logged: int = 0
    log: MutableSequence[int] = msgspec.field(default_factory=lambda: array("q", [0]) * LOG_SIZE)


def copy_into(target: msgspec.Struct, source: msgspec.Struct) -> None:
    """A deep copy, which the compiled code does as one move of memory."""
    for name in source.__struct_fields__:
        setattr(target, name, deepcopy(getattr(source, name)))


def copy_flat_game(target: FlatGame, source: FlatGame) -> None:
    """All but the log."""
    copy_into(target.table, source.table)
    copy_into(target.luck, source.luck)
    target.doubles, target.cut_short = source.doubles, source.cut_short
