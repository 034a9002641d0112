"""Accepting connections, while there are file descriptors for them.

When they run out, uvloop's own server resets each visitor in silence, and leaves none for the
database or the worker.
"""

import asyncio
import contextlib
import errno
import logging
import os
import socket
import time
from functools import partial
from typing import cast

from aiohttp import web

from passgo.server import process_setup
from passgo.server.http.connection import LARGEST_HEADER, Connection
from passgo.server.log_once import Outage

log = logging.getLogger(__name__)

_BACKLOG = 1024
_SEND_BUFFER = 64 * 1024
_ACCEPTS_AT_ONCE = 64
#: The descriptors that visitors may not take, or a quarter of a small limit.
_SPARE = 64
_SHORTAGES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_PAUSE_SECONDS = 0.1
_CALM_SECONDS = 60
#: How long a connection may idle while descriptors are short.
_SHORT_IDLE_SECONDS = 2.0
_FULL = (
    b"HTTP/1.0 503 Service Unavailable\r\nContent-Type: text/plain\r\nRetry-After: 5\r\n\r\n"
    b"This server has as many connections as it can hold. Try again in a moment.\n"
)


class Listener:
    def __init__(
        self, listening: socket.socket, server: web.Server, *, tunnelled: bool = False
    ) -> None:
        listening.setblocking(False)
        # Left to itself, the system would keep megabytes for a client that has stopped reading.
        listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        listening.listen(_BACKLOG)
        self._socket = listening
        self._server = server
        self._new_connection = partial(Connection, server, tunnelled=tunnelled)
        self._loop = asyncio.get_running_loop()
        self._shortage = Outage(log, "there are enough file descriptors again", _CALM_SECONDS)
        self._next_sweep = 0.0
        self._opening: set[asyncio.Task[None]] = set()
        self._accepting = asyncio.create_task(self._accept())

    async def stop(self) -> None:
        """Take no more connections. The open ones stay."""
        self._accepting.cancel()
        await asyncio.wait([self._accepting, *self._opening])
        self._socket.close()

    async def _accept(self) -> None:
        while True:
            try:
                await self._admit((await self._loop.sock_accept(self._socket))[0])
                # Accept in batches: one per pass of a busy event loop is too slow for a crowd.
                for _ in range(_ACCEPTS_AT_ONCE):
                    await self._admit(self._socket.accept()[0])
            except OSError as error:
                # Any other error means that nobody is waiting, or that one visitor has gone.
                if error.errno in _SHORTAGES:
                    self._run_short(os.strerror(error.errno).lower())
                    await asyncio.sleep(_PAUSE_SECONDS)
            await asyncio.sleep(0)

    async def _admit(self, client: socket.socket) -> None:
        client.setblocking(False)
        limit = process_setup.descriptor_limit()
        # The system gives out the lowest free number, so all below this one are in use.
        if limit and client.fileno() >= limit - min(_SPARE, limit // 4):
            self._run_short(f"too many open files, of {limit} allowed")
            await self._turn_away(client)
        else:
            self._shortage.worked()
            task = asyncio.create_task(self._open(client))
            self._opening.add(task)
            task.add_done_callback(self._opening.discard)

    async def _open(self, client: socket.socket) -> None:
        try:
            await self._loop.connect_accepted_socket(self._new_connection, client)
        except OSError:
            client.close()

    async def _turn_away(self, client: socket.socket) -> None:
        with client, contextlib.suppress(OSError):
            # Closing with the request unread would reset the connection.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_PAUSE_SECONDS):
                    await self._loop.sock_recv(client, LARGEST_HEADER)
            client.send(_FULL)

    def _run_short(self, cause: str) -> None:
        self._shortage.failed(
            f"out of file descriptors ({cause}), so new visitors cannot connect. Raise the hard"
            " limit (ulimit -Hn, systemd's LimitNOFILE or Docker's --ulimit nofile), and restart."
        )
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + _SHORT_IDLE_SECONDS / 2
            for connection in self._server.connections:
                cast("Connection", connection).close_if_idle(_SHORT_IDLE_SECONDS)
