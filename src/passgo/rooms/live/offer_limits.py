"""The limits on offers, by which nobody can stall the table."""

from passgo.engine.actions import Action, Counter, Offer
from passgo.engine.events import Event, FellShort, Offered, TurnBegan
from passgo.engine.frames import Decision, Proposal
from passgo.engine.table import Table
from passgo.rooms.live.clocks import Clocks, in_debt, offerer
from passgo.rooms.state import RoomState
from passgo.text.phrase import Phrase, phrase

OFFERS_A_ROUND = 5
OFFERS_A_DEBT = 5
COUNTERS_AN_OFFER = 6
_SHORTEST_OFFER_SECONDS = 5


def check_offer(state: RoomState, table: Table, clocks: Clocks, seat: int) -> Phrase | None:
    used = state.seats[seat]
    if in_debt(table) and used.debt_offers < OFFERS_A_DEBT:
        return None
    if used.offers >= OFFERS_A_ROUND:
        return phrase("room.offers_used")
    if clocks.offer_time_left(seat) < _SHORTEST_OFFER_SECONDS:
        return phrase("room.offer_time_used")
    return None


def check_counter(table: Table) -> Phrase | None:
    decision = table.decision
    if isinstance(decision, Proposal) and decision.counters >= COUNTERS_AN_OFFER:
        return phrase("room.counters_used", count=COUNTERS_AN_OFFER)
    return None


def check(state: RoomState, table: Table, clocks: Clocks, action: Action) -> Phrase | None:
    if isinstance(action, Offer):
        return check_offer(state, table, clocks, action.seat)
    return check_counter(table) if isinstance(action, Counter) else None


def count_time(state: RoomState, table: Table, decision: Decision, seconds: float) -> None:
    """Charge an offer's time, as it is about to be answered, to whoever began it."""
    if isinstance(decision, Proposal) and not in_debt(table):
        state.seats[offerer(decision)].offer_seconds += seconds


def count(state: RoomState, table: Table, event: Event) -> None:
    """A player's round runs from the start of one of their turns to the start of the next."""
    if isinstance(event, TurnBegan):
        seat = state.seats[event.seat]
        seat.offers, seat.offer_seconds, seat.held_roll = 0, 0.0, False
    elif isinstance(event, FellShort):
        state.seats[event.seat].debt_offers = 0
    elif isinstance(event, Offered) and not event.counter:
        seat = state.seats[event.seat]
        if in_debt(table) and seat.debt_offers < OFFERS_A_DEBT:
            seat.debt_offers += 1
        else:
            seat.offers += 1
