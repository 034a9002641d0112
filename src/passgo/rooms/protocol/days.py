"""A game over days as data: what it stores, what its players are shown, and their commands."""

from typing import Annotated, Literal

import msgspec

from passgo.engine.actions import Amount, SpaceIndex
from passgo.rooms.protocol.envelope import BaseCommand
from passgo.rooms.protocol.orders import QueuedOffer
from passgo.text.phrase import Phrase

Pace = Literal["live", "days"]
#: What a game has for one of its players: a move, an offer, or an end that they have not seen.
Need = Literal["move", "offer", "end"]
#: Each player's allowance in a game.
HOLIDAY_DAYS = 7

_Cash = Annotated[int, msgspec.Meta(ge=0, le=100_000)]
_Percent = Annotated[int, msgspec.Meta(ge=0, le=1000)]
_Level = Annotated[int, msgspec.Meta(ge=0, le=5)]
_Ask = Literal["ask"]


class DayOrders(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a seat is played while its person is away. Sets go by their names on the board."""

    keep_cash: _Cash = 100
    #: The most to pay for a deed, in percent of its printed price, or "ask" to stop the game.
    pay: _Percent | _Ask = 100
    pay_for_sets: dict[str, _Percent | _Ask] = {}
    #: These are amounts, and come before their sets' limits.
    pay_for_deeds: dict[SpaceIndex, _Cash | _Ask] = {}
    #: `stay_late` leaves until a rival has built.
    jail: Literal["leave", "stay", "stay_late"] = "stay_late"
    mortgage_spares: bool = True
    #: The houses to put on each street of a whole set. 5 is a hotel.
    build: _Level = 5
    build_on_sets: dict[str, _Level] = {}
    build_first: str | None = None


class Wait(msgspec.Struct):
    """The time to answer of someone for whom the game has stopped."""

    #: The step that opened the decision, or came back to it after a deal.
    step: int
    #: The date on which a stand-in answers.
    until: float
    told: bool = False
    reminded: bool = False
    #: The time is up, so the decision is played for them even if they are looking.
    over: bool = False
    #: In a pause: the seconds that were left as it began.
    paused_with: float | None = None


class SideOffer(msgspec.Struct):
    """An offer that waits beside the game."""

    id: int
    terms: QueuedOffer
    agreed: bool = False
    #: The mortgages that whoever agreed to it will lift.
    lift: tuple[int, ...] = ()
    #: The offer of a bot or program goes after this turn, since it cannot take it back.
    last_turn: int | None = None


class OfferNews(msgspec.Struct, frozen=True):
    """Why an offer with another seat came to nothing."""

    id: int
    other: int
    why: Phrase


class DaySeat(msgspec.Struct, omit_defaults=True):
    orders: DayOrders | None = None
    #: Whether its person was looking at the last save.
    looking: bool = False
    #: The number of their latest look, and the date on which they last stopped looking.
    looks: int = 0
    left: float | None = None
    #: They are connected, but have left the play to their orders.
    idle: bool = False
    #: The last turn that they saw, and the last of the look before this one.
    seen_turn: int = 0
    earlier_turn: int = 0
    #: How many events of each of those turns they saw.
    seen_events: int = 0
    earlier_events: int = 0
    #: Whether the game had gone further when this look began.
    moved_on: bool = False
    #: The turns that orders have begun since the last look, and the number of the latest.
    turns_used: int = 0
    ordered_turn: int = 0
    #: While the dice have been thrown this often, a stand-in answers what the orders cannot.
    minded_throws: int | None = None
    #: The notices of offers since the last look.
    offer_notices: int = 0
    #: An offer that came while their window was open, and which they may not have seen.
    unseen_offer: int | None = None
    #: The times to answer that have run out since the last look.
    missed: int = 0
    wait: Wait | None = None
    holiday_until: float = 0.0
    holiday_taken: int = 0
    news: tuple[OfferNews, ...] = ()


class AwaitedSeat(msgspec.Struct):
    seat: int
    #: From this message until a stand-in answers.
    left_ms: int


class DaysView(msgspec.Struct):
    """What the whole table may know of a game over days."""

    awaited: list[AwaitedSeat]
    #: By seat: how much of their holiday is left.
    holidays_ms: list[int]


class YourDays(msgspec.Struct):
    orders: DayOrders
    #: Your orders are playing, though you are connected.
    idle: bool
    #: The number of this look, and the last turn that you saw before it.
    look: int
    since_turn: int
    #: How many events of that turn you saw, after its `turn_began`.
    since_events: int
    #: Something was played between the two looks, if only a deal in that same turn.
    moved_on: bool
    holiday_days: int
    offers: list[SideOffer]
    news: list[OfferNews]


class PaceVote(msgspec.Struct):
    """An open proposal to change to the other pace. Its proposer is the first who has agreed."""

    agreed: list[int]
    undecided: list[int]


class SetDayOrders(BaseCommand):
    """Replace all of your orders. A key that is left out takes its default."""

    orders: DayOrders


class Look(BaseCommand):
    """Play by hand, or leave the play to your orders while you watch."""

    on: bool


class AnswerOffer(BaseCommand):
    """Agree to an offer that waits, or else reject it, withdraw it or dismiss the news of it."""

    offer: Amount
    accept: bool
    lift: Annotated[tuple[SpaceIndex, ...], msgspec.Meta(max_length=28)] = ()


class TakeHoliday(BaseCommand):
    """From now. 0 ends a holiday, and gives back its whole days."""

    days: Annotated[int, msgspec.Meta(ge=0, le=HOLIDAY_DAYS)]


class VotePace(BaseCommand):
    """The other pace proposes a change, or agrees to it. The present one declines it."""

    pace: Pace
