"""Collecting garbage on a schedule that keeps the pauses short or rare.

Left to itself, Python walks every object every few seconds under steady play, and with 1,000
rooms that stops them all for half a second.
"""

import asyncio
import gc
import sys
import time

_YOUNG_SECONDS = 0.1
_YOUNG_ROUNDS_A_LOOK = 10
#: Everything is walked once the heap has grown by this factor, or after this long.
_GROWTH = 1.5
_LONGEST_SECONDS = 600


async def collect() -> None:
    """Runs until it is cancelled."""
    # Objects made at import are never freed, so leave them out of collections.
    gc.freeze()
    gc.disable()
    try:
        while True:
            most = _GROWTH * sys.getallocatedblocks()
            latest = time.monotonic() + _LONGEST_SECONDS
            while sys.getallocatedblocks() <= most and time.monotonic() < latest:
                for _ in range(_YOUNG_ROUNDS_A_LOOK):
                    await asyncio.sleep(_YOUNG_SECONDS)
                    gc.collect(1)
            gc.collect()
    finally:
        gc.enable()
