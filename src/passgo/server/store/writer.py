"""One thread that owns an SQLite connection, and commits waiting jobs together."""

import asyncio
import queue
import sqlite3
import threading
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from passgo.server.store import StoreError

T = TypeVar("T")


class _Job(NamedTuple):
    work: Callable[[sqlite3.Connection], Any]
    future: "asyncio.Future[Any]"


class Writer:
    """A job's result is given only once its transaction is on disk."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._loop = asyncio.get_running_loop()
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="passgo-store", daemon=True)
        self._thread.start()

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        if self._closed:
            raise StoreError("the database is closed")
        future: asyncio.Future[T] = self._loop.create_future()
        self._jobs.put(_Job(work, future))
        return await future

    async def close(self) -> None:
        self._closed = True
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            jobs = [job for job in waiting if job]
            self._loop.call_soon_threadsafe(_settle, jobs, self._commit(jobs))
            if len(jobs) < len(waiting):
                self._db.close()
                return

    def _commit(self, jobs: list[_Job]) -> list[Any]:
        """Each job's result, or its exception."""
        try:
            with self._db:
                self._db.execute("BEGIN")
                return [job.work(self._db) for job in jobs]
        except Exception as error:
            if len(jobs) > 1:
                # One bad job must not fail the rooms that happened to share its commit.
                return [self._commit([job])[0] for job in jobs]
            return [StoreError(str(error)) if isinstance(error, sqlite3.Error) else error]


def _settle(jobs: list[_Job], results: list[Any]) -> None:
    for job, result in zip(jobs, results, strict=False):
        if job.future.cancelled():
            continue
        if isinstance(result, Exception):
            job.future.set_exception(result)
        else:
            job.future.set_result(result)
