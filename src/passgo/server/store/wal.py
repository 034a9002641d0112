"""Copying SQLite's log into its database while saves go on.

SQLite would do it inside a commit, and on a busy server hold every room up for tens of
milliseconds, several times a second.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from passgo.server.store.errors import StoreError

#: SQLite's own checkpoints stay as a last resort, in case these fall behind.
SETTINGS = "PRAGMA wal_autocheckpoint = 4000;"

_CHECKPOINT = "PRAGMA wal_checkpoint(PASSIVE)"
#: About 2.5 MB of log. Flushing much more at once would hold up the saves' own flushes.
_SAVES = 200

Run = Callable[[str, tuple[()]], Awaitable[object]]


class Checkpointer:
    def __init__(self, aside: Run, writer: Run) -> None:
        """Each runs a statement, on a connection and thread of its own."""
        self._aside, self._writer = aside, writer
        self._saves = 0
        self._task: asyncio.Task[None] | None = None

    def count(self, saves: int) -> None:
        self._saves += saves
        if self._saves >= _SAVES and not self._task:
            self._saves = 0
            self._task = asyncio.create_task(self._copy())

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _copy(self) -> None:
        # Nothing is lost if it fails, and a save will meet the same fault and report it.
        with contextlib.suppress(StoreError):
            # Each pass leaves less for the next. The log starts over only after one with no gap.
            for run in (self._aside, self._aside, self._writer):
                await run(_CHECKPOINT, ())
        self._task = None
