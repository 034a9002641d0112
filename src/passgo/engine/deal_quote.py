"""What a deal would leave each side with, for a trade editor to show."""

import msgspec

from passgo.engine.action_context import Play
from passgo.engine.actions import Accept, Counter, Offer
from passgo.engine.board import SETS
from passgo.engine.decisions import Proposal
from passgo.engine.events import Event
from passgo.engine.ledger import foreseen_change
from passgo.engine.rules import rulebook
from passgo.engine.rules.trade import Side, check_offer, sides
from passgo.engine.table import Table
from passgo.text.phrase import Phrase


class SideQuote(msgspec.Struct):
    seat: int
    #: Once the deal is done, and any debt that it covers has been paid.
    cash_after: int
    #: For the mortgaged deeds that this side receives.
    fees: int
    #: The sets that the deal would complete for this side.
    completes: list[str]
    #: The part of `cash_after` that follows the deal: negative for a debtor, who pays at once.
    settled: int = 0


class Quote(msgspec.Struct):
    """`sides` has the acting seat first. It is empty if there is nobody to deal with."""

    sides: list[SideQuote]
    refusal: str | None
    phrase: Phrase | None = None
    #: What is wrong with an offer's terms, whether or not it could be made just now.
    fault: Phrase | None = None


def quote(table: Table, action: Offer | Counter | Accept, trial: Play) -> Quote:
    """`trial` has a copy of the table, on which a deal that is allowed is played out."""
    refusal = rulebook.check(table, action)
    both: tuple[Side, ...] = ()
    if isinstance(action, Offer) or isinstance(table.decision, Proposal):
        both = sides(table, action)
    if any(side.seat >= len(table.players) for side in both):
        both = ()
    if not refusal:
        events = _play_out(trial, action)
        return Quote([_side(table, s, foreseen_change(events, s.seat)) for s in both], None)
    quoted = [_side(table, side, side.cash_change(table)) for side in both]
    fault = check_offer(table, action) if both and isinstance(action, Offer) else None
    return Quote(quoted, refusal.reason, refusal.phrase, fault.phrase if fault else None)


def sets_completed(table: Table, side: Side) -> list[str]:
    before = set(table.deeds_of(side.seat))
    after = before.difference(side.give.deeds).union(side.take.deeds)
    return [
        name for name, deeds in SETS.items() if after.issuperset(deeds) > before.issuperset(deeds)
    ]


def _play_out(trial: Play, action: Offer | Counter | Accept) -> list[Event]:
    rulebook.carry_out(trial, action)
    if isinstance(answer := trial.table.decision, Proposal):
        rulebook.carry_out(trial, Accept(answer.seat))
    return trial.events


def _side(table: Table, side: Side, change: int) -> SideQuote:
    cash, settled = table.players[side.seat].cash + change, change - side.cash_change(table)
    return SideQuote(side.seat, cash, side.fees(table), sets_completed(table, side), settled)
