"""Offers, counters and deals (X1 to X6)."""

from itertools import compress
from typing import cast

import msgspec

from passgo.engine.action_context import Play
from passgo.engine.actions import Accept, Counter, Goods, Offer, Reject, Unmortgage, Withdraw
from passgo.engine.board import DEEDS, INTEREST, MORTGAGE, SET_OF
from passgo.engine.decisions import Proposal
from passgo.engine.events import Offered, Rejected, Traded, Withdrew
from passgo.engine.refusal import Refusal
from passgo.engine.rules import mortgage
from passgo.engine.table import Table
from passgo.text.phrase import phrase


class Side(msgspec.Struct, frozen=True):
    """A deal as one of its two players sees it."""

    seat: int
    give: Goods
    take: Goods
    lift: tuple[int, ...] = ()

    def fees(self, table: Table) -> int:
        return mortgage.transfer_fees(table, self.take.deeds, self.lift)

    def cash_change(self, table: Table) -> int:
        return self.take.cash - self.give.cash - self.fees(table)

    def worth_change(self, table: Table) -> int:
        gained = (d for d in self.take.deeds if not table.mortgaged[d] or d in self.lift)
        lost = (d for d in self.give.deeds if not table.mortgaged[d])
        mortgage = sum(MORTGAGE[d] for d in gained) - sum(MORTGAGE[d] for d in lost)
        return self.cash_change(table) + mortgage


def sides(table: Table, action: Offer | Counter | Accept) -> tuple[Side, Side]:
    """The acting seat's side of the deal, then the other's."""
    if isinstance(action, Offer):
        mine = Side(action.seat, action.give, action.take, action.lift)
        return mine, Side(action.to, action.take, action.give)
    open_ = cast("Proposal", table.stack[-1])
    if isinstance(action, Counter):
        mine = Side(action.seat, action.give, action.take, action.lift)
        return mine, Side(open_.maker, action.take, action.give)
    mine = Side(action.seat, open_.take, open_.give, action.lift)
    return mine, Side(open_.maker, open_.give, open_.take, open_.lift)


def check_offer(table: Table, action: Offer) -> Refusal | None:
    if action.to == action.seat:
        return Refusal("X1", phrase("refusal.yourself"))
    if not 0 <= action.to < len(table.players) or table.players[action.to].out:
        return Refusal("X1", phrase("refusal.no_partner"))
    return _check_deal(table, *sides(table, action))


def check_counter(table: Table, action: Counter) -> Refusal | None:
    open_ = cast("Proposal", table.stack[-1])
    if _in_order(action.give) == open_.take and _in_order(action.take) == open_.give:
        return Refusal("X5", phrase("refusal.same_counter"))
    return _check_deal(table, *sides(table, action))


def check_accept(table: Table, action: Accept) -> Refusal | None:
    return _check_deal(table, *sides(table, action))


def _check_deal(table: Table, mine: Side, theirs: Side) -> Refusal | None:
    give, take = mine.give, mine.take
    if refusal := _check_goods(table, mine, "yours") or _check_goods(table, theirs, "theirs"):
        return refusal
    if not (give.deeds or take.deeds or give.jail_cards or take.jail_cards):
        return Refusal("X1", phrase("refusal.empty_deal"))
    if give.cash and take.cash:
        return Refusal("X1", phrase("refusal.cash_one_way"))
    if mine.lift and any(deed not in take.deeds or not table.mortgaged[deed] for deed in mine.lift):
        return Refusal("X3", phrase("refusal.lift_received"))
    return _check_means(table, mine, "yours") or _check_means(table, theirs, "theirs")


