"""One player of a load test: a socket that mends itself, and asks again until it is answered."""

import asyncio
import contextlib
import itertools
from collections.abc import Callable, Sequence

import aiohttp
import msgspec

from passgo.rooms.protocol import commands as c
from passgo.server.http.identity import COOKIE

_CONNECT_SECONDS = 2.0
_RETRY_SECONDS = 0.2
_UNREACHABLE = (aiohttp.ClientError, OSError)


class LoadFailed(Exception):
    """Its message is one plain line for the operator."""


class _Game(msgspec.Struct):
    step: int


class Heard(msgspec.Struct):
    """The little that is read of every message, so that the test is cheaper than the server."""

    type: str
    id: str | None = None
    reason: str = ""
    game: _Game | None = None


_read = msgspec.json.Decoder(Heard).decode


class Site:
    def __init__(self, http: aiohttp.ClientSession, urls: Sequence[str]) -> None:
        self.http = http
        self.urls = [url.rstrip("/") for url in urls]
        self.turns = itertools.count()

    async def check(self) -> None:
        for url in self.urls:
            try:
                async with asyncio.timeout(10), self.http.get(f"{url}/healthz") as response:
                    response.raise_for_status()
            except _UNREACHABLE as error:
                cause = str(error) or "no answer"
                raise LoadFailed(f"no Pass Go server answers at {url}: {cause}") from None


class LoadPlayer:
    def __init__(self, site: Site, node: int, on_change: Callable[[], None]) -> None:
        #: The newest update, and its step. Before the game, that is -1.
        self.update: str | None = None
        self.step = -1
        self.answer: Heard | None = None
        self.turned_away: str | None = None
        self.reconnects = 0
        self._site = site
        self._node = node
        self._on_change = on_change
        self._headers: dict[str, str] = {}
        self._asking: c.Command | None = None
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._task: asyncio.Task[None] | None = None

    def _url(self, path: str) -> str:
        return self._site.urls[self._node % len(self._site.urls)] + path

    async def request(self, method: str, path: str, body: object = None) -> tuple[int, bytes]:
        """Goes from node to node until one answers."""
        while True:
            with contextlib.suppress(*_UNREACHABLE):
                async with self._site.http.request(
                    method,
                    self._url(path),
                    json=body,
                    headers=self._headers,
                    timeout=aiohttp.ClientTimeout(sock_connect=_CONNECT_SECONDS, sock_read=5),
                ) as response:
                    if cookie := response.cookies.get(COOKIE):
                        self._headers["Cookie"] = f"{COOKIE}={cookie.value}"
                    if response.status < 500:
                        return response.status, await response.read()
            self._node += 1
            await asyncio.sleep(_RETRY_SECONDS)

    def join(self, code: str) -> None:
        self.update, self.step = None, -1
        self._task = asyncio.create_task(self._stay(code))

    def welcomed(self) -> bool:
        return self.update is not None

    async def leave(self) -> None:
        if task := self._task:
            self._task = None
            task.cancel()
            await asyncio.wait([task])

    async def ask(self, command: c.Command) -> None:
        self.answer, self._asking = None, command
        await self._send(command)

    def give_up_socket(self) -> None:
        """A frozen server closes nothing, so it is for the client to go."""
        if self._socket and self._task:
            self._task.cancel()

    async def _send(self, message: c.ClientMessage) -> None:
        if self._socket:
            with contextlib.suppress(*_UNREACHABLE):
                await self._socket.send_frame(msgspec.json.encode(message), aiohttp.WSMsgType.TEXT)

    async def _stay(self, code: str) -> None:
        while self._task and not self.turned_away:
            with contextlib.suppress(*_UNREACHABLE, asyncio.CancelledError):
                await self._listen(code)
            if self._task:
                self._node += 1
                self.reconnects += 1
                await asyncio.sleep(_RETRY_SECONDS)

    async def _listen(self, code: str) -> None:
        async with asyncio.timeout(_CONNECT_SECONDS):
            socket = await self._site.http.ws_connect(
                self._url(f"/api/rooms/{code}/socket"),
                headers=self._headers,
                timeout=aiohttp.ClientWSTimeout(ws_close=_RETRY_SECONDS),
            )
        async with socket:
            self._socket = socket
            try:
                await self._send(c.Hello(c.PROTOCOL))
                if self._asking:
                    await self._send(self._asking)
                async for frame in socket:
                    if frame.type is aiohttp.WSMsgType.TEXT:
                        self._hear(frame.data)
            finally:
                self._socket = None

    def _hear(self, data: str) -> None:
        heard = _read(data)
        if heard.type == "update":
            self.update, self.step = data, heard.game.step if heard.game else -1
        elif heard.type == "turned_away":
            self.turned_away = heard.reason
        elif self._asking and heard.id == self._asking.id:
            self.answer, self._asking = heard, None
        self._on_change()
