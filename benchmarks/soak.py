"""Bots under random settings, levels and player counts: python benchmarks/soak.py

Exits with 1 if any move is refused, a bot raises, or a turn has no end.
"""

import argparse
import os
import sys
import traceback
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple, get_args

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import msgspec

from passgo.bots.bot import Bot
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.profiles import LEVELS, PERSONALITIES, Level
from passgo.engine.actions import Action
from passgo.engine.events import Event
from passgo.engine.game import Game
from passgo.engine.settings import Settings
from passgo.engine.table import Table
from passgo.lab import referee
from passgo.lab.workers import cores, in_order

#: Some settings, such as a huge salary, let no game end.
MAX_TURNS = 400
#: Without jump bids, an estate's auctions take a move for every dollar bid.
ENDLESS = 50_000
_GAMES_A_TASK = 50
#: Smartest is the slowest by far. With this weight it sits at about a third of the tables.
_LEVEL_WEIGHTS = (3, 3, 3, 3, 1)


class Setup(NamedTuple):
    game: Game
    bots: list[Bot]
    levels: list[Level]
    people: frozenset[int]


def random_setup(seed: str, model: Model | None) -> Setup:
    """Some of the seats count as people, and a few as stand-ins that make no deals."""
    random = Random(seed)
    settings: dict[str, Any] = {
        field.name: random.choice(get_args(field.type) or (False, True))
        for field in msgspec.structs.fields(Settings)
        if type(field.default) is not int
    }
    settings["starting_cash"] = random.choice((100, 1500, 1500, random.randint(100, 10_000)))
    settings["go_salary"] = random.choice((0, 200, 200, 200, int(10 ** random.uniform(1, 4))))
    settings["dealt_deeds"] = random.choice((0, 0, 3, random.randint(1, 14)))
    settings["snake_eyes"] = random.choice((0, 0, 500, random.randint(1, 10_000)))
    settings["inflation_from"] = random.choice((0, 0, 50, random.randint(1, 1000)))
    settings["auctions"] |= settings["purchase"] == "auction_all"
    count = random.randint(2, Settings(preset=settings["preset"]).most_players)
    levels = random.choices(LEVELS, _LEVEL_WEIGHTS, k=count)
    people = frozenset(seat for seat in range(count) if random.random() < 0.2)
    bots = [
        Bot(
            seat,
            level,
            random.choice(PERSONALITIES),
            seed=seed,
            people=people - {seat},
            trades=random.random() > 0.03,
            model=model,
        )
        for seat, level in enumerate(levels)
    ]
    return Setup(Game(count, settings, seed=seed), bots, levels, people)


class TurnLength:
    """Counts the moves of each turn."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._turn = self._moves = self.longest = 0

    def __call__(self, _action: Action, _events: list[Event]) -> None:
        self._moves = self._moves + 1 if self._table.turns == self._turn else 1
        self._turn = self._table.turns
        self.longest = max(self.longest, self._moves)
        if self._moves >= ENDLESS:
            raise RuntimeError(f"turn {self._turn} has no end")


class Played(NamedTuple):
    fault: str
    finished: bool
    turns: int
    longest_turn: int


def play_some(model: Model, seeds: Sequence[str]) -> list[Played]:
    played = []
    for seed in seeds:
        game, bots, _, _ = random_setup(seed, model)
        table, length, fault = game.table, TurnLength(game.table), ""
        try:
            referee.play(game, bots, MAX_TURNS, [length])
        except Exception:
            fault = f"Game {seed}, turn {table.turns}: {traceback.format_exc()}"
        played.append(Played(fault, table.winner is not None, table.turns, length.longest))
    return played


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--seed", default="soak")
    parser.add_argument("--jobs", type=int, default=cores())
    given = parser.parse_args()
    if min(given.games, given.jobs) < 1:
        parser.error("--games and --jobs must be at least 1")
    seeds = [f"{given.seed}:{number}" for number in range(given.games)]
    tasks = [seeds[first : first + _GAMES_A_TASK] for first in range(0, len(seeds), _GAMES_A_TASK)]
    games: list[Played] = []
    for part in in_order(partial(play_some, Model.load(SHIPPED)), tasks, given.jobs):
        games += part
        print(*(game.fault for game in part), sep="", end="", flush=True)
        if len(games) % 1000 == 0 or len(games) == given.games:
            print(
                f"{len(games):,} games, {sum(game.turns for game in games):,} turns:"
                f" {sum(bool(game.fault) for game in games)} faults;"
                f" {sum(game.finished for game in games):,} finished within {MAX_TURNS} turns;"
                f" the longest turn took {max(game.longest_turn for game in games):,} moves",
                flush=True,
            )
    return any(game.fault for game in games)


if __name__ == "__main__":
    sys.exit(main())
