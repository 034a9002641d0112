"""The limits on offers, by which nobody can stall the table."""

from passgo.engine.actions import Action, Counter, Offer
from passgo.engine.events import Event, FellShort, Offered, TurnBegan
from passgo.engine.frames import Decision, Proposal
from passgo.engine.table import Table
from passgo.rooms.live.clocks import Clocks, in_debt, offerer
from passgo.rooms.state import RoomState

OFFERS_A_ROUND = 5
OFFERS_A_DEBT = 5
COUNTERS_AN_OFFER = 6
_SHORTEST_OFFER_SECONDS = 5


def check_offer(state: RoomState, table: Table, clocks: Clocks, seat: int) -> str | None:
    used = state.seats[seat]
    if in_debt(table) and used.debt_offers < OFFERS_A_DEBT:
        return None
    if used.offers >= OFFERS_A_ROUND:
        return "You have made all your offers for this round."
    if clocks.offer_time_left(seat) < _SHORTEST_OFFER_SECONDS:
        return "Your offers have used up their time for this round."
    return None


def check_counter(table: Table) -> str | None:
    decision = table.decision
    if isinstance(decision, Proposal) and decision.counters >= COUNTERS_AN_OFFER:
        return f"An offer can be countered {COUNTERS_AN_OFFER} times. Accept or reject it."
    return None


def check(state: RoomState, table: Table, clocks: Clocks, action: Action) -> str | None:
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
