"""Fit the heuristics' prices to the model's: python -m tools.tuning.worths

Half of the swaps are random, and half are those that a haggler picks against the present numbers.
Run it again, and it mends what the haggler finds next. It rewrites `worths.json`.
"""

import argparse
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from passgo.bots.bot_context import BotContext, context_of
from passgo.bots.heuristic.valuation_weights import FILE, WORTHS, Worths
from passgo.bots.learned.evaluator import Outlook
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.memory import NOBODY
from passgo.bots.profiles import Level
from passgo.bots.search.deal_conditions import weigh
from passgo.bots.search.gain_by_price import FINE, Curve, my_limit, their_limit
from passgo.bots.search.swap_gains import by_own_heuristics
from passgo.engine.settings import Settings
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.bot_play.turns import play_half_turn
from passgo.lab.simulator.games import restart
from passgo.lab.simulator.runtime import CompiledRuntime, seed_of
from passgo.lab.simulator.starts import new_game
from passgo.lab.train.random_changes import random_swap
from passgo.lab.yardsticks.haggler_styles import HAGGLER_STYLES
from passgo.lab.yardsticks.haggling import next_haggle
from passgo.playout.compiled.numpy_records import dtype_of
from passgo.playout.deed_masks import ALL_SETS, COLOURS
from passgo.playout.dice_and_decks import below
from passgo.playout.flat_table import SEATS, FlatTable
from passgo.playout.game import copy_into
from passgo.playout.rules.deals import Swap
from passgo.playout.set_earnings import POTENTIAL, STANDINGS

_TABLE_SIZES = (2, 2, 3, 3, 4, 4, 4, 5, 6)
_LEVELS: tuple[Level, ...] = ("normal", "hard", "expert", "expert")
_LAST_ROUND = 70
#: A limit further than this outside what the two can pay is only known to be that far.
_BEYOND = 250
_SHORTAGE = 8
#: An error counts in full up to this, in the model's dollars, and less past it.
_HUBER = 120
#: For each number but the bonuses: a typical step, and its bounds.
_RANGES = {
    "unsold_discount": (0.2, 0, 0.8),
    "built_discount": (0.2, 0, 0.7),
    "no_houses_discount": (0.2, 0.5, 1),
    "early_premium": (0.2, -0.3, 1),
    "late_discount": (0.2, -1, 0.4),
    "mortgage_discount": (0.1, 0.5, 0.6),
    "turns_now": (5, 0, 200),
    "turns_later": (5, 8, 200),
    "kept_cash": (100, -500, 500),
    "later_funds": (300, 500, 4000),
    "later_funds_lost": (0.2, 0, 1),
    "shortage_relief": (0.2, 0, 1),
    "low_cash": (100, 0, 400),
    "low_cash_cost": (0.2, 0, 0.8),
    "late_low_cash_cost": (0.2, 0, 2),
    "high_cash": (200, 400, 3000),
    "high_cash_discount": (0.2, 0, 0.25),
}
_BONUS_RANGE = (100, -np.inf, np.inf)
_SWAP = np.dtype([(name, "i8") for name in ("seat", "other", "take", "give")])


def _gather(
    game: BotGame,
    start: BotGame,
    bots: tuple[BotContext, BotContext, BotContext],
    outlook: Outlook,
    seed: int,
    found: tuple[Any, ...],
) -> None:
    """Fill the arrays with tables, swaps and the model's curves."""
    (judge, haggler, scratch), (tables, swaps, curves) = bots, found
    table, stream, count, number = game.table, game.luck.streams[SEATS], 0, 0
    while count < len(tables):
        restart(game, start, seed, number)
        number += 1
        while count < len(tables) and table.playing > 1:
            play_half_turn(game, outlook)
            if table.turns > _LAST_ROUND * table.seats:
                break
            if not table.thrown or game.cut_short or table.playing == 1:
                continue
            # A shortage of houses is rare, and is where a set is most easily overrated.
            if table.houses >= _SHORTAGE and below(stream, 5):
                continue
            # As in a young game, so that no price is eased.
            turns, table.turns = table.turns, 1
            copy_into(scratch, haggler)
            judge.seat = scratch.seat = table.turn
            swap = random_swap(table, stream, table.turn)
            if below(stream, 2):
                swap = next_haggle(table, scratch, game.bots, outlook)[0]
            if swap.other != NOBODY and swap.take | swap.give:
                copy_into(tables[count], table)
                copy_into(curves[count], weigh(table, judge, outlook, swap))
                swaps[count].seat, swaps[count].other = table.turn, swap.other
                swaps[count].take, swaps[count].give = swap.take, swap.give
                count += 1
            table.turns = turns


def _limits(curve: Curve, limits: Any) -> None:
    """Where each side breaks even, and where they gain alike."""
    limits[0], limits[1] = my_limit(curve, 0.0), their_limit(curve, 0.0)
    limits[2], limits[3] = my_limit(curve, 1.0), their_limit(curve, 1.0)
    for kind in range(4):
        limits[kind] = min(
            max(limits[kind], curve.cash[0] - _BEYOND), curve.cash[FINE - 1] + _BEYOND
        )


