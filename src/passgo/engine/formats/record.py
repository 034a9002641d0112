"""The record: one JSON file that holds a game. docs/record.md describes it."""

import difflib
import json
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Annotated, Any, cast

import msgspec

from passgo.engine.actions import Action, read_action, spelled
from passgo.engine.events import Event
from passgo.engine.fairness import Fairness
from passgo.engine.formats.coerce import plain_action
from passgo.engine.formats.invalid import Invalid, convert, quote
from passgo.engine.formats.position import Position
from passgo.engine.game import Game
from passgo.engine.refusal import Refused
from passgo.engine.settings import PRESETS
from passgo.text.boards import DEFAULT_BOARD, BadBoard, Board, read_board
from passgo.text.english import english
from passgo.text.phrase import Phrase, phrase, verbatim

FORMAT = 1
LARGEST_RECORD = 16 * 1024 * 1024
#: Parsed JSON can take 50 times the memory of its text, so the number of values is limited too.
MOST_VALUES = 1_000_000
#: Bounds the search for misspelt keys.
_MOST_KEYS, _LONGEST_KEY = 1000, 50

Die = Annotated[int, msgspec.Meta(ge=1, le=6)]


class _Format(msgspec.Struct):
    format: int


class _Named(msgspec.Struct):
    name: str


class Record(msgspec.Struct, omit_defaults=True):
    format: int
    #: Each has a `name`, and may have other keys.
    players: list[dict[str, Any]]
    settings: dict[str, Any] = {}
    fairness: Fairness | None = None
    seed: str = ""
    position: Position | msgspec.UnsetType = msgspec.UNSET
    dice: list[tuple[Die, Die]] = []
    chance: list[str] = []
    chest: list[str] = []
    deal: list[int] = []
    #: Left unchecked until played: a malformed action is a refusal, not a broken record.
    actions: list[Any] = []
    board: Board = DEFAULT_BOARD

    @property
    def names(self) -> list[str]:
        return [player["name"] for player in self.players]

    def new_game(self) -> Game:
        """The game before its first action. Raises `Invalid`."""
        return Game(
            len(self.players),
            self.settings,
            seed=self.seed,
            position=None if self.position is msgspec.UNSET else self.position,
            dice=self.dice,
            chance=self.chance,
            chest=self.chest,
            deal=self.deal,
        )

    def play(
        self, game: Game, ahead: Callable[[Action], object] | None = None
    ) -> Iterator[tuple[Action, list[Event]]]:
        """Apply the actions to `game` one by one. Raises `RefusedAt`.

        `ahead` is told of each just before it is applied, or refused.
        """
        index = 0
        try:
            for action in map(read_action, self.actions):
                if ahead:
                    ahead(action)
                events = game.apply(action)
                yield action, events
                index += 1
        except Invalid as error:
            raise RefusedAt(index, phrase("file.malformed_action", cause=error.told)) from None
        except Refused as error:
            raise RefusedAt(index, error.phrase) from None

    def to_json(self) -> bytes:
        """One line for each key, and for each action."""
        parts = []
        keys = msgspec.to_builtins(self)
        if self.board == DEFAULT_BOARD:
            keys.pop("board", None)
        for key, value in sorted(keys.items(), key=lambda pair: pair[0] == "actions"):
            if key == "actions":
                text = b"[\n  " + b",\n  ".join(map(msgspec.json.encode, value)) + b"\n ]"
            else:
                text = msgspec.json.encode(value)
            parts.append(b' "%s": %s' % (key.encode(), text))
        return b"{\n" + b",\n".join(parts) + b"\n}\n"


class RefusedAt(Exception):
    """A record's action number `index`, counted from 0, is malformed or not allowed."""

    def __init__(self, index: int, reason: str | Phrase) -> None:
        self.phrase = reason if isinstance(reason, Phrase) else verbatim(reason)
        self.told = phrase("file.at", place=f"actions[{index}]", cause=self.phrase)
        super().__init__(english(self.told))
        self.index = index
        self.reason = english(self.phrase)


def read_record(data: bytes, warn: Callable[[str], object] | None = None) -> Record:
    """A record from a file's bytes, in UTF-8, -16 or -32. Raises `Invalid`.

    The format ignores unknown top-level keys, so `warn` is told of those that look misspelt.
    """
    return read_with_warnings(data, lambda warning: warn(english(warning)) if warn else None)


