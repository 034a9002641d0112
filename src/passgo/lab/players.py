"""Players by name: a level, a level and personality, a yardstick, or a user's own class."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, cast

from passgo.bots.bot import Bot, Choice
from passgo.bots.profiles import LEVELS, PERSONALITIES, Personality
from passgo.engine.table import Table
from passgo.lab.class_name import BadPlayer, make_bot
from passgo.lab.user_bot import UserBot
from passgo.lab.yardsticks.hustler import Hustler
from passgo.lab.yardsticks.random_mover import RandomMover
from passgo.lab.yardsticks.textbook import Textbook

if TYPE_CHECKING:
    from passgo.bots.learned.model import Model


class Contestant(Protocol):
    def decide(self, table: Table) -> Choice: ...


class Trusted(ABC):
    """A benchmark's class, named like a user's. It plays unguarded, as a built-in player does."""

    @abstractmethod
    def take_seat(self, seat: int, seed: str, names: Sequence[str]) -> Contestant: ...


def is_smartest(name: str) -> bool:
    return name.partition(":")[0] == "smartest"


def seat_player(
    name: str,
    seat: int,
    seed: str = "",
    model: "Model | None" = None,
    people: frozenset[int] = frozenset(),
    names: Sequence[str] = (),
) -> Contestant:
    """`names` are those of all the seats, where known. Raises `BadPlayer`."""
    level, colon, personality = name.partition(":")
    if level in LEVELS:
        if colon and personality not in PERSONALITIES:
            known = ", ".join(PERSONALITIES)
            raise BadPlayer(f"there is no personality {personality!r}: choose from {known}")
        habit = cast("Personality", personality or "balanced")
        return Bot(seat, level, habit, seed=seed, people=people, model=model)
    match name:
        case "random":
            return RandomMover(seat, seed)
        case "textbook":
            return Textbook(seat)
        case "hustler":
            return Hustler(seat, seed)
    if colon:
        bot = make_bot(name)
        return bot.take_seat(seat, seed, names) if isinstance(bot, Trusted) else UserBot(bot, seat)
    raise BadPlayer(
        f"there is no player {name!r}: choose from {', '.join(LEVELS)} (each may have"
        " :PERSONALITY), random, textbook, hustler, or a class of your own as module:Class"
    )
