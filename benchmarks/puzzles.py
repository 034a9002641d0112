"""Answers that were never played out: how many get a grade, and whether rollouts bear it out.

Each is a tested answer with a small change: a building fewer, another bid, or one more mortgage.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from passgo.analysis.puzzles import collection
from passgo.analysis.puzzles.marking import mark
from passgo.analysis.trial_game import BadQuestion
from passgo.engine import actions as a
from passgo.lab.puzzles.puzzle import Answer, Puzzle
from passgo.lab.puzzles.rollouts import Rollouts
from passgo.lab.shipped_model import shipped_model
from passgo.lab.simulator.runtime import best_runtime


def variations(puzzle: Puzzle, answer: Answer) -> Iterator[list[a.Action]]:
    game, moves = puzzle.game(), [move for move in answer.actions if move.seat == puzzle.seat]
    for at, move in enumerate(moves):
        if type(move) is a.Bid:
            cash = game.table.players[puzzle.seat].cash
            for amount in (move.amount + change for change in (-100, -30, 30, 100)):
                if amount <= max(cash, move.amount) and amount > puzzle.rival_limit / 2:
                    yield [*moves[:at], a.Bid(puzzle.seat, amount)]
        elif type(move) is a.Build and type(moves[at + 1]) is a.EndTurn:
            yield [*moves[:at], moves[-1]]
    if puzzle.kind == "build":
        for deed in game.table.deeds_of(puzzle.seat):
            if not game.table.holds_set(puzzle.seat, deed):
                yield [*moves[:-1], a.Mortgage(puzzle.seat, deed), moves[-1]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=60)
    parser.add_argument("--games", type=int, default=150)
    asked, model, random = parser.parse_args(), shipped_model(), Random(0)
    rollouts, counts, seconds = Rollouts(best_runtime(), model), Counter[str](), list[float]()
    puzzles = [each for each in collection.shipped().values() if each.kind in ("bid", "build")]
    while len(seconds) < asked.answers:
        puzzle = random.choice(puzzles)
        moves = random.choice([[], *variations(puzzle, random.choice(puzzle.answers[:2]))])
        started = time.process_time()
        try:
            marked = mark(puzzle, moves, model)
        except BadQuestion:
            continue
        if not marked.grade:
            continue
        seconds.append(time.process_time() - started)
        verdict = marked.grade.verdict
        counts[verdict] += 1
        if verdict != "untested":
            # A right answer must beat the next best, and a wrong one must lose to the best.
            pair = [Answer("varied", tuple(marked.played)), puzzle.answers[verdict == "right"]]
            (results,) = rollouts.looks(replace(puzzle, answers=pair), "varied", [asked.games])
            ((lead, _),) = results.leads()
            counts[f"{verdict}, borne out"] += lead > 0 if verdict == "right" else lead < 0
    for name, count in sorted(counts.items()):
        print(f"{name}: {count}")
    print(f"The slowest grade took {1000 * max(seconds):.0f} ms of CPU.")


if __name__ == "__main__":
    main()
