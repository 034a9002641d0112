"""A client's socket to a room. It reconnects, and resends a command until it is answered."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

import aiohttp
import msgspec

from passgo.rooms.protocol import commands as c

UNREACHABLE = (aiohttp.ClientError, OSError)

_CLOSE_SECONDS = 0.2


class Timing(NamedTuple):
    connect_seconds: float
    #: The pauses after the first, second and later failures in a row. The last one repeats.
    retry_seconds: tuple[float, ...]
    heartbeat_seconds: float | None = None


class _Game(msgspec.Struct):
    step: int


class Heard(msgspec.Struct):
    """The few fields read from every message, so that a load test costs less than its server."""

    type: str
    id: str | None = None
    why: str = ""
    reason: str = ""
    game: _Game | None = None


_read = msgspec.json.Decoder(Heard).decode


class RoomConnection:
    """`origins` are a site's nodes. It starts at index `node`, and moves on after each failure."""

    def __init__(
        self,
        http: aiohttp.ClientSession,
        origins: Sequence[str],
        timing: Timing,
        *,
        node: int = 0,
        program: bool = False,
    ) -> None:
        self.node = node
        self.headers: dict[str, str] = {}
        #: The answer to the last command, once it has come.
        self.answer: Heard | None = None
        #: The server's reason, once it has turned this client away.
        self.turned_away: str | None = None
        self._http = http
        self._origins = origins
        self._timing = timing
        self.hello = c.Hello(c.PROTOCOL, program=program)
        self._unanswered: c.Command | None = None
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._deadline: asyncio.Timeout | None = None
        self._failures = 0

    def url(self, path: str) -> str:
        return self._origins[self.node % len(self._origins)] + path

    async def run(
        self, code: str, on_message: Callable[[Heard, str], None], on_lost: Callable[[], None]
    ) -> str:
        """Stay in a room until cancelled or turned away, and return the server's reason.

        `on_message` also gets the message's JSON. `on_lost` is called before each retry.
        """
        pauses = self._timing.retry_seconds
        while True:
            with contextlib.suppress(*UNREACHABLE):
                await self._listen(code, on_message)
            if self.turned_away is not None:
                return self.turned_away
            on_lost()
            self.node += 1
            await asyncio.sleep(pauses[min(self._failures, len(pauses) - 1)])
            self._failures += 1

    async def send(self, command: c.Command) -> None:
        """One command at a time. The server knows a repeat by its id, and carries it out once."""
        self.answer, self._unanswered = None, command
        await self._write(command)

    def reconnect(self) -> None:
        """Drop the open socket, if there is one: a frozen server never closes it."""
        if deadline := self._deadline:
            self._deadline = None
            deadline.reschedule(asyncio.get_running_loop().time())

    async def _write(self, message: c.ClientMessage) -> None:
        if self._socket:
            with contextlib.suppress(*UNREACHABLE):
                await self._socket.send_frame(msgspec.json.encode(message), aiohttp.WSMsgType.TEXT)

    async def _listen(self, code: str, on_message: Callable[[Heard, str], None]) -> None:
        async with asyncio.timeout(self._timing.connect_seconds):
            socket = await self._http.ws_connect(
                self.url(f"/api/rooms/{code}/socket"),
                headers=self.headers,
                heartbeat=self._timing.heartbeat_seconds,
                timeout=aiohttp.ClientWSTimeout(ws_close=_CLOSE_SECONDS),
            )
        async with socket, asyncio.timeout(None) as deadline:
            self._socket, self._deadline = socket, deadline
            try:
                await self._write(self.hello)
                if self._unanswered:
                    await self._write(self._unanswered)
                async for frame in socket:
                    if frame.type is aiohttp.WSMsgType.TEXT and (heard := self._note(frame.data)):
                        on_message(heard, frame.data)
                    if self.turned_away is not None:
                        return
            finally:
                self._socket = self._deadline = None

    def _note(self, data: str) -> Heard | None:
        try:
            heard = _read(data)
        except msgspec.ValidationError:
            # A later server's new message may use these keys for something else.
            return None
        if heard.type == "update":
            self._failures = 0
        elif heard.type == "turned_away":
            self.turned_away = heard.reason
        elif (
            heard.type in ("done", "refused")
            and self._unanswered
            and heard.id == self._unanswered.id
        ):
            self.answer, self._unanswered = heard, None
        return heard
