"""What a room saves: its people, seats and settings."""

from typing import Annotated, Literal, get_args

import msgspec

from passgo.bots.profiles import Level, Personality
from passgo.engine.events import Why
from passgo.engine.fairness import Fairness
from passgo.engine.formats.position import Position
from passgo.engine.settings import Settings
from passgo.engine.table import PAR
from passgo.rooms.clocks.time_control import TimeControl
from passgo.rooms.protocol.days import DaySeat, Pace, SideOffer
from passgo.rooms.protocol.orders import Orders
from passgo.text.boards import DEFAULT_BOARD, Board
from passgo.text.errors import PhraseError

Phase = Literal["lobby", "live", "over"]
Token = Literal["rocket", "cat", "crown", "sailboat", "car", "bird", "ghost", "cactus"]
#: Why a game is not rated. `old` began before there were ratings, `another` while its player had
#: a rated game against bots open, and `short` was won by early resignations alone. In `latecomer`,
#: a person took a bot's seat. At the table of an `event`, a bot may play for anyone.
Unrated = Literal[
    "record", "hint", "shared", "program", "old", "another", "restored", "short", "latecomer",
    "event",
]  # fmt: skip
#: Where the host may not `allow_hints`, nobody has any, even alone among bots.
HostPower = Literal["configure", "seat_people", "moderate", "set_pace", "abandon", "allow_hints"]
NoticeKind = Literal["move", "offer", "reminder", "end"]
TOKENS: tuple[Token, ...] = get_args(Token)
MOST_SPECTATORS = 8
MOST_IN_LOBBY = 16
#: The longest that a game goes on once time is called.
LAST_ROUND_SECONDS = 300.0


class RoomSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Timers are in seconds, and 0 is off. A game over days has none."""

    public: bool = False
    seats: Annotated[int, msgspec.Meta(ge=2, le=8)] = 4
    turn_timer: Literal[0, 30, 60, 90, 120] = 60
    auction_timer: Literal[0, 10, 20, 30] = 0
    speed: Literal["normal", "fast"] = "normal"
    spectators: bool = True
    stand_in: bool = False
    pace: Pace = "live"
    #: Over days: the turns that orders may play after a look, and how long the game then waits.
    look_turns: Literal[2, 4, 8] = 4
    answer_days: Literal[1, 2, 3] = 2

    @property
    def time_control(self) -> TimeControl:
        if self.pace == "days":
            return TimeControl.of(0, 0)
        return TimeControl.of(self.turn_timer, self.auction_timer)


class BotSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    level: Level = "normal"
    personality: Personality = "balanced"
    speed: Literal["fast", "normal", "slow"] = "normal"


class Rating(msgspec.Struct, frozen=True):
    value: int
    #: It rests on few games.
    provisional: bool = False


class Member(msgspec.Struct, omit_defaults=True):
    """Someone in this room. `person` is the hash of their browser's secret, and never leaves the
    server. Players who share a device have the same `person`.
    """

    person: str
    name: str
    #: Waiting to be let into a live game, and shown nothing of it.
    knocking: bool = False
    #: The hash of the key in their link to another device.
    move_key: str | None = None
    #: The ids of their last commands, so that a retry happens once.
    recent: tuple[str, ...] = ()
    #: What their browser contributed to the seed.
    text: str = ""
    #: A bot that joined over the network.
    program: bool = False
    #: The token that they had when they last stood up.
    token: Token | None = None
    #: A public lobby freed their seat while they were away, so they sit again on return.
    lost_seat: bool = False
    #: The `person` of the shared device that they left, and may move back to.
    came_from: str | None = None
    #: Their device's, when it last connected.
    rating: Rating | None = None
    #: The hashes of the keys in the links that the host has made for their seat.
    seat_keys: tuple[str, ...] = ()
    #: The `person` that they were before such a link was used, who may take the seat back.
    owner: str | None = None
    #: The `person` of each device that they have moved from, earliest first.
    held_by: tuple[str, ...] = ()
    #: They have asked the host for a bot's seat in the live game.
    asks_for_seat: bool = False
    #: The host allows them hints.
    hinted: bool = False
    #: The numbers of the notices that they have been sent since they last looked.
    unread: dict[NoticeKind, int] = {}

    @property
    def claimants(self) -> list[str]:
        """The devices that have had this member, earliest first, and then the one that has."""
        return [each for each in (*self.held_by, self.owner, self.came_from, self.person) if each]

    @property
    def could_host(self) -> bool:
        """A program would never start or resume the game."""
        return not (self.knocking or self.program)


class Exit(msgspec.Struct, frozen=True):
    """How a player went out. A null `heir` is the bank."""

    turn: int
    heir: int | None
    resigned: bool
    #: The debt that they could not pay, and the space that it was for.
    owed: int = 0
    space: int | None = None
    why: Why | None = None
    #: The deeds that they still had.
    deeds: tuple[int, ...] = ()


class Height(msgspec.Struct, frozen=True):
    """The deeds as a turn began, when the board was at its height."""

    turn: int
    score: int
    owners: list[int | None]
    #: -1 is a mortgage.
    levels: list[int]
    #: What the rents then depended on, besides the deeds.
    rent_percent: int = PAR
    jailed: tuple[int, ...] = ()


class Seat(msgspec.Struct, omit_defaults=True):
    token: Token
    member: int | None = None
    bot: BotSpec | None = None
    #: Also of a player in an uploaded game, who is no member, and of a bot that a person replaced.
    bot_name: str = ""
    #: Who had the seat before the host gave it to a newcomer.
    first_member: int | None = None
    stand_in: bool = False
    resigning: bool = False
    orders: Orders = Orders()
    #: Timeouts in a row.
    timeouts: int = 0
    #: Seconds that the table waited for those timeouts.
    waited: float = 0.0
    #: 1 once the host may put a bot in, and 2 once any player may.
    overdue: int = 0
    #: The step that this seat's person last played.
    acted: int = 0
    #: Offers made and seconds used by this seat in this round.
    offers: int = 0
    debt_offers: int = 0
    offer_seconds: float = 0.0
    held_roll: bool = False
    #: The turns before which this seat may not again ask for a pause, or propose to finish soon.
    next_pause_ask: int = 0
    next_proposal: int = 0
    exit: Exit | None = None
    #: At a table with no host: its person has yet to come; its stand-in goes when they do.
    awaited: bool = False
    minded: bool = False
    days: DaySeat = msgspec.field(default_factory=DaySeat)

    @property
    def empty(self) -> bool:
        return self.member is None and self.bot is None and not self.bot_name

    @property
    def automatic(self) -> bool:
        """Whether a bot makes its moves."""
        return self.bot is not None or self.stand_in

    def attended_to(self) -> None:
        """Call when the seat's person has moved, or someone else has taken the seat."""
        self.timeouts, self.waited, self.overdue, self.days.idle = 0, 0.0, 0, False


class FormerName(msgspec.Struct, frozen=True):
    """What a seat was called until `step`."""

    step: int
    seat: int
    name: str


class Progress(msgspec.Struct, omit_defaults=True):
    """What a live game knows beyond its position."""

    #: How many more actions the bots may play without pauses.
    hurry: int = 0
    #: How long bots and standing orders have taken over the open auction, and who has passed in it.
    auction_seconds: float = 0.0
    passed: list[int] = []
    #: The seats that are holding the next roll.
    holding: list[int] = []
    #: The seconds used by each decision under the open one, by its depth in the stack.
    used: dict[int, float] = {}
    #: Each bot's memory, by seat.
    bots: dict[int, msgspec.Raw] = {}
    #: The memory of the bot that gives hints, so that it does not undo or repeat a person's moves.
    adviser: dict[int, msgspec.Raw] = {}
    #: The depths in the stack of the decisions that have been given another minute.
    extended: list[int] = []
    #: The seat that is asking the host for a pause.
    pause_asker: int | None = None
    #: The seats that agree to finish soon, proposer first; and whether that is now decided.
    finish_votes: list[int] = []
    finish_agreed: bool = False
    #: The step at which a player's browser last said that it had seen later ones.
    loss_reported: int | None = None
    #: Once time is called: the seconds left, and whether the last round of turns is complete.
    last_round_left: float = LAST_ROUND_SECONDS
    turns_are_even: bool = False
    #: At a table with no host: the seats whose people are not connected.
    away: list[int] = []
    #: The seats that agree to change the pace, proposer first.
    pace_votes: list[int] = []
    side_offers: list[SideOffer] = []
    side_offers_made: int = 0
    #: The events in the log since this turn began.
    turn_events: int = 0


