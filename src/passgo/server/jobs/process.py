"""One worker process, as the server sees it. `runner.py` is the other end."""

import asyncio
import contextlib
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any, TypeVar, cast

from passgo.server.jobs import runner

T = TypeVar("T")

#: Time is counted in ticks, so that a pause of the whole machine is not held against a job.
TICK_SECONDS = 1.0
SILENT_TICKS = 8


class ProcessLost(Exception):
    """The process is of no more use. The message says why, for the log."""


class Overdue(ProcessLost):
    """The job ran past its deadline."""


class JobProcess:
    def __init__(self, niceness: int) -> None:
        """Raises `OSError`."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", runner.__name__, str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            # Out of reach of the terminal's Ctrl-C. Windows ignores this.
            process_group=0,
        )
        self.pid = self._process.pid
        #: Whether the process has taken up the latest job.
        self.began = False
        self._jobs = cast("IO[bytes]", self._process.stdin)
        self._answers = cast("IO[bytes]", self._process.stdout)
        self._silent_ticks = 0
        # The pipes block, so a thread uses them. Killing the process unblocks that thread.
        self._thread = ThreadPoolExecutor(1, "passgo-job")

    async def run(self, work: Callable[..., T], values: tuple[Any, ...], deadline: int) -> T:
        """`deadline` is in ticks. Raises `ProcessLost`, or what the job raised."""
        self.began, self._silent_ticks = False, 0
        job = pickle.dumps((work, values))
        exchange = asyncio.wrap_future(self._thread.submit(self._exchange, job))
        for _ in range(deadline):
            await asyncio.wait([exchange], timeout=TICK_SECONDS)
            if exchange.done():
                break
            self._silent_ticks += 1
            if self._silent_ticks >= SILENT_TICKS:
                raise ProcessLost(f"gave no sign of life for {SILENT_TICKS} s")
        else:
            raise Overdue(f"did not finish a job in {deadline} s")
        if (answer := exchange.result()) is None:
            raise ProcessLost(f"ended with status {self._process.returncode}")
        value, error = answer
        if error:
            raise error
        return cast("T", value)

    def _exchange(self, job: bytes) -> tuple[Any, Exception | None] | None:
        """The job's value and error, or None if the process ended first."""
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
            self._jobs.writelines((runner.JOB, job))
            self._jobs.flush()
            while (mark := self._answers.read(1)) == runner.PULSE:
                self.began, self._silent_ticks = True, 0
            if mark == runner.ANSWER:
                return cast("tuple[Any, Exception | None]", pickle.load(self._answers))
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(TICK_SECONDS)
        return None

    def kill(self) -> None:
        """End the process, even a stopped one."""
        self._process.kill()
        # The thread may be using the pipes until it notices. A second kill finds it shut down.
        with contextlib.suppress(RuntimeError):
            self._thread.submit(self._close)
        self._thread.shutdown(wait=False)

    def _close(self) -> None:
        """Close the pipes, and wait for the process. Python does not exit before this is done."""
        with contextlib.suppress(OSError), self._process:
            pass
