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


class _Event(msgspec.Struct, tag_field="event", tag=snake_case, gc=False):
    pass


class TurnBegan(_Event):
    seat: int
    number: int


class Threw(_Event):
    seat: int
    dice: tuple[int, int]
    purpose: Literal["start", "move", "jail", "utility"]


class Moved(_Event):
    """`steps` is negative for a move backward."""

    seat: int
    to: int
    steps: int


class Jailed(_Event):
    seat: int
    cause: Literal["doubles", "space", "card"]


class Stayed(_Event):
    seat: int
    misses: int


class Freed(_Event):
    seat: int
    by: Literal["fine", "card", "doubles", "time"]


class CardDrawn(_Event):
    seat: int
    deck: Deck
    card: str


class Paid(_Event):
    """Every movement of money is one of these, so they add up to a ledger."""

    payer: Party
    payee: Party
    amount: int
    why: Why
    space: int | None


class RentNoted(_Event):
    owner: int
    payer: int
    amount: int
    space: int


class RentLapsed(_Event):
    owner: int
    payer: int
    amount: int


class FellShort(_Event):
    seat: int
    payee: Party
    amount: int


class Declined(_Event):
    seat: int
    space: int


class AuctionOpened(_Event):
    lot: Lot


class BidPlaced(_Event):
    bidder: int | Literal["bank"]
    amount: int


class Passed(_Event):
    seat: int


class WentUnsold(_Event):
    space: int


class Offered(_Event):
    seat: int
    to: int
    give: Goods
    take: Goods
    counter: bool


class Rejected(_Event):
    seat: int
    maker: int


class Withdrew(_Event):
    seat: int


class Traded(_Event):
    """`give` went from the maker to the taker."""

    maker: int
    taker: int
    give: Goods
    take: Goods


class TimedOut(_Event):
    seat: int


class WentOut(_Event):
    seat: int
    heir: int | None
    resigned: bool


class Won(_Event):
    seat: int


class Dealt(_Event):
    seat: int
    deeds: tuple[int, ...]


class RentWaived(_Event):
    """The owner is in jail."""

    owner: int
    payer: int
    space: int


class TooEarlyToBuy(_Event):
    seat: int
    space: int


class FirstLapEnded(_Event):
    seat: int


class RentsRose(_Event):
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
