"""What the room does at a person's decision: it waits for them, or plays by their orders."""

import math
from collections.abc import Iterator
from typing import cast

from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Decision, Proposal, Rolling
from passgo.rooms.days import looks, side_offers, time_to_answer
from passgo.rooms.days.order_moves import move_by_orders
from passgo.rooms.play.due_move import Due, play_thought
from passgo.rooms.play.match import Match
from passgo.rooms.protocol.days import DayOrders

#: An open offer is put beside the game after this long, even if its reader is there.
_READING_SECONDS = 600.0
_PAUSE_SECONDS, _BID_SECONDS = 0.6, 0.2
_DEFAULT_ORDERS = DayOrders()


def orders_of(match: Match, at: int) -> DayOrders:
    return match.state.seats[at].days.orders or _DEFAULT_ORDERS


def dues_of(match: Match, decision: Decision, at: int, earliest: float) -> Iterator[Due]:
    """For a seat that is waited on, and that no bot plays. A roll must wait until `earliest`."""
    clocks, days = match.clocks, match.state.seats[at].days
    offered, too_late = isinstance(decision, Proposal), time_to_answer.has_run_out(match, at)
    pause = _BID_SECONDS if isinstance(decision, Auction) else _PAUSE_SECONDS
    start = max(clocks.shown + pause, earliest, -math.inf if too_late else looks.gone_at(match, at))
    if looks.is_looking(match, at) and not too_late:
        since = max(clocks.started, clocks.stirred.get(at, -math.inf))
        yield Due(since + looks.IDLE_SECONDS, at, _go_idle, unless_answered=True)
    elif offered:
        yield Due(start, at, side_offers.set_aside)
    elif _ordered(match, decision, at):
        yield Due(start, at, _play_order)
    elif too_late or days.minded_throws == match.game.luck.thrown:
        yield Due(start, at, play_thought)
    else:
        yield from time_to_answer.waiting_for(match, at, start)
        return
    # Signs of life put off all of the above, so there is a limit that they do not move.
    if offered:
        limit = clocks.started + _READING_SECONDS
        yield Due(limit, at, side_offers.set_aside, unless_answered=True)
    elif not too_late:
        yield from time_to_answer.lingering(match, at)


def _go_idle(match: Match, at: int, _now: float) -> None:
    match.state.seats[at].days.idle = True


def _begins_a_turn(match: Match, decision: Decision, at: int) -> bool:
    days = match.state.seats[at].days
    return isinstance(decision, Rolling) and days.ordered_turn != match.table.turns


def _ordered(match: Match, decision: Decision, at: int) -> a.Action | None:
    used_up = match.state.seats[at].days.turns_used >= match.state.settings.look_turns
    if used_up and _begins_a_turn(match, decision, at):
        return None
    promised = side_offers.promised_by(match.table, side_offers.of_seat(match.state, at), at)
    return move_by_orders(match.table, decision, at, orders_of(match, at), promised)


def _play_order(match: Match, at: int, now: float) -> None:
    decision, days = cast("Decision", match.table.decision), match.state.seats[at].days
    action = cast("a.Action", _ordered(match, decision, at))
    if _begins_a_turn(match, decision, at):
        days.turns_used, days.ordered_turn = days.turns_used + 1, match.table.turns
    match.play(action, now, queued=True, by_order=True)
