"""Each level and personality against its target: python -m benchmarks.bots [PART]...

Prints Markdown rows, and exits with 1 if a target is missed. No bot was tuned or trained on the
default seed.
"""

import argparse
import operator
import os
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from passgo.bots.bot import Bot, Choice
from passgo.bots.bot_context import BotContext, context_of
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.profiles import LEVELS, PERSONALITIES, Level, Personality
from passgo.engine.actions import EndTurn, Roll
from passgo.engine.game import Game
from passgo.engine.settings import Settings
from passgo.engine.table import Table
from passgo.lab import arena, referee
from passgo.lab.adversary import adversary
from passgo.lab.personality_figures import HABITS, figures
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.games import TURNS, UNFINISHED
from passgo.lab.simulator.runtime import CompiledRuntime
from passgo.lab.simulator.starts import new_game, seat_haggler
from passgo.lab.simulator.win_counts import tallies_of, tally_of
from passgo.lab.workers import cores
from passgo.lab.yardsticks.haggler import models_beside
from passgo.lab.yardsticks.haggler_styles import HAGGLER_STYLES

LADDER = (
    ("easy random", 0.85),
    ("normal easy", 0.65),
    ("hard normal", 0.56),
    ("expert hard", 0.54),
)
TOP_OF_THE_LADDER = (
    ("smartest expert", 0.56),
    ("smartest expert expert expert", 0.33),
    ("smartest textbook textbook textbook", 0.70),
)
HAGGLERS: dict[Level, float] = {"normal": 0.65, "expert": 0.45, "smartest": 0.25}
#: The level and number of the adversary's rivals, and the most that it may win.
ADVERSARY: tuple[tuple[Level, int, float], ...] = (
    ("smartest", 3, 0.27),
    ("expert", 3, 0.35),
    ("expert", 7, 0.22),
)
#: Three rivals from the last release, whether they refuse Smartest's offers, and its target.
RELEASED: tuple[tuple[Level, bool, float], ...] = (
    ("smartest", False, 0.33),
    ("expert", False, 0.43),
    ("expert", True, 0.35),
)
#: The figure in which each personality shows, and whether it is to be higher than Balanced's.
SIGNS: dict[Personality, tuple[str, bool]] = {
    "aggressive": ("building_cash", False),
    "conservative": ("mortgages", False),
    "trader": ("deals", True),
    "investor": ("steady", True),
    "opportunist": ("price_paid", False),
    "auction_shark": ("bids", True),
    "tycoon": ("dear", True),
    "banker": ("cash", True),
    "shark": ("pressing", True),
    "blocker": ("blocking", True),
    "gambler": ("free_mortgages", True),
    "survivor": ("jail", True),
}
#: A habit differs clearly if it is off by this share of Balanced's figure.
CLEARLY = 0.15
#: Tables with three Smartest or more play one game in so many.
_SLOW = 4


