"""The CPU time of reviewing games of about 300 turns. Run: python benchmarks/review.py"""

import statistics
import time
from collections.abc import Iterator
from itertools import count, islice

from passgo.analysis.review import review
from passgo.bots.learned.model import SHIPPED, Model
from passgo.engine.actions import Action
from passgo.engine.formats.record import read_record, write_record
from passgo.engine.game import Game
from passgo.lab import referee
from passgo.lab.players import seat_player

GAMES = 10
TURNS = 300
TABLES = (
    ("normal", 4, "standard"),
    ("normal", 8, "standard"),
    ("normal", 6, "rulebook"),
    ("smartest", 4, "standard"),
    ("smartest", 8, "standard"),
)


def long_game(level: str, players: int, preset: str, seed: str, model: Model) -> bytes | None:
    game = Game(players, {"preset": preset}, seed=seed)
    actions: list[Action] = []
    bots = [seat_player(level, seat, seed, model) for seat in range(players)]
    referee.play(game, bots, TURNS, [lambda action, _: actions.append(action)])
    seats = [{"name": f"Seat {seat}", "bot": level} for seat in range(players)]
    record = write_record(game, seats, actions, secrets=True)
    return record.to_json() if game.table.turns >= TURNS else None


def seconds(level: str, players: int, preset: str, model: Model) -> Iterator[float]:
    games = filter(None, (long_game(level, players, preset, str(seed), model) for seed in count()))
    for data in islice(games, GAMES):
        started = time.process_time()
        review(read_record(data), model)
        yield time.process_time() - started


def main() -> None:
    model = Model.load(SHIPPED)
    for level, players, preset in TABLES:
        taken = list(seconds(level, players, preset, model))
        figures = f"median {statistics.median(taken):.3f} s, most {max(taken):.3f} s"
        print(f"{players} {level}, {preset}, {GAMES} games of {TURNS} turns: {figures}")


if __name__ == "__main__":
    main()
