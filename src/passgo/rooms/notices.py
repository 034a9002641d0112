"""Telling people who are away that a game needs them, or is over."""

from collections.abc import Iterator

from passgo.engine.decisions import Proposal
from passgo.rooms.days import looks
from passgo.rooms.effects import Notify
from passgo.rooms.journal import Journal
from passgo.rooms.play.due_move import Due
from passgo.rooms.play.match import Match
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import Member, NoticeKind, RoomState

#: Longer than a reload takes, and shorter than an auction waits for someone who is away.
_AWAY_SECONDS = 5.0


def stands(state: RoomState, notice: Notify) -> bool:
    """Whether it is still worth sending: its person has not looked, and it is still true."""
    members = (state.members[key] for key in state.members_of(notice.person))
    return any(member.unread.get(notice.kind) == notice.number for member in members)


def tell(match: Match, at: int, kind: NoticeKind, name: str = "") -> bool:
    """Whether they are told. Nothing is sent while a notice of the same kind is unread."""
    member = _member_at(match.state, at)
    return member is not None and _send(match.state, match.journal, member, kind, name)


def _send(state: RoomState, journal: Journal, to: Member, kind: NoticeKind, name: str = "") -> bool:
    if kind in to.unread:
        return False
    to.unread[kind] = number = journal.version + 1
    journal.effects.append(Notify(to.person, kind, number, state.settings.pace == "days", name))
    return True


def call_host_if_full(context: RoomContext) -> None:
    """Over days, friends take their seats while the host is away, and only the host can start."""
    state = context.state
    seats_are_kept = state.settings.pace == "days" and not state.settings.public
    if seats_are_kept and state.free_seat() is None and state.host not in context.presence:
        _send(state, context.journal, state.members[state.device_of(state.host)[0]], "move")


def withdraw(state: RoomState, at: int, *kinds: NoticeKind) -> None:
    if member := _member_at(state, at):
        for kind in kinds:
            member.unread.pop(kind, None)


def share_notices(state: RoomState, at: int, other: int) -> bool:
    return _member_at(state, at) is _member_at(state, other)


def _member_at(state: RoomState, at: int) -> Member | None:
    """Those who share a device share its notices."""
    key = state.seats[at].member
    if key is None or state.members[key].program:
        return None
    return state.members[state.device_of(key)[0]]


def live_call(match: Match, at: int) -> Iterator[Due]:
    """A live game calls someone once, however many of their decisions pass before they look."""
    clocks, member = match.clocks, at in match.clocks.away and _member_at(match.state, at)
    if member and not member.unread:
        start = max(clocks.shown, clocks.away[at] + _AWAY_SECONDS)
        yield Due(start, at, _call, unless_answered=True)


def _call(match: Match, at: int, _now: float) -> None:
    if isinstance(offer := match.table.decision, Proposal):
        tell(match, at, "offer", match.state.name_at(offer.maker))
    else:
        tell(match, at, "move")


def tell_of_end(context: RoomContext) -> None:
    state, match = context.state, context.match
    assert match
    winner = match.table.winner
    for at, seat in enumerate(state.seats):
        withdraw(state, at, "move", "offer", "reminder")
        resigned = seat.resigning or (seat.exit and seat.exit.resigned)
        if seat.member is not None and not _sees(context, seat.member) and not resigned:
            tell(match, at, "end", "" if winner is None else state.name_at(winner))


def note_read(context: RoomContext) -> None:
    for key, member in context.state.members.items():
        if member.unread and _sees(context, key):
            member.unread = {}


def _sees(context: RoomContext, member: int) -> bool:
    """Whether their device is connected, and is no window that has been left open."""
    state, match, now = context.state, context.match, context.now
    if member not in context.presence:
        return False
    seats = state.seats_of(state.members[member].person)
    if match and any(match.time(now) < looks.watches_until(match, at) for at in seats):
        return True
    if match and state.over_days and not all(looks.attends(match, at, now) for at in seats):
        return False
    return not any(state.seats[at].days.idle for at in seats)
