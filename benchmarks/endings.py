"""How soon rising rents end a game: python benchmarks/endings.py

Prints Markdown rows, and exits with 1 if quick games miss their target.
"""

import argparse
import os
import statistics
import sys
from functools import partial

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from passgo.bots.bot import Bot
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.profiles import Level
from passgo.engine.actions import Inflate
from passgo.engine.game import Game
from passgo.lab import referee
from passgo.lab.workers import cores, in_order

#: 95% of quick games are to end within this many turns.
TARGET = 130
#: A level, and whether its bots make deals.
TABLES: tuple[tuple[Level, bool], ...] = (
    ("normal", True),
    ("normal", False),
    ("easy", True),
    ("expert", True),
    ("smartest", True),
)
#: The turn of a standard game after which the table agrees to finish soon.
AGREED_AT = 100


def quick_length(level: Level, trades: bool, model: Model, count: int, seed: str) -> int:
    game = Game(count, {"preset": "quick"}, seed=seed)
    referee.play(game, [Bot(seat, level, trades=trades, model=model) for seat in range(count)])
    return game.table.turns


def turns_left(count: int, seed: str) -> int | None:
    """The turns played after `inflate`, or None if someone was out before it.

    The bots refuse every deal, since that is the table that needs help to finish.
    """
    game = Game(count, seed=seed)
    bots = [Bot(seat, "normal", trades=False) for seat in range(count)]
    referee.play(game, bots, AGREED_AT)
    if len(game.table.seats_in()) < count:
        return None
    game.apply(Inflate(game.table.turn))
    referee.play(game, bots)
    return game.table.turns - AGREED_AT


def spread(lengths: list[int]) -> tuple[int, int]:
    """The median and the 95th percentile."""
    cuts = statistics.quantiles(lengths, n=20)
    return round(cuts[9]), round(cuts[18])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", default="endings")
    parser.add_argument("--jobs", type=int, default=cores())
    given = parser.parse_args()
    if given.games < 20 or given.jobs < 1:
        parser.error("--games must be at least 20, and --jobs at least 1")
    seeds = [f"{given.seed}:{number}" for number in range(given.games)]
    model, missed = Model.load(SHIPPED), False
    for level, trades in TABLES:
        games = [partial(quick_length, level, trades, model, count) for count in (2, 4, 8)]
        spreads = [spread(list(in_order(game, seeds, given.jobs))) for game in games]
        missed |= any(most > TARGET for _, most in spreads)
        cells = " | ".join(f"{usual}, {most}" for usual, most in spreads)
        print(f"| `{level}`{'' if trades else ', refusing every deal'} | {cells} |", flush=True)
    for count in range(2, 9):
        left = [turns for turns in in_order(partial(turns_left, count), seeds, given.jobs) if turns]
        usual, most = spread(left)
        print(f"| {count} players | {len(left)} games | {usual} | {most} |", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
