"""Someone who comes just after the start asks for a bot's seat, and the host answers."""

from passgo.rooms.people import devices, members
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import SeatRequest, TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError, RoomState
from passgo.text.phrase import Phrase, phrase

#: Nobody may ask once every seat has had this many turns.
OPEN_ROUNDS = 10


def bot_seats(context: RoomContext) -> list[int]:
    """Those whose bots are still in a live game."""
    state, match = context.state, context.match
    if not match or state.phase != "live":
        return []
    return [at for at in match.table.seats_in() if state.seats[at].bot]


def why_not(context: RoomContext, person: str) -> Phrase | None:
    """Why a person may not ask for a seat in the live game."""
    state, member = context.state, context.state.member_of(person)
    if (member is not None and state.has_stake(member)) or devices.moved_from(state, person):
        return phrase("room.two_seats")
    if member is not None and state.members[member].program:
        return phrase("room.late_program")
    if person in state.declined:
        return phrase("door.declined")
    if not bot_seats(context) or "seat_people" in state.host_may_not:
        return phrase("room.no_bot_seat")
    if context.live().table.turns > OPEN_ROUNDS * len(state.seats):
        return phrase("room.too_late", count=OPEN_ROUNDS)
    return None


def request_of(state: RoomState, member: int) -> SeatRequest | None:
    known = state.members[member]
    if not known.asks_for_seat:
        return None
    return "declined" if known.person in state.declined else "open"


def ask_seat(context: RoomContext, member: int, command: c.AskSeat) -> None:
    context.live()
    asker = context.state.members[member]
    if command.on and (reason := why_not(context, asker.person)):
        raise CommandError(reason)
    asker.asks_for_seat = command.on


def decline_seat(context: RoomContext, _host: int, command: c.DeclineSeat) -> None:
    """They cannot ask again. While they watch, the host can still give them a seat."""
    state = context.state
    _require_request(context, command.member)
    asker = state.members[command.member]
    if asker.person not in state.declined:
        state.declined.append(asker.person)
    if asker.knocking:
        farewell = TurnedAway.of("started", phrase("door.declined"), cause="declined")
        members.drop(context, command.member, farewell)


def take_bot_seat(context: RoomContext, at: int, member: int) -> None:
    """Call once the host is known to agree. The seat keeps its `bot_name`, for the results."""
    match, state = context.live(), context.state
    _require_request(context, member)
    if at not in bot_seats(context):
        raise CommandError(phrase("room.bot_out"))
    seat, newcomer = state.seats[at], state.members[member]
    seat.bot, seat.member = None, member
    seat.attended_to()
    newcomer.knocking = newcomer.asks_for_seat = False
    state.progress.bots.pop(at, None)
    state.progress.hurry = 0
    match.plan.clear()
    if match.waits_on(at):
        match.clocks.restart(match.time(context.now))
    # Or a friend could take a strong bot's seat, and give away all that it has.
    state.forfeit_gain("latecomer")
    told = phrase("notice.bot_replaced", name=newcomer.name, old=seat.bot_name)
    members.note_new_name(context, at, seat.bot_name, told)


def end_pointless_requests(context: RoomContext) -> None:
    """A request ends when its asker has a seat, or no bot is left."""
    state = context.state
    for member in [key for key, known in state.members.items() if known.asks_for_seat]:
        if state.has_stake(member) or not bot_seats(context):
            state.members[member].asks_for_seat = False
            if state.members[member].knocking:
                members.drop(context, member, TurnedAway.of("started", phrase("room.no_bot_seat")))


def _require_request(context: RoomContext, member: int) -> None:
    context.live()
    context.require_member(member)
    if not context.state.members[member].asks_for_seat:
        raise CommandError(phrase("room.not_asking"))
