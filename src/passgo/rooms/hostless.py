"""A table with no host: its people are seated for it, and its clock is set from outside."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from msgspec.structs import replace

from passgo.rooms import operator_actions
from passgo.rooms.clocks import calling_time
from passgo.rooms.people import devices, members
from passgo.rooms.protocol.messages import SeatProgress, TableProgress, TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import Entrant, Member, Placard, RoomState, RoundClock
from passgo.text.phrase import phrase

_REMOVED = TurnedAway.of("removed", phrase("entry.removed"))
_MOVED = TurnedAway.of("moved", phrase("door.moved"))
_OTHER_TAB = TurnedAway.of("moved", phrase("door.other_tab"), cause="other_tab")


class Sitter(NamedTuple):
    """Who should be in a seat. With no `person`, the seat is left as it is."""

    person: str
    name: str
    barred: bool = False


class Wanted(NamedTuple):
    """How a table should be."""

    placard: Placard
    clock: RoundClock
    sitters: Sequence[Sitter]


def welcome(context: RoomContext) -> None:
    """Whoever is at the table has come, and has their seat back from the bot that minded it."""
    state, match = context.state, context.match
    if not (state.placard and match and state.phase == "live"):
        return
    present = context.presence.members()
    for at, seat in enumerate(state.seats):
        if seat.member in present:
            seat.awaited = False
            if seat.minded:
                match.set_stand_in(at, on=False)
    # Only so that the stored listing is written again when someone comes or goes.
    state.progress.away = [at for at, seat in enumerate(state.seats) if seat.member not in present]


def progress(context: RoomContext) -> TableProgress | None:
    state, match = context.state, context.match
    if not (state.placard and match):
        return None
    table, away = match.table, state.progress.away
    seats = [
        SeatProgress(table.assets(at), player.left, not seat.awaited, at in away, seat.stand_in)
        for at, (seat, player) in enumerate(zip(state.seats, table.players, strict=True))
    ]
    # Giving up takes effect on one's next move, and time may be called before that.
    last_out = max(seat.left for seat in seats) + 1
    for at in table.seats_in():
        if state.seats[at].resigning:
            seats[at] = replace(seats[at], assets=0, left=last_out)
    waited = match.time(context.now) - match.clocks.started
    return TableProgress(seats, state.deals, context.date - waited)


def is_as_told(state: RoomState, wanted: Wanted) -> bool:
    """Whether `tell` has nothing to do."""
    same = (state.placard, state.round_clock) == (wanted.placard, wanted.clock)
    return state.phase != "live" or (same and not _to_change(state, wanted.sitters))


def tell(wanted: Wanted, context: RoomContext) -> None:
    """Set the placard, the clock, and who is in each seat."""
    state = context.state
    if state.phase != "live":
        return
    state.placard, clock, sitters = wanted
    _set_clock(context, clock)
    for at in _to_change(state, sitters):
        member, (person, name, barred) = _member_at(state, at), sitters[at]
        if person not in member.claimants:
            _hand_over(context, at, person)
        if name != member.name:
            old, member.name = member.name, name
            members.note_new_name(context, at, old, phrase("notice.renamed", old=old, name=name))
        if person in state.banned and not barred:
            state.banned.remove(person)
            state.seats[at].minded = state.seats[at].stand_in
        elif barred and person not in state.banned:
            state.banned += [each for each in member.claimants if each not in state.banned]
            # So that it stays theirs, if they are let back in.
            if member.person != person:
                _hand_over(context, at, person)
            operator_actions.expel({person}, context, _REMOVED)


def _member_at(state: RoomState, seat: int) -> Member:
    return state.members[cast("int", state.seats[seat].member)]


def _to_change(state: RoomState, sitters: Sequence[Sitter]) -> list[int]:
    return [
        at
        for at, (person, name, barred) in enumerate(sitters)
        if person and (member := _member_at(state, at))
        if (member.name, person in state.banned) != (name, barred) or person not in member.claimants
    ]


def _hand_over(context: RoomContext, at: int, person: str) -> None:
    """No earlier device keeps a claim, since one of them may be in other hands by now."""
    state, seat = context.state, context.state.seats[at]
    for other in state.members_of(person):
        if state.seat_of(other) is None:
            members.drop(context, other, _OTHER_TAB)
    key, member = cast("int", seat.member), _member_at(state, at)
    devices.move(context, key, person, _MOVED)
    member.held_by, member.came_from = (), None
    # The game goes on the new device's page, unless its result has been counted.
    if not (seat.exit or seat.resigning):
        state.entrants[at] = Entrant(key, person)


def _set_clock(context: RoomContext, clock: RoundClock) -> None:
    state, paused = context.state, clock.paused_at is not None
    before = cast("float", calling_time.seconds_to_bell(context))
    state.round_clock = clock
    left = cast("float", calling_time.seconds_to_bell(context))
    if paused != state.paused:
        state.paused = paused
        context.journal.notice(phrase("notice.round_paused" if paused else "notice.round_resumed"))
    # A pause that a table hears of late also moves its bell a little.
    if left > 0 and (minutes := round((left - max(before, 0)) / 60)) > 0:
        context.journal.notice(phrase("notice.time_added", count=minutes))
        calling_time.take_back(context.live())
