"""What the server sends. docs/protocol.md describes each."""

from typing import Any, Literal, Self

import msgspec

from passgo.engine.actions import Action, Offer, snake_case
from passgo.engine.building_plans import Plan
from passgo.engine.deal_quote import Quote
from passgo.engine.events import Event
from passgo.engine.options import Option
from passgo.engine.settings import Settings
from passgo.engine.view import DeedView, View
from passgo.rooms.protocol.commands import Reaction
from passgo.rooms.protocol.days import DaysView, Need, PaceVote, YourDays
from passgo.rooms.protocol.orders import Orders
from passgo.rooms.state import (
    BotSpec,
    Exit,
    FormerName,
    Phase,
    Placard,
    Rating,
    RoomSettings,
    Token,
    Unrated,
)
from passgo.text.boards import DEFAULT_BOARD, Board
from passgo.text.english import english
from passgo.text.phrase import Phrase


class Moment(msgspec.Struct, omit_defaults=True):
    """A beat that the table makes much of. `seat` is whom it happened to."""

    kind: Literal["set", "hotel", "rent", "jail", "out", "win"]
    seat: int
    stake: Literal[1, 2, 3]
    #: The street of a hotel or rent, or a deed of the set.
    space: int | None = None
    amount: int = 0


class Beat(msgspec.Struct, omit_defaults=True):
    """A line of the log, and how long the table takes to show it.

    With an `event`, `{seat}` in the texts stands for a player. Without, it is the room's own
    notice, and plain text.
    """

    text: str
    event: Event | None = None
    ms: int = 0
    #: What a bot said about its move.
    remark: str = ""
    #: The name that a seat goes by in all earlier beats.
    former_name: FormerName | None = None
    #: The text and the remark, for any language. What release 0.1 stored with no event has none.
    phrase: Phrase | None = None
    remark_phrase: Phrase | None = None
    moments: list[Moment] = []
    #: Its move was played by the orders of someone who was away.
    by_order: bool = False

    @classmethod
    def notice(cls, phrase: Phrase, former_name: FormerName | None = None) -> Self:
        return cls(english(phrase), former_name=former_name, phrase=phrase)


class ChatLine(msgspec.Struct):
    member: int
    name: str
    text: str


SeatRequest = Literal["open", "declined"]


class MemberView(msgspec.Struct):
    id: int
    name: str
    seat: int | None
    present: bool
    knocking: bool
    program: bool
    #: The first member on their device.
    device: int = 0
    #: They have asked for a bot's seat.
    seat_request: SeatRequest | None = None


class ScreenView(msgspec.Struct):
    number: int
    admitted: bool
    present: bool


class SeatView(msgspec.Struct):
    name: str
    token: Token
    member: int | None
    bot: BotSpec | None
    away: bool
    stand_in: bool
    resigning: bool
    first_member: int | None
    #: Its member is a bot that joined over the network.
    program: bool
    exit: Exit | None
    rating: Rating | None = None
    #: The host allows its player hints.
    hinted: bool = False


class SeriesView(msgspec.Struct):
    """The running score of a table's rematches: the games that are over, and each seat's wins."""

    games: int
    wins: list[int]


class RoomView(msgspec.Struct):
    code: str
    phase: Phase
    settings: RoomSettings
    rules: Settings
    host: int
    members: list[MemberView]
    seats: list[SeatView]
    drafting: int | None
    paused: bool
    rematch: str | None
    #: Of the server's secret. Null if the dice are a record's own.
    fingerprint: str | None
    #: This lobby waits only for the host's `contribute`.
    starting: bool
    board: Board = DEFAULT_BOARD
    #: Whether a big screen is showing the game.
    on_screen: bool = False
    #: Why a win will not be rated.
    unrated: Unrated | None = None
    #: It is `unrated` only for the winner, having begun as a rated game.
    loss_counts: bool = False
    #: The room only shows a record.
    uploaded: bool = False
    series: SeriesView | None = None
    #: The step that the game went back to, if it was restored without its later moves.
    restored_step: int | None = None
    #: The table is one of an event's, and has no host.
    placard: Placard | None = None
    #: Time has been called. If the game is over with no winner, that is how it ended.
    called: bool = False
    #: Nobody may have hints or tips here, and the host cannot allow them.
    no_hints: bool = False


