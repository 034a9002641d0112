"""Put a bot in a position, and see what it does."""

import itertools
from functools import cache
from pathlib import Path

from passgo.bots.bot import Bot
from passgo.bots.learned.model import SHIPPED, Model
from passgo.engine.actions import Goods, Offer
from passgo.engine.decisions import waited_on
from passgo.engine.game import Game
from passgo.lab import referee


@cache
def shipped():
    return Model.load(SHIPPED)


@cache
def first_model():
    """The one that release 0.1 shipped."""
    return Model.load(Path(__file__).with_name("released") / "0.1.safetensors")


def bot(seat, level, personality="balanced", **keys):
    return Bot(seat, level, personality, model=shipped(), **keys)


def goods(*deeds, cash=0, cards=()):
    return Goods(cash, deeds, cards)


def answer(game, level, give, take, personality="balanced", **keys):
    """Seat 1's choice when seat 0 offers to give the one for the other."""
    game.apply(Offer(0, 1, give, take))
    choice = bot(1, level, personality, **keys).decide(game.table)
    assert game.check(choice.action) is None
    return choice


def moves(game, player, seat=0):
    """Play a bot's moves for as long as the game waits on its seat in this turn."""
    played, turn = [], game.table.turns
    while game.table.turns == turn and game.table.stack and seat in waited_on(game.table.decision):
        played.append(player.decide(game.table).action)
        game.apply(played[-1])
    return played


def tables_of(count, seed):
    """A copy of the table as each turn begins, in game after game between Normal bots."""
    for number in itertools.count():
        game = Game(count, seed=f"{seed}:{number}")
        bots = [Bot(seat, "normal") for seat in range(count)]
        while game.table.stack and game.table.turns < 30 * count:
            yield game.table.copy()
            referee.play(game, bots, game.table.turns)
