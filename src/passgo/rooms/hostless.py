"""A table with no host: its people are seated for it, and its clock is set from outside."""

from collections.abc import Sequence
from typing import cast

from passgo.rooms import operator_actions
from passgo.rooms.clocks import calling_time
from passgo.rooms.people import members
from passgo.rooms.protocol.messages import SeatProgress, TableProgress, TurnedAway
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import RoomState, RoundClock
from passgo.text.phrase import phrase

_REMOVED = TurnedAway.of("removed", phrase("entry.removed"))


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
    waited = match.time(context.now) - match.clocks.started
    return TableProgress(seats, state.deals, context.date - waited)


def is_as_told(state: RoomState, clock: RoundClock, names: Sequence[str | None]) -> bool:
    """Whether `tell` has nothing to do."""
    return state.phase != "live" or (state.round_clock == clock and not _to_change(state, names))


def tell(clock: RoundClock, names: Sequence[str | None], context: RoomContext) -> None:
    """Set the clock, and each seat's name. None puts its player out, and "" leaves it as it is."""
    state = context.state
    if state.phase != "live":
        return
    _set_clock(context, clock)
    for at in _to_change(state, names):
        member, name = state.members[cast("int", state.seats[at].member)], names[at]
        if name is None:
            state.banned += [each for each in member.claimants if each not in state.banned]
            operator_actions.expel({member.person}, context, _REMOVED)
        else:
            old, member.name = member.name, name
            members.note_new_name(context, at, old, phrase("notice.renamed", old=old, name=name))


def _to_change(state: RoomState, names: Sequence[str | None]) -> list[int]:
    held = [state.members[cast("int", seat.member)] for seat in state.seats]
    return [
        at
        for at, (member, name) in enumerate(zip(held, names, strict=True))
        if (member.person not in state.banned if name is None else name not in ("", member.name))
    ]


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
