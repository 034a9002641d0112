"""A new lobby with the people, bots and settings of a game that is over."""

from msgspec.structs import replace

from passgo.rooms.effects import OpenRematch
from passgo.rooms.lobby import configure, rematch_score
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.spec import RoomSpec
from passgo.rooms.state import (
    CommandError,
)
from passgo.text.phrase import phrase


def rematch(context: RoomContext, member: int, command: c.Rematch) -> None:
    state = context.state
    if state.phase != "over" or not context.match:
        raise CommandError(phrase("room.not_over"))
    if state.placard:
        raise CommandError(phrase("room.event_rematch"))
    if not state.hosts(member) and all(state.seat_of(m) is None for m in state.device_of(member)):
        raise CommandError(phrase("room.rematch_players"))
    if state.rematch not in (None, command.gone):
        return
    host = state.host if state.host in context.presence else member
    coming = {host, *(seat.member for seat in state.seats), *context.presence.members()}
    lobby = replace(
        RoomSpec.like(state).lobby(context.resources),
        # A game that began live has kept its rules, whatever its pace became.
        rules=configure.rules_for_pace(state.rules, state.settings),
        members={
            key: replace(
                known, move_key=None, recent=(), seat_keys=(), owner=None, held_by=(), unread={}
            )
            for key, known in state.members.items()
            if key in coming and not known.knocking
        },
        next_member=state.next_member,
        host=host,
        banned=list(state.banned),
        screens=list(state.screens),
        series=None if state.uploaded else rematch_score.after(state, context.match.table.winner),
    )
    state.rematch = lobby.code
    context.journal.effects.append(OpenRematch(lobby))
