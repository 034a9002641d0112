"""Several players on one device, and moving a player from one device to another."""

from passgo.rooms import ending
from passgo.rooms.lobby import seating
from passgo.rooms.people import succession
from passgo.rooms.people.names import hashed, is_taken, read_name
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done, TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import MOST_IN_LOBBY, CommandError
from passgo.text.phrase import phrase


def add_player(context: RoomContext, member: int, command: c.AddPlayer) -> None:
    context.require_lobby()
    state, name = context.state, read_name(command.name)
    adder = state.members[member]
    if adder.program:
        raise CommandError(phrase("room.program_alone"))
    if state.drafting is not None:
        raise CommandError(phrase("room.drafting"))
    if is_taken(name, state.names()):
        raise CommandError(phrase("room.name.taken"))
    if len(state.members) >= MOST_IN_LOBBY:
        raise CommandError(phrase("door.full"))
    # The host can have more seats anyway, and need not be sent to the setting.
    may_grow = state.hosts(member) and len(state.seats) < state.rules.most_players
    if state.free_seat() is None and may_grow:
        seating.add_seat(state)
    seat = seating.open_seat(state)
    if seat is None:
        raise CommandError(phrase("door.seats_taken"))
    added = state.add_member(adder.person, name)
    state.members[added].text = adder.text
    seating.take_seat(context, seat, added)


def give_move_key(context: RoomContext, member: int, command: c.AskMoveKey) -> Done:
    key = context.supplies.secret()[:32]
    context.state.members[member].move_key = hashed(key)
    return Done(command.id, move_key=key)


def move(context: RoomContext, member: int, person: str) -> None:
    """Put a member on another device. The one that they leave stays, if it has other players."""
    state, mover = context.state, context.state.members[member]
    old, mover.person, mover.move_key = mover.person, person, None
    mover.seat_keys = ()
    if state.phase == "live":
        ending.note_sharing(state)
    if state.members_of(old):
        mover.came_from = old
    else:
        context.send_away(old, TurnedAway.of("moved", phrase("door.moved")))
        context.presence.forget(old)


def may_move_back(context: RoomContext, member: int) -> list[int]:
    """Whom a member's device may move back: its own players, and those away who came from it."""
    state, person = context.state, context.state.members[member].person
    return [
        key
        for key, each in state.members.items()
        if each.came_from and state.phase != "over" and state.members_of(each.came_from)
        if each.person == person or (each.came_from == person and key not in context.presence)
    ]


def move_back(context: RoomContext, member: int, command: c.MoveBack) -> None:
    if command.member not in may_move_back(context, member):
        raise CommandError(phrase("room.no_way_back"))
    mover = context.state.members[command.member]
    move(context, command.member, mover.came_from or "")
    mover.came_from = None
    if command.member in context.presence:
        succession.welcome_back(context, command.member)
