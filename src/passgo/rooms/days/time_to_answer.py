"""How long the game waits for someone, and holidays."""

import math
from collections.abc import Iterator
from typing import cast

from passgo.engine.decisions import Proposal, Rolling
from passgo.rooms import notices
from passgo.rooms.days.looks import IDLE_SECONDS, is_looking, require_days, watches_until
from passgo.rooms.play.due_move import Due
from passgo.rooms.play.match import Match
from passgo.rooms.protocol.days import HOLIDAY_DAYS, TakeHoliday, Wait
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import LAST_ROUND_SECONDS, CommandError, RoomState
from passgo.text.phrase import phrase

DAY = 86_400.0
#: The reminder comes when this share of the time is left.
_LEFT_AT_REMINDER = 1 / 3
#: After this many, a bot may be given the seat. If all have missed as many, the game stands still.
_MOST_MISSED = 2
#: A holiday that is ended this soon was a slip, and costs nothing.
_SLIP_SECONDS = 60.0


def running_for(state: RoomState, at: int) -> Wait | None:
    wait = state.seats[at].days.wait
    return wait if wait and not (wait.over or state.paused) else None


def has_run_out(match: Match, at: int) -> bool:
    wait = _open_wait(match, at)
    return wait is not None and wait.over


def _open_wait(match: Match, at: int) -> Wait | None:
    wait = match.state.seats[at].days.wait
    return wait if wait and wait.step == match.state.decision_step else None


def waiting_for(match: Match, at: int, start: float) -> Iterator[Due]:
    """What happens while the game needs someone who is away, from the game time `start`."""
    state, wait = match.state, _open_wait(match, at)
    watched = watches_until(match, at)
    if not wait:
        yield Due(start, at, _begin if start < watched else _call, unless_answered=True)
    elif not wait.told:
        # Watching puts off the notice, but never past the end of the time to answer.
        quiet_until = min(watched, match.time_on(wait.until))
        yield Due(max(start, quiet_until), at, _call, unless_answered=True)
    elif not is_deserted(match):
        until = match.time_on(wait.until)
        if not wait.reminded:
            ahead = _LEFT_AT_REMINDER * state.settings.answer_days * DAY
            yield Due(max(start, until - ahead), at, _remind, unless_answered=True)
        yield Due(max(start, until), at, _run_out, unless_answered=True)


def lingering(match: Match, at: int) -> Iterator[Due]:
    """The same time holds for someone who is there. One who comes just before its end may think."""
    if wait := _open_wait(match, at):
        yield Due(match.time_on(wait.until) + IDLE_SECONDS, at, _run_out, unless_answered=True)
    else:
        yield Due(match.clocks.started + IDLE_SECONDS, at, _begin, unless_answered=True)


def is_deserted(match: Match) -> bool:
    """Stand-ins do not play out a game that everyone has left."""
    return all(match.state.seats[at].days.missed >= _MOST_MISSED for at in match.people_in())


def end_desertion(context: RoomContext) -> None:
    """No time ran while the game stood still, so the first to come back starts it afresh."""
    state, match = context.state, context.match
    if not (match and state.over_days and is_deserted(match)):
        return
    if any(is_looking(match, at) for at in match.people_in()):
        for at in match.people_in():
            if not has_run_out(match, at):
                state.seats[at].days.wait = None
                notices.withdraw(state, at, "move", "reminder")


def _begin(match: Match, at: int, now: float) -> None:
    """From now, and never from an earlier deadline, so that lost time cannot play out a game."""
    state, days = match.state, match.state.seats[at].days
    start = max(match.date(now), days.holiday_until)
    days.wait = Wait(state.decision_step, start + state.settings.answer_days * DAY)


def _call(match: Match, at: int, now: float) -> None:
    if not _open_wait(match, at):
        _begin(match, at, now)
    cast("Wait", _open_wait(match, at)).told = True
    notices.tell(match, at, "move")


def _remind(match: Match, at: int, now: float) -> None:
    wait = match.state.seats[at].days.wait
    assert wait
    wait.reminded = True
    if match.date(now) < wait.until:
        notices.tell(match, at, "reminder")


def _run_out(match: Match, at: int, _now: float) -> None:
    seat = match.state.seats[at]
    days = seat.days
    cast("Wait", days.wait).over = days.idle = True
    days.minded_throws, days.turns_used = match.game.luck.thrown, 0
    days.missed += 1
    if days.missed >= _MOST_MISSED:
        seat.overdue = 1
    notices.withdraw(match.state, at, "move", "reminder")
    # The game stops before a roll only because the turns of a look are used up.
    key = (
        "notice.orders_go_on"
        if isinstance(match.table.decision, Rolling)
        else "notice.time_ran_out"
    )
    match.journal.notice(phrase(key, name=match.state.name_at(at)))


def end_waits(context: RoomContext) -> None:
    """A wait ends with its decision. It stands still in a pause."""
    state, match = context.state, context.match
    for at, seat in enumerate(state.seats):
        if match and (wait := seat.days.wait):
            is_open = state.over_days and wait.step == state.decision_step
            needed = is_open and (match.waits_on(at) or isinstance(match.table.decision, Proposal))
            runs_from = max(match.date(context.now), seat.days.holiday_until)
            if not needed:
                seat.days.wait = None
                notices.withdraw(state, at, "move", "reminder")
            elif state.paused and wait.paused_with is None:
                wait.paused_with = wait.until - runs_from
            elif not state.paused and wait.paused_with is not None:
                # Someone who looked during the pause could not move, and so is told again.
                wait.until, wait.paused_with, wait.told = runs_from + wait.paused_with, None, False


def time_last_round(context: RoomContext) -> None:
    """Once time is called, the times to answer take the place of the last five minutes."""
    state, match = context.state, context.match
    if not (match and state.called and state.phase == "live"):
        return
    if state.over_days or match.clocks.last_round_ends == math.inf:
        state.progress.last_round_left = LAST_ROUND_SECONDS
        left = math.inf if state.over_days else LAST_ROUND_SECONDS
        match.clocks.last_round_ends = match.time(context.now) + left


def take_holiday(context: RoomContext, at: int, command: TakeHoliday) -> None:
    """Orders go on as far as they may. Only the time to answer stands still."""
    date, state = require_days(context).date(context.now), context.state
    days, name = state.seats[at].days, state.name_at(at)
    left = max(0.0, days.holiday_until - date)
    if left and command.days:
        raise CommandError(phrase("room.on_holiday"))
    if command.days > HOLIDAY_DAYS - days.holiday_taken:
        raise CommandError(phrase("room.holiday_left", count=HOLIDAY_DAYS - days.holiday_taken))
    if command.days:
        context.journal.notice(phrase("notice.holiday", name=name, count=command.days))
    elif left:
        context.journal.notice(phrase("notice.holiday_over", name=name))
    given_back = math.floor((left + _SLIP_SECONDS) / DAY)
    days.holiday_taken += command.days - given_back
    days.holiday_until = date + command.days * DAY
    if days.wait:
        days.wait.until += command.days * DAY - max(left, given_back * DAY)
