"""Players by name: a level, a level and personality, a yardstick, or a user's own class."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol, cast

from passgo.bots.bot import Bot, Choice
from passgo.bots.profiles import LEVELS, PERSONALITIES, Personality
from passgo.engine.table import Table
from passgo.lab.user_bot import UserBot
from passgo.lab.user_class_loader import (
    BadPlayer,
    is_defined,
    make_bot,
    source_of,
    without_arguments,
)
from passgo.lab.yardsticks.haggler import Haggler
from passgo.lab.yardsticks.haggler_styles import HAGGLER_STYLES
from passgo.lab.yardsticks.hustler import Hustler
from passgo.lab.yardsticks.random_mover import RandomMover
from passgo.lab.yardsticks.textbook import Textbook

if TYPE_CHECKING:
    from passgo.bots.learned.model import Model

_HAGGLERS = {f"haggler:{level}": level for level in HAGGLER_STYLES}
_WITH_COLON = {*_HAGGLERS, *(f"{level}:{habit}" for level in LEVELS for habit in PERSONALITIES)}
BUILT_IN_NAMES = ", ".join(
    (*LEVELS, "any of those with :PERSONALITY", "random", "textbook", "hustler", *_HAGGLERS)
)


class Contestant(Protocol):
    def decide(self, table: Table) -> Choice: ...


def is_smartest(name: str) -> bool:
    """Whether the player needs Smartest's model."""
    return name == "smartest" or (name in _WITH_COLON and "smartest" in name.split(":"))


def seat_player(
    name: str,
    seat: int,
    seed: str = "",
    model: "Model | None" = None,
    people: frozenset[int] = frozenset(),
) -> Contestant:
    """Raises `BadPlayer`."""
    if not _is_a_users(name) and (player := built_in_player(name, seat, seed, model, people)):
        return player
    if ":" not in without_arguments(name):
        own = "a class of your own as module:Class"
        raise BadPlayer(f"there is no player {name!r}: choose from {BUILT_IN_NAMES}, or {own}")
    return UserBot(make_bot(name), seat)


def _is_a_users(name: str) -> bool:
    """A user's module may be called expert or haggler too, and its classes come first."""
    if name in _WITH_COLON:
        # Not imported to find out, since the file may be a script.
        return is_defined(name)
    module, colon, _ = name.partition(":")
    return bool(colon) and module in (*LEVELS, "haggler") and source_of(module) is not None


def built_in_player(
    name: str, seat: int, seed: str, model: "Model | None", people: frozenset[int] = frozenset()
) -> Contestant | None:
    """None if no built-in player has that name. Raises `BadPlayer` for a wrong personality."""
    level, colon, personality = name.partition(":")
    if level in LEVELS:
        if colon and personality not in PERSONALITIES:
            known = ", ".join(PERSONALITIES)
            raise BadPlayer(f"there is no personality {personality!r}: choose from {known}")
        habit = cast("Personality", personality or "balanced")
        return Bot(seat, level, habit, seed=seed, people=people, model=model)
    if name in _HAGGLERS:
        return Haggler(seat, _HAGGLERS[name], model)
    if level == "haggler":
        raise BadPlayer(f"there is no player {name!r}: choose from {', '.join(_HAGGLERS)}")
    match name:
        case "random":
            return RandomMover(seat, seed)
        case "textbook":
            return Textbook(seat)
        case "hustler":
            return Hustler(seat, seed)
    return None


def listeners(players: Iterable[Contestant]) -> list[UserBot]:
    """Those that have a `hear` method."""
    return [player for player in players if isinstance(player, UserBot) and player.listens]
