"""The game as anyone may see it. Each field is copied by name, so no secret leaks by default."""

from typing import Literal, Self

import msgspec

from passgo.engine.actions import Goods
from passgo.engine.board import DEEDS, Deck
from passgo.engine.changed_deeds import DeedWatch
from passgo.engine.decisions import Auction, Bill, Buying, Managing, Proposal, Rolling
from passgo.engine.events import Lot, Why
from passgo.engine.rules import auction
from passgo.engine.rules.rent import is_waived, rent_of
from passgo.engine.table import PAR, OpenClaim, Table


class _Waiting(msgspec.Struct, tag_field="for"):
    seats: tuple[int, ...]


class ForRoll(_Waiting, tag="roll"):
    #: Doubles thrown so far this turn.
    doubles: int


class ForManage(_Waiting, tag="manage"):
    pass


class ForBuy(_Waiting, tag="buy"):
    space: int


class ForBid(_Waiting, tag="bid"):
    lot: Lot
    high: int
    leader: int | Literal["bank"] | None
    least: int
    bidders: tuple[int, ...]
    passed: tuple[int, ...]


class ForDebt(_Waiting, tag="debt"):
    amount: int
    to: int | Literal["bank"]
    why: Why
    space: int | None


class ForTrade(_Waiting, tag="trade"):
    """`give` and `take` are the maker's; `before` is what the other side had last proposed."""

    maker: int = msgspec.field(name="from")
    give: Goods
    take: Goods
    lift: tuple[int, ...]
    counters: int
    before: tuple[Goods, Goods] | None


Waiting = ForRoll | ForManage | ForBuy | ForBid | ForDebt | ForTrade


class PlayerView(msgspec.Struct, omit_defaults=True, repr_omit_defaults=True):
    cash: int
    at: int
    jail: int | None
    jail_cards: tuple[Deck, ...]
    out: bool
    assets: int
    worth: int
    first_lap: bool = False


class DeedView(msgspec.Struct, frozen=True):
    owner: int
    level: int
    mortgaged: bool
    #: What a visitor would pay now. For a utility, the factor on the roll, rounded down.
    rent: int


class View(msgspec.Struct, omit_defaults=True, repr_omit_defaults=True):
    turn: int
    turns: int
    dice: tuple[int, int] | None
    waiting: Waiting | None
    players: list[PlayerView]
    deeds: dict[int, DeedView]
    houses: int
    hotels: int
    pot: int
    claims: tuple[OpenClaim, ...]
    winner: int | None
    ranking: list[int]
    rent_percent: int = PAR


class Estates:
    """The costly part of a view. Most actions change no deed, so the next view can reuse it."""

    __slots__ = ("_watch", "deeds", "raisable")

    def __init__(self) -> None:
        self._watch = DeedWatch()
        self.deeds: dict[int, DeedView] = {}
        self.raisable: list[int] = []

    def at(self, table: Table) -> Self:
        """Brought up to date."""
        if changed := self._watch.changed(table):
            known = self.deeds
            self.deeds = {
                deed: _deed_view(table, deed, owner) if deed in changed else known[deed]
                for deed in DEEDS
                if (owner := table.owner[deed]) is not None
            }
            self.raisable = [table.worth(seat) - p.cash for seat, p in enumerate(table.players)]
        return self


def _deed_view(table: Table, deed: int, owner: int) -> DeedView:
    rent = 0 if is_waived(table, owner) else rent_of(table, deed)
    return DeedView(owner, table.level[deed], table.mortgaged[deed], rent)


def view(table: Table, estates: Estates | None = None) -> View:
    estates = (estates or Estates()).at(table)
    players = [
        PlayerView(
            p.cash, p.at, p.jail, p.jail_cards, p.out, p.cash + 2 * half, p.cash + half, p.first_lap
        )
        for p, half in zip(table.players, estates.raisable, strict=True)
    ]
    places = [
        (-seen.assets, p.out, -p.left) for seen, p in zip(players, table.players, strict=True)
    ]
    return View(
        turn=table.turn,
        turns=table.turns,
        dice=table.dice,
        waiting=waiting(table),
        players=players,
        deeds=estates.deeds.copy(),
        houses=table.houses,
        hotels=table.hotels,
        pot=table.pot,
        claims=table.claims,
        winner=table.winner,
        ranking=sorted(range(len(players)), key=places.__getitem__),
        rent_percent=table.rent_percent,
    )


def waiting(table: Table) -> Waiting | None:
    match table.decision:
        case Rolling(seat):
            return ForRoll((seat,), table.doubles)
        case Managing(seat):
            return ForManage((seat,))
        case Buying(seat, space):
            return ForBuy((seat,), space)
        case Auction(lot, bidders, seats, passed, high, leader) as sale:
            return ForBid(seats, lot, high, leader, auction.least_bid(table, sale), bidders, passed)
        case Bill(seat, payee, amount, why, space):
            return ForDebt((seat,), amount, payee if isinstance(payee, int) else "bank", why, space)
        case Proposal(seat, maker, give, take, lift, counters, before):
            return ForTrade((seat,), maker, give, take, lift, counters, before)
    return None
