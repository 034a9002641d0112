"""What a client may send. docs/protocol.md describes each."""

from typing import Annotated, Any, Literal

import msgspec

from passgo.engine.actions import Accept, Action, Amount, Counter, Offer, snake_case
from passgo.rooms.state import BotSpec, Token

PROTOCOL = 1

CommandId = Annotated[str, msgspec.Meta(min_length=1, max_length=36)]
SeatIndex = Annotated[int, msgspec.Meta(ge=0, le=7)]
#: By deed: -1 for a mortgage, 0 for bare, then houses, and 5 for a hotel.
Levels = Annotated[
    dict[int, Annotated[int, msgspec.Meta(ge=-1, le=5)]], msgspec.Meta(max_length=28)
]
#: No line breaks, so that the seats' texts join up in only one way.
SeedText = Annotated[str, msgspec.Meta(pattern=r"^[0-9A-Za-z_-]{1,64}\Z")]


class _Message(msgspec.Struct, tag_field="type", tag=snake_case, forbid_unknown_fields=True):
    pass


class Hello(_Message, omit_defaults=True):
    """The first message on a socket."""

    protocol: int
    #: Come in without a seat.
    watch: bool = False
    #: Ask the host of a live game for the seat of a player who is away.
    knock: bool = False
    #: From a link that moves a seat to this device.
    move_key: str | None = None
    #: Come in as a bot.
    program: bool = False
    #: This program knows the `quick` preset and the rules H1 to H7.
    house_rules: bool = False
    #: Come in as a big screen.
    screen: bool = False
    #: For a device whose seat has moved: take it back, or else come in as someone new.
    take_back: bool | None = None
    #: The latest step that this client has seen in the room.
    seen: Annotated[int, msgspec.Meta(ge=0, lt=2**31)] | None = None


class Ping(_Message):
    pass


class Recall(_Message):
    """Ask for the log and chat from before a version."""

    before: Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class _Sent(_Message, kw_only=True):
    #: Which of the device's members sends it. The default is the first.
    by: int | msgspec.UnsetType = msgspec.UNSET


class _Command(_Sent):
    id: CommandId


class AskQuote(_Command):
    action: Offer | Counter | Accept


class AskHint(_Command):
    pass


class AskTerms(_Command):
    """The draft's cash and lifts are ignored."""

    action: Offer


class AskPlan(_Command):
    levels: Levels


class PlayPlan(_Command):
    """`cash` is the plan's total, as the player saw it."""

    step: Amount
    levels: Levels
    cash: int


class PlayLine(_Command):
    """A hint's line of several moves, which is played whole or not at all."""

    step: Amount
    actions: Annotated[list[Action], msgspec.Meta(min_length=1, max_length=200)]


class QueueOffer(_Command):
    """`mortgaged` are those of its deeds that the player saw mortgaged. Null calls it off."""

    action: Offer | None
    mortgaged: Annotated[tuple[int, ...], msgspec.Meta(max_length=28)] = ()


class Skip(_Command):
    """Let the bots play without pauses until a person's next move."""


class Act(_Command):
    """`step` is that of the position which the player was looking at."""

    step: Amount
    action: Action


class Settle(_Command):
    """Carry out the plan that was offered for a debt."""

    step: Amount


class SetOrders(_Command):
    """Change the orders that are given. `step` ties the first two to the auction then open."""

    step: Amount
    bid_limit: Amount | msgspec.UnsetType | None = msgspec.UNSET
    leave_auction: bool | msgspec.UnsetType = msgspec.UNSET
    always_claim: bool | msgspec.UnsetType = msgspec.UNSET
    reject_from: (
        Annotated[tuple[SeatIndex, ...], msgspec.Meta(max_length=8)] | msgspec.UnsetType
    ) = msgspec.UNSET
    end_turns: bool | msgspec.UnsetType = msgspec.UNSET


class Hold(_Command):
    on: bool


class StandIn(_Command):
    seat: SeatIndex
    on: bool


class GiveUp(_Command):
    """Resign, as soon as the rules allow."""


class Say(_Command):
    text: str


class Rename(_Command):
    name: str


class Leave(_Command):
    pass


class AskMoveKey(_Command):
    pass


class AskSeatKey(_Command):
    """The host asks for a link to someone's seat, for a player who has lost their cookie."""

    seat: SeatIndex


class AddPlayer(_Command):
    """Seat another player, who shares the sender's device."""

    name: str


class MoveBack(_Command):
    """Move a player back to the shared device that they came from."""

    member: int


class SetScreen(_Command):
    """Let a big screen in, or remove it."""

    number: int
    on: bool


class Sit(_Command):
    """`member` is for the host, or one on the same device. A null `seat` stands up."""

    seat: SeatIndex | None
    member: int | None = None


class Contribute(_Command):
    """Random text for the seed, made after seeing the room's fingerprint."""

    text: SeedText


class ChooseToken(_Command):
    token: Token


class Configure(_Command):
    """Change the settings that are given. A `preset` first fills in all of `rules`."""

    rules: dict[str, Any] = {}
    room: dict[str, Any] = {}


class SetBot(_Command):
    seat: SeatIndex
    bot: BotSpec | None


class Balance(_Command):
    pass


class Shuffle(_Command):
    pass


class Draft(_Command):
    on: bool


class Pick(_Command):
    """Fill the seat that the draft has reached. A null `member` leaves it empty."""

    member: int | None


class Remove(_Command):
    member: int


class HandOver(_Command):
    member: int


class Start(_Command):
    fill_with_bots: bool = True


class Pause(_Command):
    on: bool


class AskPause(_Command):
    pass


class GiveTime(_Command):
    """Add a minute to the decision that was open at `step`."""

    step: Amount


class FinishSoon(_Command):
    """Proposing while another's proposal is open agrees to it."""

    answer: Literal["propose", "agree", "decline"]


class GiveSeat(_Command):
    """The host gives an away player's seat to `member`; or its first owner takes it back."""

    seat: SeatIndex
    member: int


class Hurry(_Command):
    """Let the bots finish without pauses, once no person is left in the game."""


class Abandon(_Command):
    pass


class Rematch(_Command):
    """`gone` is the code of a rematch whose lobby has since been deleted."""

    gone: str | None = None


Command = (
    AskQuote
    | AskHint
    | AskTerms
    | AskPlan
    | PlayPlan
    | PlayLine
    | QueueOffer
    | Skip
    | Act
    | Settle
    | SetOrders
    | Hold
    | StandIn
    | GiveUp
    | Say
    | Rename
    | Leave
    | AskMoveKey
    | AskSeatKey
    | AddPlayer
    | MoveBack
    | SetScreen
    | Sit
    | Contribute
    | ChooseToken
    | Configure
    | SetBot
    | Balance
    | Shuffle
    | Draft
    | Pick
    | Remove
    | HandOver
    | Start
    | Pause
    | AskPause
    | GiveTime
    | FinishSoon
    | GiveSeat
    | Hurry
    | Abandon
    | Rematch
)
ClientMessage = Hello | Ping | Recall | Command
