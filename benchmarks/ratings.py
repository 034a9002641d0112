"""The bots' ratings, and how well people's follow their strength: python -m benchmarks.ratings"""

import argparse
import itertools
import random
import statistics

import numpy as np
from numpy.typing import NDArray

from passgo.bots.bot_context import context_of
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.profiles import LEVELS, RATINGS, Level
from passgo.engine.settings import Settings
from passgo.lab.simulator.runtime import CompiledRuntime
from passgo.lab.simulator.starts import new_game
from passgo.lab.simulator.win_counts import tally_of
from passgo.server import rating

#: The wins of each seat, by the levels at the table.
Wins = dict[tuple[Level, ...], list[int]]

_RESAMPLES = 200
_CAREERS = 300


def play(games: int) -> Wins:
    """Every table of four with more than one level, in a random order of seats."""
    runtime, models, wins = CompiledRuntime(), [Model.load(SHIPPED).weights], Wins()
    for mix in itertools.combinations_with_replacement(LEVELS, 4):
        if len(set(mix)) > 1:
            levels = tuple(random.Random(str(mix)).sample(mix, 4))
            bots = [context_of(seat, level, judged=True) for seat, level in enumerate(levels)]
            start = new_game(Settings(), bots)
            wins[levels] = tally_of(runtime, start, games, str(mix), models)[:4]
    return wins


def fit(wins: Wins) -> NDArray[np.float64]:
    """The likeliest ratings, if each seat's chance is in proportion to its strength."""
    at_level = np.array([[[each == level for level in LEVELS] for each in mix] for mix in wins])
    seats, won = at_level.sum(1), np.array(list(wins.values()))
    by_level, strength = np.einsum("ts,tsl->l", won, at_level), np.ones(len(LEVELS))
    for _ in range(500):
        strength = by_level / ((won.sum(1) / (seats @ strength)) @ seats)
    gaps: NDArray[np.float64] = np.log(strength / strength[LEVELS.index("normal")])
    return rating.START.mu + rating.SCALE * gaps


def career(wins: Wins, level: Level, games: int, dice: random.Random) -> float:
    """The rating of a newcomer who plays as well as a level, at tables drawn from those played."""
    skill, mixes = rating.START, [mix for mix in wins if level in mix]
    for mix in dice.choices(mixes, k=games):
        seat, (winner,) = mix.index(level), dice.choices(range(4), wins[mix])
        skills = [skill if at == seat else rating.anchor(each) for at, each in enumerate(mix)]
        if seat == winner:
            skill = rating.after_win(skill, skills[:seat] + skills[seat + 1 :])
        else:
            skill = rating.after_loss(skill, [skills[winner]])
    return skill.mu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="at each of the 65 tables")
    wins, draw, dice = play(parser.parse_args().games), np.random.default_rng(1), random.Random(1)
    again = [
        fit({mix: list(draw.multinomial(sum(w), np.divide(w, sum(w)))) for mix, w in wins.items()})
        for _ in range(_RESAMPLES)
    ]
    print(f"{sum(map(sum, wins.values())):,} games were won.")
    print("| Level | Anchor | Measured | Newcomer after 10 games | After 50 | After 200 |")
    for level, found, error in zip(LEVELS, fit(wins), np.std(again, 0), strict=True):
        cells = [f"`{level}`", str(RATINGS[level]), f"{found:.0f} ± {error:.0f}"]
        for games in (10, 50, 200):
            ends = [career(wins, level, games, dice) for _ in range(_CAREERS)]
            cells.append(f"{statistics.mean(ends):.0f} ± {statistics.stdev(ends):.0f}")
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
