"""Setting up a process that holds thousands of sockets, on whatever system it is."""

import asyncio
import contextlib
import gc
import signal
import sys
from collections.abc import Callable, Coroutine
from typing import TypeVar

from passgo.server import logs

T = TypeVar("T")

#: SQLite's thread waits this long for a busy event loop, several times in each commit.
_SWITCH_SECONDS = 0.001
#: A full collection stops every room while it walks them all, so these make it rare. The young
#: generations stay small, or theirs would take nearly as long.
_COLLECT_AFTER = (700, 10, 1000)


def run(main: Coroutine[None, None, T]) -> T:
    """Run on uvloop, where there is one."""
    new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None
    with contextlib.suppress(ImportError):
        from uvloop import new_event_loop as new_loop
    logs.ignore_resets()
    _allow_many_sockets()
    sys.setswitchinterval(_SWITCH_SECONDS)
    # What was made at import is never freed, so no collection need look at it.
    gc.freeze()
    gc.set_threshold(*_COLLECT_AFTER)
    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(main)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS has no hard limit, but refuses more than 10,240.
        for wanted in (hard, 10_240):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                if wanted > 0:
                    return


def descriptor_limit() -> int | None:
    """How many files and sockets this process may have open. It can change from outside."""
    if sys.platform == "win32":
        return None
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return None if soft == resource.RLIM_INFINITY else soft


def stop_signal() -> asyncio.Event:
    """An event that Ctrl-C, SIGTERM or Ctrl-Break sets."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if number := getattr(signal, name, None):
            try:
                loop.add_signal_handler(number, stop.set)
            except NotImplementedError:
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
