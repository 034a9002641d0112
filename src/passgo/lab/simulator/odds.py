"""Playing out the end of a record many times, with fresh dice."""

import threading
import time
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from passgo.bots.bot import Bot
from passgo.bots.learned.model import Model
from passgo.bots.profiles import Level
from passgo.engine.actions import Action, spelled
from passgo.engine.board import DECKS
from passgo.engine.decisions import Managing, Rolling
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.record import Record, write_record
from passgo.engine.game import Game
from passgo.lab import referee
from passgo.lab.simulator.bot_game import BotGame
from passgo.lab.simulator.games import TALLY_SIZE, TURNS, UNFINISHED, play_games
from passgo.lab.simulator.runtime import PlainRuntime, seed_of
from passgo.lab.simulator.starts import among_equals, from_game, unseen_cards
from passgo.lab.workers import in_threads
from passgo.playout import log
from passgo.playout.dice_and_decks import refresh
from passgo.playout.game import LOG_SIZE

LEVEL: Level = "expert"
#: After so many more turns rents start to rise, and after so many the game is nobody's win.
TURNS_UNTIL = (1000, 1500)
_GAMES_A_TASK = 250
#: The simulator's numbers have 64 bits.
_LARGEST = 10**12


class Odds(NamedTuple):
    wins: list[int]
    unfinished: int
    turns: int
    cpu_seconds: float
    #: Whether each seat is still in at the end of the record.
    playing: list[bool]


class _Start(NamedTuple):
    """The engine's game once it waits for a throw or the end of a turn, and the moves to there."""

    game: Game
    moves: list[Action]
    playout: BotGame


def play_out(
    runtime: PlainRuntime,
    record: Record,
    games: int,
    seed: str,
    jobs: int = 1,
    folder: Path | None = None,
    on_games: Callable[[int], object] = int,
    level: Level = LEVEL,
    model: Model | None = None,
) -> Odds:
    """`folder` gets each game's record. Raises `Invalid`, `RefusedAt` and `OSError`.

    Bots of the `level` take every seat. Smartest needs a `model` of the present format.
    """
    game = record.new_game()
    played = [action for action, _ in record.play(game)]
    table = game.table
    if max(table.pot, table.turns, *(player.cash for player in table.players)) > _LARGEST:
        raise Invalid("position", f"the simulator takes no number over {_LARGEST:,}")
    runner = _Runner(runtime, record, played, game, seed, folder, level, model)
    runner.play(range(0))
    started, total = time.process_time(), np.zeros(TALLY_SIZE, np.int64)
    tasks = [range(at, min(games, at + _GAMES_A_TASK)) for at in range(0, games, _GAMES_A_TASK)]
    for task, tally in zip(tasks, in_threads(runner.play, tasks, jobs), strict=True):
        total += tally
        on_games(len(task))
    counts, playing = total.tolist(), [not player.out for player in table.players]
    turns = counts[TURNS] if table.winner is None else 0
    spent = time.process_time() - started
    return Odds(counts[: len(playing)], counts[UNFINISHED], turns, spent, playing)


class _Runner:
    def __init__(
        self,
        runtime: PlainRuntime,
        record: Record,
        played: list[Action],
        game: Game,
        seed: str,
        folder: Path | None,
        level: Level,
        model: Model | None,
    ) -> None:
        self._level, self._model = level, model
        self._runtime, self._record, self._game, self._folder = runtime, record, game, folder
        self._played = [spelled(action) for action in played] if folder else []
        self._seed, self._kernel = seed_of(seed), runtime.kernel(play_games)
        self._local = threading.local()
        self._first = self._start(0)
        self._loaded = runtime.load(self._first.playout)
        # Settling the open decision may use dice or cards, as when a debt for the jail fine holds
        # up a move. Then each game needs its own start.
        self._starts_differ = _luck_used(self._first.game) != _luck_used(game)

    def play(self, numbers: range) -> list[int]:
        if not hasattr(self._local, "playout"):
            blank = BotGame(logging=True) if self._folder else BotGame(log=[0])
            self._local.playout = self._runtime.load(blank)
            self._local.outlook = self._model and self._runtime.outlook([self._model.weights])
        playout, tally = self._local.playout, np.zeros(TALLY_SIZE, np.int64)
        singly = numbers and (self._folder or self._starts_differ)
        for part in [range(n, n + 1) for n in numbers] if singly else [numbers]:
            start, loaded = self._first, self._loaded
            if self._starts_differ:
                start = self._start(part.start)
                loaded = self._runtime.load(start.playout)
            playout.logged, span = 0, (part.start, part.stop)
            self._kernel(playout, loaded, self._local.outlook, self._seed, span, TURNS_UNTIL, tally)
            # The open decision may have ended the turn, as a card to jail does.
            tally[TURNS] += len(part) * (start.game.table.turns - self._game.table.turns)
            if self._folder and part:
                path = self._folder / f"game-{part.stop:05}.json"
                path.write_bytes(self._record_of(start, part.start, playout).to_json())
        return tally.tolist()

    def _start(self, number: int) -> _Start:
        """The simulator begins between moves, so the engine sees the open decision through."""
        game, seats = self._game.copy(), range(len(self._game.table.players))
        luck, random = game.luck, Random(f"{self._seed}:{number}")
        luck.given, luck.seed = tuple(luck.throws_so_far()), str(random.random())
        for pile in luck.piles.values():
            unseen = sorted(pile.cards[: unseen_cards(pile)])
            random.shuffle(unseen)
            pile.dealt = (*pile.dealt[: pile.draws], *unseen)
            pile.cards = (*unseen, *pile.cards[len(unseen) :])
        bots = [Bot(seat, self._level, model=self._model) for seat in seats]
        table, moves = game.table, []
        while table.stack and (table.claims or not isinstance(table.decision, Rolling | Managing)):
            moves.append(bots[referee.next_to_move(table)].decide(table).action)
            game.apply(moves[-1])
        fresh = [among_equals(seat, self._level, judged=self._model is not None) for seat in seats]
        return _Start(game, moves, from_game(game, fresh))

    def _record_of(self, start: _Start, number: int, playout: BotGame) -> Record:
        if playout.logged > LOG_SIZE:
            raise Invalid("", f"game {number + 1} has too many moves for a record")
        record = write_record(start.game, self._record.players, start.moves, secrets=False)
        record = replace(record, board=self._record.board, actions=self._played + record.actions)
        for entry in log.read(playout.log[: playout.logged]):
            if isinstance(entry, tuple):
                record.dice.append(entry)
            else:
                record.actions.append(spelled(entry))
        luck = deepcopy(start.playout.luck)
        refresh(luck, 0, self._seed, number)
        for (deck, cards), pile in zip(DECKS.items(), luck.piles, strict=True):
            getattr(record, deck).extend(cards[card] for card in pile.cards[: pile.unseen])
        return record


def _luck_used(game: Game) -> list[int]:
    return [game.luck.thrown, *(pile.draws for pile in game.luck.piles.values())]
