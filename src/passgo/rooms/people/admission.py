"""Who may come in, and as what."""

from passgo.rooms.lobby import seating
from passgo.rooms.people import absence, devices, latecomers, members, seat_links
from passgo.rooms.people.names import distinct_name, hashed
from passgo.rooms.protocol.commands import Hello
from passgo.rooms.protocol.messages import TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import MOST_IN_LOBBY, MOST_SPECTATORS, RoomState
from passgo.text.phrase import phrase

_MOST_KNOCKING = 4
_MOST_MEMBERS = 64


def only_looks_on(context: RoomContext, person: str, hello: Hello) -> bool:
    """Whether this is someone who has come after the end, perhaps by a shared replay."""
    state = context.state
    if state.phase != "over" or person in state.banned or brings_a_seat(state, person, hello):
        return False
    return state.member_of(person) is None


def admit(context: RoomContext, person: str, name: str, hello: Hello) -> int | TurnedAway:
    """The member that this person is, or has just become."""
    state = context.state
    if person in state.banned:
        return TurnedAway.of("removed", phrase("door.removed"))
    seat_links.give_back(context, person)
    move = _offer_seats_back if hello.move_key is None else _move_here
    if refusal := move(context, person, hello):
        return refusal
    member = state.member_of(person)
    asks = hello.knock and _may_ask_seat(context, person, hello)
    if member is not None and _belongs(context, member, hello):
        for each in state.members_of(person):
            if state.members[each].lost_seat:
                _find_seat(context, each, hello)
        state.members[member].asks_for_seat |= asks
        return member

    refusal = _check_newcomer(context, person, hello)
    if refusal:
        return refusal
    if member is None:
        member = state.add_member(person, distinct_name(name, state.names()))
    waits_outside = state.phase == "live" and hello.knock and not _may_watch(context)
    state.members[member].knocking = waits_outside
    state.members[member].asks_for_seat |= asks
    _find_seat(context, member, hello)
    return member


def _open_seat(state: RoomState, hello: Hello) -> int | None:
    return state.free_seat() if hello.program or state.starting else seating.open_seat(state)


def _find_seat(context: RoomContext, member: int, hello: Hello) -> None:
    state = context.state
    state.members[member].lost_seat = False
    if state.phase != "lobby" or hello.watch or state.drafting is not None:
        return
    if state.seat_of(member) is None and (seat := _open_seat(state, hello)) is not None:
        seating.take_seat(context, seat, member)


def _belongs(context: RoomContext, member: int, hello: Hello) -> bool:
    """Whether a returning member is let in as they were, without a search for a seat."""
    state = context.state
    if state.members[member].knocking:
        return not hello.watch
    return state.phase != "live" or member in context.presence or state.has_place(member)


def _may_ask_seat(context: RoomContext, person: str, hello: Hello) -> bool:
    live = context.state.phase == "live"
    return live and not hello.program and not latecomers.why_not(context, person)


def _may_watch(context: RoomContext) -> bool:
    watchers = sum(member in context.presence for member in context.state.watchers())
    return context.state.settings.spectators and watchers < MOST_SPECTATORS


def _check_newcomer(context: RoomContext, person: str, hello: Hello) -> TurnedAway | None:
    state, known = context.state, context.state.member_of(person) is not None
    if not known and len(state.members) >= _MOST_MEMBERS:
        return TurnedAway.of("full", phrase("door.full"))
    if state.phase == "lobby":
        if len(state.members) >= MOST_IN_LOBBY:
            return TurnedAway.of("full", phrase("door.full"))
        if _open_seat(state, hello) is None and not (hello.watch and state.settings.spectators):
            return TurnedAway.of(
                "full", phrase("door.seats_taken"), may_watch=state.settings.spectators
            )
    elif state.phase == "live":
        may_watch, may_knock = _may_watch(context), _may_ask_seat(context, person, hello)
        knockers = sum(member.knocking for member in state.members.values())
        if not may_watch:
            may_knock |= bool(absence.away_seats(context)) and person not in state.declined
            may_knock &= knockers < _MOST_KNOCKING and not state.placard
        if may_knock if hello.knock else may_watch and (hello.watch or known):
            return None
        key = "door.started"
        if state.over_days:
            # Days later, a player may well follow the invitation from another browser.
            key = "door.started_days"
        elif not may_watch:
            key = "door.started_full" if state.settings.spectators else "door.started_closed"
        reason = phrase(key, count=MOST_SPECTATORS)
        return TurnedAway.of("started", reason, may_watch=may_watch, may_knock=may_knock)
    return None


def brings_a_seat(state: RoomState, person: str, hello: Hello) -> bool:
    """Whether this hello may move a member from another device."""
    linked = _mover(state, hello) or seat_links.holder(state, hello.move_key)
    taken_back = hello.take_back and devices.moved_from(state, person)
    return bool(linked or taken_back or seat_links.owned_by(state, person))


def _has_seat(state: RoomState, person: str) -> bool:
    return any(state.seat_of(each) is not None for each in state.members_of(person))


def _mover(state: RoomState, hello: Hello) -> int | None:
    """The member who made the hello's link to another device."""
    key = hello.move_key and hashed(hello.move_key)
    return next((k for k, m in state.members.items() if key and m.move_key == key), None)


def _move_here(context: RoomContext, person: str, hello: Hello) -> TurnedAway | None:
    """Make this person the member whose link they opened. A link works once."""
    state = context.state
    here = state.members_of(person)
    playing_here, by_host = _has_seat(state, person), seat_links.holder(state, hello.move_key)
    member = by_host or _mover(state, hello)
    if member is None:
        if playing_here:
            return None
        if devices.moved_from(state, person):
            return devices.seat_has_moved(state)
        return TurnedAway.of("moved", phrase("door.link_used"), cause="dead_link")
    if member in here:
        return None
    if by_host and member in context.presence:
        return TurnedAway.of("moved", phrase("door.seat_in_use"), cause="in_use")
    joins = here and by_host and seat_links.shared_a_device(state, member, here[0])
    if not joins and (refusal := _clear_device(context, person)):
        return refusal
    (seat_links.use if by_host else devices.move)(context, member, person)
    return None


def _clear_device(context: RoomContext, person: str) -> TurnedAway | None:
    """Make way on a device for a seat that is moving to it."""
    state = context.state
    if not (here := state.members_of(person)):
        return None
    if _has_seat(state, person) and (state.phase != "lobby" or len(here) > 1):
        return TurnedAway.of("moved", phrase("door.other_seat"), cause="other_seat")
    farewell = TurnedAway.of("moved", phrase("door.other_tab"), cause="other_tab")
    members.drop_device(context, here[0], farewell)
    return None


def _offer_seats_back(context: RoomContext, person: str, hello: Hello) -> TurnedAway | None:
    """A device whose seats have moved is asked whether it wants them back."""
    state = context.state
    moved = devices.moved_from(state, person)
    if moved and hello.take_back:
        if refusal := _clear_device(context, person):
            return refusal
        for member in moved:
            devices.take_back(context, member, person)
        return None
    settled = any(state.phase == "lobby" or state.has_place(m) for m in state.members_of(person))
    if moved and hello.take_back is None and not (hello.watch or hello.knock or settled):
        return devices.seat_has_moved(state)
    return None
