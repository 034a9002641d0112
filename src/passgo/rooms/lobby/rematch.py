"""A new lobby with the people, bots and settings of a game that is over."""

from msgspec.structs import replace

from passgo.engine.fairness import Fairness
from passgo.rooms.lobby import rematch_score
from passgo.rooms.people.names import new_code
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import (
    CommandError,
    RoomState,
    Seat,
)
from passgo.text.phrase import phrase


def rematch(context: RoomContext, member: int, command: c.Rematch) -> None:
    state = context.state
    if state.phase != "over" or not context.match:
        raise CommandError(phrase("room.not_over"))
    if not state.hosts(member) and all(state.seat_of(m) is None for m in state.device_of(member)):
        raise CommandError(phrase("room.rematch_players"))
    if state.rematch not in (None, command.gone):
        return
    seats = [Seat(s.token, s.member, s.bot, s.bot_name if s.bot else "") for s in state.seats]
    host = state.host if state.host in context.presence else member
    coming = {host, *(seat.member for seat in seats), *context.presence.members()}
    state.rematch = new_code(context.resources.entropy)
    context.journal.rematch = RoomState(
        state.rematch,
        state.settings,
        state.rules,
        seats,
        members={
            key: replace(known, move_key=None, recent=(), seat_keys=(), owner=None, held_by=())
            for key, known in state.members.items()
            if key in coming and not known.knocking
        },
        next_member=state.next_member,
        host=host,
        board=state.board,
        banned=list(state.banned),
        screens=list(state.screens),
        fairness=Fairness.promise(context.resources.secret()),
        series=None if state.uploaded else rematch_score.after(state, context.match.table.winner),
    )
