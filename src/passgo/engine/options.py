"""What a seat can do now, with what it costs, and why not where it cannot."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from passgo.engine import actions as a
from passgo.engine.board import HOTEL, JAIL_FINE, LIFT, MORTGAGE, SET_OF, SPACES
from passgo.engine.changed_deeds import DeedWatch
from passgo.engine.decisions import Auction, Buying, Decision
from passgo.engine.formats.coerce import integer
from passgo.engine.refusal import Refusal, short_of
from passgo.engine.rules import auction, buildings, inflation, rent, rulebook, trade
from passgo.engine.rules.mortgage import check_mortgage
from passgo.engine.table import Table
from passgo.text.phrase import Phrase


class Option(msgspec.Struct, omit_defaults=True):
    """One thing that a seat might do. It is allowed unless it has a `refusal`."""

    do: str
    space: int | None = None
    #: The change in the seat's cash: negative for a cost.
    cash: int = 0
    #: The rent of `space` afterwards, with inflation, and even if jail suspends it just now.
    rent: int | None = None
    #: The range of a bid.
    least: int | None = None
    most: int | None = None
    refusal: str | None = None
    #: The refusal, for any language.
    phrase: Phrase | None = None
    #: A bid must be a multiple of this.
    step: int | None = None

    def action(self, seat: int) -> a.Action:
        """The option as an action; a bid is the least allowed.

        An `offer` or `counter` needs terms, so the caller builds those.
        """
        keys: dict[str, Any] = {"space": self.space, "amount": self.least}
        given = {key: value for key, value in keys.items() if value is not None}
        return a.read_action({"seat": integer(seat, "seat"), "do": self.do, **given})


class DeedOptions:
    """Each deed's options, cash aside. They are kept until its set or the bank's stock changes."""

    __slots__ = ("_known", "_stock", "_watch")

    def __init__(self) -> None:
        self._watch = DeedWatch()
        self._stock = (0, False)
        self._known: dict[int, list[tuple[type[a.Action], Option]]] = {}

    def of(self, table: Table, seat: int, kinds: rulebook.Kinds) -> list[Option]:
        known, cash, found = self._known, table.players[seat].cash, []
        # More houses than a hotel is made of change nothing.
        if (stock := (min(table.houses, HOTEL), table.hotels > 0)) != self._stock:
            self._stock = stock
            known.clear()
        for deed in self._watch.changed(table):
            known.pop(deed, None)
        for deed in table.deeds_of(seat):
            if deed not in known:
                known[deed] = [*_for_deed(table, seat, deed)]
            for kind, option in known[deed]:
                if kind in kinds:
                    found.append(copy := replace(option))
                    if -copy.cash > cash and not copy.refusal:
                        _refused(copy, short_of("B1", -copy.cash, cash))
        return found


def options(table: Table, seat: int, deeds: DeedOptions | None = None) -> list[Option]:
    seat, decision = seat if type(seat) is int else integer(seat, "seat"), table.decision
    if decision is None or table.players[seat].out:
        return []
    kinds = rulebook.permitted(table, decision, seat)
    if not kinds or (kinds == (a.Claim,) and not table.claims):
        return []
    found = [Option(a.verb(kind)) for kind in (a.Offer, a.Counter) if kind in kinds]
    for action, option in _candidates(table, decision, seat, kinds):
        found.append(_refused(option, rulebook.check(table, action)))
    if a.Mortgage in kinds:
        found += (deeds or DeedOptions()).of(table, seat, kinds)
    return found


def _refused(option: Option, refusal: Refusal | None) -> Option:
    if refusal:
        option.refusal, option.phrase = refusal.reason, refusal.phrase
    return option


_FREE = (a.Roll, a.EndTurn, a.Decline, a.Pass, a.Reject, a.Withdraw, a.Bankrupt, a.Resign)
_Candidates = Iterator[tuple[a.Action, Option]]


def _candidates(table: Table, decision: Decision, seat: int, kinds: rulebook.Kinds) -> _Candidates:
    player = table.players[seat]
    for kind in _FREE:
        if kind in kinds:
            yield kind(seat), Option(a.verb(kind))
    if a.Accept in kinds:
        mine, _ = trade.sides(table, a.Accept(seat))
        yield a.Accept(seat), Option("accept", cash=mine.cash_change(table))
    if a.PayFine in kinds and player.jail is not None:
        yield a.PayFine(seat), Option("pay_fine", cash=-JAIL_FINE)
        yield a.UseCard(seat), Option("use_card")
    if a.Buy in kinds and isinstance(decision, Buying):
        yield a.Buy(seat), Option("buy", cash=-SPACES[decision.space].price)
    if a.Bid in kinds and isinstance(decision, Auction):
        yield from _bids(table, decision, seat)
    if a.Claim in kinds and (claim := rent.oldest_claim(table, seat)):
        yield a.Claim(seat), Option("claim", cash=claim.amount)


def _bids(table: Table, sale: Auction, seat: int) -> _Candidates:
    step, cash = table.settings.bid_step, table.players[seat].cash
    streets = [None] if isinstance(sale.lot, int) else buildings.sites(table, seat, sale.lot)
    for street in streets:
        least = auction.least_bid(table, sale, street)
        most = max(least, cash - cash % step) if table.settings.any_bid else least
        bid = a.Bid(seat, least) if street is None else a.Bid(seat, least, street)
        yield bid, Option("bid", street, -least, least=least, most=most, step=step)


def _for_deed(table: Table, seat: int, deed: int) -> Iterator[tuple[type[a.Action], Option]]:
    level, space = table.level[deed], SPACES[deed]
    if table.mortgaged[deed]:
        yield a.Unmortgage, Option("unmortgage", deed, -LIFT[deed], _rent_if(table, deed, level=0))
    elif level:
        after = _rent_if(table, deed, level=level - 1)
        sell = Option("sell", deed, buildings.sale_value(deed), after)
        yield a.Sell, _refused(sell, buildings.check_sell(table, a.Sell(seat, deed)))
    else:
        borrow = Option("mortgage", deed, MORTGAGE[deed], 0)
        yield a.Mortgage, _refused(borrow, check_mortgage(table, a.Mortgage(seat, deed)))
    if space.house_price and table.holds_set(seat, deed):
        if level < HOTEL:
            after = inflation.inflated(table, space.rents[level + 1])
            build = Option("build", deed, -space.house_price, after)
            yield a.Build, _refused(build, buildings.check_site(table, seat, deed))
        if deed == SET_OF[deed][0] and (proceeds := buildings.set_sale_value(table, deed)):
            yield a.SellSet, Option("sell_set", deed, proceeds)


def _rent_if(table: Table, deed: int, *, level: int) -> int:
    """A deed's rent if it were unmortgaged and at that level."""
    levels, mortgaged = table.level.copy(), table.mortgaged.copy()
    levels[deed], mortgaged[deed] = level, False
    return rent.rent_of(replace(table, level=levels, mortgaged=mortgaged), deed)
