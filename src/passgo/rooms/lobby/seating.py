"""Who sits where in the lobby."""

from msgspec.structs import replace

from passgo.rooms import notices
from passgo.rooms.people.names import bot_name
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import TOKENS, BotSpec, CommandError, RoomState, Seat
from passgo.text.phrase import phrase


def sit(context: RoomContext, member: int, command: c.Sit) -> None:
    context.require_lobby()
    state = context.state
    sitter = member if command.member is None else command.member
    if sitter not in state.device_of(member):
        context.require_host(member, "seat_people")
        context.require_member(sitter)
    if state.drafting is not None:
        raise CommandError(phrase("room.drafting"))
    old = state.seat_of(sitter)
    if command.seat is None:
        free_seat_of(state, sitter)
        return
    new = context.seat(command.seat)
    bot_gives_way = new.bot and old is None and state.free_seat() is None
    if not (new.empty or bot_gives_way or new.member == sitter or state.hosts(member)):
        raise CommandError(phrase("room.seat_taken"))
    if old is None:
        take_seat(context, command.seat, sitter)
    else:
        # Whole seats change places, so that everyone keeps their token.
        state.seats[old], state.seats[command.seat] = new, state.seats[old]


def open_seat(state: RoomState) -> int | None:
    """An empty seat, or else a bot's, which gives way to a person."""
    seat = state.free_seat()
    return state.bot_seat() if seat is None else seat


def add_seat(state: RoomState) -> None:
    resize(state, len(state.seats) + 1)
    state.settings = replace(state.settings, seats=len(state.seats))


def take_seat(context: RoomContext, at: int, member: int) -> None:
    state, seat = context.state, context.state.seats[at]
    if seat.bot:
        name = state.members[member].name
        context.journal.notice(phrase("notice.bot_replaced", name=name, old=seat.bot_name))
    _seat(state, seat, member)
    notices.call_host_if_full(context)


def free_seat_of(state: RoomState, member: int) -> None:
    if (at := state.seat_of(member)) is not None:
        _stand(state, state.seats[at])


def _stand(state: RoomState, seat: Seat) -> None:
    if seat.member is not None:
        state.members[seat.member].token, seat.member = seat.token, None


def _seat(state: RoomState, seat: Seat, member: int) -> None:
    """They get their old token back, unless a person has taken it."""
    _stand(state, seat)
    put_bot(state, seat, None)
    if token := state.members[member].token:
        holder = next((other for other in state.seats if other.token == token), seat)
        if holder.member is None:
            holder.token, seat.token = seat.token, token
    seat.member = member


def choose_token(context: RoomContext, member: int, command: c.ChooseToken) -> None:
    context.require_lobby()
    state = context.state
    at = state.seat_of(member)
    if at is None:
        raise CommandError(phrase("room.sit_first"))
    for other in state.seats:
        if other.token == command.token:
            if other.member not in (None, member):
                raise CommandError(phrase("room.token_taken"))
            other.token = state.seats[at].token
    state.seats[at].token = command.token


def set_bot(context: RoomContext, _host: int, command: c.SetBot) -> None:
    context.require_lobby()
    seat = context.seat(command.seat)
    if seat.member is not None:
        raise CommandError(phrase("room.someone_sitting"))
    put_bot(context.state, seat, command.bot)


def put_bot(state: RoomState, seat: Seat, bot: BotSpec | None) -> None:
    seat.bot = bot
    if bot is None:
        seat.bot_name = ""
    elif not seat.bot_name:
        seat.bot_name = bot_name(state.names())


def balance(context: RoomContext, _host: int, _command: c.Balance) -> None:
    context.require_lobby()
    state = context.state
    _seat_everyone(state)
    people = [seat for seat in state.seats if seat.member is not None]
    # Empty seats become bots at the start, so people are spread among those too.
    seats = [seat for seat in state.seats if seat.member is None]
    for index, seat in enumerate(people):
        seats.insert(index * len(state.seats) // len(people), seat)
    state.seats = seats


def shuffle(context: RoomContext, _host: int, _command: c.Shuffle) -> None:
    context.require_lobby()
    _seat_everyone(context.state)
    context.resources.entropy.shuffle(context.state.seats)


def _seat_everyone(state: RoomState) -> None:
    """Fill the empty seats. Whoever is left over stays standing."""
    state.drafting = None
    for member, seat in zip(state.standing(), [s for s in state.seats if s.empty], strict=False):
        _seat(state, seat, member)


def draft(context: RoomContext, _host: int, command: c.Draft) -> None:
    context.require_lobby()
    state = context.state
    if not command.on:
        call_off_draft(state)
    elif state.drafting is None:
        state.before_draft = [seat.member for seat in state.seats]
        for seat in state.seats:
            _stand(state, seat)
        _draft_from(state, 0)


def call_off_draft(state: RoomState) -> None:
    """Everyone who had a seat before the draft has it again."""
    if state.drafting is None:
        return
    state.drafting = None
    for seat in state.seats:
        _stand(state, seat)
    for seat, member in zip(state.seats, state.before_draft, strict=False):
        if member is not None and member in state.members:
            _seat(state, seat, member)


def pick(context: RoomContext, _host: int, command: c.Pick) -> None:
    context.require_lobby()
    state = context.state
    if state.drafting is None:
        raise CommandError(phrase("room.no_draft"))
    if command.member is not None:
        if command.member not in state.standing():
            raise CommandError(phrase("room.pick_standing"))
        _seat(state, state.seats[state.drafting], command.member)
    _draft_from(state, state.drafting + 1)


def _draft_from(state: RoomState, first: int) -> None:
    left = [at for at, seat in enumerate(state.seats) if at >= first and seat.empty]
    state.drafting = left[0] if left and state.standing() else None


def resize(state: RoomState, count: int) -> None:
    """Empty seats go first, then bots; people never do. It calls off a draft."""
    sitters = [s.member for s in state.seats] if state.drafting is None else state.before_draft
    seated = sum(member in state.members for member in sitters)
    if seated > count:
        raise CommandError(phrase("room.too_many_seated", count=seated, seats=count))
    call_off_draft(state)
    seats = state.seats
    spare = [s for s in reversed(seats) if s.empty] + [s for s in reversed(seats) if s.bot]
    for seat in spare[: max(0, len(seats) - count)]:
        seats.remove(seat)
    unused = [token for token in TOKENS if all(seat.token != token for seat in seats)]
    seats += [Seat(token) for token in unused[: count - len(seats)]]
