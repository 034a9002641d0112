"""The host's powers over a live game: to pause, hurry and abandon it."""

from passgo.rooms.play.match import Match
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import (
    CommandError,
    Progress,
)
from passgo.text.phrase import Phrase, phrase

#: Enough to finish nearly any game, and a bound on one that never ends.
_HURRIED_ACTIONS = 4000


def pause(context: RoomContext, member: int, command: c.Pause) -> None:
    state = context.state
    if command.on or not may_resume(context, member):
        context.require_host(member, "set_pace")
    context.live()
    state.progress.pause_asker = None
    if command.on != state.paused:
        state.paused = command.on
        if state.hosts(member):
            context.journal.notice(phrase("notice.paused" if command.on else "notice.resumed"))
        else:
            context.journal.notice(phrase("notice.resumed_by", name=state.members[member].name))


def ask_pause(context: RoomContext, seat: int, _command: c.AskPause) -> None:
    """The host answers with `Pause`, on or off."""
    state, table = context.state, context.live().table
    if state.placard:
        raise CommandError(phrase("room.no_host"))
    if state.paused:
        raise CommandError(phrase("room.paused"))
    if not may_ask_pause(context.live(), seat):
        raise CommandError(phrase("room.ask_pause_once"))
    state.progress.pause_asker = seat
    state.seats[seat].next_pause_ask = table.turns + len(table.seats_in())
    context.journal.notice(phrase("notice.pause_asked", name=state.name_at(seat)))


def may_ask_pause(match: Match, seat: int) -> bool:
    state = match.state
    return (
        not (state.paused or state.placard)
        and match.table.turns >= state.seats[seat].next_pause_ask
    )


def may_resume(context: RoomContext, member: int) -> bool:
    """A host who pauses and goes away must not freeze the table."""
    state = context.state
    seated = state.seat_of(member) is not None and not state.placard
    return state.hosts(member) or (seated and state.host not in context.presence)


def hurry(context: RoomContext, _host: int, _command: c.Hurry) -> None:
    match = context.live()
    if any(context.state.seats[seat].bot is None for seat in match.table.seats_in()):
        raise CommandError(phrase("room.people_playing"))
    context.state.progress.hurry = _HURRIED_ACTIONS


def abandon(context: RoomContext, _host: int, _command: c.Abandon) -> None:
    context.live()
    context.state.abandoner = context.state.host
    call_off(context, phrase("notice.abandoned"))


def call_off(context: RoomContext, notice: Phrase) -> None:
    context.state.phase, context.state.paused, context.state.progress = "over", False, Progress()
    context.state.ends_before = context.state.caller = None
    context.journal.notice(notice)
