"""Other processes for slow work, which in a thread would hold the GIL against every room.

Jobs are sorted into lanes by their expected cost. Each lane has its own queue and process, so a
small job never waits for a large one.
"""

import asyncio
import contextlib
import gc
import importlib
import logging
import math
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import resource_tracker
from typing import Any, TypeVar, TypeVarTuple

from pebble import ProcessExpired, ProcessPool

from passgo.server.errors import OverLimit
from passgo.server.jobs.fair_queue import Asker, FairQueue
from passgo.server.log_once import Outage
from passgo.text.phrase import phrase

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

#: A forked process would hold on to the server's sockets and locks.
START_METHOD = "spawn"
#: How long a new process, or one that has been idle, may take to begin a job.
START_SECONDS, WAKE_SECONDS = 60, 4
#: After this long with no job, a lane's process gives its memory back.
_IDLE_SECONDS = 60.0
_THE_SERVER = Asker()
_STOPPING = phrase("error.restarting")
_LOST = phrase("error.cut_short")


class JobFailed(OverLimit):
    """A job got no answer: its process died, froze or ran out of time, or the server stopped."""


class LostInJob(JobFailed):
    """The process had begun the job, which may be what killed it or made it hang."""


class _NotBegun(Exception):
    """The process was lost before it took up the job, so the job is not at fault."""


def _set_up_process(niceness: int) -> None:
    # First, so that a start on a busy machine is not slowed down too.
    importlib.import_module("passgo.analysis.worker_answers")
    gc.freeze()
    # The server logs what matters, from each job's answer.
    logging.disable()
    if hasattr(os, "nice"):
        with contextlib.suppress(OSError):
            os.nice(niceness)


