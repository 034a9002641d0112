"""The moves that a room makes by itself: for bots, standing orders, resignations and the clock."""

import math
from collections.abc import Iterator
from operator import attrgetter
from typing import cast

from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Bill, Decision, Managing, Proposal, Rolling, waited_on
from passgo.engine.rules.auction import least_bid
from passgo.rooms import notices
from passgo.rooms.clocks.deadlines import MINDING_SECONDS
from passgo.rooms.days import absent_players, side_offers
from passgo.rooms.orders import standing_orders
from passgo.rooms.play import animation_times
from passgo.rooms.play.due_move import AT_ONCE, Due, decline, play_thought
from passgo.rooms.play.match import AUCTION_SECONDS, Match

_MOST_OVERDUE = 2
#: The factor on a bot's pause over another bot's offer. Most are refused, while people wait.
_BETWEEN_BOTS = 1 / 3
_ORDER = attrgetter("time", "last")
_BOTS_CLAIM = standing_orders.AlwaysClaim()


def next_due(match: Match) -> Due | None:
    """The first move to fall due, in game time."""
    if match.state.phase != "live" or not match.running:
        return None
    first = min(filter(None, _all_due(match)), key=_ORDER, default=None)
    return first if first and first.time < math.inf else None


def lacks_thought(match: Match, due: Due) -> bool:
    """Whether it is a bot's move that no worker has found yet. No later move may overtake it."""
    return due.move is play_thought and not match.thought_of(due.seat)


def play(match: Match, due: Due, now: float) -> None:
    if due.pause and isinstance(match.table.decision, Auction):
        match.state.progress.auction_seconds += due.pause + animation_times.BID_MS / 1000
    due.move(match, due.seat, now)


def _all_due(match: Match) -> Iterator[Due | None]:
    table, clocks, seats = match.table, match.clocks, match.state.seats
    decision = cast("Decision", table.decision)
    over_days = match.state.over_days
    if match.state.progress.side_offers:
        yield side_offers.due_deal(match, decision)
        yield from side_offers.due_notices(match)
    if match.state.progress.finish_agreed and isinstance(decision, (Rolling, Managing)):
        yield Due(AT_ONCE, decision.seat, _inflate)
    for claim in table.claims:
        if seats[claim.owner].automatic or over_days:
            yield _BOTS_CLAIM.interject(match, decision, claim.owner)
    for at, seat in enumerate(seats):
        for order in standing_orders.given(seat.orders):
            yield order.interject(match, decision, at)
    for at, until in clocks.holds.items():
        if until is not None:
            yield Due(until, at, _end_hold)
    if match.state.placard:
        for at, since in clocks.away.items():
            if not seats[at].minded:
                yield Due(since + MINDING_SECONDS, at, _mind)
    earliest = clocks.earliest_roll()
    for at in waited_on(decision):
        due = _automatic(match, decision, at, earliest)
        if due is None and over_days:
            yield from absent_players.dues_of(match, decision, at, earliest)
        elif due is None:
            yield from notices.live_call(match, at)
            if seats[at].overdue < _MOST_OVERDUE:
                yield Due(clocks.overdue_at(at), at, _become_overdue, unless_answered=True)
            yield Due(max(clocks.deadline(at), earliest), at, _time_out, unless_answered=True)
        elif match.rushed:
            # Each open bid cancels the passes, so those who have passed wait for the last bid.
            yield Due(clocks.shown, at, due.move, last=at in match.state.progress.passed)
        else:
            yield due


def _automatic(match: Match, decision: Decision, at: int, earliest: float) -> Due | None:
    """The move that the room makes for a seat, unless that is up to its person."""
    seat, shown, progress = match.state.seats[at], match.clocks.shown, match.state.progress
    if isinstance(decision, Auction) and match.table.worth(at) < least_bid(match.table, decision):
        return Due(AT_ONCE, at, decline)
    if seat.resigning:
        # A debt comes first, and is no timeout: the stand-in pays it or goes bankrupt.
        move = play_thought if isinstance(decision, Bill) else _resign
        return Due(max(shown, earliest), at, move)
    for order in standing_orders.given(seat.orders):
        if due := order.answer(match, decision, at):
            return due
    if not seat.automatic:
        return None
    speed = seat.bot.speed if seat.bot else "normal"
    pause = 0 if progress.hurry else animation_times.bot_pause(decision, speed)
    if isinstance(decision, Auction):
        pause = min(pause, AUCTION_SECONDS - progress.auction_seconds)
    elif isinstance(decision, Proposal) and match.state.seats[decision.maker].bot:
        pause *= _BETWEEN_BOTS
    return Due(max(shown + pause, earliest), at, play_thought, pause)


def _inflate(match: Match, seat: int, now: float) -> None:
    match.state.progress.finish_agreed = False
    # The settings' own inflation may have begun since the table agreed.
    if not match.refusal(a.Inflate(seat)):
        match.play(a.Inflate(seat), now, queued=True)


def _mind(match: Match, seat: int, _now: float) -> None:
    match.set_stand_in(seat, on=True)
    match.state.seats[seat].minded = True


def _end_hold(match: Match, seat: int, _now: float) -> None:
    del match.clocks.holds[seat]


def _become_overdue(match: Match, seat: int, _now: float) -> None:
    match.state.seats[seat].overdue += 1


def _time_out(match: Match, seat: int, now: float) -> None:
    match.play(a.Timeout(seat), now)


def _resign(match: Match, seat: int, now: float) -> None:
    if match.refusal(a.Resign(seat)):
        decline(match, seat, now)
    else:
        match.play(a.Resign(seat), now)
