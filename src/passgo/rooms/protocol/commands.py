"""What a client may send. docs/protocol.md describes each."""

from typing import Annotated, Any, Literal

import msgspec

from passgo.engine.actions import Accept, Action, Amount, Counter, Offer
from passgo.rooms.protocol.days import AnswerOffer, Look, SetDayOrders, TakeHoliday, VotePace
from passgo.rooms.protocol.envelope import BaseCommand, BaseMessage
from passgo.rooms.protocol.envelope import CommandId as CommandId
from passgo.rooms.protocol.envelope import SeatIndex as SeatIndex
from passgo.rooms.protocol.orders import SetOrders as SetOrders
from passgo.rooms.state import BotSpec, Token

PROTOCOL = 1

#: By deed: -1 for a mortgage, 0 for bare, then houses, and 5 for a hotel.
Levels = Annotated[
    dict[int, Annotated[int, msgspec.Meta(ge=-1, le=5)]], msgspec.Meta(max_length=28)
]
Reaction = Literal["nice", "laugh", "wow", "oh_no", "thanks", "good_game"]
#: No line breaks, so that the seats' texts join up in only one way.
SeedText = Annotated[str, msgspec.Meta(pattern=r"^[0-9A-Za-z_-]{1,64}\Z")]


class Hello(BaseMessage, omit_defaults=True, forbid_unknown_fields=False):
    """The first message on a socket. Keys that this release does not know are skipped."""

    protocol: int
    #: Come in without a seat.
    watch: bool = False
    #: Ask the host of a live game for the seat of a bot, or of a player who is away.
    knock: bool = False
    #: From a link that moves a seat to this device.
    move_key: str | None = None
    #: Come in as a bot.
    program: bool = False
    #: Come in as a big screen.
    screen: bool = False
    #: For a device whose seat has moved: take it back, or else come in as someone new.
    take_back: bool | None = None
    #: The latest step that this client has seen in the room.
    seen: Annotated[int, msgspec.Meta(ge=0, lt=2**31)] | None = None
    #: For the name of someone who has not chosen one. It defaults to `Accept-Language`.
    language: str | None = None
    #: Nobody is looking at this client, so over days its coming is no look.
    idle: bool = False


class Ping(BaseMessage):
    pass


class Recall(BaseMessage):
    """Ask for the log and chat from before a version."""

    before: Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class AskQuote(BaseCommand):
    action: Offer | Counter | Accept


class AskHint(BaseCommand):
    pass


class AllowHints(BaseCommand):
    """The host lets one player have hints, in a game between people too."""

    member: int
    on: bool


class AskTerms(BaseCommand):
    """The draft's cash and lifts are ignored."""

    action: Offer


class AskPlan(BaseCommand):
    levels: Levels
    #: The levels that were chosen earlier. If the plan stops at a paid debt, these are kept.
    first: Levels | None = None


class PlayPlan(BaseCommand):
    """`cash` is the plan's total, as the player saw it."""

    step: Amount
    levels: Levels
    cash: int


class PlayLine(BaseCommand):
    """A hint's line of several moves, which is played whole or not at all."""

    step: Amount
    actions: Annotated[list[Action], msgspec.Meta(min_length=1, max_length=200)]


class QueueOffer(BaseCommand):
    """`mortgaged` are those of its deeds that the player saw mortgaged. Null calls it off."""

    action: Offer | None
    mortgaged: Annotated[tuple[int, ...], msgspec.Meta(max_length=28)] = ()


class Skip(BaseCommand):
    """Let the bots play without pauses until a person's next move."""


class Act(BaseCommand):
    """`step` is that of the position which the player was looking at."""

    step: Amount
    action: Action


class Settle(BaseCommand):
    """Carry out the plan that was offered for a debt."""

    step: Amount


class Hold(BaseCommand):
    on: bool


class StandIn(BaseCommand):
    seat: SeatIndex
    on: bool


class GiveUp(BaseCommand):
    """Resign, as soon as the rules allow."""


class Say(BaseCommand):
    text: str


class React(BaseCommand):
    reaction: Reaction


class Rename(BaseCommand):
    name: str


class Leave(BaseCommand):
    pass


class AskMoveKey(BaseCommand):
    pass


class AskSeatKey(BaseCommand):
    """The host asks for a link to someone's seat, for a player who has lost their cookie."""

    seat: SeatIndex


class AddPlayer(BaseCommand):
    """Seat another player, who shares the sender's device."""

    name: str


class MoveBack(BaseCommand):
    """Move a player back to the shared device that they came from."""

    member: int


class SetScreen(BaseCommand):
    """Let a big screen in, or remove it."""

    number: int
    on: bool


class Sit(BaseCommand):
    """`member` is for the host, or one on the same device. A null `seat` stands up."""

    seat: SeatIndex | None
    member: int | None = None


class Contribute(BaseCommand):
    """Random text for the seed, made after seeing the room's fingerprint."""

    text: SeedText


class ChooseToken(BaseCommand):
    token: Token


class Configure(BaseCommand):
    """Change the settings that are given. A `preset` first fills in all of `rules`."""

    rules: dict[str, Any] = msgspec.field(default_factory=dict)
    room: dict[str, Any] = msgspec.field(default_factory=dict)


class SetBot(BaseCommand):
    seat: SeatIndex
    bot: BotSpec | None


class Balance(BaseCommand):
    pass


class Shuffle(BaseCommand):
    pass


class Draft(BaseCommand):
    on: bool


class Pick(BaseCommand):
    """Fill the seat that the draft has reached. A null `member` leaves it empty."""

    member: int | None


class Remove(BaseCommand):
    member: int


class HandOver(BaseCommand):
    member: int


class Start(BaseCommand):
    fill_with_bots: bool = True


class Pause(BaseCommand):
    on: bool


class AskPause(BaseCommand):
    pass


class GiveTime(BaseCommand):
    """Add a minute to the decision that was open at `step`."""

    step: Amount


class FinishSoon(BaseCommand):
    """Proposing while another's proposal is open agrees to it."""

    answer: Literal["propose", "agree", "decline"]


class AskSeat(BaseCommand):
    """A spectator asks the host for a bot's seat, or takes the request back."""

    on: bool


class DeclineSeat(BaseCommand):
    member: int


class GiveSeat(BaseCommand):
    """The host gives away a bot's or an away player's seat; or its first owner takes it back."""

    seat: SeatIndex
    member: int


class Hurry(BaseCommand):
    """Let the bots finish without pauses, once no person is left in the game."""


class CallTime(BaseCommand):
    """End the game when all have had the same number of turns."""


class Abandon(BaseCommand):
    pass


class Rematch(BaseCommand):
    """`gone` is the code of a rematch whose lobby has since been deleted."""

    gone: str | None = None


Command = (
    AskQuote
    | AskHint
    | AllowHints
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
    | React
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
    | AskSeat
    | DeclineSeat
    | GiveSeat
    | Hurry
    | CallTime
    | SetDayOrders
    | Look
    | AnswerOffer
    | TakeHoliday
    | VotePace
    | Abandon
    | Rematch
)
ClientMessage = Hello | Ping | Recall | Command
