"""The people in a room: their names and chat, leaving, and who is host."""

import math
from collections.abc import Iterator

from passgo.rooms import commands as c
from passgo.rooms.messages import ChatLine, Done, TurnedAway
from passgo.rooms.names import hashed, isolated, read_chat, read_name
from passgo.rooms.scene import Scene
from passgo.rooms.state import Declined

HOST_AWAY_SECONDS = 300.0
#: Long enough for a reload or a tunnel.
_STANDING_AWAY_SECONDS = 60.0
_PUBLIC_SEAT_AWAY_SECONDS = 300.0


def say(scene: Scene, member: int, command: c.Say) -> None:
    name = scene.state.members[member].name
    scene.journal.chat = ChatLine(member, name, read_chat(command.text))


def rename(scene: Scene, member: int, command: c.Rename) -> None:
    scene.state.members[member].name = read_name(command.name)


def give_move_key(scene: Scene, member: int, command: c.AskMoveKey) -> Done:
    key = scene.supplies.secret()[:32]
    scene.state.members[member].move_key = hashed(key)
    return Done(command.id, move_key=key)


def leave(scene: Scene, member: int, _command: c.Leave) -> None:
    state, farewell = scene.state, TurnedAway("left", "You left the room.")
    if state.phase == "lobby" or not _has_stake(scene, member):
        drop(scene, member, farewell)
        return
    scene.send_away(member, farewell)
    if state.host == member and (heir := _heir(scene)) is not None:
        _make_host(scene, heir)


def remove(scene: Scene, member: int, command: c.Remove) -> None:
    state = scene.state
    scene.require_host(member)
    scene.require_member(command.member)
    if command.member == member:
        raise Declined("You cannot remove yourself. Leave the room instead.")
    if state.phase != "lobby" and _has_stake(scene, command.member):
        raise Declined("A player cannot be removed once the game has started.")
    state.banned.append(state.members[command.member].person)
    drop(scene, command.member, TurnedAway("removed", "The host removed you from this room."))


def hand_over(scene: Scene, member: int, command: c.HandOver) -> None:
    scene.require_host(member)
    scene.require_member(command.member)
    if command.member not in scene.presence or not scene.state.members[command.member].could_host:
        raise Declined("The new host must be a person who is in the room.")
    scene.state.absent_hosts = []
    _make_host(scene, command.member)


def drop(scene: Scene, member: int, farewell: TurnedAway) -> None:
    """Take a member out of the room altogether."""
    state = scene.state
    scene.send_away(member, farewell)
    scene.presence.forget(member)
    del state.members[member]
    for seat in state.seats:
        if seat.member == member:
            seat.member = None
        if seat.first_member == member:
            seat.first_member = None
    if member in state.absent_hosts:
        state.absent_hosts.remove(member)
    if state.host == member and (others := _by_claim_to_host(scene)):
        _make_host(scene, others[0])


def welcome_back(scene: Scene, member: int) -> None:
    state = scene.state
    if member in state.absent_hosts:
        del state.absent_hosts[state.absent_hosts.index(member) :]
        _make_host(scene, member)
    elif state.host not in state.members and state.members[member].could_host:
        state.host = member


def away_seats(scene: Scene) -> list[int]:
    """The seats, still in the game, whose people are not connected."""
    return [
        at
        for at, seat in enumerate(scene.state.seats)
        if seat.member is not None
        and seat.member not in scene.presence
        and not (scene.match and scene.match.table.players[at].out)
    ]


def next_absence(scene: Scene) -> float:
    """When someone will next have been away too long."""
    return min((time for time, _ in _absences(scene)), default=math.inf)


def settle_absences(scene: Scene) -> None:
    state = scene.state
    for time, member in list(_absences(scene)):
        if time > scene.now:
            continue
        if member != state.host:
            drop(scene, member, TurnedAway("left", "You were away."))
        elif (heir := _heir(scene)) is not None:
            state.absent_hosts.append(member)
            _make_host(scene, heir)


def _absences(scene: Scene) -> Iterator[tuple[float, int]]:
    state, presence = scene.state, scene.presence
    present = set(presence.links.values())
    for member in state.members:
        if member in present or member in state.absent_hosts:
            continue
        since = presence.since(member)
        if member == state.host:
            if _heir(scene) is not None:
                yield since + HOST_AWAY_SECONDS, member
        elif not _has_stake(scene, member):
            yield since + _STANDING_AWAY_SECONDS, member
        elif state.phase == "lobby" and state.settings.public:
            yield since + _PUBLIC_SEAT_AWAY_SECONDS, member


def _has_stake(scene: Scene, member: int) -> bool:
    return any(member in (seat.member, seat.first_member) for seat in scene.state.seats)


def _by_claim_to_host(scene: Scene) -> list[int]:
    """The other people: those present first, then players, then the longest present."""
    state, presence = scene.state, scene.presence
    others = [key for key, m in state.members.items() if key != state.host and m.could_host]
    return sorted(
        others, key=lambda m: (m not in presence, state.seat_of(m) is None, presence.since(m))
    )


def _heir(scene: Scene) -> int | None:
    return next((m for m in _by_claim_to_host(scene) if m in scene.presence), None)


def _make_host(scene: Scene, member: int) -> None:
    state = scene.state
    if state.host != member and state.phase == "live":
        scene.journal.notice(f"{isolated(state.members[member].name)} is now the host.")
    if member in state.absent_hosts:
        state.absent_hosts.remove(member)
    state.host = member
