"""Who is looking at the game. Each look buys some turns that orders may play."""

import math

from passgo.engine.board import DEEDS, SETS
from passgo.engine.events import TurnBegan
from passgo.rooms.play.match import Match
from passgo.rooms.protocol.days import Look, SetDayOrders
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import phrase, verbatim

#: Long enough for a reload, or a look at another app.
_GONE_SECONDS = 20.0
#: Someone who is connected but does nothing for this long may have left a window open.
IDLE_SECONDS = 300.0


def is_looking(match: Match, at: int) -> bool:
    return at not in match.clocks.away and not match.state.seats[at].days.idle


def gone_at(match: Match, at: int) -> float:
    """The game time from which orders may play for someone who is not looking."""
    days, since = match.state.seats[at].days, match.clocks.away.get(at, -math.inf)
    if not days.looking:
        # A room that has just been loaded takes everyone to have left just now.
        since = min(since, -math.inf if days.left is None else match.time_on(days.left))
    return since + _GONE_SECONDS


def attends_until(match: Match, at: int) -> float:
    """The game time after which nobody can be counted on to be at a seat's screen."""
    if not is_looking(match, at):
        return gone_at(match, at)
    return match.clocks.stirred.get(at, -math.inf) + IDLE_SECONDS


def attends(match: Match, at: int, now: float) -> bool:
    return is_looking(match, at) and match.time(now) < attends_until(match, at)


def watches_until(match: Match, at: int) -> float:
    """The game time until which someone who is watching their orders play needs no notice."""
    if at in match.clocks.away:
        return -math.inf
    return match.clocks.began_watching.get(at, -math.inf) + IDLE_SECONDS


def is_at_hand(match: Match, at: int, now: float) -> bool:
    """Whether someone is at the seat's screen, if only to watch their orders play."""
    stirred = match.clocks.stirred.get(at, -math.inf)
    return at not in match.clocks.away and match.time(now) < stirred + IDLE_SECONDS


def count_events(context: RoomContext) -> None:
    """So that a look which ends in the middle of a turn is not told its first half again.

    A live game counts too, since it may go on over days at any moment.
    """
    progress = context.state.progress
    for beat in context.journal.beats if context.state.phase == "live" else ():
        if beat.event:
            began = isinstance(beat.event, TurnBegan)
            progress.turn_events = 0 if began else progress.turn_events + 1


def note_looks(context: RoomContext) -> None:
    """For as long as someone looks, none of their turns is used."""
    match = context.match
    if not (match and context.state.over_days):
        return
    date, latest = match.date(context.now), (match.table.turns, context.state.progress.turn_events)
    for at in match.people_in():
        seat = context.state.seats[at]
        days, looking = seat.days, is_looking(match, at)
        if looking:
            goes_on = days.left is not None and 0 <= date - days.left < _GONE_SECONDS
            if not (days.looking or goes_on):
                days.looks += 1
                days.earlier_turn, days.earlier_events = days.seen_turn, days.seen_events
                days.moved_on = (days.seen_turn, days.seen_events) != latest
            days.seen_turn, days.seen_events = latest
            days.turns_used = days.ordered_turn = 0
            days.missed = seat.overdue = 0
            if not days.looking:
                match.clocks.stirred[at] = match.time(context.now)
            if attends(match, at, context.now):
                days.offer_notices = 0
            days.minded_throws = None
        elif days.looking:
            days.left = date
        days.looking = looking


def stir(context: RoomContext, person: str) -> None:
    """A sign of life. A browser sends some commands unasked, so it takes nothing from orders."""
    if match := context.match:
        for at in context.state.seats_of(person):
            match.clocks.stirred[at] = match.time(context.now)


def see_offers(context: RoomContext, person: str) -> None:
    for at in context.state.seats_of(person):
        context.state.seats[at].days.unseen_offer = None


def arrive(context: RoomContext, person: str, *, idle: bool) -> None:
    """Call before the link is added. An `idle` one leaves a device's other windows as they are."""
    idle &= context.state.over_days
    if not (idle and context.presence.links_of(person)):
        stir(context, person)
        for at in context.state.seats_of(person):
            context.state.seats[at].days.idle = idle
    if not idle:
        see_offers(context, person)


def require_days(context: RoomContext) -> Match:
    match = context.live()
    if not context.state.over_days:
        raise CommandError(phrase("room.days_only"))
    return match


def look(context: RoomContext, at: int, command: Look) -> None:
    match = require_days(context)
    context.state.seats[at].days.idle = not command.on
    if not command.on:
        match.clocks.began_watching[at] = match.time(context.now)


def set_day_orders(context: RoomContext, at: int, command: SetDayOrders) -> None:
    require_days(context)
    orders = command.orders
    named = {*orders.pay_for_sets, *orders.build_on_sets, orders.build_first or "brown"}
    if not named <= SETS.keys():
        raise CommandError(verbatim(f"The sets are {', '.join(SETS)}."))
    for space in orders.pay_for_deeds.keys() - DEEDS:
        raise CommandError(phrase("refusal.no_deed", count=space))
    context.state.seats[at].days.orders = orders
