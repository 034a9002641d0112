"""The two sizes of input."""

import functools
import itertools
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from benchmarks.jobs import game_of
from benchmarks.review import long_game
from passgo.bots.learned.model import SHIPPED, Model

Figures = Iterator[tuple[str, str]]


class Size(NamedTuple):
    #: The record of a game that is not over.
    record: bytes
    #: How many games the site has stored.
    games: int


@functools.cache
def sizes() -> tuple[Size, Size]:
    """300 turns of four Smartest, about 1,200 actions; and 12,000 actions."""
    model = Model.load(SHIPPED)
    games = (long_game("smartest", 4, "standard", f"wide {n}", model) for n in itertools.count())
    return Size(next(filter(None, games)), 500), Size(game_of(12_000), 50_000)


def shown(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.0f} ms"


def timed(work: Callable[[], object]) -> str:
    began = time.perf_counter()
    work()
    return shown(time.perf_counter() - began)
