"""Standing orders as data: what a seat stores and is shown, and the command that changes it."""

from typing import Annotated

import msgspec
from msgspec import UNSET, UnsetType

from passgo.engine.actions import Amount, Offer
from passgo.rooms.protocol.envelope import BaseCommand, SeatIndex
from passgo.text.phrase import Phrase


class QueuedOffer(msgspec.Struct, frozen=True):
    """An offer that waits to be sent, with what was true of it when it was written."""

    action: Offer
    mortgaged: tuple[int, ...]
    completes: tuple[str, ...]
    #: Why it was not sent after all.
    dropped: Phrase | None = None


class Orders(msgspec.Struct, frozen=True):
    """A player's standing orders. The first two last for one auction."""

    bid_limit: int | None = None
    leave_auction: bool = False
    always_claim: bool = False
    reject_from: tuple[int, ...] = ()
    #: End each turn in which there is nothing to build.
    end_turns: bool = False
    #: The number of a turn that `end_turns` leaves open, since its player is busy in it.
    keep_turn: int = 0
    offer: QueuedOffer | None = None


class SetOrders(BaseCommand):
    """Change the orders that are given. `step` ties the first two to the auction then open."""

    step: Amount
    bid_limit: Amount | UnsetType | None = UNSET
    leave_auction: bool | UnsetType = UNSET
    always_claim: bool | UnsetType = UNSET
    reject_from: Annotated[tuple[SeatIndex, ...], msgspec.Meta(max_length=8)] | UnsetType = UNSET
    end_turns: bool | UnsetType = UNSET
    keep_turn: Amount | UnsetType = UNSET


#: Each with its value when it is off.
FOR_ONE_AUCTION = {"bid_limit": None, "leave_auction": False}
