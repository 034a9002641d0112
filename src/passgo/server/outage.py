"""Logging a lasting failure once, however often it is met."""

import logging
import time


class Outage:
    """It is over at the first success after `calm_seconds` without a failure."""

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
