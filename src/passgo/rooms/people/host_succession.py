"""Who is host, and who follows them."""

from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError, RoomState
from passgo.text.phrase import phrase


def may_host(state: RoomState, member: int) -> bool:
    known = state.members.get(member)
    return (
        known is not None
        and not state.placard
        and known.could_host
        and _has_standing(state, member)
    )


def _has_standing(state: RoomState, member: int) -> bool:
    """Once the game has begun, only its players and its `starter` may host."""
    return state.phase == "lobby" or member == state.starter or state.seat_of(member) is not None


def hand_over(context: RoomContext, _host: int, command: c.HandOver) -> None:
    state = context.state
    context.require_member(command.member)
    if command.member not in context.presence or not state.members[command.member].could_host:
        raise CommandError(phrase("room.host_absent"))
    if not may_host(state, command.member):
        raise CommandError(phrase("room.host_unseated"))
    state.absent_hosts = []
    make_host(context, command.member)


def heir(context: RoomContext) -> int | None:
    """Who would take the role now."""
    return next((member for member in _by_claim(context) if member in context.presence), None)


def welcome_back(context: RoomContext, member: int) -> None:
    """A returning host gets the role back, and later `absent_hosts` lose their claim to it."""
    state = context.state
    if member in state.absent_hosts and _has_standing(state, member):
        del state.absent_hosts[state.absent_hosts.index(member) :]
        make_host(context, member)
    ensure_host(context)


def ensure_host(context: RoomContext) -> None:
    """Replace a host who has gone, or lost their seat. With nobody fit, the room has no host."""
    state = context.state
    state.absent_hosts = [
        member
        for member in state.absent_hosts
        if member in state.members and (_has_standing(state, member) or state.has_stake(member))
    ]
    if state.host in state.members and _has_standing(state, state.host):
        return
    if others := _by_claim(context):
        make_host(context, others[0])
    else:
        state.host = 0


def make_host(context: RoomContext, member: int) -> None:
    state = context.state
    if state.host != member and state.phase == "live":
        context.journal.notice(phrase("notice.new_host", name=state.members[member].name))
    if member in state.absent_hosts:
        state.absent_hosts.remove(member)
    state.host = member


def _by_claim(context: RoomContext) -> list[int]:
    """The others who may host: those present first, then players, then the longest present."""
    state, presence = context.state, context.presence
    others = [
        member for member in state.members if member != state.host and may_host(state, member)
    ]
    return sorted(
        others, key=lambda m: (m not in presence, state.seat_of(m) is None, presence.since(m))
    )
