"""A move that the room will make by itself, and when."""

import math
from collections.abc import Callable
from typing import cast

import msgspec

from passgo.engine.decisions import Decision
from passgo.engine.rules.rulebook import timeout_action
from passgo.rooms.play.match import Match

AT_ONCE = -math.inf


class Due(msgspec.Struct):
    #: In game time.
    time: float
    seat: int
    #: It is called with the seat and the real time.
    move: Callable[[Match, int, float], None]
    #: Seconds of deliberate delay before the move, so that people can follow it.
    pause: float = 0.0
    #: It goes after the other moves that fall due at the same time.
    last: bool = False


def decline(match: Match, seat: int, now: float) -> None:
    """What a timeout would do, without the log calling it one."""
    match.play(timeout_action(cast("Decision", match.table.decision), seat), now, queued=True)
