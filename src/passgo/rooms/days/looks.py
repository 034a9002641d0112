"""Who is looking at the game. Each look buys some turns that orders may play."""

from passgo.engine.board import DEEDS, SETS
from passgo.rooms.play.match import Match
from passgo.rooms.protocol.days import Look, SetDayOrders
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import phrase, verbatim


def is_looking(match: Match, at: int) -> bool:
    return at not in match.clocks.away and not match.state.seats[at].days.idle


def note_looks(context: RoomContext) -> None:
    """For as long as someone looks, none of their turns is used."""
    match = context.match
    if not (match and context.state.over_days):
        return
    for at in match.people_in():
        seat = context.state.seats[at]
        days, looking = seat.days, is_looking(match, at)
        if looking:
            if not days.looking:
                days.earlier_turn = days.seen_turn
            days.seen_turn, days.turns_used, days.ordered_turn = match.table.turns, 0, 0
            days.missed = days.minded_turn = seat.overdue = 0
        days.looking = looking


def stir(context: RoomContext, person: str, *, arriving: bool = False) -> None:
    """A device has shown a sign of life. Its browser sends some commands unasked, so only
    `arriving` takes the play back from orders.
    """
    state, match = context.state, context.match
    for at, seat in enumerate(state.seats):
        if match and seat.member is not None and state.members[seat.member].person == person:
            match.clocks.stirred[at] = match.time(context.now)
            seat.days.idle &= not arriving


def require_days(context: RoomContext) -> Match:
    match = context.live()
    if not context.state.over_days:
        raise CommandError(phrase("room.days_only"))
    return match


def look(context: RoomContext, at: int, command: Look) -> None:
    require_days(context)
    context.state.seats[at].days.idle = not command.on


def set_day_orders(context: RoomContext, at: int, command: SetDayOrders) -> None:
    require_days(context)
    orders = command.orders
    named = {*orders.pay_for_sets, *orders.build_on_sets, orders.build_first or "brown"}
    if not named <= SETS.keys():
        raise CommandError(verbatim(f"The sets are {', '.join(SETS)}."))
    for space in orders.pay_for_deeds.keys() - DEEDS:
        raise CommandError(phrase("refusal.no_deed", count=space))
    context.state.seats[at].days.orders = orders