class SeatClock(msgspec.Struct):
    """`left_ms` counts from the message, and includes what remains of the animation."""

    seat: int
    left_ms: int
    length_ms: int


class FinishVote(msgspec.Struct):
    """An open proposal to finish soon. Its proposer is the first who has agreed."""

    agreed: list[int]
    undecided: list[int]


class HeightView(msgspec.Struct):
    """The board at its height, with the rents that were then in force."""

    turn: int
    deeds: dict[int, DeedView]
    rent_percent: int


class GameView(msgspec.Struct):
    step: int
    view: View
    clocks: list[SeatClock]
    #: How long the next roll must still wait, and who is holding it.
    roll_in_ms: int
    holding: list[int]
    #: When the open decision will have kept the table waiting long enough for a stand-in.
    stalled_in_ms: int
    #: Throws so far, by which a browser can number the ones that it sees.
    thrown: int
    #: The deeds that no deal may include now.
    untradable: list[int] = []
    #: The seat that is asking the host for a pause.
    pause_asker: int | None = None
    finish_vote: FinishVote | None = None
    #: After a game with no winner: each seat's chance as it stood, if the server has a model.
    chances: list[float] | None = None
    #: Once the game is over.
    height: HeightView | None = None
    #: It is not paused, but no player is connected.
    stands_still: bool = False
    #: The time to the round's bell, which stands still in a pause.
    bell_in_ms: int | None = None
    #: Once time is called: the longest that the last round of turns may still take.
    last_round_ms: int | None = None
    days: DaysView | None = None
    pace_vote: PaceVote | None = None


class You(msgspec.Struct, omit_defaults=True):
    member: int
    seat: int | None
    options: list[Option] = []
    orders: Orders | None = None
    #: In debt, the least damaging way to pay.
    plan: list[Action] | None = None
    may_hold: bool = False
    may_hint: bool = False
    contributed: bool = False
    #: The seats that have kept the table waiting, and that you may hand to a bot.
    may_replace: list[int] = []
    may_resume: bool = False
    #: You came after the end: you see the results and the log, and are no member of the room.
    onlooker: bool = False
    may_give_time: bool = False
    may_ask_pause: bool = False
    may_skip: bool = False
    may_ask_seat: bool = False
    #: Why you may not propose to finish soon.
    finish_refusal: Phrase | None = None
    #: The members whom you may move back to the device that they came from.
    may_move_back: list[int] = []
    #: For the host: the big screens, with those that are waiting.
    screens: list[ScreenView] = []
    #: For a player who is still in a game over days.
    days: YourDays | None = None
    #: For a program alone: the engine's `Table`.
    table: Any = None


class HintLine(msgspec.Struct):
    """One way to take the decision. `chance` is the player's after it, or null with no model."""

    actions: list[Action]
    chance: float | None
    text: str
    phrase: Phrase
    #: After the actions, the line goes on bidding up to this.
    bid_limit: int | None = None


class Hint(msgspec.Struct):
    """`{seat}` in the texts stands for a player."""

    action: Action
    text: str
    why: str
    phrase: Phrase | None = None
    why_phrase: Phrase | None = None
    #: The advised line, which begins with `action`, and then the best of the others.
    lines: list[HintLine] = []
    close: bool = False


class NamedTerms(msgspec.Struct):
    """An offer that a bot will accept until the end of `last_turn`, if any, and its words."""

    offer: Offer | None
    last_turn: int
    why: str
    why_phrase: Phrase


