"""A real server and a real browser in one process, for tests, benchmarks and screenshots."""

import asyncio
import contextlib
import json
import random
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from passgo.bots.learned.model import Model
from passgo.rooms.room_context import RoomResources
from passgo.server.clock import Clock, Timer
from passgo.server.config import Config
from passgo.server.run import serving

#: Browsers treat this as any other plain-HTTP site, without the trust that they give localhost.
LAN_NAME = "gamenight.test"
#: Longer than any animation or bot's pause, and shorter than any clock.
_PAUSE_SECONDS = 9.0


class HastyClock(Clock):
    """Skips the pauses for animations and bots. The players' clocks run as usual."""

    def __init__(self, pause_seconds: float = _PAUSE_SECONDS) -> None:
        self._skipped, self._pause_seconds = 0.0, pause_seconds

    def now(self) -> float:
        return super().now() + self._skipped

    def call_at(self, when: float, callback: Callable[[], object]) -> Timer:
        def fire() -> None:
            self._skipped += max(0.0, when - self.now()) + 1e-6
            callback()

        soon = when - self.now() < self._pause_seconds
        return asyncio.get_running_loop().call_soon(fire) if soon else super().call_at(when, fire)


@contextlib.contextmanager
def server(
    *,
    seed: int = 0,
    hasty: bool = True,
    pause_seconds: float = _PAUSE_SECONDS,
    port: int = 0,
    data: Path | None = None,
    model: Model | None = None,
    config: Config | None = None,
) -> Iterator[str]:
    """Serve on loopback from a thread, and give the address."""
    started: Future[tuple[str, Callable[[], object]]] = Future()

    async def serve(folder: Path) -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        resources, clock = (
            RoomResources(random.Random(seed), model),
            HastyClock(pause_seconds) if hasty else Clock(),
        )
        try:
            async with serving(
                "127.0.0.1", port, folder, config or Config(), resources, clock
            ) as site:
                started.set_result((site.url, lambda: loop.call_soon_threadsafe(stop.set)))
                await stop.wait()
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    with tempfile.TemporaryDirectory() as scratch:
        thread = threading.Thread(target=lambda: asyncio.run(serve(data or Path(scratch))))
        thread.start()
        url, stop = started.result()
        try:
            yield url
        finally:
            stop()
            thread.join()


_playwrights: list[Playwright] = []


@contextlib.contextmanager
def playwright() -> Iterator[Playwright]:
    """A thread can run only one, so a second browser uses the first's."""
    with contextlib.ExitStack() as stack:
        if not _playwrights:
            _playwrights.append(stack.enter_context(sync_playwright()))
            stack.callback(_playwrights.clear)
        yield _playwrights[0]


@contextlib.contextmanager
def browser(executable: str, *flags: str) -> Iterator[Browser]:
    arguments = [f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1", "--no-proxy-server", *flags]
    with playwright() as driver:
        launched = driver.chromium.launch(executable_path=executable, args=arguments)
        try:
            yield launched
        finally:
            launched.close()


def open_record(page: Page, url: str, record: dict[str, Any], seat: int = 0) -> str:
    """Open the table on the end of any record, in that seat and against bots. Gives the code."""
    page.request.get(f"{url}/api/me")
    page.request.put(f"{url}/api/me", data={"name": record["players"][seat]["name"]})
    answer = page.request.post(f"{url}/api/records?seat={seat}", data=json.dumps(record)).json()
    if "error" in answer:
        raise ValueError(answer["error"])
    page.goto(f"{url}/room/{answer['code']}")
    page.locator(".piece").first.wait_for(state="attached")
    return str(answer["code"])
