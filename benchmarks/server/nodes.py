"""A server whose pauses are watched, and the last release's from git history."""

import asyncio
import contextlib
import io
import math
import signal
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.git_history import COMMIT, ROOT, archive
from benchmarks.server.kit import FLAT_OUT
from tools.servers import Node


class Pause(NamedTuple):
    end: float
    seconds: float
    cpu_seconds: float


class WatchedNode(Node):
    program = (str(Path(__file__).with_name("watched.py")),)

    def __init__(self, *flags: str) -> None:
        super().__init__(*FLAT_OUT, *flags)

    def pauses(self, kind: str, start: float, end: float) -> list[Pause]:
        lines = (line.split() for line in self.printed().splitlines() if line.startswith(kind))
        pauses = (Pause(*map(float, words[1:])) for words in lines)
        return [pause for pause in pauses if start <= pause.end <= end]

    async def collect_garbage(self) -> Pause:
        """Force a full collection, which a busy server may otherwise never make."""
        asked = time.monotonic()
        self.process.send_signal(signal.SIGUSR1)
        async with asyncio.timeout(30):
            while not (done := self.pauses("collection", asked, math.inf)):  # noqa: ASYNC110
                await asyncio.sleep(0.5)
        return done[0]


@contextlib.contextmanager
def released_server() -> Iterator[Node]:
    """On today's libraries."""
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive(ROOT, COMMIT, "src"))).extractall(folder)
        # It will not start without a client, which no trial loads.
        static = Path(folder, "passgo", "server", "static")
        static.mkdir()
        (static / "index.html").touch()
        with Node(*FLAT_OUT, environment={"PYTHONPATH": folder}) as node:
            yield node