class Entrant(msgspec.Struct, frozen=True, array_like=True):
    """Who was in a seat as the game began, and on whose device."""

    member: int
    person: str
    #: A bot has a level instead.
    level: Level | None = None


class Score(msgspec.Struct, frozen=True):
    """The wins of a member, or else of the bot with that name."""

    wins: int
    member: int | None
    person: str
    bot_name: str


class Series(msgspec.Struct, frozen=True):
    """The games of which this one is a rematch."""

    games: int
    scores: list[Score]


class Placard(msgspec.Struct, frozen=True):
    """What stands on a table that is run from outside."""

    #: The code and name of the event.
    event: str
    name: str
    round: int
    table: int
    final: bool = False
    #: Whether its players may chat.
    chat: bool = True


class RoundClock(msgspec.Struct, frozen=True):
    """When time is called. These are dates, so the clock runs on while the server is down."""

    bell: float
    paused_at: float | None = None
    #: Rents start to rise this many seconds before the bell.
    rents_rise_for: float = 0.0


class RoomState(msgspec.Struct):
    code: str
    settings: RoomSettings
    rules: Settings
    seats: list[Seat]
    members: dict[int, Member] = {}
    next_member: int = 1
    host: int = 0
    #: Hosts who lost the role by being away, earliest first. Each gets it back on return.
    absent_hosts: list[int] = []
    banned: list[str] = []
    phase: Phase = "lobby"
    #: The seat for which the host is picking a person.
    drafting: int | None = None
    paused: bool = False
    #: Actions played so far, and the ones that opened the current decision and auction.
    step: int = 0
    decision_step: int = 0
    auction_step: int = 0
    rematch: str | None = None
    #: Whether the room belongs in the public lists just now.
    listed: bool = False
    #: None if the dice are a record's own.
    fairness: Fairness | None = None
    #: Whether the game begins as soon as the host has contributed to the seed, and from where.
    starting: bool = False
    position: Position | None = None
    #: The host who began the game: the only one who may host it without a seat.
    starter: int | None = None
    #: Who had each seat before the draft, for when it is called off.
    before_draft: list[int | None] = []
    #: The latest changes of a seat's name during the game, oldest first.
    former_names: list[FormerName] = []
    progress: Progress = msgspec.field(default_factory=Progress)
    board: Board = DEFAULT_BOARD
    #: The `person` of each browser that the host has let in as a big screen.
    screens: list[str] = []
    height: Height | None = None
    #: For each seat; None for a program. Empty if the game did not begin in this release.
    entrants: list[Entrant | None] = []
    unrated: Unrated | None = None
    #: The member who abandoned the game.
    abandoner: int | None = None
    #: The room only shows a record. Nothing was played in it.
    uploaded: bool = False
    series: Series | None = None
    #: Why a win would gain nothing. What players do once a game has begun never excuses a loss.
    no_gain: Unrated | None = None
    #: The step that the game went back to, when it was last restored without its later moves.
    restored_step: int | None = None
    #: A restore kept the position, but not every action that led to it.
    history_lost: bool = False
    #: Someone who leaves it to the bots until it expires loses. Not so if 0.2 began it.
    must_be_finished: bool = False
    host_may_not: tuple[HostPower, ...] = ()
    #: The `person` of each who asked for a bot's seat, and was told no.
    declined: list[str] = []
    #: A table with a placard has no host, and its people are seated for it.
    placard: Placard | None = None
    round_clock: RoundClock | None = None
    #: Once time is called: the seat that began the game, before whose next turn it ends.
    ends_before: int | None = None
    #: The member who called time, if one did.
    caller: int | None = None
    #: How many deals have been made at a table with no host.
    deals: int = 0

    @property
    def over_days(self) -> bool:
        """Whether a game is under way at that pace."""
        return self.settings.pace == "days" and self.phase == "live"

    @property
    def called(self) -> bool:
        return self.ends_before is not None

    def admits_screen(self, person: str) -> bool:
        """With no host to ask, a screen may show whatever a spectator could see."""
        return person in self.screens or bool(self.placard and self.settings.spectators)

    def leave_unrated(self, reason: Unrated) -> None:
        self.unrated = self.unrated or reason

    def forfeit_gain(self, reason: Unrated) -> None:
        self.no_gain = self.no_gain or reason

    def persons(self) -> list[str]:
        """Whose room it is: its host, and all who have or have had a seat."""
        keys = {self.host, *(key for s in self.seats for key in (s.member, s.first_member))}
        held = (each for key, m in self.members.items() if key in keys for each in m.claimants)
        began = (entrant.person for entrant in self.entrants if entrant and entrant.person)
        return list(dict.fromkeys([*held, *began]))

    def add_member(self, person: str, name: str) -> int:
        member = self.next_member
        self.next_member += 1
        self.members[member] = Member(person, name)
        return member

    def member_of(self, person: str) -> int | None:
        """The first of a device's members, for whom it speaks unless it names another."""
        return next((key for key, member in self.members.items() if member.person == person), None)

    def members_of(self, person: str) -> list[int]:
        return [key for key, member in self.members.items() if member.person == person]

    def device_of(self, member: int) -> list[int]:
        """All who play on a member's device, that member included."""
        return self.members_of(self.members[member].person)

    def hosts(self, member: int) -> bool:
        """Whether the host is on this member's device."""
        host = self.members.get(self.host)
        return host is not None and host.person == self.members[member].person

    def seat_of(self, member: int) -> int | None:
        # A plain loop, since each update asks this for everyone.
        for at, seat in enumerate(self.seats):
            if seat.member == member:
                return at
        return None

    def seats_of(self, person: str) -> list[int]:
        """Those that are played on a device."""
        device = self.members_of(person)
        return [at for at, seat in enumerate(self.seats) if seat.member in device]

    def free_seat(self) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.empty), None)

    def bot_seat(self) -> int | None:
        """The seat in which a person would replace a bot: the last."""
        return max((at for at, seat in enumerate(self.seats) if seat.bot), default=None)

    def has_stake(self, member: int) -> bool:
        """Whether anyone on their device has a seat, or one to take back."""
        device = self.device_of(member)
        return any(seat.member in device or seat.first_member in device for seat in self.seats)

    def has_place(self, member: int) -> bool:
        """Whether their device needs no spectator's place: it has a stake, or may host the game."""
        hosts = (self.host, self.starter, *self.absent_hosts)
        return self.has_stake(member) or any(each in hosts for each in self.device_of(member))

    def names(self, *, but: int | None = None) -> list[str]:
        """Those of the room's people and bots."""
        people = [member.name for key, member in self.members.items() if key != but]
        return people + [seat.bot_name for seat in self.seats if seat.bot_name]

    def standing(self) -> list[int]:
        seated = {seat.member for seat in self.seats}
        return [key for key, m in self.members.items() if key not in seated and not m.knocking]

    def watchers(self) -> list[int]:
        """One member for each device on which nobody is seated."""
        standing = self.standing()
        devices = map(self.device_of, standing)
        return sorted({device[0] for device in devices if all(m in standing for m in device)})

    def is_program(self, seat: int) -> bool:
        member = self.seats[seat].member
        return member is not None and self.members[member].program

    def plays_alone(self, seat: int) -> bool:
        """Whether all the other seats are the server's bots."""
        return all(other.bot for at, other in enumerate(self.seats) if at != seat)

    def is_hinted(self, seat: int) -> bool:
        member = self.seats[seat].member
        return member is not None and self.members[member].hinted

    def anyone_hinted(self) -> bool:
        return any(map(self.is_hinted, range(len(self.seats))))

    def may_hint(self, seat: int) -> bool:
        allowed = "allow_hints" not in self.host_may_not
        return allowed and (self.is_hinted(seat) or self.plays_alone(seat))

    def name_at(self, seat: int) -> str:
        member = self.seats[seat].member
        return self.seats[seat].bot_name if member is None else self.members[member].name


class CommandError(PhraseError):
    """A command that the room will not carry out. Its phrase is for the sender."""
