"""A time control: how long each kind of decision may take."""

import math
from typing import NamedTuple

from passgo.engine.decisions import Auction, Decision

_OFFER_TIMERS_A_ROUND = 3
#: How long an auction or an offer waits for someone who is not connected.
_AWAY_SECONDS = 10.0


class TimeControl(NamedTuple):
    """In seconds. A limit that is off is infinite."""

    turn: float
    auction: float

    @classmethod
    def of(cls, turn_timer: int, auction_timer: int) -> "TimeControl":
        """From a host's settings, where 0 is off."""
        return cls(turn_timer or math.inf, auction_timer or turn_timer or math.inf)

    def seconds_for(self, decision: Decision | None) -> float:
        return self.auction if isinstance(decision, Auction) else self.turn

    @property
    def offer_seconds_a_round(self) -> float:
        """How long one player's offers may hold up the table."""
        return _OFFER_TIMERS_A_ROUND * self.turn

    @property
    def away_seconds(self) -> float:
        return _AWAY_SECONDS if min(self) < math.inf else math.inf