def _check_goods(table: Table, side: Side, whose: str) -> Refusal | None:
    goods, player = side.give, table.players[side.seat]
    for items in (goods.deeds, goods.jail_cards, side.lift):
        if len(items) > 1 and len(set(items)) < len(items):
            return Refusal("X1", phrase("refusal.listed_twice"))
    if goods.cash < 0:
        return Refusal("X1", phrase("refusal.negative_cash"))
    if goods.cash > player.cash:
        return Refusal("X1", phrase(f"refusal.{whose}.cash", amount=player.cash))
    for deed in goods.deeds:
        if deed not in DEEDS:
            return Refusal("X1", phrase("refusal.no_deed", count=deed))
        if table.owner[deed] != side.seat:
            return Refusal("X1", phrase(f"refusal.{whose}.deed", space=deed))
        if table.set_is_built(deed):
            return Refusal("X2", phrase("refusal.built_set", space=deed))
    if goods.jail_cards and any(card not in player.jail_cards for card in goods.jail_cards):
        return Refusal("X1", phrase(f"refusal.{whose}.jail_card"))
    return None


def _check_means(table: Table, side: Side, whose: str) -> Refusal | None:
    if table.players[side.seat].cash + side.cash_change(table) < 0:
        return Refusal("X4", phrase(f"refusal.{whose}.fees", amount=side.fees(table)))
    owed = table.owed(side.seat)
    if owed and table.worth(side.seat) + side.worth_change(table) < owed:
        return Refusal("X4", phrase(f"refusal.{whose}.debt", amount=owed))
    return None


def _in_order(goods: Goods) -> Goods:
    if len(goods.deeds) <= 1 and len(goods.jail_cards) <= 1:
        return goods
    return Goods(goods.cash, tuple(sorted(goods.deeds)), tuple(sorted(goods.jail_cards)))


def offer(play: Play, action: Offer) -> None:
    give, take = _in_order(action.give), _in_order(action.take)
    play.table.stack.append(Proposal(action.to, action.seat, give, take, action.lift))
    play.events.append(Offered(action.seat, action.to, give, take, counter=False))


def counter(play: Play, action: Counter) -> None:
    old = cast("Proposal", play.table.stack[-1])
    give, take = _in_order(action.give), _in_order(action.take)
    play.table.stack[-1] = Proposal(
        old.maker, action.seat, give, take, action.lift, old.counters + 1, (old.give, old.take)
    )
    play.events.append(Offered(action.seat, old.maker, give, take, counter=True))


def accept(play: Play, action: Accept) -> None:
    table = play.table
    taker, maker = sides(table, action)
    table.stack.pop()
    play.events.append(Traded(maker.seat, taker.seat, maker.give, maker.take))
    for giver, receiver in ((maker, taker), (taker, maker)):
        play.pay(giver.seat, receiver.seat, giver.give.cash, "trade")
        hand_over(table, giver.seat, receiver.seat, giver.give)
    for side in (maker, taker):
        for deed in side.take.deeds:
            if deed in side.lift:
                mortgage.unmortgage(play, Unmortgage(side.seat, deed))
            elif table.mortgaged[deed]:
                play.pay(side.seat, "bank", INTEREST[deed], "interest", deed)


def hand_over(table: Table, giver: int, receiver: int, goods: Goods) -> None:
    """Move deeds and jail cards. The cash is the caller's to pay."""
    for deed in goods.deeds:
        table.owner[deed] = receiver
    if goods.jail_cards:
        old, new = table.players[giver], table.players[receiver]
        old.jail_cards = tuple(card for card in old.jail_cards if card not in goods.jail_cards)
        new.jail_cards = tuple(sorted((*new.jail_cards, *goods.jail_cards)))


def reject(play: Play, action: Reject) -> None:
    play.events.append(Rejected(action.seat, cast("Proposal", play.table.stack.pop()).maker))


def withdraw(play: Play, action: Withdraw) -> None:
    play.table.stack.pop()
    play.events.append(Withdrew(action.seat))


def untradable(table: Table) -> list[int]:
    """X2: the deeds in sets with buildings."""
    return sorted({deed for built in compress(SET_OF, table.level) for deed in built})
