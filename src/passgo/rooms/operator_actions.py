"""What the server does to a room whatever its host wants: for its operator, or for one who left."""

from collections.abc import Set

from msgspec.structs import replace

from passgo.rooms.people import devices, members
from passgo.rooms.play import host_commands
from passgo.rooms.protocol.messages import TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import RoomState
from passgo.text.phrase import phrase

BANNED = TurnedAway.of("removed", phrase("door.banned"))
SIGNED_OUT = TurnedAway.of("removed", phrase("door.signed_out"), cause="signed_out")


def end(context: RoomContext) -> None:
    """The game is abandoned, and nobody who was still in it loses."""
    if context.state.phase == "live":
        host_commands.call_off(context, phrase("notice.ended"))


def expel(banned: Set[str], context: RoomContext, farewell: TurnedAway = BANNED) -> None:
    """A bot plays on in their seats."""
    state, match = context.state, context.match
    for person in sorted(banned & context.people):
        screens = (link for link, owner in context.presence.screens.items() if owner == person)
        context.journal.farewells += [(link, farewell) for link in screens]
        device = state.members_of(person)
        if match and state.phase == "live":
            for seat in match.table.seats_in():
                if state.seats[seat].member in device:
                    match.set_stand_in(seat, on=True)
        for member in (state.members[key] for key in device):
            # Or they could take the seat back from another browser of theirs.
            member.held_by = tuple(each for each in member.held_by if each == member.owner)
            member.came_from, member.move_key = None, None
        if device:
            members.send_off(context, device[0], farewell)


def owners(state: RoomState) -> set[str]:
    """Those who would miss the room. In a lobby, that is everyone."""
    present = (member.person for member in state.members.values() if state.phase == "lobby")
    return {*state.persons(), *present}


def forget(gone: Set[str], context: RoomContext) -> None:
    """These have deleted their data. A seat goes back to an earlier holder, or else to a bot."""
    for key, member in context.state.members.items():
        earlier = [each for each in member.claimants if each not in gone]
        if member.person in gone and earlier:
            devices.take_back(context, key, earlier[-1], SIGNED_OUT)
    expel(gone, context, SIGNED_OUT)


def has_lent(state: RoomState, person: str) -> bool:
    """Whether there is anything for `call_in` to do."""
    has_links = any(member.move_key or member.seat_keys for member in state.members.values())
    return has_links or bool(devices.moved_from(state, person))


def call_in(person: str, context: RoomContext) -> None:
    """They have shut out a browser, which may have moved their seat or made a link to one."""
    devices.void_links(context)
    for member in devices.moved_from(context.state, person):
        devices.take_back(context, member, person)


def withdraw_trust(context: RoomContext) -> None:
    """For a room that may have lost word of who was removed from it: only its players stay."""
    state = context.state
    devices.void_links(context)
    state.screens = []
    for member in [key for key in state.members if not state.has_place(key)]:
        members.drop(context, member, SIGNED_OUT)
    if state.phase == "live":
        state.settings = replace(state.settings, spectators=False)
