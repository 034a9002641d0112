"""What each member alone is told: their options, and what they may ask of the room."""

from passgo.engine.offer_limits import check_counter
from passgo.engine.options import Option
from passgo.rooms.clocks import extra_time
from passgo.rooms.days import views as days_views
from passgo.rooms.people import devices, latecomers, tv_screens
from passgo.rooms.play import (
    finish_vote,
    host_commands,
    offer_limits,
    player_commands,
    skip_to_my_move,
    stand_ins,
)
from passgo.rooms.play.match import Match
from passgo.rooms.protocol.messages import You
from passgo.rooms.room_context import RoomContext
from passgo.text.english import english


def for_device(context: RoomContext, person: str) -> list[You]:
    """One for each member, without what depends on the open decision. `Turn` adds that.

    What concerns the whole device is in the first.
    """
    first, *others = (_you(context, member) for member in context.state.members_of(person))
    first.may_move_back = devices.may_move_back(context, first.member)
    if context.state.hosts(first.member):
        first.screens = tv_screens.views(context)
    return [first, *others]


def _you(context: RoomContext, member: int) -> You:
    state, match, seat = context.state, context.match, context.state.seat_of(member)
    you = You(member, seat, contributed=match is None and bool(state.members[member].text))
    if match and state.phase == "live":
        you.may_resume = state.paused and host_commands.may_resume(context, member)
        if seat is not None:
            you.may_hint = state.may_hint(seat) and not match.table.players[seat].out
            you.may_skip = skip_to_my_move.may_skip(match, seat)
        else:
            you.may_ask_seat = not latecomers.why_not(context, state.members[member].person)
    return you


class Turn:
    """The open decision of a live game. What is the same for every member is worked out once."""

    def __init__(self, context: RoomContext) -> None:
        self._context = context
        self._match = match = context.live()
        self._anyone_overdue = any([seat.overdue for seat in context.state.seats])  # noqa: C419
        self._on_the_clock = extra_time.receivers(match)
        self._finish_refusal = finish_vote.refusal_for_all(match)

    def added_to(self, you: You) -> You:
        match, seat = self._match, you.seat
        # A mere screen is member 0.
        if self._anyone_overdue and you.member:
            you.may_replace = stand_ins.replaceable(self._context, you.member)
        if seat is None:
            return you
        member = match.state.members[you.member]
        you.options = _options(match, seat)
        you.orders = match.state.seats[seat].orders
        you.plan = player_commands.debt_plan(match, seat) if you.options else None
        you.finish_refusal = self._finish_refusal or finish_vote.refusal_for_one(match, seat)
        if not match.table.players[seat].out:
            you.days = days_views.for_player(match, seat) if match.state.over_days else None
            you.may_hold = player_commands.may_hold(match, seat)
            you.may_give_time = bool(self._on_the_clock) and member.person not in self._on_the_clock
            you.may_ask_pause = host_commands.may_ask_pause(match, seat)
        if member.program:
            you.table = match.table.copy()
        return you


def _options(match: Match, seat: int) -> list[Option]:
    options = match.game.options(seat)
    for option in options:
        if option.do == "offer":
            option.phrase = offer_limits.check_offer(match.state, match.table, match.clocks, seat)
        elif option.do == "counter":
            option.phrase = check_counter(match.table)
        if option.phrase and not option.refusal:
            option.refusal = english(option.phrase)
    return options
