"""Who may have hints: someone alone among bots, or a player whom the host has named."""

from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import phrase


def allow_hints(context: RoomContext, _host: int, command: c.AllowHints) -> None:
    state = context.state
    if state.phase != "lobby":
        context.live()
    context.require_member(command.member)
    member = state.members[command.member]
    if member.hinted == command.on:
        return
    if command.on:
        if state.seat_of(command.member) is None or member.program:
            raise CommandError(phrase("room.hints_need_seat"))
        if state.phase == "live":
            # Strangers sat down to a rated game, in which their loss would still count.
            if state.settings.public and not state.unrated:
                raise CommandError(phrase("room.hints_too_late"))
            state.forfeit_gain("hint")
    member.hinted = command.on
    key = "notice.hints_on" if command.on else "notice.hints_off"
    context.journal.notice(phrase(key, name=member.name))
