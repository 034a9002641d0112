"""Mining into a folder, which keeps each step so that a run can be stopped and taken up again."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from passgo.bots.learned.model import Model
from passgo.lab.puzzles.finding import candidates
from passgo.lab.puzzles.puzzle import FORMAT, BadPuzzles, Kind, Puzzle
from passgo.lab.puzzles.rollouts import Rollouts
from passgo.lab.puzzles.trials import confirmed, screened

#: Each kind's share of the candidates.
SHARES: dict[Kind, float] = {
    "offer": 0.28,
    "bid": 0.22,
    "deal": 0.22,
    "build": 0.11,
    "jail": 0.09,
    "debt": 0.08,
}
#: No sort of answer is the best in more than this share of a kind's puzzles.
MOST_OF_A_SORT = 0.6
_MOST_CANDIDATES_OF_A_SORT = 0.52

Row = TypeVar("Row")


class _Mined(msgspec.Struct):
    """One game, and its candidates that passed the screen."""

    format: int
    seed: str
    tried: list[Kind]
    puzzles: list[Puzzle]


class _Tested(msgspec.Struct):
    format: int
    id: str
    puzzle: Puzzle | None


def _sort_of(puzzle: Puzzle) -> tuple[Kind, str]:
    return puzzle.kind, puzzle.answers[0].sort


class Mine:
    """Reading the folder raises `BadPuzzles`, and writing to it `OSError`."""

    def __init__(self, folder: Path, seed: str, model: Model, rollouts: Rollouts) -> None:
        self._seed, self._model, self._rollouts = seed, model, rollouts
        self._games_file = folder / "games.jsonl"
        # A new model keeps the candidates, and has to confirm them again.
        self._tests_file = folder / f"confirmed-{model.checksum:08x}.jsonl"
        self._games = _read(self._games_file, _Mined)
        if self._games and self._games[0].seed != seed:
            raise BadPuzzles(f"{folder} was mined with the seed {self._games[0].seed!r}")
        self._tests = {test.id: test.puzzle for test in _read(self._tests_file, _Tested)}

    @property
    def games(self) -> int:
        return len(self._games)

    def candidates(self) -> list[Puzzle]:
        """Those that have passed the screen, and have not failed since."""
        found = {puzzle.id: puzzle for game in self._games for puzzle in game.puzzles}
        return [puzzle for puzzle in found.values() if self._tests.get(puzzle.id, puzzle)]

    def puzzles(self) -> list[Puzzle]:
        return balanced(filter(None, self._tests.values()))

    def dig(self, count: int, most_games: int) -> Iterator[int]:
        """Play until each kind has its share of `count` candidates. Yields the number so far."""
        held = Counter(map(_sort_of, self.candidates()))

        def wanted(kind: Kind, sort: str | None) -> bool:
            quota = SHARES[kind] * count
            of_kind = sum(number for (each, _), number in held.items() if each == kind)
            return of_kind < quota and held[kind, sort or ""] < _MOST_CANDIDATES_OF_A_SORT * quota

        while self.games < most_games and any(wanted(kind, None) for kind in SHARES):
            game = _Mined(FORMAT, self._seed, [], [])
            for found in candidates(f"{self._seed}:{self.games}", self._model, wanted):
                game.tried.append(found.kind)
                if puzzle := screened(self._rollouts, found, self._seed):
                    game.puzzles.append(puzzle)
                    held[_sort_of(puzzle)] += 1
            _append(self._games_file, game)
            self._games.append(game)
            yield held.total()

    def untested(self) -> list[Puzzle]:
        return [puzzle for puzzle in self.candidates() if puzzle.id not in self._tests]

    def confirm(self) -> Iterator[Puzzle | None]:
        """Test the untested, in an order that keeps the puzzles balanced if the run is stopped."""
        waiting = sorted(self.untested(), key=lambda puzzle: -puzzle.lead if puzzle.games else 0)
        while waiting:
            held = Counter(map(_sort_of, filter(None, self._tests.values())))
            puzzle = min(waiting, key=lambda each: held[_sort_of(each)] / SHARES[each.kind])
            waiting.remove(puzzle)
            self._tests[puzzle.id] = result = confirmed(self._rollouts, puzzle, self._seed)
            _append(self._tests_file, _Tested(FORMAT, puzzle.id, result))
            yield result


def balanced(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """Without the least clear puzzles of any sort of answer that is right too often."""
    by_sort: dict[tuple[Kind, str], list[Puzzle]] = {}
    for puzzle in sorted(puzzles, key=lambda puzzle: (-puzzle.lead, puzzle.id)):
        by_sort.setdefault(_sort_of(puzzle), []).append(puzzle)
    kept = []
    for (kind, _), alike in by_sort.items():
        others = sum(len(v) for (each, _), v in by_sort.items() if each == kind) - len(alike)
        kept += alike[: int(others * MOST_OF_A_SORT / (1 - MOST_OF_A_SORT) + 1e-9)]
    return kept


def _read(path: Path, row: type[Row]) -> list[Row]:
    """A last line that was cut short, as by a power cut, is taken off the file."""
    try:
        whole, newline, torn = path.read_bytes().rpartition(b"\n")
        rows = msgspec.json.Decoder(row).decode_lines(whole)
    except FileNotFoundError:
        return []
    except msgspec.DecodeError as error:
        raise BadPuzzles(f"{path}: it is damaged, or of another format: {error}") from None
    if torn:
        with path.open("r+b") as file:
            file.truncate(len(whole + newline))
    return rows


def _append(path: Path, row: msgspec.Struct) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.write(msgspec.json.encode(row) + b"\n")
