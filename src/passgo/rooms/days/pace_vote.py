"""Changing between live play and play over days, when every person still in agrees."""

from msgspec.structs import replace

from passgo.rooms.days import looks
from passgo.rooms.play.match import Match
from passgo.rooms.protocol.days import DaySeat, PaceVote, VotePace
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import phrase


def vote_pace(context: RoomContext, at: int, command: VotePace) -> None:
    state, progress, name = context.state, context.state.progress, context.state.name_at(at)
    if "set_pace" in state.host_may_not:
        raise CommandError(phrase("room.pace_fixed"))
    if at not in context.live().voters():
        raise CommandError(phrase("room.no_vote"))
    if command.pace != state.settings.pace:
        if not progress.pace_votes:
            context.journal.notice(phrase(f"notice.pace_proposed.{command.pace}", name=name))
        progress.pace_votes = list(dict.fromkeys([*progress.pace_votes, at]))
    elif progress.pace_votes:
        progress.pace_votes = []
        context.journal.notice(phrase("notice.pace_declined", name=name))


def close_if_decided(context: RoomContext) -> None:
    state, match = context.state, context.match
    if not (match and state.progress.pace_votes):
        return
    if state.over_days:
        # A live game's clocks would run against whoever had agreed and gone, or left a window open.
        votes = state.progress.pace_votes
        state.progress.pace_votes = [at for at in votes if looks.is_at_hand(match, at, context.now)]
    if state.progress.pace_votes and not _undecided(match):
        state.progress.pace_votes = []
        state.settings = replace(state.settings, pace="live" if state.over_days else "days")
        for seat in state.seats:
            seat.attended_to()
            kept = seat.days
            seat.days = DaySeat(kept.orders, looks=kept.looks, holiday_taken=kept.holiday_taken)
            seat.days.seen_turn = match.table.turns
            seat.days.seen_events = state.progress.turn_events
        match.clocks.restart(match.time(context.now))
        context.journal.notice(phrase(f"notice.pace.{state.settings.pace}"))


def vote(match: Match) -> PaceVote | None:
    votes = match.state.progress.pace_votes
    return PaceVote(votes, _undecided(match)) if votes else None


def _undecided(match: Match) -> list[int]:
    return [at for at in match.voters() if at not in match.state.progress.pace_votes]