class _Message(msgspec.Struct, tag_field="type", tag=snake_case, omit_defaults=True):
    pass


class Update(_Message):
    """The first on a socket has everything. Later ones leave out a `room` that has not changed."""

    version: int
    you: You
    room: RoomView | None = None
    game: GameView | None = None
    beats: list[Beat] = []
    #: The further players on your device.
    others: list[You] = []


class Said(_Message):
    line: ChatLine


class Reacted(_Message):
    member: int
    seat: int
    reaction: Reaction


class Done(_Message):
    """The command was carried out and saved."""

    id: str
    move_key: str | None = None
    quote: Quote | None = None
    hint: Hint | None = None
    terms: NamedTerms | None = None
    plan: Plan | None = None


class CommandRefused(_Message, tag="refused"):
    """Nothing changed. `id` is null if the message was too broken to have one."""

    id: str | None
    reason: str
    phrase: Phrase | None = None

    @classmethod
    def of(cls, command: str | None, phrase: Phrase) -> Self:
        return cls(command, english(phrase), phrase)


class Recalled(_Message):
    """Both lists run oldest first. `before` asks for the page before this one."""

    beats: list[Beat]
    chat: list[ChatLine]
    before: int | None


class Knocking(_Message):
    """You are waiting to be let in, and the host has been told."""

    #: The number by which the host knows this screen.
    screen: int | None = None


Why = Literal["gone", "full", "started", "removed", "moved", "left", "limit", "protocol"]
Cause = Literal[
    "cookie", "damaged", "in_use", "signed_out", "dead_link", "other_seat", "other_tab",
    "declined", "away", "screens", "screen_refused",
]  # fmt: skip


class TurnedAway(_Message):
    """The last message on a socket. Trying again in the same way will not help."""

    why: Why
    reason: str
    may_watch: bool = False
    may_knock: bool = False
    #: Narrows `why`.
    cause: Cause | None = None
    phrase: Phrase | None = None
    #: This device had a seat that has moved, and `take_back` would return it.
    may_take_back: bool = False

    @classmethod
    def of(cls, why: Why, phrase: Phrase, **more: Any) -> Self:
        return cls(why, english(phrase), phrase=phrase, **more)


class Pong(_Message):
    pass


ServerMessage = (
    Update | Said | Reacted | Done | CommandRefused | Recalled | Knocking | TurnedAway | Pong
)


class ListedPlayer(msgspec.Struct):
    name: str
    token: Token
    bot: bool


class SeatProgress(msgspec.Struct):
    assets: int
    #: The order of going out: 1 for the first player out, and 0 while still in.
    left: int
    #: Its person has been at the table.
    came: bool
    away: bool
    stand_in: bool


class TableProgress(msgspec.Struct):
    """How a table with a placard stands, for whoever runs it."""

    seats: list[SeatProgress]
    deals: int
    #: When the table began to wait for its next move, in seconds since 1970.
    waiting_since: float


class Listing(msgspec.Struct):
    """A room as the home page lists it."""

    code: str
    phase: Phase
    preset: str
    host: str
    seats: int
    players: list[ListedPlayer]
    spectators: bool
    turns: int
    winner: int | None
    paused: bool = False
    #: The seats that the game is waiting for.
    waiting: list[int] = []
    #: In your own list: when it was last played, in seconds since 1970.
    played: float | None = None
    uploaded: bool = False
    #: The actions so far. They prove a stored history complete.
    step: int | None = None
    #: It goes on from a record or an earlier game, and counts for nothing.
    practice: bool = False
    #: One person is playing a rated game against bots.
    rated_alone: bool = False
    #: In your own list: the earliest date on which the game may be deleted.
    kept_until: float | None = None
    #: As in `RoomView`.
    called: bool = False
    placard: Placard | None = None
    progress: TableProgress | None = None
    over_days: bool = False
    #: Of your own game over days: it waits for you, has an offer for you, or has ended unseen.
    needs_you: Need | None = None
