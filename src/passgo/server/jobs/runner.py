"""The program of a worker process: it reads pickled jobs on stdin, and answers on stdout."""

import contextlib
import importlib
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from typing import BinaryIO

#: Sent when a job is taken up and then every second, to show that the process is not frozen.
PULSE = b"."
#: Followed by a pickled pair: a function and its arguments.
JOB = b"?"
#: Followed by a pickled pair: what the job returned, and what it raised.
ANSWER = b"="
#: The niceness of a process that runs only on a core that has nothing else to do.
IDLE = 19


class _Runner:
    def __init__(self, answers: BinaryIO) -> None:
        self._answers = answers
        self._writing = threading.RLock()
        self._working = threading.Event()

    def serve(self, jobs: BinaryIO) -> None:
        threading.Thread(target=self._pulse, daemon=True).start()
        while jobs.read(1) == JOB:
            self._send(PULSE)
            self._working.set()
            answer = _answer(jobs)
            self._working.clear()
            self._send(ANSWER, answer)

    def _pulse(self) -> None:
        while self._working.wait():
            with self._writing:
                # A `PULSE` sent after the answer would be taken for the start of the next job.
                if self._working.is_set():
                    self._send(PULSE)
            time.sleep(1)

    def _send(self, *parts: bytes) -> None:
        try:
            with self._writing:
                self._answers.writelines(parts)
                self._answers.flush()
        except OSError:
            # The server is gone.
            os._exit(1)


def _answer(jobs: BinaryIO) -> bytes:
    try:
        work, values = pickle.load(jobs)
    except (EOFError, pickle.UnpicklingError):
        # The server ended halfway through sending the job.
        os._exit(1)
    try:
        return pickle.dumps((work(*values), None))
    except Exception as error:
        error.add_note(f"In the worker:\n{''.join(traceback.format_tb(error.__traceback__))}")
        return pickle.dumps((None, error))


def _lower_priority(niceness: int) -> None:
    if hasattr(os, "nice"):
        with contextlib.suppress(OSError):
            os.nice(niceness)
            if niceness == IDLE and sys.platform == "linux":
                os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def main(niceness: int) -> None:
    # Ctrl-C is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # A stray print must not get among the answers.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if niceness == IDLE:
        _lower_priority(niceness)
    # Import now, so that the first job need not wait for it.
    importlib.import_module("passgo.server.jobs.tasks")
    # Otherwise last, or on a busy machine a slow start could be taken for a freeze.
    _lower_priority(niceness)
    _Runner(answers).serve(sys.stdin.buffer)


if __name__ == "__main__":
    main(int(sys.argv[1]))
