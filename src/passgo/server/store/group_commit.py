"""Group commit: the rooms that save while one commit is under way share the next."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from passgo.server.store.room_version import Version

#: Stores versions of different rooms, and gives each one's failure or None.
Commit = Callable[[list[Version]], Awaitable[Sequence[Exception | None]]]

#: A commit costs several times as much as a save in it, so a busy server spaces them out:
#: by these seconds for each save that shared the last one. A quiet server never waits.
_GAP_A_SAVE, _LONGEST_GAP = 0.002, 0.008


class Commits:
    def __init__(self, commit: Commit, most_at_once: int) -> None:
        self._commit = commit
        self._most = most_at_once
        self._waiting: list[tuple[Version, asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None
        self._not_before = 0.0

    def add(self, version: Version) -> Awaitable[None]:
        saved: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((version, saved))
        self._task = self._task or asyncio.create_task(self._commit_waiting())
        return saved

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _commit_waiting(self) -> None:
        while self._waiting:
            wait = self._not_before - time.monotonic()
            if wait > 0 and len(self._waiting) < self._most:
                await asyncio.sleep(wait)
            batch = self._waiting[: self._most]
            del self._waiting[: len(batch)]
            self._not_before = time.monotonic() + min(_LONGEST_GAP, _GAP_A_SAVE * (len(batch) - 1))
            try:
                faults = await self._commit([version for version, _ in batch])
            except Exception as error:
                faults = [error] * len(batch)
            for (_, saved), fault in zip(batch, faults, strict=True):
                if saved.cancelled():
                    continue
                if fault:
                    saved.set_exception(fault)
                else:
                    saved.set_result(None)
        self._task = None
