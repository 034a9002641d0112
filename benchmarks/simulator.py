"""The simulator's turns in a CPU second: python -m benchmarks.simulator"""

import argparse
import time

from passgo.bots.bot_context import context_of
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.profiles import LEVELS
from passgo.engine.formats.record import FORMAT, Record
from passgo.engine.settings import Settings
from passgo.lab.simulator.games import TURNS
from passgo.lab.simulator.odds import play_out
from passgo.lab.simulator.runtime import CompiledRuntime
from passgo.lab.simulator.starts import new_game
from passgo.lab.simulator.win_counts import tally_of

#: Smartest plays this share of the games.
_SLOW = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    games, runtime = max(_SLOW, parser.parse_args().games), CompiledRuntime()
    odds = play_out(runtime, Record(FORMAT, [{"name": "Bot"}] * 4), games, "speed")
    print(f"| `passgo odds`, from a new game of four | {odds.turns / odds.cpu_seconds:,.0f} |")
    for level in LEVELS:
        start = new_game(Settings(), [context_of(seat, level, judged=True) for seat in range(4)])
        models = [Model.load(SHIPPED).weights] if level == "smartest" else []
        tally_of(runtime, start, 0, "compile", models)
        started = time.process_time()
        turns = tally_of(runtime, start, games // _SLOW if models else games, "speed", models)[
            TURNS
        ]
        print(f"| Four `{level}` | {turns / (time.process_time() - started):,.0f} |", flush=True)


if __name__ == "__main__":
    main()
