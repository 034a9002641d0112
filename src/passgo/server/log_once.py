"""Logging faults that come up with every request, and that have no end to report."""

import logging

from passgo.server.clock import Clock

_FORGET_SECONDS = 86_400
_MOST_REMEMBERED = 10_000


class LogOnce:
    """Each error is logged once a day, however often it is met."""

    def __init__(self, log: logging.Logger, clock: Clock) -> None:
        self._log = log
        self._clock = clock
        self._logged: set[tuple[str, str | None]] = set()
        self._since = clock.now()

    def error(self, message: str, room: str | None = None) -> None:
        now = self._clock.now()
        if now - self._since > _FORGET_SECONDS or len(self._logged) > _MOST_REMEMBERED:
            self._logged, self._since = set(), now
        if (message, room) not in self._logged:
            self._logged.add((message, room))
            self._log.error("%s", message, extra={"room": room})
