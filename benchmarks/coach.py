"""Whether the coach is right: python -m benchmarks.coach [mistakes] [accuracy]"""

import argparse
import random
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy

import numpy as np

from passgo.analysis.coach.candidate import Line
from passgo.analysis.coach.grading import Graded
from passgo.analysis.review.game_segments import moments
from passgo.analysis.review.lessons import LessonFinder, accuracy, mistakes
from passgo.bots.bot_context import context_of
from passgo.bots.heuristic.raising_cash import raise_cash
from passgo.bots.learned.model import SHIPPED, Model
from passgo.bots.profiles import LEVELS
from passgo.engine.actions import Action
from passgo.engine.formats.record import write_record
from passgo.engine.game import Game
from passgo.lab import referee
from passgo.lab.players import seat_player
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.games import TALLY_SIZE, play_games
from passgo.lab.simulator.odds import LEVEL, TURNS_UNTIL
from passgo.lab.simulator.runtime import CompiledRuntime
from passgo.lab.simulator.starts import from_game
from passgo.playout.deed_masks import bits
from passgo.playout.flat_table import worth

_TURNS = 300
_ROLLOUTS = 2000
#: The yardsticks make the sorts of mistake that no level does.
_PLAYERS = (*LEVELS, "textbook", "random")


def graded_game(names: Sequence[str], seed: str, model: Model) -> list[list[Graded]]:
    """Each seat's decisions."""
    game, actions = Game(len(names), seed=seed), list[Action]()
    bots = [seat_player(name, seat, seed, model) for seat, name in enumerate(names)]
    referee.play(game, bots, _TURNS, [lambda action, _: actions.append(action)])
    record = write_record(game, [{"name": n, "bot": n} for n in names], actions, secrets=True)
    lessons = LessonFinder(record, model)
    for moment in moments(record, record.new_game()):
        for move in moment.moves:
            lessons.follow(move)
    return [[g for g in lessons.graded if g.taken.seat == seat] for seat in range(len(names))]


def rollout(graded: Graded, line: Line) -> float:
    """The player's share of the wins. Each line gets the same dice."""
    runtime, taken, won = CompiledRuntime(), graded.taken, 0.0
    for seed, (share, end) in enumerate(line.ends):
        bots = [context_of(seat, LEVEL) for seat in range(end.seats)]
        for bot in bots:
            # Or each would build before its first throw, and undo a failure to build.
            bot.managed = True
        start = from_game(Game.from_table(taken.table), bots)
        start.table = table = deepcopy(end)
        for seat in bits(table.seats_in):
            table.moved = 0
            raise_cash(table, seat, min(0, worth(table, seat)))
        table.moved = 0
        games, tally = round(_ROLLOUTS * share), np.zeros(TALLY_SIZE, np.int64)
        scratch, loaded = runtime.load(BotGame(log=[0])), runtime.load(start)
        runtime.kernel(play_games)(scratch, loaded, None, seed, (0, games), TURNS_UNTIL, tally)
        won += share * tally[taken.seat] / games
    return won


def named_mistakes(games: int, seed: str, model: Model) -> Iterator[Graded]:
    for number in range(games):
        draw = random.Random(f"{seed}:{number}")
        names = draw.sample(_PLAYERS, draw.choice((2, 3, 4, 4, 4, 5, 6)))
        for own in graded_game(names, f"{seed}:{number}", model):
            yield from mistakes(own)


def check_mistakes(games: int, seed: str, model: Model) -> None:
    rows: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for each in named_mistakes(games, seed, model):
        pair = (each.loss, rollout(each, each.other) - rollout(each, each.taken.line))
        rows["All"].append(pair)
        rows[f"{each.taken.subject}, better: {each.other.kind}"].append(pair)
    print("| Mistakes | Named | Worse by rollout | Mean points named | By rollout |")
    for name, pairs in sorted(rows.items()):
        named, found = np.array(pairs).T * 100
        cells = f"{(found > 0).mean():.1%} | {named.mean():.1f} | {found.mean():.1f}"
        print(f"| {name} | {len(pairs)} | {cells} |", flush=True)


def check_accuracy(games: int, seed: str, model: Model) -> None:
    print(f"| Table | {' | '.join(LEVELS)} |")
    for mixed in (True, False):
        scores: dict[str, list[float]] = defaultdict(list)
        for number in range(games):
            draw = random.Random(f"{seed}:{number}")
            names = draw.sample(LEVELS, 4) if mixed else [LEVELS[number % len(LEVELS)]] * 4
            for name, own in zip(names, graded_game(names, f"{seed}:{number}", model), strict=True):
                if (score := accuracy(own)) is not None:
                    scores[name].append(score)
        cells = (
            f"{statistics.mean(each):.1f} ± {statistics.stdev(each) / len(each) ** 0.5:.1f}"
            for each in map(scores.__getitem__, LEVELS)
        )
        print(f"| {'Four levels' if mixed else 'Four alike'} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    trials = {"mistakes": (check_mistakes, 50), "accuracy": (check_accuracy, 250)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=" or ".join(trials))
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", default="coach")
    given, model = parser.parse_args(), Model.load(SHIPPED)
    for name in given.trials or trials:
        check, games = trials[name]
        check(given.games or games, given.seed, model)


if __name__ == "__main__":
    main()
