"""Whether an offer that was written earlier still means what it did."""

from passgo.engine.actions import Offer
from passgo.engine.deal_quote import sets_completed
from passgo.engine.rules import trade
from passgo.engine.table import Table
from passgo.rooms.protocol.orders import QueuedOffer
from passgo.text.phrase import Phrase, phrase


def as_they_stand(table: Table, offer: Offer) -> QueuedOffer:
    deeds = sorted((*offer.give.deeds, *offer.take.deeds))
    completes = sorted(
        name for side in trade.sides(table, offer) for name in sets_completed(table, side)
    )
    return QueuedOffer(offer, tuple(d for d in deeds if table.mortgaged[d]), tuple(completes))


def what_changed(table: Table, queued: QueuedOffer) -> Phrase | None:
    """Cash is left out, since it may be there again by the time that the offer is sent."""
    offer = queued.action
    sides = ((offer.seat, offer.give), (offer.to, offer.take))
    gone = any(
        table.players[seat].out or any(table.owner[deed] != seat for deed in goods.deeds)
        for seat, goods in sides
    )
    if gone and (refusal := trade.check_offer(table, offer)):
        return refusal.phrase
    now = as_they_stand(table, offer)
    if now.mortgaged != queued.mortgaged:
        return phrase("room.mortgage_changed")
    return phrase("room.sets_changed") if now.completes != queued.completes else None
