"""Starting the server, and stopping it cleanly."""

import asyncio
import contextlib
import errno
import os
import signal
import socket
from collections.abc import AsyncIterator, Callable, Coroutine
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from passgo.rooms.scene import Supplies
from passgo.server import addresses
from passgo.server.app import make_app
from passgo.server.clock import Clock
from passgo.server.config import Config
from passgo.server.hub import Hub
from passgo.server.pages import STATIC
from passgo.server.store import StoreError
from passgo.server.store.sqlite import SqliteStore

_SHUTDOWN_SECONDS = 3.0


class CannotServe(Exception):
    """Its message is one plain line for the operator."""


class Serving(NamedTuple):
    hub: Hub
    #: The address for a browser on this machine.
    url: str


@contextlib.asynccontextmanager
async def serving(
    host: str,
    port: int,
    data: Path,
    config: Config,
    supplies: Supplies,
    clock: Clock | None = None,
) -> AsyncIterator[Serving]:
    """Serve for the length of a `with` block. Port 0 picks a free one. Raises `CannotServe`."""
    if not (STATIC / "index.html").is_file():
        raise CannotServe("the web client has not been built: run `make client` in the checkout")
    with _listen(host, port) as listener:
        port = listener.getsockname()[1]
        everywhere = host in addresses.EVERY_INTERFACE
        shared = addresses.network_address() if everywhere else host
        if config.origin is None and shared and not addresses.is_local(shared):
            config = replace(config, origin=addresses.origin_of(shared, port))
        try:
            store = SqliteStore(data)
        except StoreError as error:
            raise CannotServe(f"cannot keep games in {data}: {error}. Try --data.") from None
        hub = Hub(store, config, clock or Clock(), supplies)
        runner = web.AppRunner(make_app(hub), access_log=None, shutdown_timeout=_SHUTDOWN_SECONDS)
        try:
            await runner.setup()
            await web.SockSite(runner, listener, backlog=1024).start()
            yield Serving(hub, addresses.origin_of("127.0.0.1" if everywhere else host, port))
        finally:
            await runner.cleanup()
            await store.close()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        address = socket.getaddrinfo(host or None, port, family, flags=socket.AI_PASSIVE)[0][4]
        return socket.create_server(address, family=family, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        raise CannotServe(f"cannot listen on {host}: no such address. Try --host.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotServe(f"port {port} is already in use. Try --port.") from None
        cause = os.strerror(error.errno).lower() if error.errno else error
        raise CannotServe(f"cannot listen on {host}, port {port}: {cause}.") from None


async def until_stopped() -> None:
    """Wait for Ctrl-C or SIGTERM. Where the loop cannot catch signals, Ctrl-C cancels this."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await stop.wait()


def run(main: Coroutine[None, None, None]) -> None:
    """Run on uvloop, where there is one."""
    new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None
    with contextlib.suppress(ImportError):
        from uvloop import new_event_loop as new_loop
    with contextlib.suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(main)
