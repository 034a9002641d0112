"""HTTP connections: how long they may idle, how large their headers may be, and how many fit."""

import asyncio
import logging
import socket

from aiohttp import web
from aiohttp.typedefs import Handler

from passgo.server import process_setup
from passgo.server.log_once import Outage

log = logging.getLogger(__name__)

LARGEST_HEADER = 64 * 1024
#: A proxy must close an idle connection first, or a request that it sends just then fails.
#: Caddy waits 2 minutes, Google's load balancer 10, Cloudflare 15 and Envoy 60.
IDLE_SECONDS = 61 * 60

#: More than a browser will send, so that one with too many cookies can be told why it is refused.
_LARGEST_READ = 256 * 1024
_BACKLOG = 1024
_SEND_BUFFER = 64 * 1024
_SHUTDOWN_SECONDS = 1.0
#: The descriptors that are kept for the database and the workers, or a quarter of a small limit.
_SPARE = 64
_LOOK_SECONDS = 1.0
_CALM_SECONDS = 60
_FULL = "This server has as many connections as it can hold. Try again in a moment.\n"
_TOO_LARGE = (
    f"Your browser sent over {LARGEST_HEADER // 1024} KiB of cookies, or another header as large."
    " Other sites on this domain may have set them. Delete their cookies, and reload."
    ' Keep the one named "passgo": it holds your seats.\n'
)

#: The address of the socket that only the tunnel uses, once there is one.
TUNNEL_INLETS = web.AppKey("tunnel_inlets", set[tuple[str, int]])


def runner_for(app: web.Application) -> web.AppRunner:
    return web.AppRunner(
        app,
        shutdown_timeout=_SHUTDOWN_SECONDS,
        access_log=None,
        keepalive_timeout=IDLE_SECONDS,
        max_field_size=_LARGEST_READ,
        auto_decompress=False,
    )


def site_on(listening: socket.socket, runner: web.AppRunner) -> web.SockSite:
    # Left to itself, the system would keep megabytes for a client that has stopped reading.
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    return web.SockSite(runner, listening, backlog=_BACKLOG)


def is_tunnelled(request: web.Request) -> bool:
    return request.get_extra_info("sockname") in request.app[TUNNEL_INLETS]


def _usable_descriptors() -> float:
    limit = process_setup.descriptor_limit()
    return limit - min(_SPARE, limit // 4) if limit else float("inf")


class Connections:
    """Keeps visitors from taking the last file descriptors."""

    def __init__(self) -> None:
        #: Those with a request under way, which a WebSocket always has.
        self._busy: set[web.RequestHandler] = set()
        self._shortage = Outage(log, "there are enough file descriptors again", _CALM_SECONDS)
        self._turned_away = False

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if any(len(value) > LARGEST_HEADER for _, value in request.raw_headers):
            return web.Response(status=431, text=_TOO_LARGE)
        # The system gives out the lowest free number, so all below this one were in use.
        client = request.get_extra_info("socket")
        if client and client.fileno() >= _usable_descriptors():
            self._turned_away = True
            self._report_shortage()
            full = web.Response(status=503, text=_FULL, headers={"Retry-After": "5"})
            full.force_close()
            return full
        self._busy.add(request.protocol)
        try:
            return await handler(request)
        finally:
            self._busy.discard(request.protocol)

    async def close_idle_when_short(self, server: web.Server) -> None:
        """Runs until it is cancelled."""
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            # Files take some descriptors too.
            if self._turned_away or len(server.connections) >= 0.8 * _usable_descriptors():
                self._turned_away = False
                for connection in set(server.connections) - self._busy:
                    connection.force_close()
            else:
                self._shortage.worked()

    def _report_shortage(self) -> None:
        self._shortage.failed(
            f"out of file descriptors (too many open files, of {process_setup.descriptor_limit()}"
            " allowed), so new visitors cannot connect. Raise the hard limit (ulimit -Hn,"
            " systemd's LimitNOFILE or Docker's --ulimit nofile), and restart."
        )
