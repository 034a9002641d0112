"""Each person's progress in puzzles."""

import gzip
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from passgo.analysis.puzzles.progress import Progress, Result
from passgo.server.store.checksum import is_intact
from passgo.server.store.errors import Damaged
from passgo.server.store.rows import Change, Query, Rows, Statement, Transaction

#: So that an answer which arrives as its sender deletes their data leaves nothing behind.
_UNLESS_FORGOTTEN = "WHERE NOT EXISTS (SELECT 1 FROM forgotten WHERE person = $1)"


class Mistake(NamedTuple):
    puzzle: str
    seat: int
    #: The game's.
    date: float
    #: As gzipped JSON.
    record: bytes

    def unpacked(self) -> bytes:
        try:
            return gzip.decompress(self.record)
        except (OSError, EOFError, zlib.error):
            raise Damaged("a mistake's record cannot be read") from None


class ReviewedGame(NamedTuple):
    id: str
    code: str
    seat: int
    date: float
    #: As gzipped JSON.
    review: bytes


class PuzzleProgress:
    def __init__(self, read: Query, write: Change, write_together: Transaction) -> None:
        self._read, self._write, self._write_together = read, write, write_together

    async def of(self, person: str) -> Progress:
        results = await self._rows(person, "puzzle_results", "puzzle, tries, solved, change, date")
        days = await self._rows(person, "puzzle_days", "day, solved")
        mistakes = await self._rows(person, "puzzle_mistakes", "puzzle, date")
        try:
            return Progress(
                {
                    puzzle: Result(int(tries), bool(solved), float(change), float(date))
                    for puzzle, tries, solved, change, date in results
                },
                {int(day): bool(solved) for day, solved in days},
                {puzzle: float(date) for puzzle, date in mistakes},
            )
        except (TypeError, ValueError) as error:
            raise Damaged(f"a puzzle's result cannot be read: {error}") from None

    async def count(self, person: str, puzzle: str, result: Result, day: int | None) -> None:
        """Nothing changes if the try is counted already, nor on a day that has its answer."""
        solved = int(result.solved)
        statements: list[Statement] = [
            (
                (
                    f"INSERT INTO puzzle_results SELECT $1, $2, $3, $4, $5, $6 {_UNLESS_FORGOTTEN}"
                    " ON CONFLICT (person, puzzle) DO UPDATE SET tries = excluded.tries,"
                    " solved = excluded.solved, date = excluded.date"
                    " WHERE puzzle_results.tries = excluded.tries - 1"
                ),
                *(person, puzzle, result.tries, solved, result.change, result.date),
            ),
            # This one's record stays for now, in case the answer is sent again.
            (
                (
                    "DELETE FROM puzzle_mistakes WHERE person = $1 AND puzzle <> $2 AND puzzle IN"
                    " (SELECT puzzle FROM puzzle_results WHERE person = $1 AND solved = 1)"
                ),
                person,
                puzzle,
            ),
        ]
        if day is not None:
            sql = f"INSERT INTO puzzle_days SELECT $1, $2, $3 {_UNLESS_FORGOTTEN}"
            statements.append((f"{sql} ON CONFLICT DO NOTHING", person, day, solved))
        await self._write_together(statements)

    async def reviewed_games(self, person: str, among_last: int) -> list[ReviewedGame]:
        """Of the person's latest games, those that they began and whose reviews are kept."""
        rows = await self._read(
            "SELECT id, room, seat, date, review, reviews.checksum FROM"
            " (SELECT * FROM results WHERE person = $1 ORDER BY number DESC LIMIT $2) AS mine"
            " JOIN games ON id = game JOIN reviews ON reviews.code = room"
            " JOIN places ON places.code = room AND places.person = $1"
            " WHERE entry = seat ORDER BY number DESC",
            person,
            among_last,
        )
        return [
            ReviewedGame(game, code, seat, date, bytes(review))
            for game, code, seat, date, review, checksum in rows
            if is_intact(review, checksum)
        ]

    async def keep(self, person: str, mistakes: Sequence[Mistake]) -> None:
        sql = f"INSERT INTO puzzle_mistakes SELECT $1, $2, $3, $4, $5 {_UNLESS_FORGOTTEN}"
        await self._write_together(
            [(f"{sql} ON CONFLICT DO NOTHING", person, *mistake) for mistake in mistakes]
        )

    async def mistake(self, person: str, puzzle: str) -> Mistake | None:
        sql = "SELECT seat, date, record FROM puzzle_mistakes WHERE person = $1 AND puzzle = $2"
        rows = await self._read(sql, person, puzzle)
        return Mistake(puzzle, rows[0][0], rows[0][1], bytes(rows[0][2])) if rows else None

    async def download(self, person: str) -> dict[str, object]:
        """All of the person's rows, ready for JSON."""
        progress = await self.of(person)
        rows = await self._rows(person, "puzzle_mistakes", "puzzle, seat, date, record")
        mistakes = {
            each.puzzle: {
                "seat": each.seat,
                "date": each.date,
                "record": msgspec.Raw(each.unpacked()),
            }
            for each in map(Mistake._make, rows)
        }
        return {
            "level": progress.level,
            "results": progress.results,
            "days": progress.days,
            "mistakes": mistakes,
        }

    async def _rows(self, person: str, table: str, columns: str) -> Rows:
        return await self._read(f"SELECT {columns} FROM {table} WHERE person = $1", person)
