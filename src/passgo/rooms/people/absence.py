"""What becomes of people who are away: a host loses the role, and a guest their place."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from passgo.rooms.lobby import seating
from passgo.rooms.people import host_succession, members
from passgo.rooms.protocol.messages import TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.text.phrase import phrase

_HOST_SECONDS = 300.0
#: Long enough for a reload or a short loss of signal.
_STANDING_SECONDS = 60.0
#: Strangers will not wait long for each other.
_PUBLIC_LOBBY_SECONDS = 30.0


class _Lapse(NamedTuple):
    time: float
    member: int
    effect: Callable[[RoomContext, int], None]


def away_seats(context: RoomContext) -> list[int]:
    """The seats, still in the game, whose people are not connected."""
    return [
        at
        for at, seat in enumerate(context.state.seats)
        if seat.member is not None
        and seat.member not in context.presence
        and not (context.match and context.match.table.players[at].out)
    ]


def note_presence(context: RoomContext) -> None:
    """The game stands still without players, and nobody is away from an empty room."""
    context.presence.count_absence(context.now, on=_counts(context))
    if match := context.match:
        in_play = context.in_play
        match.set_running(context.now, on=in_play and not context.state.paused)
        match.clocks.was_empty |= not in_play
        time, known = match.time(context.now), match.clocks.away
        match.clocks.away = {seat: known.get(seat, time) for seat in away_seats(context)}


def _counts(context: RoomContext) -> bool:
    """Whether time away is being counted. It is not while the room is empty."""
    return _is_public_lobby(context) or context.attended


def next_due(context: RoomContext) -> float:
    """When someone will next have been away too long."""
    return min((lapse.time for lapse in _lapses(context)), default=math.inf)


def apply_lapses(context: RoomContext) -> None:
    while lapse := next((each for each in _lapses(context) if each.time <= context.now), None):
        lapse.effect(context, lapse.member)


def _is_public_lobby(context: RoomContext) -> bool:
    return context.state.phase == "lobby" and context.state.settings.public


def _lapses(context: RoomContext) -> Iterator[_Lapse]:
    state, presence = context.state, context.presence
    present = presence.members()
    away = [member for member in state.members if member not in present]
    if not away or not _counts(context):
        return
    public = _is_public_lobby(context)
    # Over days everyone is away most of the time, in the lobby too.
    host_stays = state.settings.pace == "days" and state.phase != "over" and not public
    for member in away:
        since = presence.since(member)
        if member == state.host and not host_stays and host_succession.heir(context) is not None:
            yield _Lapse(
                since + (_PUBLIC_LOBBY_SECONDS if public else _HOST_SECONDS), member, _depose
            )
        if any(each in (state.host, *state.absent_hosts) for each in state.device_of(member)):
            if public and state.seat_of(member) is not None:
                yield _Lapse(since + _PUBLIC_LOBBY_SECONDS, member, _unseat)
        elif public:
            yield _Lapse(since + _PUBLIC_LOBBY_SECONDS, member, _forget)
        elif not is_expected(context, member):
            yield _Lapse(since + _STANDING_SECONDS, member, _forget)


def is_expected(context: RoomContext, member: int) -> bool:
    """Whether they keep their place. After a game all do, or they would return as onlookers."""
    state = context.state
    drafted_out = state.drafting is not None and member in state.before_draft
    return state.has_stake(member) or drafted_out or state.phase == "over"


def _depose(context: RoomContext, member: int) -> None:
    if (heir := host_succession.heir(context)) is not None:
        context.state.absent_hosts.append(member)
        host_succession.make_host(context, heir)


def _unseat(context: RoomContext, member: int) -> None:
    seating.free_seat_of(context.state, member)
    context.state.members[member].lost_seat = True


def _forget(context: RoomContext, member: int) -> None:
    members.drop(context, member, TurnedAway.of("left", phrase("door.away"), cause="away"))
