"""Logging a fault once, however often it is met."""

import logging
import time

from passgo.server.clock import Clock

_FORGET_SECONDS = 86_400
_MOST_REMEMBERED = 10_000


class LogOnce:
    """For faults whose end cannot be seen: each message is logged once a day."""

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


class Outage:
    """Logs its start, and its end: the first success after `calm_seconds` without a failure."""

    def __init__(self, log: logging.Logger, recovery: str, calm_seconds: float) -> None:
        self._log = log
        self._recovery = recovery
        self._calm_seconds = calm_seconds
        self._failed_at: float | None = None

    def failed(self, message: str) -> None:
        if self._failed_at is None:
            self._log.error("%s", message)
        self._failed_at = time.monotonic()

    def worked(self) -> None:
        if self._failed_at is not None and time.monotonic() - self._failed_at >= self._calm_seconds:
            self._failed_at = None
            self._log.info("%s", self._recovery)
