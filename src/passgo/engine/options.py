"""What a seat can do now, with what it costs, and why not where it cannot."""

from collections.abc import Iterator
from typing import Any

import msgspec

from passgo.engine import actions as a
from passgo.engine.board import HOTEL, JAIL_FINE, LIFT, MORTGAGE, SET_OF, SPACES
from passgo.engine.formats.plain import integer
from passgo.engine.frames import Auction, Buying, Decision
from passgo.engine.rules import auction, buildings, inflation, rent, rulebook, trade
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


def options(table: Table, seat: int) -> list[Option]:
    seat, decision = integer(seat, "seat"), table.decision
    if decision is None or table.players[seat].out:
        return []
    kinds = rulebook.permitted(table, decision, seat)
    if not kinds or (kinds == (a.Claim,) and not table.claims):
        return []
    found = [Option(a.verb(kind)) for kind in (a.Offer, a.Counter) if kind in kinds]
    for action, option in _candidates(table, decision, seat, kinds):
        if refusal := rulebook.check(table, action):
            option.refusal, option.phrase = refusal.reason, refusal.phrase
        found.append(option)
    return found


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
    if a.Mortgage in kinds:
        for deed in table.deeds_of(seat):
            for pair in _for_deed(table, seat, deed):
                if type(pair[0]) in kinds:
                    yield pair


def _bids(table: Table, sale: Auction, seat: int) -> _Candidates:
    step, cash = table.settings.bid_step, table.players[seat].cash
    streets = [None] if isinstance(sale.lot, int) else buildings.sites(table, seat, sale.lot)
    for street in streets:
        least = auction.least_bid(table, sale, street)
        most = max(least, cash - cash % step) if table.settings.any_bid else least
        bid = a.Bid(seat, least) if street is None else a.Bid(seat, least, street)
        yield bid, Option("bid", street, -least, least=least, most=most, step=step)


def _for_deed(table: Table, seat: int, deed: int) -> _Candidates:
    level, space = table.level[deed], SPACES[deed]
    if table.mortgaged[deed]:
        after = _rent_if(table, deed, level=0)
        yield a.Unmortgage(seat, deed), Option("unmortgage", deed, -LIFT[deed], after)
    elif level:
        after = _rent_if(table, deed, level=level - 1)
        yield a.Sell(seat, deed), Option("sell", deed, buildings.sale_value(deed), after)
    else:
        yield a.Mortgage(seat, deed), Option("mortgage", deed, MORTGAGE[deed], 0)
    if space.house_price and table.holds_set(seat, deed):
        if level < HOTEL:
            after = inflation.inflated(table, space.rents[level + 1])
            yield a.Build(seat, deed), Option("build", deed, -space.house_price, after)
        if deed == SET_OF[deed][0] and (proceeds := buildings.set_sale_value(table, deed)):
            yield a.SellSet(seat, deed), Option("sell_set", deed, proceeds)


def _rent_if(table: Table, deed: int, *, level: int) -> int:
    """A deed's rent if it were unmortgaged and at that level."""
    levels, mortgaged = table.level.copy(), table.mortgaged.copy()
    levels[deed], mortgaged[deed] = level, False
    return rent.rent_of(msgspec.structs.replace(table, level=levels, mortgaged=mortgaged), deed)
