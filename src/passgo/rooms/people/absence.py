"""What becomes of people who are away: a host loses the role, and a guest their place."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from passgo.rooms.lobby import seating
from passgo.rooms.people import members, succession
from passgo.rooms.protocol.messages import TurnedAway
from passgo.rooms.room_context import Scene

_HOST_SECONDS = 300.0
#: Long enough for a reload or a tunnel.
_STANDING_SECONDS = 60.0
#: Strangers will not wait long for each other.
_PUBLIC_LOBBY_SECONDS = 30.0


class _Lapse(NamedTuple):
    time: float
    member: int
    effect: Callable[[Scene, int], None]


def away_seats(scene: Scene) -> list[int]:
    """The seats, still in the game, whose people are not connected."""
    return [
        at
        for at, seat in enumerate(scene.state.seats)
        if seat.member is not None
        and seat.member not in scene.presence
        and not (scene.match and scene.match.table.players[at].out)
    ]


def counts(scene: Scene) -> bool:
    """Whether time away is being counted. In an empty room nobody is missed."""
    return _is_public_lobby(scene) or scene.attended


def next_due(scene: Scene) -> float:
    """When someone will next have been away too long."""
    return min((lapse.time for lapse in _lapses(scene)), default=math.inf)


def settle(scene: Scene) -> None:
    while lapse := next((each for each in _lapses(scene) if each.time <= scene.now), None):
        lapse.effect(scene, lapse.member)


def _is_public_lobby(scene: Scene) -> bool:
    return scene.state.phase == "lobby" and scene.state.settings.public


def _lapses(scene: Scene) -> Iterator[_Lapse]:
    state, presence = scene.state, scene.presence
    present = set(presence.links.values())
    away = [member for member in state.members if member not in present]
    if not away or not counts(scene):
        return
    public = _is_public_lobby(scene)
    for member in away:
        since = presence.since(member)
        if member == state.host and succession.heir(scene) is not None:
            yield _Lapse(
                since + (_PUBLIC_LOBBY_SECONDS if public else _HOST_SECONDS), member, _depose
            )
        if member == state.host or member in state.absent_hosts:
            if public and state.has_stake(member):
                yield _Lapse(since + _PUBLIC_LOBBY_SECONDS, member, _unseat)
        elif public:
            yield _Lapse(since + _PUBLIC_LOBBY_SECONDS, member, _forget)
        elif not _is_expected(scene, member):
            yield _Lapse(since + _STANDING_SECONDS, member, _forget)


def _is_expected(scene: Scene, member: int) -> bool:
    """Those who saw a game end stay members, or they would come back as onlookers."""
    state = scene.state
    drafted_out = state.drafting is not None and member in state.before_draft
    return state.has_stake(member) or drafted_out or state.phase == "over"


def _depose(scene: Scene, member: int) -> None:
    if (heir := succession.heir(scene)) is not None:
        scene.state.absent_hosts.append(member)
        succession.make_host(scene, heir)


def _unseat(scene: Scene, member: int) -> None:
    seating.free_seat_of(scene.state, member)
    scene.state.members[member].lost_seat = True


def _forget(scene: Scene, member: int) -> None:
    members.drop(scene, member, TurnedAway("left", "You were away."))
