"""One player of a load test: its cookie, its connection, and the last update that it got."""

import asyncio
import contextlib
import itertools
from collections.abc import Callable, Sequence

import aiohttp

from passgo.client.connection import UNREACHABLE, Heard, RoomConnection, Timing
from passgo.server.http.identity import COOKIE

_RETRY_SECONDS = 0.2
_TIMING = Timing(connect_seconds=2, retry_seconds=(_RETRY_SECONDS,))
_TIMEOUT = aiohttp.ClientTimeout(sock_connect=_TIMING.connect_seconds, sock_read=5)


class LoadFailed(Exception):
    """Its message is one plain line for the operator."""


class Site:
    def __init__(
        self, http: aiohttp.ClientSession, urls: Sequence[str], password: str | None
    ) -> None:
        self.http = http
        self.password = password
        self.urls = [url.rstrip("/") for url in urls]
        self.turns = itertools.count()

    async def check(self) -> None:
        for url in self.urls:
            try:
                async with asyncio.timeout(10), self.http.get(f"{url}/healthz") as response:
                    response.raise_for_status()
            except UNREACHABLE as error:
                cause = str(error) or "no answer"
                raise LoadFailed(f"no Pass Go server answers at {url}: {cause}") from None


class LoadPlayer:
    def __init__(self, site: Site, node: int, on_change: Callable[[], None]) -> None:
        self.connection = RoomConnection(site.http, site.urls, _TIMING, node=node)
        #: The newest update, and its step. Before the game, that is -1.
        self.update: str | None = None
        self.step = -1
        self.reconnects = 0
        self._http = site.http
        self._on_change = on_change
        self._task: asyncio.Task[str] | None = None

    async def request(self, method: str, path: str, body: object = None) -> tuple[int, bytes]:
        """Goes from node to node until one answers."""
        connection, headers = self.connection, self.connection.headers
        while True:
            with contextlib.suppress(*UNREACHABLE):
                async with self._http.request(
                    method,
                    connection.url(path),
                    json=body,
                    headers=headers,
                    timeout=_TIMEOUT,
                ) as response:
                    if cookie := response.cookies.get(COOKIE):
                        headers["Cookie"] = f"{COOKIE}={cookie.value}"
                    if response.status < 500:
                        return response.status, await response.read()
            connection.node += 1
            await asyncio.sleep(_RETRY_SECONDS)

    def join(self, code: str) -> None:
        self.update, self.step = None, -1
        self._task = asyncio.create_task(self.connection.run(code, self._hear, self._count_loss))

    def welcomed(self) -> bool:
        return self.update is not None

    async def leave(self) -> None:
        if task := self._task:
            self._task = None
            task.cancel()
            await asyncio.wait([task])

    def _hear(self, heard: Heard, data: str) -> None:
        if heard.type == "update":
            self.update, self.step = data, heard.game.step if heard.game else -1
        self._on_change()

    def _count_loss(self) -> None:
        self.reconnects += 1
