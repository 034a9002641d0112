"""Group commit: the rooms that save while one commit is under way share the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from passgo.server.store.version import Version

#: Stores versions of different rooms, and gives each one's failure or None.
Commit = Callable[[list[Version]], Awaitable[Sequence[Exception | None]]]


class Commits:
    def __init__(self, commit: Commit, most_at_once: int) -> None:
        self._commit = commit
        self._most = most_at_once
        self._waiting: list[tuple[Version, asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None

    def add(self, version: Version) -> Awaitable[None]:
        saved: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((version, saved))
        self._task = self._task or asyncio.create_task(self._commit_waiting())
        return saved

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _commit_waiting(self) -> None:
        while batch := self._waiting[: self._most]:
            del self._waiting[: len(batch)]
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
