"""Who sits where in the lobby."""

from passgo.rooms import commands as c
from passgo.rooms.names import bot_name
from passgo.rooms.scene import Scene
from passgo.rooms.state import TOKENS, BotSpec, Declined, RoomState, Seat


def sit(scene: Scene, member: int, command: c.Sit) -> None:
    scene.require_lobby()
    state = scene.state
    sitter = member if command.member is None else command.member
    if sitter != member:
        scene.require_host(member)
        scene.require_member(sitter)
    if state.drafting is not None:
        raise Declined("The host is drafting the seats.")
    old = state.seat_of(sitter)
    if command.seat is None:
        if old is not None:
            _stand(state, state.seats[old])
        return
    new = scene.seat(command.seat)
    if not new.empty and new.member != sitter and member != state.host:
        raise Declined("That seat is taken.")
    if old is None:
        _seat(state, new, sitter)
    else:
        # Whole seats change places, so that everyone keeps their token.
        state.seats[old], state.seats[command.seat] = new, state.seats[old]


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


def choose_token(scene: Scene, member: int, command: c.ChooseToken) -> None:
    scene.require_lobby()
    state = scene.state
    at = state.seat_of(member)
    if at is None:
        raise Declined("Take a seat first.")
    for other in state.seats:
        if other.token == command.token:
            if other.member not in (None, member):
                raise Declined("Someone else has that token.")
            other.token = state.seats[at].token
    state.seats[at].token = command.token


def set_bot(scene: Scene, member: int, command: c.SetBot) -> None:
    _require_lobby_host(scene, member)
    seat = scene.seat(command.seat)
    if seat.member is not None:
        raise Declined("Someone is sitting there.")
    put_bot(scene.state, seat, command.bot)


def put_bot(state: RoomState, seat: Seat, bot: BotSpec | None) -> None:
    seat.bot = bot
    if bot is None:
        seat.bot_name = ""
    elif not seat.bot_name:
        seat.bot_name = bot_name({other.bot_name for other in state.seats})


def balance(scene: Scene, member: int, _command: c.Balance) -> None:
    _require_lobby_host(scene, member)
    state = scene.state
    _seat_everyone(state)
    people = [seat for seat in state.seats if seat.member is not None]
    # Empty seats become bots at the start, so people are spread among those too.
    seats = [seat for seat in state.seats if seat.member is None]
    for index, seat in enumerate(people):
        seats.insert(index * len(state.seats) // len(people), seat)
    state.seats = seats


def shuffle(scene: Scene, member: int, _command: c.Shuffle) -> None:
    _require_lobby_host(scene, member)
    _seat_everyone(scene.state)
    scene.supplies.entropy.shuffle(scene.state.seats)


def _seat_everyone(state: RoomState) -> None:
    """Fill the empty seats. Whoever is left over stays standing."""
    state.drafting = None
    for member, seat in zip(state.standing(), [s for s in state.seats if s.empty], strict=False):
        _seat(state, seat, member)


def draft(scene: Scene, member: int, command: c.Draft) -> None:
    _require_lobby_host(scene, member)
    state = scene.state
    state.drafting = None
    if command.on:
        for seat in state.seats:
            _stand(state, seat)
        _draft_from(state, 0)


def pick(scene: Scene, member: int, command: c.Pick) -> None:
    scene.require_lobby()
    scene.require_host(member)
    state = scene.state
    if state.drafting is None:
        raise Declined("There is no draft.")
    if command.member is not None:
        if command.member not in state.standing():
            raise Declined("Pick someone who is standing.")
        _seat(state, state.seats[state.drafting], command.member)
    _draft_from(state, state.drafting + 1)


def _draft_from(state: RoomState, first: int) -> None:
    left = [at for at, seat in enumerate(state.seats) if at >= first and seat.empty]
    state.drafting = left[0] if left and state.standing() else None


def resized(state: RoomState, count: int) -> list[Seat]:
    """The seats at another size. Empty ones go first, then bots; people never do."""
    seats = list(state.seats)
    spare = [s for s in reversed(seats) if s.empty] + [s for s in reversed(seats) if s.bot]
    if len(seats) - len(spare) > count:
        raise Declined(f"{len(seats) - len(spare)} people are seated: too many for {count} seats.")
    for seat in spare[: max(0, len(seats) - count)]:
        seats.remove(seat)
    unused = [token for token in TOKENS if all(seat.token != token for seat in seats)]
    return seats + [Seat(token) for token in unused[: count - len(seats)]]


def _require_lobby_host(scene: Scene, member: int) -> None:
    scene.require_lobby()
    scene.require_host(member)
