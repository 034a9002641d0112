"""Finish soon: when every person still in agrees, rents start to rise (H7)."""

from passgo.engine.table import PAR
from passgo.rooms.play.match import Match
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import FinishVote
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import Phrase, phrase


def refusal_for_all(match: Match) -> Phrase | None:
    """Why nobody may propose it now."""
    progress = match.state.progress
    if match.table.rent_percent > PAR or progress.finish_agreed:
        return phrase("room.rents_rising")
    return phrase("room.finish_open") if progress.finish_votes else None


def refusal_for_one(match: Match, seat: int) -> Phrase | None:
    too_soon = match.table.turns < match.state.seats[seat].next_proposal
    return phrase("room.finish_once") if too_soon else None


def finish_soon(context: RoomContext, seat: int, command: c.FinishSoon) -> None:
    state, match = context.state, context.live()
    progress, name = state.progress, state.name_at(seat)
    if command.answer == "propose" and not progress.finish_votes:
        if reason := refusal_for_all(match) or refusal_for_one(match, seat):
            raise CommandError(reason)
        state.seats[seat].next_proposal = match.table.turns + len(match.table.seats_in())
        context.journal.notice(phrase("notice.finish_proposed", name=name))
    elif not progress.finish_votes:
        raise CommandError(phrase("room.no_proposal"))
    if command.answer != "decline":
        progress.finish_votes = list(dict.fromkeys([*progress.finish_votes, seat]))
    elif seat in match.voters():
        progress.finish_votes = []
        context.journal.notice(phrase("notice.finish_declined", name=name))
    else:
        raise CommandError(phrase("room.no_vote"))


def close_if_decided(context: RoomContext) -> None:
    """The last to hold out may also go bankrupt, or leave the seat to a bot."""
    match, progress = context.match, context.state.progress
    if not (match and progress.finish_votes):
        return
    if match.table.rent_percent > PAR:
        progress.finish_votes = []
    elif not _undecided(match):
        progress.finish_votes, progress.finish_agreed = [], True
        context.journal.notice(phrase("notice.finish_agreed"))


def vote(match: Match) -> FinishVote | None:
    votes = match.state.progress.finish_votes
    return FinishVote(votes, _undecided(match)) if votes else None


def _undecided(match: Match) -> list[int]:
    return [at for at in match.voters() if at not in match.state.progress.finish_votes]
