"""Calling time: the game goes on until all have had the same number of turns, and has no winner.

The host of a room calls it, or else the bell of a round's clock.
"""

import math

from passgo.engine.table import PAR
from passgo.rooms import recovery
from passgo.rooms.play.match import Match
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import LAST_ROUND_SECONDS
from passgo.text.phrase import Phrase, phrase


def call_time(context: RoomContext, host: int, _command: c.CallTime) -> None:
    match = context.live()
    if not context.state.called:
        context.state.caller = host
        _call(match, context.now, phrase("notice.host_called_time"))


def _call(match: Match, now: float, notice: Phrase) -> None:
    match.state.ends_before = recovery.first_seat(match.game)
    match.clocks.last_round_ends = match.time(now) + LAST_ROUND_SECONDS
    match.journal.notice(notice)


def take_back(match: Match) -> None:
    match.state.ends_before, match.clocks.last_round_ends = None, math.inf
    match.state.progress.turns_are_even = False
    match.state.progress.last_round_left = LAST_ROUND_SECONDS


def seconds_to_bell(context: RoomContext) -> float | None:
    clock = context.state.round_clock
    if clock is None or context.state.phase != "live":
        return None
    return clock.bell - (context.date if clock.paused_at is None else clock.paused_at)


def _bell(context: RoomContext) -> float:
    state, left = context.state, seconds_to_bell(context)
    return math.inf if left is None or state.paused or state.called else context.now + left


def _rents_rise(context: RoomContext, match: Match) -> float:
    clock = context.state.round_clock
    rising = match.table.rent_percent > PAR or context.state.progress.finish_agreed
    if rising or not (clock and clock.rents_rise_for):
        return math.inf
    return _bell(context) - clock.rents_rise_for


def _cut_off(match: Match) -> float:
    return match.real(match.clocks.last_round_ends) if match.running else math.inf


def next_due(context: RoomContext) -> float:
    match = context.match
    if not match or context.state.phase != "live":
        return math.inf
    return min(_bell(context), _rents_rise(context, match), _cut_off(match))


def apply_due(context: RoomContext) -> None:
    match, now = context.match, context.now
    if not match or context.state.phase != "live":
        return
    if _bell(context) <= now:
        _call(match, now, phrase("notice.bell"))
    elif _rents_rise(context, match) <= now:
        # The room then plays `Inflate`, so the record has it.
        context.state.progress.finish_agreed = True
        context.journal.notice(phrase("notice.last_quarter"))
    elif _cut_off(match) <= now:
        match.end_with_no_winner(now, phrase("notice.time_up"))


def note_time_left(context: RoomContext) -> None:
    """So that a restart does not give the last round its five minutes again."""
    match, state = context.match, context.state
    if match and state.phase == "live" and state.called:
        state.progress.last_round_left = match.clocks.last_round_ends - match.time(context.now)
