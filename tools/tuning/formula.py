"""Fit Expert's formula to the model: python -m tools.tuning.formula

It forces random deals at the tables that training plays, and fits by least squares what each does
to the model's scores. It rewrites `formula.json`.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from passgo.bots.learned import features, formula
from passgo.bots.learned.evaluator import FeatureOutlook
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.learned.network import Floats, forward, mean_of_rivals
from passgo.bots.profiles import BY_HEURISTICS
from passgo.bots.search.gain_by_price import COARSE, my_limit
from passgo.bots.search.swap_gains import by_own_heuristics
from passgo.engine.board import SIZE
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.bot_play.turns import play_half_turn
from passgo.lab.simulator.games import any_of, restart
from passgo.lab.train.opponents import random_table
from passgo.lab.train.random_changes import random_swap
from passgo.playout.deed_masks import ALL_DEEDS, mortgage_value
from passgo.playout.flat_table import SEATS, spare_deeds, worth
from passgo.playout.rules.deals import Swap, carry_out, exchange

Doubles = NDArray[np.float64]

_LAST_TURN = 300
#: The share of turns that it samples, and the deals that it tries in each.
_SAMPLED, _DEALS = 0.2, 6
#: How much a position's scores count, beside the change that a deal makes to them.
_LEVEL_WEIGHT = 0.15
#: Each size of table is drawn toward the weights of all sizes together, and those toward 0.
_RIDGE = 0.5


def _deals(game: BotGame, outlook: FeatureOutlook, random: Random) -> Iterator[Floats]:
    """The features before and after each of some deals, by position, player and feature."""
    table, stream = game.table, game.luck.streams[SEATS]
    usual = table.mortgaged
    if random.random() < 0.25:
        # Bots seldom mortgage early, and the formula would be left to guess what that costs.
        table.mortgaged |= random.getrandbits(SIZE) & ALL_DEEDS & ~table.free & ~table.built_sets
    outlook.clear()
    outlook.add(table)
    for _ in range(_DEALS):
        seat = table.turn if random.random() < 0.8 else any_of(stream, table.seats_in)
        swap, before = random_swap(table, stream, seat), (table.cash.copy(), table.mortgaged)
        # Cash is negative while a bot weighs a debt, or the mortgages that a deal would need.
        if random.random() < 0.08:
            table.cash[seat] = -int(random.random() * (worth(table, seat) - table.cash[seat]) / 2)
        curve = by_own_heuristics(table, game.bots[seat], swap, COARSE)
        least, most = curve.cash[0], curve.cash[COARSE - 1]
        cash = random.gauss(my_limit(curve, 1.0), 300)
        if random.random() < 0.4 or not least <= cash <= most:
            cash = (
                random.choice((least, most, 0, random.uniform(least, most)))
                * random.random() ** 0.5
            )
        if random.random() < 0.2:
            cash += random.random() * mortgage_value(spare_deeds(table, seat) & ~swap.give)
        carry_out(table, seat, swap, int(cash), 0)
        outlook.add(table)
        exchange(table, seat, Swap(swap.other, swap.give, swap.take))
        table.cash, table.mortgaged = before
    seen, table.mortgaged = outlook.features(), usual
    return (seen[[0, after]] for after in range(1, _DEALS + 1))


def sample(model: Model, count: int, seed: int) -> dict[int, list[Floats]]:
    """Pairs of positions, by the number of players."""
    random, outlook, game = Random(seed), FeatureOutlook(model.weights), BotGame(log=[0])
    found = defaultdict[int, list[Floats]](list)
    while sum(map(len, found.values())) < count:
        start = random_table(random, 0)
        start.table.kinds = [features.UNKNOWN] * SEATS
        for bot in start.bots:
            # So that the positions do not depend on the weights that are being replaced.
            bot.style = replace(bot.style, judgement=BY_HEURISTICS, max_swaps_widened=0)
        restart(game, start, seed, random.getrandbits(30))
        while game.table.playing > 1 and game.table.turns < _LAST_TURN:
            # Most late turns are a duel's, in which there is little left to deal in.
            share = _SAMPLED * min(1.0, (game.table.playing / 4) ** 1.5)
            if game.table.thrown and random.random() < share:
                found[game.table.playing] += _deals(game, outlook, random)
            play_half_turn(game, None)
    return found


def _gated(seen: Floats) -> Floats:
    """Each feature times each gate."""
    flat, players = seen.reshape(-1, features.FEATURES), seen.shape[-2]
    unsold = flat[:, [features.FOR_SETS + features.UNSOLD_FEATURE]]
    by_cash = flat[:, -features.BY_CASH :]
    earnings, cash = by_cash[:, [features.EARNINGS_FEATURE]], by_cash[:, [features.CASH_FEATURE]]
    rivals = (mean_of_rivals(each, players) for each in (earnings, cash))
    gates = np.hstack(np.broadcast_arrays(*formula.gates(unsold, earnings, *rivals)))  # type: ignore[arg-type]
    products: Floats = flat[:, :, None] * gates[:, None, :].astype(np.float32)
    return products.reshape(*seen.shape[:-1], -1)


def _equations(model: Model, pairs: Floats) -> Doubles:
    """The normal equations, with their right side as the last column."""
    count, _, players, _ = pairs.shape
    chances = forward(model.weights, pairs.reshape(2 * count, players, -1)).chances
    chances = chances.reshape(count, 2, players, 1)
    rows, usual = np.concatenate((_gated(pairs), np.log(chances + 1e-6)), 3), chances.mean(1)
    # Scores count only beside each other, and most where the game is open.
    rows -= (rows * usual[:, None]).sum(2, keepdims=True)
    rows *= np.sqrt(usual * (1 - usual))[:, None]
    stacked = np.stack((rows[:, 1] - rows[:, 0], _LEVEL_WEIGHT * rows[:, 0]))
    stacked = stacked.reshape(-1, rows.shape[-1])
    return np.asarray(stacked.T @ stacked, float)[:-1]


def fit(model: Model, found: dict[int, list[Floats]]) -> Doubles:
    unknowns = features.FEATURES * formula.GATES
    by_size, ridge = np.zeros((formula.SIZES, unknowns, unknowns + 1)), _RIDGE * np.eye(unknowns)
    for players, pairs in found.items():
        for first in range(0, len(pairs), 1000):
            by_size[formula.size_of(players)] += _equations(model, np.array(pairs[first:][:1000]))
    total = by_size.sum(0)
    shared = np.linalg.solve(total[:, :-1] + ridge, total[:, -1])
    own = [np.linalg.solve(each[:, :-1] + ridge, each[:, -1] + _RIDGE * shared) for each in by_size]
    return np.reshape(own, (formula.SIZES, -1, formula.GATES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=SHIPPED)
    parser.add_argument("--deals", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    model = Model.load(given.model)
    found = sample(model, given.deals, given.seed)
    print({players: len(found[players]) for players in sorted(found)})
    sizes = (
        json.dumps(each, separators=(",", ":")) for each in fit(model, found).round(3).tolist()
    )
    Path(str(formula.FILE)).write_text("[\n " + ",\n ".join(sizes) + "\n]\n")


if __name__ == "__main__":
    main()
