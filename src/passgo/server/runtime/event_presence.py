"""Which of an event's players have its page open, and so would be taken to their table.

Such a page asks for its pulse every two seconds, of any node. Nothing of this is stored.
"""

import msgspec

from passgo.server.clock import Clock
from passgo.tournaments.state import Tournament

#: Several pulses, so that a slow request makes nobody away.
_HERE_SECONDS = 10.0

#: An event's code, and the id of one of its players.
_Player = tuple[str, int]


class Sighted(msgspec.Struct, tag=True, array_like=True):
    """What a node tells the others: who has asked it for a pulse since it last told them."""

    players: list[_Player]


class EventPresence:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        #: When each was last seen, the longest ago first.
        self._seen: dict[_Player, float] = {}
        self._untold: set[_Player] = set()

    def see(self, code: str, player: int) -> None:
        self._note((code, player))
        self._untold.add((code, player))

    def hear(self, sighted: Sighted) -> None:
        for player in sighted.players:
            self._note(player)

    def news(self) -> list[Sighted]:
        untold, self._untold = self._untold, set()
        return [Sighted(sorted(untold))] if untold else []

    def away(self, event: Tournament) -> list[int]:
        self._forget_the_silent()
        return [key for key in event.active() if (event.code, key) not in self._seen]

    def _note(self, player: _Player) -> None:
        self._forget_the_silent()
        self._seen.pop(player, None)
        self._seen[player] = self._clock.now()

    def _forget_the_silent(self) -> None:
        since = self._clock.now() - _HERE_SECONDS
        while self._seen and self._seen[oldest := next(iter(self._seen))] < since:
            del self._seen[oldest]
            self._untold.discard(oldest)
