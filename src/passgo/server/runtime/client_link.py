"""The way to one client. Sending never waits, so a slow reader cannot slow the table."""

import asyncio
import contextlib
import itertools
import struct
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec
from aiohttp import WSCloseCode, web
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
        """With one write for each link."""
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
        self._closing: asyncio.Task[bool] | None = None

    def write(self, messages: list[bytes]) -> None:
        transport = self._transport
        if self._closing or self._socket.closed or transport.is_closing():
            return
        # aiohttp sends only from a coroutine. With a queue and a `send_frame` task for each socket,
        # an action took 8% more server CPU (785 µs against 726, median of 5 runs of 50 rooms).
        parts: list[bytes] = []
        for data in messages:
            parts += (_text_header(len(data)), data)
        transport.write(b"".join(parts))
        if transport.get_write_buffer_size() > BACKLOG_BYTES:
            transport.abort()

    def close(self, code: int) -> None:
        if self._closing is None:
            self._closing = asyncio.create_task(self._socket.close(code=code, drain=False))

    async def finish(self) -> None:
        """Give the client a moment to take what is left, and no longer."""
        self.close(WSCloseCode.OK)
        if self._closing:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._closing, CLOSE_SECONDS)
        if self._transport.get_write_buffer_size():
            asyncio.get_running_loop().call_later(CLOSE_SECONDS, self._transport.abort)


@lru_cache(maxsize=8192)
def _text_header(length: int) -> bytes:
    """What comes before a whole text frame from a server (RFC 6455, section 5.2)."""
    if length < 126:
        return struct.pack("!BB", 0x81, length)
    if length < 2**16:
        return struct.pack("!BBH", 0x81, 126, length)
    return struct.pack("!BBQ", 0x81, 127, length)