class Row(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool


class Bench(NamedTuple):
    games: int
    seed: str
    jobs: int
    model: Model

    def play(self, *players: str, habits: bool = False) -> arena.TournamentResult:
        match = arena.Tournament(
            players, self.games, self.seed, model=self.model, habits=habits, offer_limits=True
        )
        return arena.run(match, self.jobs)

    def share(self, *players: str) -> float:
        return self.play(*players).standings[0].wins / self.games

    def row(self, what: str, share: float, target: float, *, at_most: bool = False) -> Row:
        low, high = arena.interval(round(share * self.games), self.games)
        measured = f"{share:.1%} ({low:.1%} to {high:.1%})"
        if at_most:
            return Row(what, measured, f"at most {target:.0%}", share <= target)
        return Row(what, measured, f"{target:.0%}", share >= target)

    def tally_row(
        self, what: str, tally: list[int], target: float, *, at_most: bool = False
    ) -> Row:
        """For seat 0 of a simulated table. The first to move is drawn anew in each game."""
        row = self.row(what, tally[0] / self.games, target, at_most=at_most)
        unfinished = tally[UNFINISHED] / self.games
        return row._replace(measured=f"{row.measured}; {unfinished:.1%} unfinished")

    def simulate(self, start: BotGame) -> list[int]:
        return tally_of(CompiledRuntime(), start, self.games, self.seed, [self.model.weights])


def against(first: BotContext, level: Level, rivals: int = 3) -> BotGame:
    others = [context_of(seat + 1, level, judged=True) for seat in range(rivals)]
    return new_game(Settings(), [first, *others])


def wins(bench: Bench, players: str, target: float) -> Row:
    return bench.row(f"`{players}`", bench.share(*players.split()), target)


def hustled(bench: Bench, level: Level) -> Row:
    hustler, normal = (bench.share(seat, *[level] * 3) for seat in ("hustler", "normal"))
    measured = f"{hustler:.1%}; Normal there {normal:.1%}"
    met = hustler <= normal + 0.03
    return Row(f"`hustler` against three `{level}`", measured, "at most 3 points more", met)


def ending(bench: Bench, level: Level) -> Row:
    outcome = bench.play(*[level] * 4)
    finished, median = 1 - outcome.unfinished / bench.games, statistics.median(outcome.lengths)
    measured = f"{finished:.1%} finished, median {median:.0f} turns"
    return Row(f"Four `{level}`", measured, "98%, under 300", finished >= 0.98 and median < 300)


def levels(bench: Bench) -> Iterator[Row]:
    yield from (wins(bench, *rung) for rung in LADDER)
    yield from (ending(bench, level) for level in LEVELS[:-1])
    yield from (hustled(bench, level) for level in LEVELS[1:-1])


def smartest(bench: Bench) -> Iterator[Row]:
    """What a new model could change."""
    yield from (wins(bench, *rung) for rung in TOP_OF_THE_LADDER)
    fewer = bench._replace(games=max(1, bench.games // _SLOW))
    yield ending(fewer, "smartest")
    yield hustled(fewer, "smartest")


def hagglers(bench: Bench) -> Iterator[Row]:
    """On the simulator, which makes the same moves. In the arena these rows would take hours."""
    runtime, models = CompiledRuntime(), models_beside(bench.model)
    for level, target in HAGGLERS.items():
        start = new_game(Settings(), [context_of(seat, level, judged=True) for seat in range(4)])
        seat_haggler(start, level, HAGGLER_STYLES[level], model=1)
        tally = tally_of(runtime, start, bench.games, bench.seed, models)
        what = f"`haggler:{level}` against three `{level}`"
        yield bench.tally_row(what, tally, target, at_most=True)


def ladder(bench: Bench) -> Iterator[Row]:
    """Each level against three of the one below, on the simulator."""
    for below, level in pairwise(LEVELS):
        tally = bench.simulate(against(context_of(0, level, judged=True), below))
        yield bench.tally_row(f"`{level}` against three `{below}`", tally, 0.31)


def adversaries(bench: Bench) -> Iterator[Row]:
    for level, rivals, target in ADVERSARY:
        tally = bench.simulate(against(adversary(0, level), level, rivals))
        what = f"The adversary against {rivals} `{level}`"
        row = bench.tally_row(what, tally, target, at_most=True)
        yield row._replace(met=row.met and tally[UNFINISHED] < 0.01 * bench.games)


def released(bench: Bench) -> Iterator[Row]:
    """Today's bots against those of the last release. It needs a full clone."""
    from benchmarks import released_bots

    models = [bench.model.weights, released_bots.MODEL.weights]

    def play(level: Level, old: Level, *, shunned: bool = False) -> list[int]:
        rivals = [released_bots.released(seat, old, model=1) for seat in (1, 2, 3)]
        start = new_game(Settings(), [context_of(0, level, judged=True), *rivals])
        start.shunned = int(shunned)
        return released_bots.tally_of(start, bench.games, bench.seed, models)

    for old, shunned, target in RELEASED:
        what = f"`smartest` against three released `{old}`" + ", who refuse its offers" * shunned
        yield bench.tally_row(what, play("smartest", old, shunned=shunned), target)
    for level in LEVELS[2:4]:
        yield bench.tally_row(f"`{level}` against three released ones", play(level, level), 0.25)


def differences(bench: Bench) -> Iterator[Row]:
    """The games whose winner or length changes when one of four bots gets a personality."""

    def results(level: Level, personality: Personality) -> list[list[int]]:
        games = max(1, bench.games // (5 * _SLOW if level == "smartest" else 1))
        start = against(context_of(0, level, personality, judged=True), level)
        each = [range(number, number + 1) for number in range(games)]
        return list(tallies_of(CompiledRuntime(), start, each, bench.seed, [bench.model.weights]))

    usual = {level: results(level, "balanced") for level in LEVELS}
    for name in PERSONALITIES[1:]:
        shares = [
            statistics.mean(map(operator.ne, results(level, name), usual[level]))
            for level in LEVELS
        ]
        measured = " | ".join(f"{share:.0%}" for share in shares)
        yield Row(f"`{name}`", measured, "half at each level", min(shares) >= 0.5)


def crowds(bench: Bench) -> Iterator[Row]:
    """Whether full tables finish, on the simulator."""
    runtime, models = CompiledRuntime(), models_beside(bench.model)
    for level, count in product(LEVELS, (6, 8)):
        games = max(1, bench.games // _SLOW) if level == "smartest" else bench.games
        start = new_game(
            Settings(), [context_of(seat, level, judged=True) for seat in range(count)]
        )
        tally = tally_of(runtime, start, games, bench.seed, models)
        finished = 1 - tally[UNFINISHED] / games
        measured = f"{finished:.1%} finished, mean {tally[TURNS] / games:.0f} turns"
        yield Row(f"{count} `{level}`", measured, "90%", finished >= 0.9)


def personalities(bench: Bench) -> Iterator[Row]:
    for name, (habit, higher) in SIGNS.items():
        own, *others = bench.play(f"normal:{name}", *["normal"] * 3, habits=True).standings
        figure = figures(own.tallies)[habit]
        usual = figures(sum((other.tallies for other in others), Counter[str]()))[habit]
        clear = figure > usual * (1 + CLEARLY) if higher else figure < usual * (1 - CLEARLY)
        share = own.wins / bench.games
        measured = f"{HABITS[habit].words}: {figure:,.2f} against {usual:,.2f}; wins {share:.1%}"
        yield Row(f"`{name}`", measured, "clear; 15 to 35%", clear and 0.15 <= share <= 0.35)


def speed(bench: Bench) -> Iterator[Row]:
    outcome = bench._replace(jobs=1).play(*["normal"] * 4)
    rate = sum(outcome.lengths) / outcome.cpu_seconds
    yield Row("Four `normal` in the arena, turns a CPU second", f"{rate:,.0f}", "none", True)

    times: list[float] = []
    for number in range(bench.games // 20 + 5):
        count = 2 + number % 7
        bots = [Timed(Bot(seat, "smartest", model=bench.model), times) for seat in range(count)]
        referee.play(Game(count, seed=f"{bench.seed}:{number}"), bots)
    median, *_, slowest = statistics.quantiles(times, n=100)[49:]
    measured = f"p99 {slowest:.1f} ms, median {median:.2f} ms, of {len(times):,}"
    yield Row("Smartest's CPU time for a decision", measured, "p99 under 250 ms", slowest < 250)


class Timed:
    """Notes a bot's milliseconds for each move. Throws and ends of turns would only flatter it."""

    def __init__(self, bot: Bot, times: list[float]) -> None:
        self._bot = bot
        self._times = times

    def decide(self, table: Table) -> Choice:
        started = time.process_time()
        choice = self._bot.decide(table)
        spent = 1000 * (time.process_time() - started)
        if spent > 0.1 or not isinstance(choice.action, (Roll, EndTurn)):
            self._times.append(spent)
        return choice


PARTS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    part.__name__: part
    for part in (
        ladder,
        released,
        adversaries,
        differences,
        hagglers,
        levels,
        smartest,
        crowds,
        personalities,
        speed,
    )
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--jobs", type=int, default=cores())
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}: choose from {', '.join(PARTS)}")
    if min(given.games, given.jobs) < 1:
        parser.error("--games and --jobs must be at least 1")
    bench, missed = Bench(given.games, given.seed, given.jobs, Model.load(SHIPPED)), False
    for part in given.parts or PARTS:
        for what, measured, target, met in PARTS[part](bench):
            print(f"| {what} | {measured} | {target} | {'met' if met else 'MISSED'} |", flush=True)
            missed |= not met
    return missed


if __name__ == "__main__":
    sys.exit(main())
