"""The move that a player's orders make at a decision, if they have one."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from passgo.bots.live.debts import raise_plan
from passgo.engine import actions as a
from passgo.engine.board import JAIL_FINE, LIFT, SET_NAME, SETS, SPACES
from passgo.engine.decisions import Auction, Bill, Buying, Decision, Managing, Rolling
from passgo.engine.rules import rulebook
from passgo.engine.rules.auction import least_bid
from passgo.engine.table import Table
from passgo.rooms.protocol.days import DayOrders

#: The third house raises a rent most, so every set gets that far before any gets further.
_BEST_LEVEL = 3
#: A bid rises by this share of the printed price, so that an auction is a few lines of the log.
_RAISE = 0.1
_COLOURS = {name: deeds for name, deeds in SETS.items() if SPACES[deeds[0]].house_price}


class Promised(NamedTuple):
    """What a player has put into offers that are waiting. Orders leave it alone."""

    cash: int = 0
    deeds: frozenset[int] = frozenset()
    jail_cards: frozenset[str] = frozenset()


def move_by_orders(
    table: Table, decision: Decision, seat: int, orders: DayOrders, promised: Promised
) -> a.Action | None:
    """None if the player must be asked."""
    spare = table.players[seat].cash - orders.keep_cash - promised.cash
    match decision:
        case Rolling():
            building = _next_building(table, seat, orders, spare, promised)
            way_out = _way_out_of_jail(table, seat, orders, spare, promised)
            return building or way_out or a.Roll(seat)
        case Managing():
            return _next_building(table, seat, orders, spare, promised) or a.EndTurn(seat)
        case Buying(space=deed):
            most = _most_for(deed, orders)
            if most == "ask":
                return None
            return a.Buy(seat) if SPACES[deed].price <= min(most, spare) else a.Decline(seat)
        case Auction():
            return _bid(table, decision, seat, orders, spare)
        case Bill() if orders.mortgage_spares:
            return _spare_mortgage(table, decision, promised)
    return None


def _most_for(deed: int, orders: DayOrders) -> int | Literal["ask"]:
    if deed in orders.pay_for_deeds:
        return orders.pay_for_deeds[deed]
    percent = orders.pay_for_sets.get(SET_NAME[deed], orders.pay)
    return percent if percent == "ask" else SPACES[deed].price * percent // 100


def _bid(
    table: Table, auction: Auction, seat: int, orders: DayOrders, spare: int
) -> a.Action | None:
    if not isinstance(auction.lot, int):
        return a.Pass(seat)
    most = _most_for(auction.lot, orders)
    if most == "ask":
        return None
    least, step = least_bid(table, auction), table.settings.bid_step
    reach = min(most, spare) // step * step
    if reach < least:
        return a.Pass(seat)
    if not table.settings.any_bid:
        return a.Bid(seat, least)
    raised = int(auction.high + _RAISE * SPACES[auction.lot].price) // step * step
    return a.Bid(seat, max(least, min(raised, reach)))


def _way_out_of_jail(
    table: Table, seat: int, orders: DayOrders, spare: int, promised: Promised
) -> a.Action | None:
    player = table.players[seat]
    if player.jail is None or orders.jail == "stay":
        return None
    built = (owner for owner, level in zip(table.owner, table.level, strict=True) if level)
    if orders.jail == "stay_late" and any(owner != seat for owner in built):
        return None
    # `UseCard` takes the first.
    if player.jail_cards and player.jail_cards[0] not in promised.jail_cards:
        return a.UseCard(seat)
    return a.PayFine(seat) if spare >= JAIL_FINE else None


def _spare_mortgage(table: Table, debt: Bill, promised: Promised) -> a.Action | None:
    """The first of the mortgages that pay a debt, if deeds outside whole colours are enough."""
    if promised.deeds:
        # A mortgage would end the offer, which may be the debtor's way out.
        table = table.copy()
        for deed in promised.deeds:
            table.mortgaged[deed] = True
    plan = raise_plan(table, debt.seat, debt.amount)
    for step in plan or ():
        if not isinstance(step, a.Mortgage) or _is_whole_colour(table, debt.seat, step.space):
            return None
    return plan[0] if plan else None


def _is_whole_colour(table: Table, seat: int, deed: int) -> bool:
    return SET_NAME[deed] in _COLOURS and table.holds_set(seat, deed)


def _next_building(
    table: Table, seat: int, orders: DayOrders, spare: int, promised: Promised
) -> a.Action | None:
    """Cash is saved for the plan's next step, and a later one goes first only in a shortage."""
    for step in _building_steps(table, seat, orders, promised):
        lifting = isinstance(step, a.Unmortgage)
        if (LIFT[step.space] if lifting else SPACES[step.space].house_price) > spare:
            return None
        if not rulebook.check(table, step):
            return step
    return None


def _building_steps(
    table: Table, seat: int, orders: DayOrders, promised: Promised
) -> Iterator[a.Build | a.Unmortgage]:
    """The next step on each set that is short of its plan, most urgent first."""
    ranked = []
    for name, deeds in _COLOURS.items():
        # Of two streets that are level, the dearer gets the house.
        street = min(reversed(deeds), key=table.level.__getitem__)
        level, wanted = table.level[street], orders.build_on_sets.get(name, orders.build)
        if level < wanted and table.holds_set(seat, street) and promised.deeds.isdisjoint(deeds):
            space = SPACES[street]
            rank = (
                name != orders.build_first,
                level >= _BEST_LEVEL,
                not table.set_is_built(street),
                table.set_is_mortgaged(street),
                -space.rents[_BEST_LEVEL] / space.house_price,
            )
            ranked.append((rank, street, deeds))
    for _, street, deeds in sorted(ranked):
        mortgaged = next((deed for deed in deeds if table.mortgaged[deed]), None)
        yield a.Build(seat, street) if mortgaged is None else a.Unmortgage(seat, mortgaged)
