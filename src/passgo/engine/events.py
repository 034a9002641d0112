"""What an action caused. Events are for showing; the game's state is only in the `Table`."""

from typing import Literal

import msgspec

from passgo.engine.actions import Goods, snake_case
from passgo.engine.board import Deck

Party = int | Literal["bank", "pot"]
Lot = int | Literal["house", "hotel"]
Why = Literal[
    "salary",
    "rent",
    "tax",
    "fine",
    "card",
    "pot",
    "purchase",
    "auction",
    "house",
    "hotel",
    "house_sale",
    "hotel_sale",
    "set_sale",
    "mortgage",
    "unmortgage",
    "interest",
    "trade",
    "estate",
    "snake_eyes",
]


class _Event(msgspec.Struct, frozen=True, tag_field="event", tag=snake_case, gc=False):
    pass


class TurnBegan(_Event, frozen=True):
    seat: int
    number: int


class Threw(_Event, frozen=True):
    seat: int
    dice: tuple[int, int]
    purpose: Literal["start", "move", "jail", "utility"]


class Moved(_Event, frozen=True):
    """`steps` is negative for a move backward."""

    seat: int
    to: int
    steps: int


class Jailed(_Event, frozen=True):
    seat: int
    cause: Literal["doubles", "space", "card"]


class Stayed(_Event, frozen=True):
    seat: int
    misses: int


class Freed(_Event, frozen=True):
    seat: int
    by: Literal["fine", "card", "doubles", "time"]


class CardDrawn(_Event, frozen=True):
    seat: int
    deck: Deck
    card: str


class Paid(_Event, frozen=True):
    """Every movement of money is one of these, so they add up to a ledger."""

    payer: Party
    payee: Party
    amount: int
    why: Why
    space: int | None


class RentNoted(_Event, frozen=True):
    owner: int
    payer: int
    amount: int
    space: int


class RentLapsed(_Event, frozen=True):
    owner: int
    payer: int
    amount: int


class FellShort(_Event, frozen=True):
    seat: int
    payee: Party
    amount: int


class Declined(_Event, frozen=True):
    seat: int
    space: int


class AuctionOpened(_Event, frozen=True):
    lot: Lot


class BidPlaced(_Event, frozen=True):
    bidder: int | Literal["bank"]
    amount: int


class Passed(_Event, frozen=True):
    seat: int


class WentUnsold(_Event, frozen=True):
    space: int


class Offered(_Event, frozen=True):
    seat: int
    to: int
    give: Goods
    take: Goods
    counter: bool


class Rejected(_Event, frozen=True):
    seat: int
    maker: int


class Withdrew(_Event, frozen=True):
    seat: int


class Traded(_Event, frozen=True):
    """`give` went from the maker to the taker."""

    maker: int
    taker: int
    give: Goods
    take: Goods


class TimedOut(_Event, frozen=True):
    seat: int


class WentOut(_Event, frozen=True):
    seat: int
    heir: int | None
    resigned: bool


class Won(_Event, frozen=True):
    seat: int


class Dealt(_Event, frozen=True):
    seat: int
    deeds: tuple[int, ...]


class RentWaived(_Event, frozen=True):
    """The owner is in jail."""

    owner: int
    payer: int
    space: int


class TooEarlyToBuy(_Event, frozen=True):
    seat: int
    space: int


class FirstLapEnded(_Event, frozen=True):
    seat: int


class RentsRose(_Event, frozen=True):
    percent: int


Event = (
    TurnBegan
    | Threw
    | Moved
    | Jailed
    | Stayed
    | Freed
    | CardDrawn
    | Paid
    | RentNoted
    | RentLapsed
    | FellShort
    | Declined
    | AuctionOpened
    | BidPlaced
    | Passed
    | WentUnsold
    | Offered
    | Rejected
    | Withdrew
    | Traded
    | TimedOut
    | WentOut
    | Won
    | Dealt
    | RentWaived
    | TooEarlyToBuy
    | FirstLapEnded
    | RentsRose
)
