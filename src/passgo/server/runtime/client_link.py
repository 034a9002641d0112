"""The way to one client. Sending never waits, so a slow reader cannot slow the table."""

import asyncio
import contextlib
import itertools
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Raw
from msgspec.structs import replace

from passgo.rooms.protocol.messages import Beat, GameView, ServerMessage, TurnedAway, Update

BACKLOG_BYTES = 1024 * 1024
CLOSE_SECONDS = 2.0

_encode = msgspec.json.Encoder().encode
_ids = itertools.count(1)


class Link(ABC):
    def __init__(self) -> None:
        self.id = next(_ids)

    def send(self, message: ServerMessage) -> None:
        Mail([(self.id, message)]).deliver({self.id: self})

    @abstractmethod
    def write(self, messages: list[bytes]) -> None:
        """Send messages that are already JSON."""

    @abstractmethod
    def close(self, code: int) -> None:
        """Close once the backlog has been sent. Later messages are dropped."""


class Mail:
    """Messages as JSON, ready to send. What the links' updates share is encoded once."""

    __slots__ = ("_last", "_writes")

    def __init__(self, sends: list[tuple[int, ServerMessage]]) -> None:
        self._writes: dict[int, list[bytes]] = {}
        self._last: tuple[int, ...] = ()
        game: GameView | None = None
        beats: list[Beat] | None = None
        shared: dict[str, Any] = {}
        for link, message in sends:
            if link in self._last:
                continue
            if type(message) is Update and message.game is not None:
                if message.game is not game or message.beats is not beats:
                    game, beats = message.game, message.beats
                    shared = {"game": Raw(_encode(game)), "beats": beats and Raw(_encode(beats))}
                data = _encode(replace(message, **shared))
            else:
                data = _encode(message)
                if type(message) is TurnedAway:
                    self._last += (link,)
            self._writes.setdefault(link, []).append(data)

    def deliver(self, links: Mapping[int, Link]) -> None:
        for link, messages in self._writes.items():
            if link in links:
                links[link].write(messages)
                if link in self._last:
                    links[link].close(WSCloseCode.OK)


class SocketLink(Link):
    """A WebSocket on this node."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        super().__init__()
        self._socket = socket
        self._transport = transport
        #: Messages, and last of all a close code.
        self._backlog: asyncio.Queue[bytes | int] = asyncio.Queue()
        self._backlog_bytes = 0
        self._closing = False
        self._sending = asyncio.create_task(self._send_backlog())

    def write(self, messages: list[bytes]) -> None:
        if self._closing or self._sending.done():
            return
        for data in messages:
            self._backlog.put_nowait(data)
            self._backlog_bytes += len(data)
        if self._backlog_bytes > BACKLOG_BYTES:
            self._transport.abort()

    def close(self, code: int) -> None:
        if not self._closing:
            self._closing = True
            self._backlog.put_nowait(code)

    async def finish(self) -> None:
        """Give the client a moment to take what is left, and no longer."""
        self.close(WSCloseCode.OK)
        await asyncio.wait([self._sending], timeout=CLOSE_SECONDS)
        self._sending.cancel()
        if self._transport.get_write_buffer_size():
            asyncio.get_running_loop().call_later(CLOSE_SECONDS, self._transport.abort)

    async def _send_backlog(self) -> None:
        with contextlib.suppress(ConnectionError):
            while isinstance(item := await self._backlog.get(), bytes):
                self._backlog_bytes -= len(item)
                await self._socket.send_frame(item, WSMsgType.TEXT)
            await self._socket.close(code=item, drain=False)
