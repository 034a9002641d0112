"""The JSON of the routes of events. docs/events.md describes each."""

from typing import Annotated, Any, Literal

import msgspec

from passgo.engine.actions import Goods
from passgo.rooms.protocol.messages import ChatLine
from passgo.rooms.state import Token
from passgo.text.boards import DEFAULT_BOARD
from passgo.tournaments.state import (
    EventPhase,
    EventSettings,
    Finalists,
    Minutes,
    PlayerStatus,
    RoundCount,
    TurnTimer,
)

_Number = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class _Body(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class NewEvent(_Body):
    name: str
    #: Before the final.
    rounds: RoundCount = 3
    minutes: Minutes = 45
    #: How many the final seats. 0 or false is no final, and true is four.
    final: Finalists | bool = 4
    rising_rents: bool = False
    turn_timer: TurnTimer = 60
    #: As in a record.
    board: Any = DEFAULT_BOARD
    rules: dict[str, Any] = {}
    #: Nobody new may join.
    closed: bool = False
    chat: bool = True


class EventName(_Body):
    name: str


class EventPlayerChange(_Body):
    name: str | None = None
    #: "in" also undoes a removal.
    status: Literal["in", "withdrawn"] | None = None


class EventRoundNumber(_Body):
    #: With it, a request that comes late or twice cannot act on another round.
    round: _Number | None = None


class EventSwap(_Body):
    """`player` takes that seat of the coming round, and whoever had it takes theirs."""

    player: _Number
    #: Tables count from 1, and seats from 0.
    table: _Number
    seat: _Number


class EventClockChange(_Body):
    round: _Number | None = None
    paused: bool | None = None
    #: All that is added to this round, so that the same request twice adds once.
    added_minutes: Annotated[int, msgspec.Meta(ge=0, le=120)] | None = None
    #: Ring the bell now.
    ring: bool = False


class EventSeatCorrection(_Body):
    assets: Annotated[int, msgspec.Meta(ge=0, le=10**9)]
    out: bool = False
    came: bool = True


class EventCorrection(_Body):
    """In the order of the table's seats. Places and points follow from it."""

    seats: list[EventSeatCorrection]


class EventKey(msgspec.Struct, forbid_unknown_fields=True):
    key: Annotated[str, msgspec.Meta(max_length=200)]


class EventPlayer(msgspec.Struct):
    id: int
    #: Empty if they have deleted their data.
    name: str
    status: PlayerStatus


class EventSeat(msgspec.Struct):
    player: int
    name: str
    token: Token
    #: These are null until the table has a result. In `EventLive` they are as things stand.
    assets: int | None = None
    place: int | None = None
    points: float | None = None
    out: bool = False
    #: False for someone who has not come to the table.
    came: bool = True
    #: In `EventLive`: they are not connected; a bot is playing for them; it is their move.
    away: bool = False
    stand_in: bool = False
    waited_on: bool = False


class EventTable(msgspec.Struct):
    number: int
    #: The names of `seats`.
    players: list[str]
    seats: list[EventSeat]
    #: The code of its room, and so of its replay. Null until that is open.
    room: str | None = None
    state: Literal["drawn", "live", "last_round", "over"] = "drawn"
    #: The player who was left standing. A table that was called has none.
    winner: int | None = None
    corrected: bool = False
    #: In `EventLive`: the turns so far, the time since the last move, and the deals made.
    turns: int = 0
    waiting_ms: int = 0
    deals: int = 0


class EventRound(msgspec.Struct):
    #: From 1. The final has the number after the last round's.
    number: int
    final: bool
    over: bool
    tables: list[EventTable]


class EventStanding(msgspec.Struct):
    player: int
    name: str
    #: Shared by those whom nothing separates.
    place: int
    #: These four leave out the final. `by_round` is null for a round with no result of theirs.
    points: float
    wins: int
    assets: int
    by_round: list[float | None]
    final_place: int | None
    #: The organiser has corrected a result of theirs.
    corrected: bool
    withdrawn: bool


class EventView(msgspec.Struct):
    """The same for everyone, until `version` changes."""

    code: str
    version: int
    name: str
    date: float
    phase: EventPhase
    settings: EventSettings
    players: list[EventPlayer]
    #: Those that have started.
    rounds: list[EventRound]
    #: Who will sit where in the coming round, if the organiser has asked.
    draw: EventRound | None
    standings: list[EventStanding]
    #: The codes of the runs before and after this one.
    previous: str | None
    next: str | None


class EventClock(msgspec.Struct):
    #: To the bell, counted from this answer. 0 once it has rung.
    left_ms: int
    paused: bool
    added_minutes: int


class EventYou(msgspec.Struct):
    player: int
    name: str
    status: PlayerStatus
    #: In the round that is being played or else drawn.
    table: int | None
    #: The code of your table's room, while its game goes on.
    room: str | None
    place: int | None
    points: float


class EventPulse(msgspec.Struct):
    """What a phone asks for every two seconds."""

    code: str
    version: int
    name: str
    phase: EventPhase
    #: How many are in.
    players: int
    #: The number of the latest round to have started, or 0; and whether that is the final.
    round: int
    final: bool
    clock: EventClock | None
    organiser: bool
    you: EventYou | None
    next: str | None
    #: For an organiser: the players who have not asked for this lately. A page that is at a
    #: table asks seldom, and `EventLive` has who is away there.
    away: list[int] = []


class EventLive(msgspec.Struct):
    """The round that is being played. `standings` count its tables as if they ended now."""

    version: int
    clock: EventClock | None
    tables: list[EventTable]
    standings: list[EventStanding]


class EventDeal(msgspec.Struct):
    """`give` went from the player `maker` to `taker`. Values are cash and printed prices."""

    turn: int
    maker: int
    taker: int
    give: Goods
    take: Goods
    give_value: int
    take_value: int


class EventDeals(msgspec.Struct):
    deals: list[EventDeal]


class EventChat(msgspec.Struct):
    """A table's chat, as far as it is kept. Oldest first."""

    lines: list[ChatLine]


class ListedEvent(msgspec.Struct):
    code: str
    name: str
    date: float
    phase: EventPhase
    players: int
    organiser: bool
    #: Yours, once you have a result.
    place: int | None


class ListedEvents(msgspec.Struct):
    events: list[ListedEvent]


class SeasonStanding(msgspec.Struct):
    name: str
    place: int
    points: float
    #: The runs that they won, and the games.
    titles: int
    wins: int
    #: Their points in each of `runs`, or null.
    by_run: list[float | None]
    is_you: bool


class EventSeason(msgspec.Struct):
    #: Oldest first.
    runs: list[ListedEvent]
    standings: list[SeasonStanding]


#: `make types` writes these for the client.
PUBLISHED: tuple[type, ...] = (
    NewEvent,
    EventName,
    EventPlayerChange,
    EventRoundNumber,
    EventSwap,
    EventClockChange,
    EventCorrection,
    EventKey,
    EventView,
    EventPulse,
    EventLive,
    EventDeals,
    EventChat,
    ListedEvents,
    EventSeason,
)
