"""The server's time, which tests replace so that they need not sleep."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """Seconds from an arbitrary start. Never runs backward."""
        return time.monotonic()

    def date(self) -> float:
        """Seconds since 1970."""
        return time.time()

    def call_at(self, when: float, callback: Callable[[], object]) -> Timer:
        # Loops round to the millisecond, and a timer that fires early would only be set again.
        delay = max(0.0, when - self.now() + 0.001)
        return asyncio.get_running_loop().call_later(delay, callback)
