"""What the server's operator may do to a room, whatever its host wants."""

from collections.abc import Set

from passgo.rooms.live import hosting
from passgo.rooms.people import members
from passgo.rooms.protocol.messages import TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.text.phrase import phrase

BANNED = TurnedAway.of("removed", phrase("door.banned"))


def end(context: RoomContext) -> None:
    """The game is abandoned, and nobody who was still in it loses."""
    if context.state.phase == "live":
        hosting.call_off(context, phrase("notice.ended"))


def persons(context: RoomContext) -> set[str]:
    known = (member.person for member in context.state.members.values())
    return {*known, *context.presence.screens.values()}


def expel(banned: Set[str], context: RoomContext) -> None:
    """A bot plays on in their seats."""
    state, match = context.state, context.match
    for person in sorted(banned & persons(context)):
        screens = (link for link, owner in context.presence.screens.items() if owner == person)
        context.journal.farewells += [(link, BANNED) for link in screens]
        device = state.members_of(person)
        if match and state.phase == "live":
            for seat in match.table.seats_in():
                if state.seats[seat].member in device:
                    match.set_stand_in(seat, on=True)
        if device:
            members.send_off(context, device[0], BANNED)
