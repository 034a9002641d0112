"""Other hands for a seat: a bot that stands in, or a newcomer who takes it over."""

from passgo.rooms.people import absence, members, succession
from passgo.rooms.people.names import isolated
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError, Orders


def replaceable(context: RoomContext, member: int) -> list[int]:
    """The other seats that a member may hand to a bot."""
    state, players = context.state, context.live().table.players
    return [
        at
        for at, seat in enumerate(state.seats)
        if seat.overdue and seat.member != member and not players[at].out
        if _may_step_in(context, member, at)
    ]


def _may_step_in(context: RoomContext, member: int, at: int) -> bool:
    """It is the host's call, unless waiting for the host could freeze the table."""
    state = context.state
    if member == state.host:
        return True
    if state.seat_of(member) is None:
        return False
    host_is_idle = any(s.member == state.host and (s.overdue or s.stand_in) for s in state.seats)
    return state.host not in context.presence or host_is_idle or state.seats[at].overdue > 1


def stand_in(context: RoomContext, member: int, command: c.StandIn) -> None:
    match, seat = context.live(), context.seat(command.seat)
    if seat.member == member:
        context.own_seat(member)
    elif not _may_step_in(context, member, command.seat):
        context.require_host(member)
    elif not command.on or command.seat not in replaceable(context, member):
        raise CommandError(
            "A bot can take over only after two timeouts in a row, or once a player has kept the"
            " table waiting 2 minutes."
        )
    match.set_stand_in(command.seat, on=command.on)


def give_seat(context: RoomContext, member: int, command: c.GiveSeat) -> None:
    context.live()
    state, seat = context.state, context.seat(command.seat)
    taking_back = member == command.member == seat.first_member
    if not taking_back:
        context.require_host(member)
        context.require_member(command.member)
        if command.seat not in absence.away_seats(context):
            raise CommandError(
                "Only the seat of a player who is away can be given to someone else."
            )
        if command.member not in context.presence:
            raise CommandError("The newcomer must be in the room.")
    if state.seat_of(command.member) is not None:
        raise CommandError("Nobody can have two seats.")

    last, old_name = seat.member, state.name_at(command.seat)
    first = seat.member if seat.first_member is None else seat.first_member
    seat.first_member = None if first == command.member else first
    seat.member = command.member
    seat.stand_in, seat.resigning, seat.orders = False, False, Orders()
    seat.attended_to()
    state.members[command.member].knocking = False
    old, new = isolated(old_name), isolated(state.name_at(command.seat))
    told = f"{new} took their seat back from {old}." if taking_back else f"{new} took {old}'s seat."
    members.note_new_name(context, command.seat, old_name, told)
    if last is not None and not (state.settings.spectators or state.has_stake(last)):
        reason = "The seat's owner is back, and this game allows no spectators."
        members.drop(context, last, TurnedAway("started", reason))
    succession.welcome_back(context, command.member)
