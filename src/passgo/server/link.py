"""The sending half of one socket. Sending never waits, so a slow reader cannot slow the table."""

import asyncio
import contextlib
import itertools
from collections import deque

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from passgo.rooms.messages import ServerMessage, TurnedAway

BACKLOG_BYTES = 1024 * 1024

_encode = msgspec.json.Encoder().encode
_ids = itertools.count(1)


class Link:
    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport | None) -> None:
        self.id = next(_ids)
        self._socket = socket
        self._transport = transport
        self._backlog: deque[bytes] = deque()
        self._backlog_bytes = 0
        self._close_code: WSCloseCode | None = None
        self._sender: asyncio.Task[None] | None = None

    def send(self, message: ServerMessage) -> None:
        if self._close_code is not None:
            return
        data = _encode(message)
        self._backlog.append(data)
        self._backlog_bytes += len(data)
        if self._backlog_bytes > BACKLOG_BYTES:
            self._drop()
        elif isinstance(message, TurnedAway):
            self.close(WSCloseCode.OK)
        else:
            self._wake()

    def close(self, code: WSCloseCode) -> None:
        """Close once the backlog has been sent."""
        if self._close_code is None:
            self._close_code = code
            self._wake()

    async def flushed(self) -> None:
        if self._sender:
            await self._sender

    def _drop(self) -> None:
        self._close_code = WSCloseCode.POLICY_VIOLATION
        self._backlog.clear()
        if self._transport:
            self._transport.abort()

    def _wake(self) -> None:
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_backlog())

    async def _send_backlog(self) -> None:
        # The reading half notices a broken connection, and tells the room.
        with contextlib.suppress(ConnectionError):
            while self._backlog:
                data = self._backlog.popleft()
                self._backlog_bytes -= len(data)
                await self._socket.send_frame(data, WSMsgType.TEXT)
            if self._close_code is not None:
                await self._socket.close(code=self._close_code)
        self._sender = None
