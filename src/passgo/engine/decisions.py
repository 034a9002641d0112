"""Unfinished work, kept as a stack of plain data so that any visible state can be saved.

The bottom frame says how the turn goes on. Decisions wait for a seat; the others just run.
Frames are final, so that `type(frame) is Bill` can stand for the much slower `isinstance`.
"""

from typing import Literal, final

import msgspec

from passgo.engine.actions import Goods, snake_case
from passgo.engine.events import Lot, Party, Why


class _Frame(msgspec.Struct, frozen=True, tag_field="frame", tag=snake_case, gc=False):
    pass


@final
class Rolling(_Frame, frozen=True):
    seat: int


@final
class Managing(_Frame, frozen=True):
    seat: int


@final
class Buying(_Frame, frozen=True):
    seat: int
    space: int


@final
class Auction(_Frame, frozen=True):
    lot: Lot
    bidders: tuple[int, ...]
    waiting: tuple[int, ...] = ()
    passed: tuple[int, ...] = ()
    high: int = 0
    leader: int | Literal["bank"] | None = None
    #: Where the leader of a building auction would build.
    street: int | None = None


@final
class Proposal(_Frame, frozen=True):
    """An open offer to `seat`. `give`, `take` and `lift` are the maker's."""

    seat: int
    maker: int
    give: Goods
    take: Goods
    lift: tuple[int, ...]
    counters: int = 0
    #: What the two sides gave in the offer that this one counters, as its maker saw it.
    before: tuple[Goods, Goods] | None = None


@final
class Bill(_Frame, frozen=True):
    """A payment that `seat` has yet to make. One that the cash cannot cover is a debt."""

    seat: int
    payee: Party
    amount: int
    why: Why
    space: int | None = None


@final
class Move(_Frame, frozen=True):
    seat: int
    steps: int


@final
class Sale(_Frame, frozen=True):
    """A bankrupt's deed that has yet to be auctioned."""

    space: int


@final
class NextTurn(_Frame, frozen=True):
    pass


Decision = Rolling | Managing | Buying | Auction | Proposal | Bill
Frame = Decision | Move | Sale | NextTurn


def waited_on(decision: Decision) -> tuple[int, ...]:
    return decision.waiting if isinstance(decision, Auction) else (decision.seat,)
