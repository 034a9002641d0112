"""Handing a seat to a bot that stands in, or to a newcomer who takes it over."""

from passgo.rooms import notices
from passgo.rooms.days import side_offers
from passgo.rooms.people import absence, host_succession, latecomers, members
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.days import DaySeat
from passgo.rooms.protocol.messages import TurnedAway
from passgo.rooms.protocol.orders import Orders
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import phrase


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
    """Only the host may, unless waiting for the host could freeze the table."""
    state = context.state
    if state.hosts(member):
        return True
    if state.placard or state.seat_of(member) is None:
        return False
    host_is_idle = any(s.member == state.host and (s.overdue or s.stand_in) for s in state.seats)
    return state.host not in context.presence or host_is_idle or state.seats[at].overdue > 1


def stand_in(context: RoomContext, member: int, command: c.StandIn) -> None:
    match, seat = context.live(), context.seat(command.seat)
    if seat.member == member:
        context.own_seat(member)
    elif not _may_step_in(context, member, command.seat):
        context.require_host(member, "seat_people")
    elif not command.on or command.seat not in replaceable(context, member):
        raise CommandError(phrase("room.not_overdue"))
    match.set_stand_in(command.seat, on=command.on)


def give_seat(context: RoomContext, member: int, command: c.GiveSeat) -> None:
    context.live()
    state, seat = context.state, context.seat(command.seat)
    taking_back = member == command.member == seat.first_member
    if not taking_back:
        context.require_host(member, "seat_people")
        context.require_member(command.member)
        if not seat.bot and command.seat not in absence.away_seats(context):
            raise CommandError(phrase("room.not_away"))
        if state.over_days and not (seat.automatic or seat.overdue):
            raise CommandError(phrase("room.between_visits"))
        if command.member not in context.presence:
            raise CommandError(phrase("room.newcomer_absent"))
    if state.seat_of(command.member) is not None:
        raise CommandError(phrase("room.two_seats"))
    if seat.bot:
        latecomers.take_bot_seat(context, command.seat, command.member)
        return

    last, old_name = seat.member, state.name_at(command.seat)
    first = seat.member if seat.first_member is None else seat.first_member
    notices.withdraw(state, command.seat, "move", "offer", "reminder")
    seat.first_member = None if first == command.member else first
    seat.member = command.member
    seat.stand_in, seat.resigning, seat.orders = False, False, Orders()
    seat.days = DaySeat(looks=seat.days.looks, holiday_taken=seat.days.holiday_taken)
    side_offers.drop_open_offers_of(state, command.seat)
    seat.attended_to()
    state.members[command.member].knocking = False
    key = "notice.seat_taken_back" if taking_back else "notice.seat_taken"
    told = phrase(key, name=state.name_at(command.seat), old=old_name)
    members.note_new_name(context, command.seat, old_name, told)
    if last is not None and not (state.settings.spectators or state.has_stake(last)):
        reason = phrase("door.owner_back")
        members.drop_device(context, last, TurnedAway.of("started", reason))
    host_succession.welcome_back(context, command.member)
