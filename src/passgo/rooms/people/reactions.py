"""One-tap reactions. They are shown for a moment at a player's token, and never stored."""

from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Reacted
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import phrase


def react(context: RoomContext, member: int, command: c.React) -> None:
    """A player keeps this right when out, and after the end, to say "good game"."""
    state, presence = context.state, context.presence
    if not context.match:
        raise CommandError(phrase("room.not_started"))
    seat = state.seat_of(member)
    if seat is None:
        raise CommandError(phrase("room.watching"))
    reacted = Reacted(member, seat, command.reaction)
    context.journal.replies += [
        (link, reacted)
        for link in presence.links | presence.screens
        if context.speaker(link) is not None or presence.screens.get(link) in state.screens
    ]
