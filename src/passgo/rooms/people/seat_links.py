"""Links that the host makes for seats, since cookies do not follow a server to a new address.

One works once, and only while its player is away. That player's own cookie takes the seat back.
"""

from passgo.rooms.people import devices
from passgo.rooms.people.names import hashed
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError, RoomState
from passgo.text.phrase import phrase

#: More than one, so that looking at a link again does not spoil the one that was sent.
_KEPT_KEYS = 4


def linkable(context: RoomContext) -> list[int]:
    state = context.state
    people = [at for at, seat in enumerate(state.seats) if seat.member and not state.is_program(at)]
    return [] if state.phase == "over" else people


def new_key(context: RoomContext, seat: int) -> str:
    state, key = context.state, context.resources.secret()[:32]
    member = state.members[state.seats[seat].member or 0]
    member.seat_keys = (*member.seat_keys[1 - _KEPT_KEYS :], hashed(key))
    return key


def give_key(context: RoomContext, _host: int, command: c.AskSeatKey) -> Done:
    if command.seat not in linkable(context):
        raise CommandError(phrase("room.no_seat_link"))
    return Done(command.id, move_key=new_key(context, command.seat))


def holder(state: RoomState, key: str | None) -> int | None:
    """The member whose seat a key is for."""
    if not key or state.phase == "over":
        return None
    seated = (seat.member for seat in state.seats if seat.member)
    return next((each for each in seated if hashed(key) in state.members[each].seat_keys), None)


def shared_a_device(state: RoomState, member: int, other: int) -> bool:
    first, second = state.members[member], state.members[other]
    return (first.owner or first.person) == (second.owner or second.person)


def use(context: RoomContext, member: int, person: str) -> None:
    mover = context.state.members[member]
    owner = mover.owner or mover.person
    devices.move(context, member, person)
    mover.came_from, mover.owner = None, None if owner == person else owner
    if context.state.phase == "live":
        context.journal.notice(phrase("notice.seat_link", name=mover.name))


def owned_by(state: RoomState, person: str) -> list[int]:
    return [key for key, member in state.members.items() if member.owner == person]


def give_back(context: RoomContext, person: str) -> None:
    for member in owned_by(context.state, person):
        devices.take_back(context, member, person)