def _errors(bot: BotContext, found: tuple[Any, ...], errors: Any) -> None:
    tables, swaps, curves = found
    for at in range(len(tables)):
        bot.seat, wanted = swaps[at].seat, curves[at]
        swap = Swap(swaps[at].other, swaps[at].take, swaps[at].give)
        curve = by_own_heuristics(tables[at], bot, swap, FINE)
        _limits(curve, errors[at, :4])
        _limits(wanted, errors[at, 4:])
        # A dollar matters little to someone who has all but won or lost.
        span = wanted.cash[FINE - 1] - wanted.cash[0] + 100
        mine = abs(wanted.mine[0] - wanted.mine[FINE - 1]) / span
        theirs = abs(wanted.theirs[0] - wanted.theirs[FINE - 1]) / span
        for kind in range(4):
            weight = min(mine, theirs) if kind > 1 else theirs if kind else mine
            errors[at, kind] = (errors[at, kind] - errors[at, 4 + kind]) * min(weight, 2.0)


def sample(runtime: CompiledRuntime, model: Model, count: int, seed: str) -> tuple[Any, ...]:
    random, parts = Random(seed), []
    judge = context_of(0, "smartest", judged=True)
    judge.style = replace(judge.style, model_weight=1)
    haggler = BotContext(0, HAGGLER_STYLES["expert"], HAGGLER_STYLES["expert"], model=0)
    bots = runtime.load(judge), runtime.load(haggler), runtime.load(haggler)
    game, outlook = runtime.load(BotGame(log=[0])), runtime.outlook([model.weights])
    for _ in range(count // 500):
        levels = random.choices(_LEVELS, k=random.choice(_TABLE_SIZES))
        seated = [context_of(seat, level) for seat, level in enumerate(levels)]
        for bot in seated:
            bot.trades = random.random() < 0.75
        start = runtime.load(new_game(Settings(), seated))
        kinds = (dtype_of(FlatTable), _SWAP, dtype_of(Curve))
        parts.append(tuple(np.zeros(500, kind).view(np.recarray) for kind in kinds))
        runtime.kernel(_gather)(
            game, start, bots, outlook, seed_of(str(random.random())), parts[-1]
        )
    return tuple(np.concatenate(each).view(np.recarray) for each in zip(*parts, strict=True))


def _bonus_shapes() -> Any:
    """The bonuses are sums of these few shapes, so that rare standings borrow from common ones."""
    number, place = np.divmod(np.arange(len(ALL_SETS) * STANDINGS), STANDINGS)
    street, earns = number < len(COLOURS), np.array(POTENTIAL)[number] / 60
    missing = np.array([0, 1, 1, 2, 2, 2, 2, 3])[place]
    shapes = [street * (place == each) * earns for each in range(1, STANDINGS - 1)]
    for each in range(len(ALL_SETS)):
        if each < len(COLOURS):
            shapes += [
                (number == each) * (missing == 0),
                (number == each) * (missing > 0) / 2**missing,
            ]
        else:
            shapes += [(number == each) * (missing == count) for count in range(4)]
    sizes = np.array([whole.bit_count() for whole in ALL_SETS])[number]
    return np.array(shapes, float) * (missing < sizes)


def fit(runtime: CompiledRuntime, found: tuple[Any, ...], size: int, steps: int) -> Worths:
    """Damped Gauss-Newton steps, with slopes by finite differences."""
    bot, old = runtime.load(context_of(0, "normal")), WORTHS[size]
    shapes, names = _bonus_shapes(), list(_RANGES)
    bonuses, weights = len(shapes), np.linalg.lstsq(shapes.T, old.bonus, rcond=None)[0]
    values = np.array([*weights, *(getattr(old, name) for name in names)], float)
    scale, low, high = np.array([_BONUS_RANGE] * bonuses + list(_RANGES.values())).T

    def errors(values: Any) -> Any:
        bot.worths[size].bonus[:] = values[:bonuses] @ shapes
        for name, value in zip(names, values[bonuses:], strict=True):
            setattr(bot.worths[size], name, value)
        result = np.zeros((len(found[0]), 8))
        runtime.kernel(_errors)(bot, found, result)
        return result[:, :4].ravel()

    for step in range(steps):
        now = errors(values)
        if not step:
            print(
                f"{size + 1} rivals, {len(found[0]):,} swaps: off by ${abs(now).mean():.0f}", end=""
            )
        slopes = np.array([errors(values + nudge) - now for nudge in np.diag(scale / 10)]) * 10
        weighted = slopes * np.minimum(1, _HUBER / (abs(now) + 1e-9))
        curvature = weighted @ slopes.T + np.eye(len(values)) * 3 * len(found[0])
        change = np.linalg.solve(curvature, -weighted @ now)
        # A number that is pressed against its bound stays out of the step.
        free = ~((values <= low) & (change < 0) | (values >= high) & (change > 0))
        change[:] = 0
        change[free] = np.linalg.solve(curvature[free][:, free], -weighted[free] @ now)
        values = np.clip(values + change * scale, low, high)
    print(f", then ${abs(errors(values)).mean():.0f}", flush=True)
    rest = {
        name: round(value, 2) for name, value in zip(names, values[bonuses:].tolist(), strict=True)
    }
    return Worths([round(bonus) for bonus in values[:bonuses] @ shapes], **rest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=SHIPPED)
    parser.add_argument("--swaps", type=int, default=60_000)
    parser.add_argument("--steps", type=int, default=15)
    parser.add_argument("--seed", default="worths")
    given = parser.parse_args()
    runtime = CompiledRuntime()
    found = sample(runtime, Model.load(given.model), given.swaps, given.seed)
    sizes = np.minimum(found[0].playing - 2, len(WORTHS) - 1)
    fitted = [
        fit(runtime, tuple(each[sizes == size] for each in found), size, given.steps)
        for size in range(len(WORTHS))
    ]
    lines = b",\n ".join(map(msgspec.json.encode, fitted))
    Path(str(FILE)).write_bytes(b"[\n " + lines + b"\n]\n")


if __name__ == "__main__":
    main()
