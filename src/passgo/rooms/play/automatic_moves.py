"""The moves that a room makes by itself: for bots, standing orders, resignations and the clock."""

import logging
import math
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import cast

import msgspec

from passgo.engine import actions as a
from passgo.engine.decisions import Auction, Bill, Decision, Managing, Proposal, Rolling, waited_on
from passgo.engine.rules.auction import least_bid
from passgo.engine.rules.rulebook import timeout_action
from passgo.rooms.orders import queued_offers
from passgo.rooms.play import animation_times
from passgo.rooms.play.match import AUCTION_SECONDS, Match
from passgo.text.english import english

log = logging.getLogger(__name__)

_PROXY_SECONDS = 0.3
_END_TURN_SECONDS = 0.4
_AT_ONCE = -math.inf
_MOST_OVERDUE = 2
_ORDER = attrgetter("time", "last")


class Due(msgspec.Struct):
    time: float
    seat: int
    move: Callable[[Match, int, float], None]
    #: Seconds of deliberate delay before the move, so that people can follow it.
    pause: float = 0.0
    #: It goes after the other moves that fall due at the same time.
    last: bool = False


def next_due(match: Match) -> Due | None:
    """The first move to fall due, in game time."""
    if match.state.phase != "live" or not match.running:
        return None
    first = min(_all_due(match), key=_ORDER, default=None)
    return first if first and first.time < math.inf else None


def play(match: Match, due: Due, now: float) -> None:
    if due.pause and isinstance(match.table.decision, Auction):
        match.state.progress.auction_seconds += due.pause + animation_times.BID_MS / 1000
    due.move(match, due.seat, now)


def _all_due(match: Match) -> Iterator[Due]:
    table, clocks, seats = match.table, match.clocks, match.state.seats
    decision = cast("Decision", table.decision)
    if isinstance(decision, (Rolling, Managing)):
        if match.state.progress.finish_agreed:
            yield Due(_AT_ONCE, decision.seat, _inflate)
        for claim in table.claims:
            owner = seats[claim.owner]
            if owner.automatic or owner.orders.always_claim:
                yield Due(_AT_ONCE, claim.owner, _claim)
    for at, seat in enumerate(seats):
        if seat.orders.offer and queued_offers.is_due(match, decision, at):
            yield Due(_AT_ONCE, at, queued_offers.send)
    for at, until in clocks.holds.items():
        if until is not None:
            yield Due(until, at, _end_hold)
    earliest = clocks.earliest_roll()
    for at in waited_on(decision):
        due = _automatic(match, decision, at, earliest)
        if due is None:
            if seats[at].overdue < _MOST_OVERDUE:
                yield Due(clocks.overdue_at(at), at, _become_overdue)
            yield Due(max(clocks.deadline(at), earliest), at, _time_out)
        elif match.rushed:
            # Each open bid cancels the passes, so those who have passed wait for the last bid.
            yield Due(clocks.shown, at, due.move, last=at in match.state.progress.passed)
        else:
            yield due


def _automatic(match: Match, decision: Decision, at: int, earliest: float) -> Due | None:
    """The move that the room makes for a seat, unless that is up to its person."""
    seat, shown, progress = match.state.seats[at], match.clocks.shown, match.state.progress
    if _has_no_choice(match, decision, at):
        return Due(_AT_ONCE, at, _decline)
    if seat.resigning:
        return Due(max(shown, earliest), at, _resign)
    if seat.orders.bid_limit is not None:
        return Due(shown + _PROXY_SECONDS, at, _bid_by_order, _PROXY_SECONDS)
    if not seat.automatic:
        ends = seat.orders.end_turns and _has_nothing_left(match, decision, at)
        return Due(shown + _END_TURN_SECONDS, at, _decline) if ends else None
    pause = (
        0
        if progress.hurry
        else animation_times.bot_pause(decision, seat.bot.speed if seat.bot else "normal")
    )
    if isinstance(decision, Auction):
        pause = min(pause, AUCTION_SECONDS - progress.auction_seconds)
    return Due(max(shown + pause, earliest), at, _think, pause)


def _has_no_choice(match: Match, decision: Decision, seat: int) -> bool:
    orders = match.state.seats[seat].orders
    if isinstance(decision, Auction):
        return orders.leave_auction or match.table.worth(seat) < least_bid(match.table, decision)
    return isinstance(decision, Proposal) and decision.maker in orders.reject_from


def _has_nothing_left(match: Match, decision: Decision, seat: int) -> bool:
    """Whether it is time to end the turn, with nothing that could be built."""
    builds = (a.Build(seat, deed) for deed in match.table.deeds_of(seat))
    return isinstance(decision, Managing) and all(map(match.game.check, builds))


def _claim(match: Match, seat: int, now: float) -> None:
    match.play(a.Claim(seat), now, queued=True)


def _inflate(match: Match, seat: int, now: float) -> None:
    match.state.progress.finish_agreed = False
    # The settings' own inflation may have begun since the table agreed.
    if not match.refusal(a.Inflate(seat)):
        match.play(a.Inflate(seat), now, queued=True)


def _decline(match: Match, seat: int, now: float) -> None:
    """What a timeout would do, without the log calling it one."""
    match.play(timeout_action(cast("Decision", match.table.decision), seat), now, queued=True)


def _end_hold(match: Match, seat: int, _now: float) -> None:
    del match.clocks.holds[seat]


def _become_overdue(match: Match, seat: int, _now: float) -> None:
    match.state.seats[seat].overdue += 1


def _time_out(match: Match, seat: int, now: float) -> None:
    match.play(a.Timeout(seat), now)


def _resign(match: Match, seat: int, now: float) -> None:
    if isinstance(match.table.decision, Bill):
        # A debt comes first, and is no timeout: the stand-in pays it or goes bankrupt.
        _think(match, seat, now)
    elif match.refusal(a.Resign(seat)):
        _decline(match, seat, now)
    else:
        match.play(a.Resign(seat), now)


def _think(match: Match, seat: int, now: float) -> None:
    if not match.bots_think:
        _decline(match, seat, now)
        return
    choice = match.think(seat)
    if reason := match.refusal(choice.action):
        log.warning(
            "room %s: a bot's %s was refused: %s", match.state.code, choice.action, english(reason)
        )
        _decline(match, seat, now)
        return
    explained = isinstance(choice.action, (a.Reject, a.Counter))
    match.play(choice.action, now, choice.why if explained else None)


def _reach(match: Match, seat: int) -> int:
    """The highest bid that a seat's order and cash allow."""
    limit = min(match.state.seats[seat].orders.bid_limit or 0, match.table.players[seat].cash)
    return limit - limit % match.table.settings.bid_step


def _bid_by_order(match: Match, seat: int, now: float) -> None:
    auction, reach = cast("Auction", match.table.decision), _reach(match, seat)
    bids = [o for o in match.game.options(seat) if o.do == "bid" and (o.least or 0) <= reach]
    if not bids:
        _decline(match, seat, now)
        return
    option = min(bids, key=lambda option: option.least or 0)
    amount = cast("int", option.least)
    if match.table.settings.any_bid:
        # Two orders would creep up to the lower limit step by step. Go straight there.
        gone = auction.passed if match.table.settings.bidding == "turns" else ()
        rivals = [_reach(match, s) for s in auction.bidders if s != seat and s not in gone]
        amount = max(amount, min(reach, max(rivals, default=0)))
    bid = a.Bid(seat, amount) if option.space is None else a.Bid(seat, amount, option.space)
    match.play(bid, now)
