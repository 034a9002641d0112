"""Tune a style by CMA-ES: python -m tools.tuning.styles expert|adversary:LEVEL

It prints the numbers, for `profiles.py` or `adversary.py`. What Expert asks of a deal is left
out: against its own kind it would pay to give way, and the adversary would then fleece it.
"""

import argparse
from collections.abc import Callable
from functools import partial
from typing import cast

import cma
import numpy as np
from msgspec.structs import replace

from passgo.bots.bot_context import context_of
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.profiles import Level, Style, style_of
from passgo.engine.settings import Settings
from passgo.lab.adversary import ADVERSARY_STYLES, adversary
from passgo.lab.simulator.games import UNFINISHED
from passgo.lab.simulator.runtime import CompiledRuntime
from passgo.lab.simulator.starts import new_game
from passgo.lab.simulator.win_counts import tally_of
from passgo.lab.workers import cores, in_threads

#: For each number: a typical step, and its bounds.
Ranges = dict[str, tuple[float, float, float]]
_EXPERT: Ranges = {
    "reserve": (40, 20, 300),
    "worst_rent_reserve": (0.05, 0, 0.5),
    "next_throw_reserve": (0.08, 0, 0.8),
    "bid_factor": (0.12, 0.5, 1.6),
    "no_set_bid_factor": (0.12, 0.5, 1.5),
    "blocking_share": (0.25, 0.1, 1.2),
    "poor_rivals_share": (0.25, 0, 1.5),
    "mortgage_to_level": (0.8, 1, 5),
    "cash_before_lifting": (100, 0, 800),
    "stay_in_jail_rent": (40, 10, 300),
}
_ADVERSARY: Ranges = {
    "least_gain": (50, 0, 400),
    "accept_gain_share": (0.3, 0, 3),
    "offer_gain_share": (0.15, 0, 1),
    "offer_concession": (0.3, 0, 1),
    "model_weight": (0.05, 0.5, 1),
    "building_bonus": (4, -20, 20),
}
_TABLES: tuple[tuple[Level, ...], ...] = (
    ("expert",) * 3,
    ("expert",),
    ("normal", "hard", "expert"),
)
_RUNTIME = CompiledRuntime()


def expert_wins(games: int, seed: str, style: Style) -> float:
    """Over an equal's wins, at tables of two and four."""
    shares = []
    for rivals in _TABLES:
        bots = [context_of(seat, level) for seat, level in enumerate(("expert", *rivals))]
        bots[0].style = bots[0].level = style
        shares.append(len(bots) * tally_of(_RUNTIME, new_game(Settings(), bots), games, seed)[0])
    return sum(shares) / len(shares) / games


def adversary_wins(level: Level, games: int, seed: str, style: Style) -> float:
    """A game that it leaves unfinished counts against it twice, since such games prove nothing."""
    bots = [adversary(0, level), *(context_of(seat, level, judged=True) for seat in (1, 2, 3))]
    bots[0].style = bots[0].level = style
    start, models = new_game(Settings(), bots), [Model.load(SHIPPED).weights]
    tally = tally_of(_RUNTIME, start, games, seed, models)
    return (tally[0] - tally[UNFINISHED]) / games


def tune(
    start: Style, ranges: Ranges, wins: Callable[[str, Style], float], generations: int
) -> dict[str, float]:
    step, low, high = np.array(list(ranges.values())).T
    first = np.array([getattr(start, name) for name in ranges])

    def numbers(point: object) -> dict[str, float]:
        values = np.clip(first + step * np.asarray(point), low, high).round(2)
        return dict(zip(ranges, values.tolist(), strict=True))

    search = cma.CMAEvolutionStrategy([0] * len(ranges), 1, {"seed": 1, "verbose": -9})
    for generation in range(generations):
        points = search.ask()
        styles = [replace(start, **numbers(point)) for point in points]
        # One seed for a generation, so that its styles meet the same dice.
        scores = list(in_threads(partial(wins, f"tuning:{generation}"), styles, cores()))
        search.tell(points, [-score for score in scores])
        print(f"{np.mean(scores):.3f} {numbers(search.mean)}", flush=True)
    return numbers(search.mean)


def main() -> None:
    players = ["expert", *(f"adversary:{level}" for level in ADVERSARY_STYLES)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", choices=players)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--generations", type=int, default=20)
    given = parser.parse_args()
    if given.player == "expert":
        tune(style_of("expert"), _EXPERT, partial(expert_wins, given.games), given.generations)
    else:
        level = cast("Level", given.player.partition(":")[2])
        wins = partial(adversary_wins, level, given.games)
        tune(ADVERSARY_STYLES[level], _ADVERSARY, wins, given.generations)


if __name__ == "__main__":
    main()
