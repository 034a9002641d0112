"""How many offers a player may make, so that nobody can stall a table.

They are no rule of the game: rooms always apply them, and the arena on request.
"""

from collections.abc import Sequence
from typing import Protocol

from passgo.engine.decisions import Bill, Proposal
from passgo.engine.events import Event, FellShort, Offered, TurnBegan
from passgo.engine.table import Table
from passgo.text.phrase import Phrase, phrase

OFFERS_A_ROUND = 5
OFFERS_A_DEBT = 5
COUNTERS_AN_OFFER = 6


class OfferCount(Protocol):
    """A seat's offers in this round, and those apart in its latest debt."""

    offers: int
    debt_offers: int


def in_debt(table: Table) -> bool:
    """Whether the open decision is a debt, or an offer made from one."""
    depth = 2 if isinstance(table.decision, Proposal) else 1
    return isinstance(table.stack[-depth], Bill)


def has_debt_offer(used: OfferCount, table: Table) -> bool:
    return in_debt(table) and used.debt_offers < OFFERS_A_DEBT


def check_offer(used: OfferCount, table: Table) -> Phrase | None:
    if used.offers >= OFFERS_A_ROUND and not has_debt_offer(used, table):
        return phrase("room.offers_used")
    return None


def check_counter(table: Table) -> Phrase | None:
    decision = table.decision
    if isinstance(decision, Proposal) and decision.counters >= COUNTERS_AN_OFFER:
        return phrase("room.counters_used", count=COUNTERS_AN_OFFER)
    return None


def count(seats: Sequence[OfferCount], table: Table, event: Event) -> None:
    """A player's round runs from the start of one of their turns to the start of the next."""
    if isinstance(event, TurnBegan):
        seats[event.seat].offers = 0
    elif isinstance(event, FellShort):
        seats[event.seat].debt_offers = 0
    elif isinstance(event, Offered) and not event.counter:
        used = seats[event.seat]
        if has_debt_offer(used, table):
            used.debt_offers += 1
        else:
            used.offers += 1
