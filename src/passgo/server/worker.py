"""A second process for slow work, which in a thread would take the interpreter from every room."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

from passgo.server.limits import OverLimit

T = TypeVar("T")
Args = TypeVarTuple("Args")

_MOST_JOBS = 64
BUSY = "The server is busy with other people's games. Try again in a moment."


class Worker:
    """It starts with its first job, and does one at a time."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._jobs = 0

    async def run(self, work: Callable[[*Args], T], *values: *Args) -> T:
        """All that goes in, comes out or is raised must pickle. Raises `OverLimit`."""
        if self._jobs >= _MOST_JOBS:
            raise OverLimit(BUSY)
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _serve_parent
        )
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *values)
        except BrokenExecutor:
            if self._pool is pool:
                self.stop()
            raise OverLimit(BUSY) from None
        finally:
            self._jobs -= 1

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _serve_parent() -> None:
    """Yield to the server, leave Ctrl-C to it, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
