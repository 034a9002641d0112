"""A request that opens a room, and is sent again, gets the same room."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, TypeVar, cast

T = TypeVar("T")

_MOST_KEPT = 1000


class Repeats:
    """What this process has answered the latest such requests with."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, asyncio.Task[Any]] = {}

    async def once(self, request: Hashable, open_room: Callable[[], Coroutine[None, None, T]]) -> T:
        """Calls `open_room` only if the request is new, or failed the last time."""
        task = self._answers.get(request)
        if task is None:
            task = self._answers[request] = asyncio.create_task(open_room())
            task.add_done_callback(lambda done: self._forget_if_failed(request, done))
            if len(self._answers) > _MOST_KEPT:
                del self._answers[next(iter(self._answers))]
        # The first sender may have gone, and the room is still wanted by the second.
        return cast("T", await asyncio.shield(task))

    def _forget_if_failed(self, request: Hashable, task: asyncio.Task[Any]) -> None:
        if task.cancelled() or task.exception():
            self._answers.pop(request, None)
