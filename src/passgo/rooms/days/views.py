"""A game over days as the table sees it, and as each player does."""

from passgo.rooms.days import absent_players, side_offers, time_to_answer
from passgo.rooms.play.match import Match
from passgo.rooms.protocol.days import HOLIDAY_DAYS, AwaitedSeat, DaysView, Need, YourDays


def for_table(match: Match, now: float) -> DaysView:
    def left_ms(date: float) -> int:
        return round(max(0.0, date - match.date(now)) * 1000)

    state, timed = match.state, not time_to_answer.is_deserted(match)
    waits = (time_to_answer.running_for(state, at) for at in range(len(state.seats)))
    return DaysView(
        [AwaitedSeat(at, left_ms(wait.until)) for at, wait in enumerate(waits) if wait and timed],
        [left_ms(seat.days.holiday_until) for seat in state.seats],
    )


def for_player(match: Match, at: int) -> YourDays:
    days = match.state.seats[at].days
    return YourDays(
        absent_players.orders_of(match, at),
        days.idle,
        days.looks,
        days.earlier_turn,
        days.earlier_events,
        days.moved_on,
        HOLIDAY_DAYS - days.holiday_taken,
        side_offers.of_seat(match.state, at),
        list(days.news),
    )


def needs(match: Match, person: str) -> Need | None:
    """What a game has for someone who is looking at their list of games."""
    state = match.state
    if state.phase == "over":
        unseen = any("end" in state.members[key].unread for key in state.members_of(person))
        return "end" if unseen else None
    seats = [at for at in match.people_in() if at in state.seats_of(person)]
    if any(time_to_answer.running_for(state, at) for at in seats):
        return "move"
    offers = state.progress.side_offers
    return "offer" if any(o.terms.action.to in seats and not o.agreed for o in offers) else None