def _start(pool: ProcessPool) -> bool:
    """Asking a pool whether it is active starts it, which takes too long for the event loop."""
    if sys.platform == "win32":
        return pool.active
    # Ctrl-C is the server's to handle, and a process that is still starting would print a
    # traceback. So it inherits a blocked signal. Starting the tracker later would unblock that.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        return pool.active
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Lane:
    """One process, which starts with its first job and does one at a time."""

    def __init__(
        self, name: str, *, deadline: int, niceness: int, idle_seconds: float = _IDLE_SECONDS
    ) -> None:
        self.deadline = deadline
        self._name = name
        self._niceness = niceness
        self._idle_seconds = idle_seconds
        self._outage = Outage(log, f"the worker for {name} jobs works again", calm_seconds=0)
        self._queue = FairQueue()
        self._pool: ProcessPool | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._stopped: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    @property
    def is_started(self) -> bool:
        return self._pool is not None

    @contextlib.asynccontextmanager
    async def turn(self, by: Asker = _THE_SERVER) -> AsyncIterator["Lane"]:
        """Raises `OverLimit`."""
        async with self._queue.turn(by):
            if self._idle:
                self._idle.cancel()
            try:
                yield self
            finally:
                loop = asyncio.get_running_loop()
                self._idle = loop.call_later(self._idle_seconds, self._end_process)

    async def run(
        self, work: Callable[[*Args], T], *values: *Args, deadline: int | None = None
    ) -> T:
        """Only for whoever has the turn. Raises `JobFailed`, or what the job raised."""
        for _ in range(2):
            try:
                return await self._try(work, values, deadline or self.deadline)
            except _NotBegun as cause:
                self._replace_process(str(cause))
            except asyncio.CancelledError:
                self._end_process()
                raise
        raise JobFailed(_LOST)

    async def warm_up(self) -> None:
        """Start the process, so that a job which is sure to come need not wait for that."""
        if not self.is_started:
            with contextlib.suppress(OverLimit):
                async with self.turn():
                    await self.run(int)

    async def _try(self, work: Callable[[*Args], T], values: tuple[*Args], deadline: int) -> T:
        patience = WAKE_SECONDS if self._pool else START_SECONDS
        job = (await self._ready_pool()).schedule(work, values)
        answer, waited, ran = asyncio.wrap_future(job), 0, 0
        try:
            # A second at a time, so that a pause of the whole machine is not held against a job.
            while not await self._comes_in_a_second(answer):
                waited, ran = waited + 1, ran + job.running()
                if not ran and waited >= patience:
                    raise _NotBegun(f"did not begin a job in {patience} s")
                if ran >= deadline:
                    self._replace_process(f"did not finish a job in {deadline} s")
                    raise LostInJob(phrase("error.slow_job", count=deadline))
            if not answer.exception():
                self._outage.worked()
            return answer.result()
        except BrokenProcessPool:
            raise _NotBegun("has ended") from None
        except ProcessExpired as error:
            self._replace_process(f"ended with status {error.exitcode}")
            raise LostInJob(_LOST) from None
        finally:
            answer.cancel()

    async def _ready_pool(self) -> ProcessPool:
        if self._stopped.done():
            raise JobFailed(_STOPPING)
        if self._pool:
            if not self._pool.active:
                raise _NotBegun("has ended")
            return self._pool
        context = multiprocessing.get_context(START_METHOD)
        pool = self._pool = ProcessPool(1, 0, _set_up_process, (self._niceness,), context)
        try:
            started = await asyncio.to_thread(_start, pool)
        except (OSError, BrokenProcessPool) as error:
            raise _NotBegun(f"cannot be started: {error.__cause__ or error}") from None
        if not started or self._stopped.done():
            raise JobFailed(_STOPPING if self._stopped.done() else _LOST)
        return pool

    async def _comes_in_a_second(self, answer: asyncio.Future[T]) -> bool:
        either: list[asyncio.Future[Any]] = [answer, self._stopped]
        await asyncio.wait(either, timeout=1, return_when=asyncio.FIRST_COMPLETED)
        if self._stopped.done():
            raise JobFailed(_STOPPING)
        return answer.done()

    def stop(self) -> None:
        if not self._stopped.done():
            self._stopped.set_result(None)
        self._end_process()

    def _replace_process(self, cause: str) -> None:
        self._outage.failed(f"the worker for {self._name} jobs {cause}; replacing it")
        self._end_process()

    def _end_process(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            # This ends the process, and kills it if it is frozen. Python waits for it at exit.
            threading.Thread(target=pool.join, name="passgo-end-worker").start()


class Worker:
    def __init__(self) -> None:
        # A table of people may go for minutes without a bot's move.
        self.small = Lane("small", deadline=20, niceness=5, idle_seconds=900)
        self.bots = Lane("bots'", deadline=20, niceness=5)
        # Anyone can keep this busy, so no room's bot waits in it.
        self.analyses = Lane("analyses'", deadline=20, niceness=10, idle_seconds=900)
        self._upkeep = Lane("upkeep", deadline=6 * 3600, niceness=15)
        #: By the most that a job in each may cost.
        self._lanes = {
            0.5: self.small,
            6: Lane("medium", deadline=60, niceness=10),
            math.inf: Lane("large", deadline=240, niceness=15),
        }

    async def run(
        self, work: Callable[[*Args], T], *values: *Args, cost: float = 1, by: Asker = _THE_SERVER
    ) -> T:
        """All that goes in, comes out or is raised must pickle. Raises `OverLimit`.

        `cost` is about the most CPU seconds that the job could take.
        """
        async with self.turn(cost, by) as lane:
            return await lane.run(work, *values)

    def turn(
        self, cost: float, by: Asker, *, analysis: bool = False
    ) -> contextlib.AbstractAsyncContextManager[Lane]:
        """Wait for a lane, for a job whose data should not be loaded while it waits."""
        lane = next(lane for most, lane in self._lanes.items() if cost <= most)
        return (self.analyses if analysis and lane is self.small else lane).turn(by)

    async def at_leisure(self, work: Callable[[*Args], T], *values: *Args) -> T:
        """As `run`, for a job that may take hours, and that no other waits behind."""
        async with self._upkeep.turn() as lane:
            return await lane.run(work, *values)

    def stop(self) -> None:
        """End the processes. Jobs under way, waiting or yet to come raise `JobFailed`."""
        for lane in (*self._lanes.values(), self.bots, self.analyses, self._upkeep):
            lane.stop()
