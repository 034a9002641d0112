"""A puzzle, and the file that holds many: JSON, compressed with gzip."""

import gzip
import hashlib
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, get_args

import msgspec

from passgo.engine.actions import Action
from passgo.engine.formats.record import Record
from passgo.engine.game import Game
from passgo.engine.table import Table

SHIPPED = Path(__file__).with_name("shipped.json.gz")
FORMAT = 1
MADE_BY = "Model-made: found in bots' games, and judged by Smartest's rollouts."

Kind = Literal["offer", "bid", "deal", "build", "jail", "debt"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class BadPuzzles(Exception):
    """A file of puzzles, or a miner's folder, that cannot be used."""


class Answer(msgspec.Struct, omit_defaults=True):
    #: What sort of answer it is within its kind, such as "accept". No sort is right too often.
    sort: str
    #: The player's moves, with the rivals' replies.
    actions: tuple[Action, ...]
    #: Of the puzzle's `games`.
    wins: int = 0
    #: The standard error of the best answer's lead over this one.
    error: float = 0.0


class Puzzle(msgspec.Struct, omit_defaults=True):
    id: str
    kind: Kind
    #: It ends at the decision.
    record: Record
    seat: int
    #: The best first.
    answers: list[Answer]
    #: In an auction: the most that the leading bidder will pay.
    rival_limit: int = 0
    #: The rollouts of each answer.
    games: int = 0

    def game(self) -> Game:
        """At the decision."""
        return played(self.record)

    def chance(self, answer: Answer) -> float:
        return answer.wins / self.games

    @property
    def lead(self) -> float:
        """Of the best answer over the next."""
        return (self.answers[0].wins - max(other.wins for other in self.answers[1:])) / self.games


class _Format(msgspec.Struct):
    format: int


class PuzzleFile(_Format):
    made_by: str
    #: The checksum of the model that played the rollouts.
    model: int
    puzzles: list[Puzzle]


def played(record: Record) -> Game:
    game = record.new_game()
    for _ in record.play(game):
        pass
    return game


def buildings_apart(one: Table, other: Table) -> int:
    return sum(abs(mine - theirs) for mine, theirs in zip(one.level, other.level, strict=True))


def id_of(*question: object) -> str:
    """It depends only on what is asked, so progress still fits after new rollouts."""
    return hashlib.sha256(msgspec.json.encode(question, order="sorted")).hexdigest()[:10]


def to_bytes(puzzles: Iterable[Puzzle], model: int) -> bytes:
    whole = PuzzleFile(FORMAT, MADE_BY, model, sorted(puzzles, key=lambda puzzle: puzzle.id))
    return gzip.compress(msgspec.json.encode(whole), mtime=0)


def read_puzzles(path: Path) -> PuzzleFile:
    """Raises `BadPuzzles`."""
    try:
        data = gzip.decompress(path.read_bytes())
        if (found := msgspec.json.decode(data, type=_Format).format) != FORMAT:
            raise BadPuzzles(f"{path}: this release reads puzzles of format {FORMAT}, not {found}")
        return msgspec.json.decode(data, type=PuzzleFile)
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError):
        raise BadPuzzles(f"{path}: it is damaged, or is no file of puzzles") from None
    except OSError as error:
        raise BadPuzzles(f"{path}: {error.strerror}") from None
