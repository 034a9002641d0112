"""A move that the room will make by itself, and when."""

import logging
import math
from collections.abc import Callable
from typing import cast

import msgspec

from passgo.engine import actions as a
from passgo.engine.decisions import Decision
from passgo.engine.rules.rulebook import timeout_action
from passgo.rooms.play.match import Match
from passgo.text.english import english

log = logging.getLogger(__name__)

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
    #: It happens only if a person does nothing.
    unless_answered: bool = False


def decline(match: Match, seat: int, now: float) -> None:
    """What a timeout would do, without the log calling it one."""
    match.play(timeout_action(cast("Decision", match.table.decision), seat), now, queued=True)


def play_thought(match: Match, seat: int, now: float) -> None:
    """Play a bot's choice. If it has none that is allowed, play what a timeout would."""
    thought = match.thought_of(seat)
    assert thought
    match.remember(seat, thought.memory)
    if not (choice := thought.choice):
        decline(match, seat, now)
    elif reason := match.refusal(choice.action):
        log.warning(
            "room %s: a bot's %s was refused: %s", match.state.code, choice.action, english(reason)
        )
        decline(match, seat, now)
    else:
        explained = isinstance(choice.action, (a.Reject, a.Counter))
        match.play(choice.action, now, choice.why if explained else None)
