"""An offer written while waiting, which the room sends once the rules allow."""

from msgspec.structs import replace

from passgo.engine.actions import Offer
from passgo.engine.decisions import Decision, Managing, Rolling
from passgo.engine.rules import rulebook, trade
from passgo.rooms.days import side_offers
from passgo.rooms.orders import offer_terms
from passgo.rooms.play import offer_limits
from passgo.rooms.play.match import Match
from passgo.rooms.protocol import commands as c
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import phrase


def queue_offer(context: RoomContext, at: int, command: c.QueueOffer) -> None:
    table, offer = context.live().table, command.action
    queued = None
    if offer:
        if offer.seat != at:
            raise CommandError(phrase("room.not_your_seat"))
        if refusal := trade.check_offer(table, offer):
            raise CommandError(refusal.phrase)
        queued = offer_terms.as_they_stand(table, offer)
        if set(queued.mortgaged) != set(command.mortgaged):
            raise CommandError(phrase("room.mortgage_changed"))
        if side_offers.may_wait_for(context.state, offer):
            side_offers.post(context.live(), offer)
            return
    seat = context.state.seats[at]
    seat.orders = replace(seat.orders, offer=queued)


def is_due(match: Match, decision: Decision, at: int) -> bool:
    """Whether it is to be sent now, or dropped while there is still time to write another."""
    seat = match.state.seats[at]
    queued = seat.orders.offer
    if not queued or queued.dropped or seat.stand_in or seat.resigning:
        return False
    return offer_terms.what_changed(match.table, queued) is not None or (
        isinstance(decision, (Rolling, Managing))
        and not match.table.players[at].out
        and Offer in rulebook.permitted(match.table, decision, at)
        and not offer_limits.check_offer(match.state, match.table, match.clocks, at)
    )


def send(match: Match, at: int, now: float) -> None:
    seat = match.state.seats[at]
    if not (queued := seat.orders.offer):
        return
    if reason := offer_terms.what_changed(match.table, queued) or match.refusal(queued.action):
        seat.orders = replace(seat.orders, offer=replace(queued, dropped=reason))
    else:
        seat.orders = replace(seat.orders, offer=None)
        match.play_for_person(queued.action, now, queued=True)
