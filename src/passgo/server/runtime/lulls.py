"""People's moves go first: what a room does by itself waits for a lull in the event loop."""

import asyncio
import contextlib
import time

#: A pass of the loop that takes less than this had no backlog to clear.
_QUIET_SECONDS = 0.001
#: So that bots and clocks go on even when there is no lull.
_LONGEST_WAIT = 0.3


class Lulls:
    """One queue for all rooms, so that each lull goes to one of them."""

    def __init__(self) -> None:
        self._queue = asyncio.Lock()

    async def wait(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT), self._queue:
                while await _pass_seconds() >= _QUIET_SECONDS:
                    pass


async def _pass_seconds() -> float:
    began = time.monotonic()
    await asyncio.sleep(0)
    return time.monotonic() - began
