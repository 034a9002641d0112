"""What a seat can do, spelled as in a record."""

import re
from typing import Annotated, Any, cast

import msgspec
from msgspec import UNSET, UnsetType

from passgo.engine.board import Deck
from passgo.engine.formats.invalid import convert

Amount = Annotated[int, msgspec.Meta(ge=0)]
SpaceIndex = Annotated[int, msgspec.Meta(ge=0, le=39)]


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Goods(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One side of a trade."""

    cash: Amount = 0
    deeds: tuple[SpaceIndex, ...] = ()
    jail_cards: tuple[Deck, ...] = ()


NOTHING = Goods()


class _Action(
    msgspec.Struct,
    frozen=True,
    tag_field="do",
    tag=snake_case,
    forbid_unknown_fields=True,
    omit_defaults=True,
    gc=False,
):
    seat: Amount


class Roll(_Action, frozen=True):
    pass


class PayFine(_Action, frozen=True):
    pass


class UseCard(_Action, frozen=True):
    pass


class EndTurn(_Action, frozen=True):
    pass


class Buy(_Action, frozen=True):
    pass


class Decline(_Action, frozen=True):
    pass


class Bid(_Action, frozen=True):
    """`space` is for a building auction alone: the street that would get the piece."""

    amount: Amount
    space: SpaceIndex | UnsetType = UNSET


class Pass(_Action, frozen=True):
    pass


class Claim(_Action, frozen=True):
    pass


class Build(_Action, frozen=True):
    space: SpaceIndex


class Sell(_Action, frozen=True):
    space: SpaceIndex


class SellSet(_Action, frozen=True):
    space: SpaceIndex


class Mortgage(_Action, frozen=True):
    space: SpaceIndex


class Unmortgage(_Action, frozen=True):
    space: SpaceIndex


class Offer(_Action, frozen=True):
    to: Amount
    give: Goods = NOTHING
    take: Goods = NOTHING
    lift: tuple[SpaceIndex, ...] = ()


class Counter(_Action, frozen=True):
    give: Goods = NOTHING
    take: Goods = NOTHING
    lift: tuple[SpaceIndex, ...] = ()


class Accept(_Action, frozen=True):
    lift: tuple[SpaceIndex, ...] = ()


class Reject(_Action, frozen=True):
    pass


class Withdraw(_Action, frozen=True):
    pass


class Bankrupt(_Action, frozen=True):
    pass


class Resign(_Action, frozen=True):
    pass


class Timeout(_Action, frozen=True):
    pass


class Inflate(_Action, frozen=True):
    """Starts inflation (H7). It is the whole table's move, so it is never among the options."""


Action = (
    Roll
    | PayFine
    | UseCard
    | EndTurn
    | Buy
    | Decline
    | Bid
    | Pass
    | Claim
    | Build
    | Sell
    | SellSet
    | Mortgage
    | Unmortgage
    | Offer
    | Counter
    | Accept
    | Reject
    | Withdraw
    | Bankrupt
    | Resign
    | Timeout
    | Inflate
)


class _Holder(msgspec.Struct, array_like=True):
    """msgspec caches a struct's type information, but works out a bare union's on every call."""

    action: Action


def verb(kind: type[Action]) -> str:
    """An action's `do`, such as "end_turn"."""
    return cast(str, kind.__struct_config__.tag)


def read_action(data: object) -> Action:
    """An action from parsed JSON. Raises `Invalid` if it is malformed."""
    try:
        return msgspec.convert((data,), _Holder).action
    except (msgspec.ValidationError, UnicodeError):
        return cast(Action, convert(data, cast(Any, Action)))


def spelled(action: Action) -> dict[str, Any]:
    """An action as a record spells it."""
    return {"seat": action.seat, **msgspec.to_builtins(action)}
