"""Many games between the same players, with the seats rotated."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import msgspec

from passgo.engine.actions import Action
from passgo.engine.formats.record import write_record
from passgo.engine.game import Game
from passgo.engine.settings import PRESETS, Settings
from passgo.lab import referee
from passgo.lab.deal_figures import DealWatcher
from passgo.lab.faults import Faults
from passgo.lab.offer_limited_player import OfferLimitedPlayer, offer_counter
from passgo.lab.personality_figures import HabitWatcher
from passgo.lab.players import listeners, seat_player
from passgo.lab.user_bot import UserBot
from passgo.lab.workers import in_order

if TYPE_CHECKING:
    from passgo.bots.learned.model import Model

_GAMES_A_TASK = 25


class Tournament(msgspec.Struct, frozen=True):
    players: tuple[str, ...]
    games: int
    seed: str
    settings: Settings = PRESETS["standard"]
    max_turns: int = referee.MAX_TURNS
    #: A `Model`, for Smartest.
    model: Any = None
    #: The folder for each game's record.
    records: Path | None = None
    habits: bool = False
    #: Whether offers are limited as in a room.
    offer_limits: bool = False


class Standing(msgspec.Struct):
    """How one of the players did."""

    wins: int = 0
    tallies: Counter[str] = msgspec.field(default_factory=Counter)
    #: The moves that it failed to make and the times that `hear` raised, and the first cause.
    faults: int = 0
    first_fault: str = ""
    #: The totals of `DEAL_FIGURES`.
    deals: Counter[str] = msgspec.field(default_factory=Counter)
    #: The most times that it offered one swap in one game.
    most_asks: int = 0

    def add(self, other: "Standing") -> None:
        self.wins += other.wins
        self.tallies.update(other.tallies)
        self.faults += other.faults
        self.first_fault = self.first_fault or other.first_fault
        self.deals.update(other.deals)
        self.most_asks = max(self.most_asks, other.most_asks)


class TournamentResult(msgspec.Struct):
    standings: list[Standing]
    #: Each game's turns.
    lengths: list[int] = []
    cpu_seconds: float = 0

    @property
    def unfinished(self) -> int:
        return len(self.lengths) - sum(standing.wins for standing in self.standings)


def run(
    match: Tournament, jobs: int = 1, on_games: Callable[[int], object] = int
) -> TournamentResult:
    """`on_games` is told how many more have been played.

    Raises `BadPlayer`, `OSError` and, if a worker dies, `BrokenExecutor`.
    """
    numbers = range(match.games)
    tasks = [numbers[first : first + _GAMES_A_TASK] for first in numbers[::_GAMES_A_TASK]]
    total = TournamentResult([Standing() for _ in match.players])
    for part in in_order(partial(_play_some, match), tasks, jobs):
        for standing, more in zip(total.standings, part.standings, strict=True):
            standing.add(more)
        total.lengths += part.lengths
        total.cpu_seconds += part.cpu_seconds
        on_games(len(part.lengths))
    return total


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate.

    >>> [round(end, 3) for end in interval(1000, 2000)]
    [0.478, 0.522]
    """
    z = NormalDist().inv_cdf(0.975)
    middle = wins + z * z / 2
    spread = z * (wins * (games - wins) / games + z * z / 4) ** 0.5
    return max(0, middle - spread) / (games + z * z), (middle + spread) / (games + z * z)


def _play_some(match: Tournament, numbers: range) -> TournamentResult:
    outcome = TournamentResult([Standing() for _ in match.players])
    started = time.process_time()
    for number in numbers:
        _play_one(match, number, outcome)
    outcome.cpu_seconds = time.process_time() - started
    return outcome


def _play_one(match: Tournament, number: int, outcome: TournamentResult) -> None:
    count, seed = len(match.players), f"{match.seed}:{number}"
    entrants = [(seat + number) % count for seat in range(count)]
    names = [match.players[entrant] for entrant in entrants]
    game = Game(count, match.settings, seed=seed)
    # The bots' own randomness must tell them nothing of the dice.
    bot_seed = hashlib.sha256(seed.encode()).hexdigest()[:16]
    model: Model | None = match.model
    players = [seat_player(name, seat, bot_seed, model) for seat, name in enumerate(names)]
    actions: list[Action] = []
    faults = [player.faults if isinstance(player, UserBot) else Faults() for player in players]
    deals = DealWatcher(game.table)
    watchers: list[referee.Watcher] = [deals]
    for listener in listeners(players):
        listener.hear(game.opening)
        watchers.append(_telling(listener))
    if match.offer_limits:
        limited = list(map(OfferLimitedPlayer, players, faults))
        players = [*limited]
        watchers.append(offer_counter(game.table, limited))
    if match.records:
        watchers.append(lambda action, _: actions.append(action))
    if habits := HabitWatcher(game.table) if match.habits else None:
        watchers.append(habits)

    referee.play(game, players, match.max_turns, watchers)

    outcome.lengths.append(min(game.table.turns, match.max_turns))
    for seat, entrant in enumerate(entrants):
        standing = Standing(
            wins=seat == game.table.winner,
            tallies=habits.tallies[seat] if habits else Counter(),
            faults=faults[seat].count,
            first_fault=faults[seat].first,
            deals=deals.figures[seat],
            most_asks=deals.most_asks(seat),
        )
        outcome.standings[entrant].add(standing)
    if match.records:
        seats = [
            {"name": f"{name} {e + 1}", "bot": name}
            for name, e in zip(names, entrants, strict=True)
        ]
        record = write_record(game, seats, actions, secrets=True)
        (match.records / f"game-{number + 1:05}.json").write_bytes(record.to_json())


def _telling(listener: UserBot) -> referee.Watcher:
    return lambda _, events: listener.hear(events)
