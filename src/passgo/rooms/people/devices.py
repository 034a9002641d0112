"""Several players on one device, and moving a player from one device to another."""

from passgo.rooms import game_results
from passgo.rooms.lobby import seating
from passgo.rooms.people import host_succession
from passgo.rooms.people.names import hashed, read_name, require_free
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done, TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import MOST_IN_LOBBY, CommandError, RoomState
from passgo.text.phrase import phrase

_MOVED_BACK = TurnedAway.of("moved", phrase("door.moved"))
_TAKEN_BACK = TurnedAway.of("moved", phrase("door.taken_back"))
_MOST_HOLDERS = 8


def add_player(context: RoomContext, member: int, command: c.AddPlayer) -> None:
    context.require_lobby()
    state, name = context.state, read_name(command.name)
    adder = state.members[member]
    if adder.program:
        raise CommandError(phrase("room.program_alone"))
    if state.drafting is not None:
        raise CommandError(phrase("room.drafting"))
    require_free(name, state.names())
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
    key = context.resources.secret()[:32]
    context.state.members[member].move_key = hashed(key)
    return Done(command.id, move_key=key)


def seat_has_moved(state: RoomState) -> TurnedAway:
    may_watch = state.phase == "live" and state.settings.spectators
    return TurnedAway.of(
        "moved", phrase("door.moved"), may_watch=may_watch, may_take_back=state.phase != "over"
    )


def move(
    context: RoomContext, member: int, person: str, farewell: TurnedAway | None = None
) -> None:
    """Put a member on another device. The one that they leave stays, if it has other players."""
    state, mover = context.state, context.state.members[member]
    old, mover.person, mover.move_key = mover.person, person, None
    holders = (each for each in dict.fromkeys((*mover.held_by, old)) if each != person)
    mover.seat_keys, mover.held_by = (), tuple(holders)[:_MOST_HOLDERS]
    if state.phase == "live" and game_results.shares_a_device(state):
        state.forfeit_gain("shared")
    if state.members_of(old):
        mover.came_from = old
    else:
        context.send_away(old, farewell or seat_has_moved(state))
        context.presence.forget(old)


def moved_from(state: RoomState, person: str) -> list[int]:
    """The players whom a device once had, and may take back."""
    seated = (seat.member for seat in state.seats if seat.member and state.phase != "over")
    return [member for member in seated if person in state.members[member].held_by]


def take_back(
    context: RoomContext, member: int, person: str, farewell: TurnedAway = _TAKEN_BACK
) -> None:
    """Those who had the member later lose their claim, or a stolen link would work for ever."""
    mover = context.state.members[member]
    earlier = mover.held_by[: mover.held_by.index(person)] if person in mover.held_by else ()
    move(context, member, person, farewell)
    mover.held_by = earlier
    mover.owner = mover.owner if mover.owner in earlier else None
    mover.came_from = mover.came_from if mover.came_from in earlier else None


def void_links(context: RoomContext) -> None:
    """No link that has been made for a seat works any more."""
    for member in context.state.members.values():
        member.move_key, member.seat_keys = None, ()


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
    take_back(context, command.member, mover.came_from or "", _MOVED_BACK)
    if command.member in context.presence:
        host_succession.welcome_back(context, command.member)
