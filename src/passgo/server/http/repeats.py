"""A request that opens a room, and is sent again, gets the same room."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable

_MOST_KEPT = 1000


class Repeats:
    """The room codes that this process has answered the latest requests with."""

    def __init__(self) -> None:
        self._codes: dict[Hashable, asyncio.Task[str]] = {}

    async def code_for(
        self, request: Hashable, open_room: Callable[[], Coroutine[None, None, str]]
    ) -> str:
        """Calls `open_room` only if the request is new, or failed the last time."""
        task = self._codes.get(request)
        if task is None:
            task = self._codes[request] = asyncio.create_task(open_room())
            task.add_done_callback(lambda done: self._forget_if_failed(request, done))
            if len(self._codes) > _MOST_KEPT:
                del self._codes[next(iter(self._codes))]
        # The first sender may have gone, and the room is still wanted by the second.
        return await asyncio.shield(task)

    def _forget_if_failed(self, request: Hashable, task: asyncio.Task[str]) -> None:
        if task.cancelled() or task.exception():
            self._codes.pop(request, None)
