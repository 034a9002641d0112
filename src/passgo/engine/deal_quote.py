"""What a deal would leave each side with, for a trade editor to show."""

import msgspec

from passgo.engine.actions import Accept, Counter, Offer
from passgo.engine.board import SETS
from passgo.engine.decisions import Proposal
from passgo.engine.rules import rulebook
from passgo.engine.rules.trade import Side, check_offer, sides
from passgo.engine.table import Table
from passgo.text.phrase import Phrase


class SideQuote(msgspec.Struct):
    seat: int
    cash_after: int
    fees: int
    #: The sets that the deal would complete for this side.
    completes: list[str]


class Quote(msgspec.Struct):
    """`sides` has the acting seat first. It is empty if there is nobody to deal with."""

    sides: list[SideQuote]
    refusal: str | None
    phrase: Phrase | None = None
    #: What is wrong with an offer's terms, whether or not it could be made just now.
    fault: Phrase | None = None


def quote(table: Table, action: Offer | Counter | Accept) -> Quote:
    refusal = rulebook.check(table, action)
    both: tuple[Side, ...] = ()
    if isinstance(action, Offer) or isinstance(table.decision, Proposal):
        both = sides(table, action)
    if any(side.seat >= len(table.players) for side in both):
        both = ()
    quoted = [_side(table, side) for side in both]
    if not refusal:
        return Quote(quoted, None)
    fault = check_offer(table, action) if both and isinstance(action, Offer) else None
    return Quote(quoted, refusal.reason, refusal.phrase, fault.phrase if fault else None)


def _side(table: Table, side: Side) -> SideQuote:
    before = set(table.deeds_of(side.seat))
    after = before.difference(side.give.deeds).union(side.take.deeds)
    completes = [
        name for name, deeds in SETS.items() if after.issuperset(deeds) > before.issuperset(deeds)
    ]
    cash = table.players[side.seat].cash + side.cash_change(table)
    return SideQuote(side.seat, cash, side.fees(table), completes)
