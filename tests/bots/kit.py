"""Put a bot in a position, and see what it does."""

from functools import cache

from passgo.bots.bot import Bot
from passgo.bots.learned.model import SHIPPED, Model
from passgo.engine.actions import Goods, Offer
from passgo.engine.frames import waited_on


@cache
def shipped():
    return Model.load(SHIPPED)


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
