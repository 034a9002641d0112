"""Whether the coach is right: python -m benchmarks.coach [mistakes] [accuracy]"""

import argparse
import random
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy

import numpy as np

from passgo.analysis.coach.candidate import Line
from passgo.analysis.coach.game_grader import Marked
from passgo.analysis.coach.grading import Graded
from passgo.analysis.review.game_segments import moments
from passgo.analysis.review.lessons import LessonFinder, accuracy, mistakes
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
from passgo.lab.simulator.odds import TURNS_UNTIL
from passgo.lab.simulator.runtime import CompiledRuntime
from passgo.lab.simulator.starts import among_equals, from_game
from passgo.playout.deed_masks import bits
from passgo.playout.flat_table import worth

_TURNS = 300
#: A line is played out so many times more, until the lead is so many standard errors or at most.
_BATCH, _CLEAR, _MOST_ROLLOUTS = 50, 2.5, 600
#: The yardsticks make the sorts of mistake that no level does.
_PLAYERS = (*LEVELS, "textbook", "random")


def graded_game(names: Sequence[str], seed: str, model: Model) -> list[list[Marked]]:
    """Each seat's decisions."""
    game, actions = Game(len(names), seed=seed), list[Action]()
    bots = [seat_player(name, seat, seed, model) for seat, name in enumerate(names)]
    referee.play(game, bots, _TURNS, [lambda action, _: actions.append(action)])
    record = write_record(game, [{"name": n, "bot": n} for n in names], actions, secrets=True)
    lessons = LessonFinder(record, model)
    for moment in moments(record, record.new_game()):
        for move in moment.moves:
            lessons.follow(move)
    return [[m for m in lessons.marked if m.taken.seat == seat] for seat in range(len(names))]


class Rollouts:
    """Smartest in every seat plays on from where a line ends."""

    def __init__(self, model: Model) -> None:
        self._runtime = runtime = CompiledRuntime()
        self._outlook, self._scratch = (
            runtime.outlook([model.weights]),
            runtime.load(BotGame(log=[0])),
        )
        self._play = runtime.kernel(play_games)

    def lead(self, graded: Graded, most: int) -> float:
        """By how much the other line wins more often. It stops early once that is clear."""
        starts = [self._starts(graded, line) for line in (graded.other, graded.played)]
        leads: list[int] = []
        while len(leads) < most:
            for number in range(len(leads), len(leads) + _BATCH):
                better, played = (self._wins(each, graded.seat, number) for each in starts)
                leads.append(better - played)
            if abs(np.mean(leads)) > _CLEAR * np.std(leads) / len(leads) ** 0.5:
                break
        return float(np.mean(leads))

    def _starts(self, graded: Graded, line: Line) -> list[tuple[float, BotGame]]:
        starts = []
        for share, end in line.ends:
            bots = [among_equals(seat, "smartest", judged=True) for seat in range(end.seats)]
            for bot in bots:
                # Or each would build before its first throw, and undo a failure to build.
                bot.managed = True
            start = from_game(Game.from_table(graded.table), bots)
            start.table = table = deepcopy(end)
            for seat in bits(table.seats_in):
                table.moved = 0
                raise_cash(table, seat, min(0, worth(table, seat)))
            table.moved = 0
            starts.append((share, self._runtime.load(start)))
        return starts

    def _wins(self, starts: list[tuple[float, BotGame]], seat: int, number: int) -> int:
        """Both lines get the same dice in the game of one number."""
        shares, games = zip(*starts, strict=True)
        (start,), tally = (
            random.Random(number).choices(games, shares),
            np.zeros(TALLY_SIZE, np.int64),
        )
        self._play(self._scratch, start, self._outlook, 0, (number, number + 1), TURNS_UNTIL, tally)
        return int(tally[seat])


def named_mistakes(games: int, seed: str, model: Model) -> Iterator[Marked]:
    for number in range(games):
        draw = random.Random(f"{seed}:{number}")
        names = draw.sample(_PLAYERS, draw.choice((2, 3, 4, 4, 4, 5, 6)))
        for own in graded_game(names, f"{seed}:{number}", model):
            yield from mistakes(own)


def check_mistakes(games: int, seed: str, model: Model) -> None:
    rows: dict[str, list[tuple[float, float]]] = defaultdict(list)
    rollouts = Rollouts(model)
    for taken, graded in named_mistakes(games, seed, model):
        pair = (graded.loss, rollouts.lead(graded, _MOST_ROLLOUTS))
        rows["All"].append(pair)
        name = f"{taken.subject}, better: {graded.other.kind}"
        rows[name].append(pair)
        print(f"{name}: named {pair[0]:.1%}, by rollout {pair[1]:.1%}", file=sys.stderr)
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
                if (score := accuracy([each.graded for each in own])) is not None:
                    scores[name].append(score)
        cells = (
            f"{statistics.mean(each):.1f} ± {statistics.stdev(each) / len(each) ** 0.5:.1f}"
            for each in map(scores.__getitem__, LEVELS)
        )
        print(f"| {'Four levels' if mixed else 'Four alike'} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    trials = {"mistakes": (check_mistakes, 14), "accuracy": (check_accuracy, 250)}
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
