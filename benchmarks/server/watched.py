"""The `passgo` command, which also prints its pauses and full collections.

Each is a line with its kind, its end by the monotonic clock, its seconds and its CPU seconds.
SIGUSR1 makes it collect at once.
"""

import asyncio
import gc
import signal
import time
from collections.abc import Coroutine
from typing import TypeVar

from passgo.cli import main
from passgo.server import process_setup

T = TypeVar("T")

_TICK = 0.005
_NOTABLE = 0.005
_OLDEST = 2

_run = process_setup.run
_began = [0.0, 0.0]


def _tell(kind: str, since: float, cpu: float) -> None:
    now = time.monotonic()
    print(kind, now, now - since, time.thread_time() - cpu, flush=True)


def _on_collection(phase: str, about: dict[str, int]) -> None:
    if phase == "start":
        _began[:] = time.monotonic(), time.thread_time()
    elif about["generation"] == _OLDEST:
        _tell("collection", *_began)


def _tick(due: float, cpu: float) -> None:
    now = time.monotonic()
    if now - due > _NOTABLE:
        _tell("pause", due, cpu)
    asyncio.get_running_loop().call_later(_TICK, _tick, now + _TICK, time.thread_time())


async def _watch(work: Coroutine[None, None, T]) -> T:
    gc.callbacks.append(_on_collection)
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, gc.collect)
    _tick(time.monotonic(), time.thread_time())
    return await work


if __name__ == "__main__":
    process_setup.run = lambda main: _run(_watch(main))
    main()
