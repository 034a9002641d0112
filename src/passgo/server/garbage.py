"""Collecting garbage without long pauses.

Left to itself, Python walks every object every few seconds under steady play, and with 1,000
rooms that stops them all for half a second. So rooms and sockets are kept free of reference
cycles, and a busy heap is walked only if it holds much that they do not account for.
"""

import asyncio
import contextlib
import gc
import sys
import time
from collections.abc import Callable, Iterator

#: Blocks of memory, with much to spare: a room and its four sockets take about 1,800.
ROOM_BLOCKS, SOCKET_BLOCKS = 1200, 500

_YOUNG_SECONDS = 0.1
_YOUNG_ROUNDS_A_LOOK = 10
#: Everything is walked once the rest of the heap has grown by this factor.
_GROWTH = 1.5
#: It is also walked this often while that is quick, since a few blocks can hold many bytes.
_QUIET_SECONDS, _QUIET_BLOCKS = 600, 50 * (ROOM_BLOCKS + 4 * SOCKET_BLOCKS)

_holders: list[Callable[[], int]] = []


@contextlib.contextmanager
def expecting(blocks: Callable[[], int]) -> Iterator[None]:
    """`blocks` gives how many are in use for a good reason just now."""
    _holders.append(blocks)
    try:
        yield
    finally:
        _holders.remove(blocks)


def _expected() -> int:
    return sum(blocks() for blocks in _holders)


async def collect() -> None:
    """Runs until it is cancelled."""
    # Objects made at import are never freed, so leave them out of collections.
    gc.freeze()
    gc.disable()
    at_import = sys.getallocatedblocks()
    try:
        while True:
            most = _GROWTH * max(at_import, sys.getallocatedblocks() - _expected())
            due = time.monotonic() + _QUIET_SECONDS
            while sys.getallocatedblocks() - _expected() <= most:
                if time.monotonic() >= due and _expected() <= _QUIET_BLOCKS:
                    break
                for _ in range(_YOUNG_ROUNDS_A_LOOK):
                    await asyncio.sleep(_YOUNG_SECONDS)
                    gc.collect(1)
            gc.collect()
    finally:
        gc.enable()