def read_with_warnings(data: bytes, warn: Callable[[Phrase], object]) -> Record:
    parsed = _parse(data)
    for warning in _misspellings(parsed) if isinstance(parsed, dict) else ():
        warn(warning)
    if not isinstance(parsed, dict) or not parsed.keys() & {"format", "actions"}:
        raise Invalid("", phrase("file.no_record"))
    if "format" not in parsed:
        raise Invalid("", phrase("file.no_format", known=FORMAT))
    found = convert(parsed, _Format).format
    if found != FORMAT:
        raise Invalid("format", phrase("file.format", known=FORMAT, given=quote(found)))
    board = _board_in(cast("dict[str, Any]", parsed).pop("board", DEFAULT_BOARD), warn)
    record = msgspec.structs.replace(convert(parsed, Record), board=board)
    _check_text(record.seed, "seed")
    if fairness := record.fairness:
        _check_text("".join((fairness.fingerprint, fairness.secret, *fairness.texts)), "fairness")
    for seat, player in enumerate(record.players):
        name = convert(player, _Named, f"players[{seat}]").name
        if not name:
            raise Invalid(f"players[{seat}].name", phrase("file.is_empty"))
        _check_text(name, f"players[{seat}].name")
    return record


def _parse(data: bytes) -> object:
    if len(data) > LARGEST_RECORD:
        raise Invalid("", phrase("file.too_large"))
    # Every value but the outermost follows one of these marks.
    if sum(map(data.count, (b",", b"[", b"{"))) > MOST_VALUES:
        cause = f"the file has over {MOST_VALUES:,} commas and opening brackets"
        raise Invalid("", f"{cause}, the limit for a record")
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise Invalid("", phrase("file.empty")) from None
        place = phrase("file.line", line=error.lineno, column=error.colno)
        if error.pos == len(error.doc):
            raise Invalid(place, phrase("file.cut_short")) from None
        raise Invalid(place, phrase("file.not_json", fault=error.msg)) from None
    except UnicodeDecodeError as error:
        # `error.object` may lack the file's byte-order mark.
        place = phrase("file.byte", count=len(data) - len(error.object) + error.start)
        raise Invalid(place, phrase("file.not_unicode")) from None
    except RecursionError:
        raise Invalid("", phrase("file.too_deep")) from None
    except ValueError:
        raise Invalid("", phrase("file.long_number")) from None


def _board_in(given: object, warn: Callable[[Phrase], object]) -> Board:
    """A board changes only names, so a bad one is a warning and the game still plays."""
    try:
        return read_board(given)
    except BadBoard as error:
        warn(phrase("board.ignored", cause=error.phrase))
        return DEFAULT_BOARD


def _misspellings(parsed: dict[str, Any]) -> Iterator[Phrase]:
    absent = [key for key in Record.__struct_fields__ if key not in parsed]
    for key in (key[:_LONGEST_KEY] for key in islice(parsed, _MOST_KEYS)):
        for meant in difflib.get_close_matches(key.lower(), absent, n=1, cutoff=0.75):
            yield phrase("file.ignored_key", key=quote(key), meant=meant)


def _check_text(text: str, place: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Invalid(place, phrase("file.not_valid_text")) from None


def write_record(
    game: Game, players: Sequence[dict[str, Any]], actions: Sequence[Action], *, secrets: bool
) -> Record:
    """The record of a game. Without `secrets` it has only the throws and cards already seen."""
    settings, luck = game.table.settings, game.luck
    preset = msgspec.structs.asdict(PRESETS[settings.preset])
    changes = {k: v for k, v in msgspec.structs.asdict(settings).items() if v != preset[k]}
    decks = {
        deck: list(pile.dealt if secrets else pile.dealt[: pile.draws])
        for deck, pile in luck.piles.items()
    }
    return Record(
        format=FORMAT,
        players=list(players),
        settings={"preset": settings.preset, **changes},
        seed=luck.seed if secrets else "",
        position=msgspec.UNSET if game.start is None else game.start,
        dice=luck.throws_so_far(),
        chance=decks["chance"],
        chest=decks["chest"],
        # No secret: the order of the undealt deeds tells nothing of the dice or the decks.
        deal=list(luck.deal),
        actions=[spelled(plain_action(action)) for action in actions],
    )
