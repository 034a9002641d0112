"""Who the coach takes to be at the table."""

from collections.abc import Mapping
from typing import NamedTuple

from passgo.bots.bot import Bot
from passgo.bots.learned.model import Model


class CoachBots(NamedTuple):
    """The coach may change the bots' memories, so they must not be the ones that play."""

    #: Smartest in the player's seat, with the memory of what they have done.
    adviser: Bot
    #: The bots among the rivals. Nobody knows what a person would take or bid.
    bots: Mapping[int, Bot]
    model: Model | None

    @property
    def seat(self) -> int:
        return self.adviser.context.seat
