"""An offer written while waiting, which the room sends once the rules allow."""

from msgspec.structs import replace

from passgo.engine.actions import Offer
from passgo.engine.deal_quote import sets_completed
from passgo.engine.decisions import Decision, Managing, Rolling
from passgo.engine.rules import rulebook, trade
from passgo.engine.table import Table
from passgo.rooms.play import offer_limits
from passgo.rooms.play.match import Match
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.orders import QueuedOffer
from passgo.rooms.room_context import RoomContext
from passgo.rooms.state import CommandError
from passgo.text.phrase import Phrase, phrase


def queue_offer(context: RoomContext, at: int, command: c.QueueOffer) -> None:
    table, offer = context.live().table, command.action
    queued = None
    if offer:
        if offer.seat != at:
            raise CommandError(phrase("room.not_your_seat"))
        if refusal := trade.check_offer(table, offer):
            raise CommandError(refusal.phrase)
        queued = _as_it_stands(table, offer)
        if set(queued.mortgaged) != set(command.mortgaged):
            raise CommandError(phrase("room.mortgage_changed"))
    seat = context.state.seats[at]
    seat.orders = replace(seat.orders, offer=queued)


def is_due(match: Match, decision: Decision, at: int) -> bool:
    """Whether it is to be sent now, or dropped while there is still time to write another."""
    seat = match.state.seats[at]
    queued = seat.orders.offer
    if not queued or queued.dropped or seat.stand_in or seat.resigning:
        return False
    return _what_changed(match.table, queued) is not None or (
        isinstance(decision, (Rolling, Managing))
        and not match.table.players[at].out
        and Offer in rulebook.permitted(match.table, decision, at)
        and not offer_limits.check_offer(match.state, match.table, match.clocks, at)
    )


def send(match: Match, at: int, now: float) -> None:
    seat = match.state.seats[at]
    if not (queued := seat.orders.offer):
        return
    if reason := _what_changed(match.table, queued) or match.refusal(queued.action):
        seat.orders = replace(seat.orders, offer=replace(queued, dropped=reason))
    else:
        seat.orders = replace(seat.orders, offer=None)
        match.play_for_person(queued.action, now, queued=True)


def _as_it_stands(table: Table, offer: Offer) -> QueuedOffer:
    deeds = sorted((*offer.give.deeds, *offer.take.deeds))
    completes = sorted(
        name for side in trade.sides(table, offer) for name in sets_completed(table, side)
    )
    return QueuedOffer(offer, tuple(d for d in deeds if table.mortgaged[d]), tuple(completes))


def _what_changed(table: Table, queued: QueuedOffer) -> Phrase | None:
    """Cash is left out, since it may be there again by the time that the offer is sent."""
    offer = queued.action
    sides = ((offer.seat, offer.give), (offer.to, offer.take))
    gone = any(
        table.players[seat].out or any(table.owner[deed] != seat for deed in goods.deeds)
        for seat, goods in sides
    )
    if gone and (refusal := trade.check_offer(table, offer)):
        return refusal.phrase
    now = _as_it_stands(table, offer)
    if now.mortgaged != queued.mortgaged:
        return phrase("room.mortgage_changed")
    return phrase("room.sets_changed") if now.completes != queued.completes else None
