"""Replays and reviews: worked out once, and kept compressed."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable

_MOST_BYTES = 32 * 1024 * 1024


class ReplayCache:
    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._under_way: dict[Hashable, asyncio.Task[bytes]] = {}
        self._kept: OrderedDict[Hashable, bytes] = OrderedDict()
        self._room = most_bytes

    async def once(self, key: Hashable, make: Callable[[], Awaitable[bytes]]) -> bytes:
        """Concurrent callers share one call of `make`. A failure is not cached."""
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(self._make(key, make))
        return await asyncio.shield(self._under_way[key])

    async def _make(self, key: Hashable, make: Callable[[], Awaitable[bytes]]) -> bytes:
        try:
            packed = await make()
        finally:
            del self._under_way[key]
        self._kept[key] = packed
        self._room -= len(packed)
        while self._room < 0:
            self._room += len(self._kept.popitem(last=False)[1])
        return packed
