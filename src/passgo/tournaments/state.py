"""What an event saves: its settings, people and rounds. Dates are seconds since 1970."""

from typing import Annotated, Literal

import msgspec

from passgo.engine.settings import Settings
from passgo.text.boards import DEFAULT_BOARD, Board
from passgo.text.errors import PhraseError

FORMAT = 1
#: One more than a room's, so that a code says what it is for.
CODE_LENGTH = 7
FEWEST_PLAYERS, MOST_PLAYERS = 4, 256

RoundCount = Annotated[int, msgspec.Meta(ge=1, le=6)]
Minutes = Annotated[int, msgspec.Meta(ge=20, le=120)]
Finalists = Literal[0, 4, 5, 6]
TurnTimer = Literal[30, 60, 90, 120]
EventPhase = Literal["open", "playing", "between", "over"]
PlayerStatus = Literal["in", "withdrawn", "removed"]


class EventError(PhraseError):
    """A change that the event does not allow just now. Its phrase is for whoever asked."""


class EventSettings(msgspec.Struct, frozen=True):
    #: Before the final.
    rounds: int = 3
    minutes: int = 45
    #: How many the final seats, or 0 for none.
    final: Finalists = 4
    #: For the last quarter of each round.
    rising_rents: bool = False
    turn_timer: TurnTimer = 60
    board: Board = DEFAULT_BOARD
    rules: Settings = Settings()
    #: Nobody new may join.
    closed: bool = False
    #: Whether players can chat at their tables. A change holds at once.
    chat: bool = True


class Player(msgspec.Struct, omit_defaults=True):
    """`person` never leaves the server. It and `name` are empty once they delete their data."""

    person: str
    name: str
    status: PlayerStatus = "in"
    #: The hash of the key in the link that moves them to another device.
    key: str | None = None


class SeatResult(msgspec.Struct, frozen=True, array_like=True):
    assets: int
    #: The order of going out: 1 for the first player out, and 0 for one who is still in.
    left: int = 0
    came: bool = True


class Table(msgspec.Struct, omit_defaults=True):
    #: By seat.
    players: list[int]
    room: str = ""
    #: How its game ended, and what the organiser has put in place of that.
    played: list[SeatResult] | None = None
    correction: list[SeatResult] | None = None

    @property
    def result(self) -> list[SeatResult] | None:
        return self.correction or self.played


class Round(msgspec.Struct, omit_defaults=True):
    tables: list[Table]
    final: bool = False
    began: float = 0.0
    #: When the bell rings. A pause moves it on, once that is over.
    bell: float = 0.0
    paused_at: float | None = None
    added_minutes: int = 0
    #: Rents start to rise this many seconds before the bell.
    rents_rise_for: float = 0.0
    #: Every table's room has been stored, so one that is missing has been deleted.
    opened: bool = False
    #: Those who did not come at once have been sent a notice.
    reminded: bool = False
    #: The organiser has changed who sits where.
    swapped: bool = False

    @property
    def over(self) -> bool:
        return all(table.played for table in self.tables)

    def time(self, date: float) -> float:
        """The date by its clock, which stands still in a pause."""
        return date if self.paused_at is None else self.paused_at

    def table_of(self, player: int) -> int | None:
        return next((at for at, table in enumerate(self.tables) if player in table.players), None)


class Tournament(msgspec.Struct):
    code: str
    name: str
    settings: EventSettings
    date: float
    #: The `person` of its maker, and of each who has used the organiser's link.
    organisers: list[str]
    #: The code of the first of the runs that share a season's table.
    season: str
    #: For the seating.
    seed: str
    #: Its number in the season, and the codes of the runs before and after it.
    run: int = 1
    previous: str | None = None
    next: str | None = None
    #: The hash of the key in the organiser's link.
    key: str | None = None
    players: dict[int, Player] = {}
    next_player: int = 1
    rounds: list[Round] = []
    #: The coming round, if it has been drawn.
    draw: Round | None = None
    #: No further round is to be played, whatever the settings say.
    ended: bool = False
    format: int = FORMAT

    @property
    def playing(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].over else None

    @property
    def phase(self) -> EventPhase:
        if self.playing:
            return "playing"
        all_played = len(self.rounds) >= self.settings.rounds + bool(self.settings.final)
        if self.ended or all_played:
            return "over"
        return "between" if self.rounds else "open"

    def active(self) -> list[int]:
        """Those who would be seated in a new round."""
        return [key for key, player in self.players.items() if player.status == "in"]

    def player_of(self, person: str) -> int | None:
        known = (key for key, player in self.players.items() if player.person == person)
        return next(known, None) if person else None

    def persons(self) -> set[str]:
        return {*self.organisers, *(player.person for player in self.players.values())} - {""}

    def has_removed(self, person: str) -> bool:
        key = self.player_of(person)
        return key is not None and self.players[key].status == "removed"

    def names(self, *, but: int | None = None) -> list[str]:
        """Those that are taken. Whoever is removed gives theirs up, once their game is over."""
        return [
            player.name
            for key, player in self.players.items()
            if key != but and player.name and (player.status != "removed" or self.is_playing(key))
        ]

    def is_playing(self, player: int) -> bool:
        tables = self.rounds[-1].tables if self.rounds else []
        return any(player in table.players and not table.played for table in tables)

    def was_seated(self, player: int) -> bool:
        return any(each.table_of(player) is not None for each in self.rounds)


def write(event: Tournament) -> bytes:
    return msgspec.json.encode(event)


def read(saved: bytes) -> Tournament:
    """Raises `ValueError`."""
    event = msgspec.json.decode(saved, type=Tournament)
    if event.format != FORMAT:
        raise ValueError(f"this release reads events of format {FORMAT}, not {event.format}")
    return event
