"""The CPU time of this process and of all that it has started, which other load does not add to."""

import contextlib
import resource
import time
from collections.abc import Callable, Iterator

import psutil

Figures = Iterator[tuple[str, str]]


def _in_other_processes() -> float:
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = ended.ru_utime + ended.ru_stime
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess, OSError):
            # This is Linux's id for the CPU clock of a process. psutil counts in steps of 10 ms.
            seconds += time.clock_gettime(~child.pid << 3 | 2) + sum(child.cpu_times()[2:4])
    return seconds


def stopwatch() -> Callable[[], str]:
    """Call the result for the time since. Finding the other processes is left out of it."""
    others = _in_other_processes()
    own = time.process_time()
    return lambda: shown(time.process_time() - own + _in_other_processes() - others)


def shown(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.0f} ms"


def timed(work: Callable[[], object]) -> str:
    read = stopwatch()
    work()
    return read()
