"""Games to learn from: mixed tables and settings, with some deals and buildings forced at random.

Bots alone would never show the model what a bad deal leads to.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from passgo.bots.bot import Bot
from passgo.bots.holdings import SET_AT, deeds_in, holdings_of, price_of
from passgo.bots.learned.encoding import Encodings, encode, stacked
from passgo.bots.learned.model import Model
from passgo.bots.profiles import LEVELS, PERSONALITIES, Level
from passgo.engine.actions import Accept, Action, Build, Goods, Mortgage, Offer
from passgo.engine.events import Event
from passgo.engine.game import Game
from passgo.engine.table import Table
from passgo.lab import referee

#: In `Positions.ends`: the game goes on to the next row, or is cut off after this one.
GOES_ON, CUT = -1, -2

_TABLE_SIZES = {2: 32, 3: 13, 4: 40, 5: 6, 6: 5, 7: 2, 8: 2}
_MAX_TURNS = 500
_MOVES_BETWEEN_SAMPLES = 14
_TURNS_BETWEEN_SHAKES = 45
_HOUSE_RULES: dict[str, tuple[Any, ...]] = {
    "starting_cash": (300, 1000, 2000, 2500, 5000),
    "go_salary": (0, 100, 300, 400, 1000),
    "free_parking": ("pot",),
    "double_go": (True,),
    "income_tax": ("percent",),
    "auctions": (False,),
    "rent": ("ask",),
}


class Positions(NamedTuple):
    """Positions in the order of play."""

    encodings: Encodings
    #: For each: `GOES_ON`, `CUT`, or the seat that went on to win if it is its game's last.
    ends: NDArray[np.int8]

    @classmethod
    def joined(cls, parts: Sequence["Positions"]) -> "Positions":
        return cls(
            np.concatenate([part.encodings for part in parts]),
            np.concatenate([part.ends for part in parts]),
        )


def play_games(models: Sequence[Model], seeds: Sequence[str]) -> Positions:
    """Smartest takes part if there are `models`, each of its seats with any one of them."""
    return Positions.joined([_play(models, seed) for seed in seeds])


def _play(models: Sequence[Model], seed: str) -> Positions:
    random = Random(seed)
    count = random.choices(list(_TABLE_SIZES), list(_TABLE_SIZES.values()))[0]
    changed = random.sample(list(_HOUSE_RULES), random.choice((0, 0, 0, 0, 0, 1, 2, 3)))
    game = Game(count, {key: random.choice(_HOUSE_RULES[key]) for key in changed}, seed=seed)
    levels: Sequence[Level] = LEVELS if random.random() < 0.25 else ("expert", "smartest")
    bots = [
        Bot(
            seat,
            random.choice(levels),
            random.choice(PERSONALITIES) if random.random() < 0.3 else "balanced",
            seed=str(random.random()),
            model=random.choice(models) if models else None,
        )
        for seat in range(count)
    ]
    sampler, table = _Sampler(game.table, random), game.table
    while table.winner is None and table.turns <= _MAX_TURNS:
        until = table.turns + int(random.expovariate(1 / _TURNS_BETWEEN_SHAKES))
        referee.play(game, bots, min(until, _MAX_TURNS), [sampler])
        if table.winner is None:
            sampler.take(CUT)
            (_force_deal if random.random() < 0.8 else _force_building)(game, random)
            sampler.take(GOES_ON)
    sampler.ends[-1] = CUT if table.winner is None else table.winner
    return Positions(stacked(sampler.rows), np.array(sampler.ends, np.int8))


class _Sampler:
    """Encodes a position now and then, and after every deal."""

    def __init__(self, table: Table, random: Random) -> None:
        self._table = table
        self._random = random.random
        self.rows: list[list[int]] = []
        self.ends: list[int] = []
        self.take(GOES_ON)

    def __call__(self, action: Action, _events: list[Event]) -> None:
        due = self._random() * _MOVES_BETWEEN_SAMPLES < 1 or type(action) is Accept
        if due and self._table.winner is None:
            self.take(GOES_ON)

    def take(self, end: int) -> None:
        self.rows.append(encode(self._table))
        self.ends.append(end)


def _force_deal(game: Game, random: Random) -> None:
    table, seat = game.table, game.table.turn
    other, held = random.choice(table.seats_after(seat)), holdings_of(table).held
    take, give = (_wanted(held[a], held[b], random) for a, b in ((seat, other), (other, seat)))
    cash = int(price_of(take) * 3 * random.random() - price_of(give) * 3 * random.random())
    cash = max(-table.players[other].cash, min(cash, table.players[seat].cash))
    mine, theirs = Goods(max(cash, 0), deeds_in(give)), Goods(max(-cash, 0), deeds_in(take))
    if not game.check(offer := Offer(seat, other, mine, theirs)):
        game.apply(offer)
        game.apply(Accept(other))


def _wanted(mine: int, theirs: int, random: Random) -> int:
    """Nothing, any one of their deeds, or most often their part of a set that both have part of."""
    shared = [SET_AT[deed] & theirs for deed in deeds_in(theirs) if SET_AT[deed] & mine]
    singles = [1 << deed for deed in deeds_in(theirs)]
    return random.choice(random.choice(([0], singles, shared, shared)) or [0])


def _force_building(game: Game, random: Random) -> None:
    seat = game.table.turn
    deeds = game.table.deeds_of(seat)
    for _ in range(random.randint(1, 6)):
        random.shuffle(deeds)
        moves = (kind(seat, deed) for kind in (Build, Mortgage) for deed in deeds)
        if move := next((move for move in moves if not game.check(move)), None):
            game.apply(move)
