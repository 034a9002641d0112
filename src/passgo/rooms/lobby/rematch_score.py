"""The running score of a table's rematches."""

from msgspec.structs import replace

from passgo.rooms.protocol.messages import SeriesView
from passgo.rooms.state import RoomState, Score, Series


def after(state: RoomState, winner: int | None) -> Series:
    """The score with this room's game, which is over."""
    scores = state.series.scores if state.series else []
    if winner is not None:
        seat, old = state.seats[winner], _score_of(state, scores, winner)
        person = state.members[seat.member].person if seat.member else ""
        new = old or Score(0, seat.member, person, "" if seat.member else seat.bot_name)
        scores = [*(each for each in scores if each is not old), replace(new, wins=new.wins + 1)]
    return Series((state.series.games if state.series else 0) + 1, scores)


def view(state: RoomState, winner: int | None) -> SeriesView | None:
    if not state.series:
        return None
    series = after(state, winner) if state.phase == "over" else state.series
    scores = (_score_of(state, series.scores, at) for at in range(len(state.seats)))
    return SeriesView(series.games, [score.wins if score else 0 for score in scores])


def _score_of(state: RoomState, scores: list[Score], at: int) -> Score | None:
    seat = state.seats[at]
    if seat.member is None:
        return next((s for s in scores if s.bot_name and s.bot_name == seat.bot_name), None)
    found = [score for score in scores if score.member == seat.member]
    person = state.members[seat.member].person
    # Someone who left the lobby and came back is a new member.
    if state.member_of(person) == seat.member:
        found += [s for s in scores if s.person == person and s.member not in state.members]
    return next(iter(found), None)
