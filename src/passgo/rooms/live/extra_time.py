"""Giving the player on the clock another minute."""

import math
from typing import cast

from passgo.engine.frames import Decision, waited_on
from passgo.rooms.live.match import Match
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import Phrase, phrase


def refusal(match: Match, seat: int) -> Phrase | None:
    """Why a seat may not give time now."""
    state, giver = match.state, cast("int", match.state.seats[seat].member)
    waited = [state.seats[at] for at in waited_on(cast("Decision", match.table.decision))]
    on_clock = [each.member for each in waited if each.member is not None and not each.stand_in]
    if not on_clock or match.clocks.length() == math.inf:
        return phrase("room.no_clock")
    if any(member in on_clock for member in state.device_of(giver)):
        return phrase("room.own_clock")
    return phrase("room.time_given") if match.clocks.extended else None


def give_time(context: RoomContext, member: int, command: c.GiveTime) -> None:
    state, match, seat = context.state, context.live(), context.own_seat(member)
    if not state.decision_step <= command.step <= state.step:
        raise CommandError(phrase("room.moved_on"))
    if reason := refusal(match, seat):
        raise CommandError(reason)
    match.clocks.extend()
    context.journal.notice(phrase("notice.time_given", name=state.name_at(seat)))
