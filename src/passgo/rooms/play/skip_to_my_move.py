"""Skipping ahead to one's next move, while only bots are moving."""

from passgo.rooms.play.match import Match
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import phrase

#: Far more than a round of bots takes. The next move of a person ends it sooner.
_SKIPPED_ACTIONS = 400


def may_skip(match: Match, seat: int) -> bool:
    """Whether this seat is playing, and no person on another device would miss anything."""
    state, me = match.state, match.state.seats[seat]
    if me.stand_in or me.member is None or match.table.players[seat].out:
        return False
    others = [state.seats[at] for at in match.table.seats_in() if not state.seats[at].bot]
    if len(others) == len(match.table.seats_in()):
        return False
    device = state.device_of(me.member)
    return all(other.member in device for other in others)


def skip(context: RoomContext, seat: int, _command: c.Skip) -> None:
    match = context.live()
    if not may_skip(match, seat):
        raise CommandError(phrase("room.people_playing"))
    if not match.waits_on_a_person:
        context.state.progress.hurry = _SKIPPED_ACTIONS
        match.clocks.shown = min(match.clocks.shown, match.time(context.now))
