"""The shipped puzzles, and which of them a person gets next."""

import math
from collections.abc import Collection
from functools import cache
from random import Random
from typing import Any

from passgo.analysis.puzzles.progress import FIRST_LEVEL, Progress, day_of
from passgo.lab.puzzles.puzzle import SHIPPED, Kind, Puzzle, read_puzzles
from passgo.rooms.people.names import bot_name
from passgo.rooms.state import TOKENS

#: A puzzle with two answers and this lead is of the first level.
_USUAL_LEAD = 0.3
#: Levels for each halving of the lead, and for each further answer.
_BY_LEAD, _BY_ANSWER = 250, 80
#: A run picks among so many of the unseen puzzles nearest to the person's level.
_NEAREST = 12
#: A failed puzzle comes back in a run after so many other answers.
_BACK_AFTER = 4
#: Yesterday's puzzle still counts for so many seconds, for whoever was thinking at midnight.
_GRACE = 3600


@cache
def shipped() -> dict[str, Puzzle]:
    """By id, in the order of the ids. Those are hashes, so that order is shuffled."""
    return {puzzle.id: puzzle for puzzle in read_puzzles(SHIPPED).puzzles}


def level_of(puzzle: Puzzle) -> int:
    """An estimate: it is harder to see a small lead, and to choose among many answers."""
    closeness = _BY_LEAD * math.log2(_USUAL_LEAD / puzzle.lead)
    return round(FIRST_LEVEL + closeness + _BY_ANSWER * (len(puzzle.answers) - 2))


def of_the_day(day: int) -> Puzzle:
    # A jail puzzle's task names a house rule just where leaving is right, which gives it away.
    puzzles = [puzzle for puzzle in shipped().values() if puzzle.kind != "jail"]
    return puzzles[day % len(puzzles)]


def day_with(puzzle: str, date: float) -> int | None:
    """The day for which an answer counts, if its puzzle is that day's."""
    days = (day_of(date), day_of(date - _GRACE))
    return next((day for day in days if of_the_day(day).id == puzzle), None)


def to_mend(progress: Progress) -> list[str]:
    """Failed puzzles and mistakes from games, the one that has waited longest first."""
    since = progress.mistakes | {
        puzzle: result.date
        for puzzle, result in progress.results.items()
        if puzzle in shipped() or puzzle in progress.mistakes
    }
    open_ones = (puzzle for puzzle in since if not progress.has_solved(puzzle))
    return sorted(open_ones, key=lambda puzzle: (since[puzzle], puzzle))


def next_to_mend(progress: Progress, after: str) -> str | None:
    waiting = to_mend(progress)
    at = waiting.index(after) + 1 if after in waiting else 0
    return waiting[at % len(waiting)] if waiting else None


def next_in_run(
    progress: Progress, person: str, kinds: Collection[Kind], but: Collection[str]
) -> str | None:
    """It stays the same until something is answered, so a reload keeps the puzzle."""
    results, level = progress.results, progress.level
    puzzles = [p for p in shipped().values() if p.kind in kinds and p.id not in but]
    seen = sorted((p.id for p in puzzles if p.id in results), key=lambda each: results[each].date)
    failed = next((puzzle for puzzle in seen if not results[puzzle].solved), None)
    if failed and sum(r.date > results[failed].date for r in results.values()) >= _BACK_AFTER:
        return failed
    unseen = [puzzle for puzzle in puzzles if puzzle.id not in results]
    if not unseen:
        return next(iter(seen), None)
    # The kind comes first, since each has its own range of levels and a run should have them all.
    random = Random(f"{person}:{len(results)}")
    kind = random.choice(unseen).kind
    unseen = [puzzle for puzzle in unseen if puzzle.kind == kind]
    unseen.sort(key=lambda puzzle: abs(level_of(puzzle) - level))
    return random.choice(unseen[:_NEAREST]).id


def name_players(players: list[dict[str, Any]], seat: int, own_name: str) -> None:
    """Puzzles are stored without names."""
    taken = [own_name]
    for at, player in enumerate(players):
        player["name"] = own_name if at == seat else bot_name(taken)
        taken.append(player["name"])
        player.setdefault("token", TOKENS[at])
