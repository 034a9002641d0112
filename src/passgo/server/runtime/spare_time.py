"""Sharing out the event loop's spare time among work that could otherwise take all of it."""

import asyncio
import time

#: The next turn waits until the loop has been at most this busy since the last one began.
_BUSIEST = 0.65
#: So that a server with no time to spare still gets on with it.
_LONGEST_WAIT = 0.04


class SpareTime:
    """One queue for all rooms, so that twenty that skip ahead take no more than one."""

    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._last_turn = time.monotonic()
        self._cpu = time.thread_time()

    async def wait(self) -> None:
        """The caller may then do a few milliseconds of work."""
        async with self._queue:
            latest = time.monotonic() + _LONGEST_WAIT
            while (rest := min(self._rested_at(), latest) - time.monotonic()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(max(rest, 0.001))
            self._last_turn, self._cpu = time.monotonic(), time.thread_time()

    def _rested_at(self) -> float:
        return self._last_turn + (time.thread_time() - self._cpu) / _BUSIEST
