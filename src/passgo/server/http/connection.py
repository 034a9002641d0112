"""One HTTP connection: how long it may idle, and how large its headers may be."""

import asyncio
import contextlib
import time

from aiohttp import web
from aiohttp.http_exceptions import LineTooLong

LARGEST_HEADER = 64 * 1024
#: A proxy must close an idle connection first, or a request that it sends just then fails.
#: Caddy waits 2 minutes, Google's load balancer 10, Cloudflare 15 and Envoy 60.
IDLE_SECONDS = 61 * 60

_LINGER_SECONDS = 1.0
_TOO_LARGE = (
    f"Your browser sent over {LARGEST_HEADER // 1024} KiB of cookies, or another header as large."
    " Other sites on this domain may have set them. Delete their cookies, and reload."
    ' Keep the one named "passgo": it holds your seats.\n'
)


class Connection(web.RequestHandler):
    __slots__ = ("_used_at", "tunnelled")

    def __init__(self, server: web.Server, *, tunnelled: bool) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]
            keepalive_timeout=IDLE_SECONDS,
            max_field_size=LARGEST_HEADER,
            auto_decompress=False,
        )
        self._used_at = time.monotonic()
        self.tunnelled = tunnelled

    def close_if_idle(self, seconds: float) -> None:
        """A WebSocket, or a request that is being answered, is never idle."""
        if self._waiter is not None and time.monotonic() - self._used_at >= seconds:
            self.force_close()

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        # The second argument is the limit that was passed: a header's, or the request line's.
        if isinstance(exc, LineTooLong) and int(exc.args[1]) == LARGEST_HEADER:
            return web.Response(status=431, text=_TOO_LARGE)
        return super().handle_error(request, status, exc, message)

    async def finish_response(
        self, request: web.BaseRequest, resp: web.StreamResponse, start_time: float | None
    ) -> tuple[web.StreamResponse, bool]:
        finished = await super().finish_response(request, resp, start_time)
        self._used_at = time.monotonic()
        if isinstance(resp, web.WebSocketResponse):
            self._break_cycles(resp)
        if finished[0].status == 431:
            # Discard the rest of the request. Closing with it unread would reset the connection,
            # and the browser would not show the answer.
            self.close()
            await asyncio.sleep(_LINGER_SECONDS)
        return finished

    def _break_cycles(self, socket: web.WebSocketResponse) -> None:
        """aiohttp leaves a closed socket to the collector, which a busy server seldom runs."""
        if error := socket.exception():
            error.__traceback__ = error.__context__ = error.__cause__ = None
        # Only since aiohttp 3.14.
        with contextlib.suppress(AttributeError):
            self._data_received_cb = None


def is_tunnelled(request: web.Request) -> bool:
    """Whether it came to the port that only `--share` uses."""
    return isinstance(request.protocol, Connection) and request.protocol.tunnelled
