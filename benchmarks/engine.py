"""The CPU time of `Game.apply`, alone and under bots. Run: python benchmarks/engine.py"""

import time

from passgo.engine.actions import Action
from passgo.engine.game import Game
from passgo.lab import referee
from passgo.lab.players import seat_player

GAMES = 10
ROUNDS = 15


def played(seed: str) -> list[Action]:
    actions: list[Action] = []
    bots = [seat_player("normal", seat, seed) for seat in range(4)]
    referee.play(Game(4, seed=seed), bots, 300, [lambda action, _: actions.append(action)])
    return actions


def main() -> None:
    alone, with_bots = [], []
    for _ in range(ROUNDS):
        started = time.process_time()
        games = {seed: played(seed) for seed in map(str, range(GAMES))}
        between = time.process_time()
        for seed, actions in games.items():
            apply = Game(4, seed=seed).apply
            for action in actions:
                apply(action)
        count = sum(map(len, games.values()))
        alone.append((time.process_time() - between) / count)
        with_bots.append((between - started) / count)
    print(f"An action takes {min(alone) * 1e6:.2f} µs, or {min(with_bots) * 1e6:.2f} µs with bots.")


if __name__ == "__main__":
    main()
