"""The CPU time of an analysis: python -m benchmarks.analysis [--games N]

It times the worker's whole job, from a record's bytes to the answer's, with the coach's lines.
Set OPENBLAS_NUM_THREADS=1, as the server does, or the time of idle threads is counted too.
"""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from passgo.analysis.position_report import Question
from passgo.bots.bot import Bot
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.profiles import LEVELS
from passgo.engine.actions import Action
from passgo.engine.formats.record import Record, write_record
from passgo.engine.game import Game
from passgo.lab import referee
from passgo.lab.players import seat_player
from passgo.server.jobs.analysis_tasks import encoded_analysis

_STAGES = ("Early", "Middle", "Late")
_POSITIONS_A_STAGE = 8
_TURNS, _LONG_TURNS = 400, 2000


def _record(
    names: Sequence[str], seed: str, turns: int, model: Model, *, trades: bool = True
) -> Record:
    game, actions = Game(len(names), seed=seed), list[Action]()
    bots = [seat_player(name, seat, seed, model) for seat, name in enumerate(names)]
    if not trades:
        bots = [Bot(seat, "normal", trades=False) for seat in range(len(names))]
    referee.play(game, bots, turns, [lambda action, _: actions.append(action)])
    return write_record(game, [{"name": n, "bot": n} for n in names], actions, secrets=True)


def _times(record: Record, steps: range, draw: random.Random, model: Model) -> Iterator[float]:
    for step in draw.choices(steps, k=_POSITIONS_A_STAGE):
        data = replace(record, actions=record.actions[:step]).to_json()
        started = time.process_time()
        encoded_analysis(data, Question(), model)
        yield 1000 * (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=14)
    games, model, draw = parser.parse_args().games, Model.load(SHIPPED), random.Random("analysis")
    rows: dict[str, list[float]] = defaultdict(list)
    for number in range(games):
        players, smartest = 2 + number % 7, number // 7 % 2
        names = ["smartest" if smartest else draw.choice(LEVELS) for _ in range(players)]
        record = _record(names, f"analysis:{number}", _TURNS, model)
        third = len(record.actions) // len(_STAGES)
        for at, stage in enumerate(_STAGES):
            times = list(_times(record, range(at * third, (at + 1) * third), draw, model))
            size = "2 to 4" if players <= 4 else "5 to 8"
            for row in ("All of those", stage, f"{size} players", *["Only Smartest"] * smartest):
                rows[row] += times
    for players in (4, 6, 8):
        # With no deals a game seldom ends, and the coach has most swaps to price.
        record = _record(
            ["smartest"] * players, f"long:{players}", _LONG_TURNS, model, trades=False
        )
        steps = range(len(record.actions) * 9 // 10, len(record.actions))
        rows[f"{players} with no deals, near {steps.stop:,} actions"] += _times(
            record, steps, draw, model
        )
    print("| Positions | Timed | Median ms | p95 ms | Slowest ms |")
    for row, times in rows.items():
        cells = " | ".join(f"{each:.0f}" for each in np.percentile(times, (50, 95, 100)))
        print(f"| {row} | {len(times)} | {cells} |")


if __name__ == "__main__":
    main()
