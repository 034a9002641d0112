"""The limits on offers in a room, where their time is limited as well as their number."""

from passgo.engine import offer_limits
from passgo.engine.actions import Action, Counter, Offer
from passgo.engine.decisions import Decision, Proposal
from passgo.engine.events import Event, TurnBegan
from passgo.engine.offer_limits import check_counter, in_debt
from passgo.engine.table import Table
from passgo.rooms.clocks.deadlines import Clocks, offerer
from passgo.rooms.state import RoomState
from passgo.text.phrase import Phrase, phrase

_SHORTEST_OFFER_SECONDS = 5


def check_offer(state: RoomState, table: Table, clocks: Clocks, seat: int) -> Phrase | None:
    used = state.seats[seat]
    if offer_limits.has_debt_offer(used, table):
        return None
    if refusal := offer_limits.check_offer(used, table):
        return refusal
    if clocks.offer_time_left(seat) < _SHORTEST_OFFER_SECONDS:
        return phrase("room.offer_time_used")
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
    offer_limits.count(state.seats, table, event)
    if isinstance(event, TurnBegan):
        seat = state.seats[event.seat]
        seat.offer_seconds, seat.held_roll = 0.0, False
