"""Giving the player on the clock another minute."""

import math
from typing import cast

from passgo.engine.decisions import Decision, waited_on
from passgo.rooms.play.match import Match
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import Phrase, phrase


def _on_the_clock(match: Match) -> list[str]:
    """The `person` of each device whose clock is running."""
    state = match.state
    if match.clocks.length() == math.inf:
        return []
    waited = [state.seats[at] for at in waited_on(cast("Decision", match.table.decision))]
    return [state.members[s.member].person for s in waited if s.member and not s.stand_in]


def receivers(match: Match) -> list[str]:
    """Those who could be given time now, by anyone but themselves."""
    return [] if match.clocks.extended else _on_the_clock(match)


def _refusal(match: Match, giver: int) -> Phrase | None:
    if not (on_the_clock := _on_the_clock(match)):
        return phrase("room.no_clock")
    if match.state.members[giver].person in on_the_clock:
        return phrase("room.own_clock")
    return phrase("room.time_given") if match.clocks.extended else None


def give_time(context: RoomContext, seat: int, command: c.GiveTime) -> None:
    state, match = context.state, context.live()
    if not state.decision_step <= command.step <= state.step:
        raise CommandError(phrase("room.moved_on"))
    if reason := _refusal(match, cast("int", state.seats[seat].member)):
        raise CommandError(reason)
    match.clocks.extend()
    context.journal.notice(phrase("notice.time_given", name=state.name_at(seat)))
