"""The sockets that the server listens on. They can change while it runs."""

import contextlib
import errno
import os
import socket
from collections.abc import Iterable
from typing import Literal, cast

from aiohttp import web

from passgo.server import addresses
from passgo.server.http.connections import site_on

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"

#: How a connection came in.
Way = Literal["machine", "network", "tunnel"]


class CannotServe(Exception):
    """Its message is one plain line for the operator."""


def listen(host: str, port: int, flag: str = "--port") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        address = socket.getaddrinfo(host or None, port, family, flags=socket.AI_PASSIVE)[0][4]
        return socket.create_server(address, family=family, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        raise CannotServe(f"cannot listen on {host}: no such address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotServe(f"port {port} is already in use. Try {flag}.") from None
        cause = os.strerror(error.errno).lower() if error.errno else error
        raise CannotServe(f"cannot listen on {host}, port {port}: {cause}.") from None


def listen_on_any(host: str, ports: Iterable[int]) -> socket.socket:
    """On the first that is free, or else on one that the system picks."""
    for port in ports:
        with contextlib.suppress(CannotServe):
            return listen(host, port)
    return listen(host, 0)


def local_url(host: str, port: int) -> str:
    return addresses.origin_of(LOOPBACK if host in addresses.EVERY_INTERFACE else host, port)


class Listeners:
    def __init__(
        self, host: str, first: socket.socket, runner: web.AppRunner, inlets: set[tuple[str, int]]
    ) -> None:
        """`inlets` is where it notes the tunnel's address."""
        self.host = host
        self.port: int = first.getsockname()[1]
        self._runner = runner
        self._inlets = inlets
        self._socket = first
        self._main: web.SockSite

    async def start(self) -> None:
        self._main = site_on(self._socket, self._runner)
        await self._main.start()

    async def stop(self) -> None:
        for site in self._runner.sites:
            await site.stop()

    async def move_to(self, host: str) -> None:
        """Open connections stay. Raises `CannotServe`, and then listens where it did."""
        if host == self.host:
            return
        # Linux lets no two sockets listen on one port, if either is for every interface.
        await self._main.stop()
        try:
            await self._open(host)
        except CannotServe:
            await self._open(self.host)
            raise

    async def _open(self, host: str) -> None:
        self._socket, self.host = listen(host, self.port), host
        await self.start()

    async def tunnel_url(self) -> str:
        """A port of its own, so that nobody who comes through the tunnel can pass for local."""
        if not self._inlets:
            inlet = listen(LOOPBACK, 0)
            self._inlets.add(inlet.getsockname())
            await site_on(inlet, self._runner).start()
        return local_url(*next(iter(self._inlets)))

    def way_of(self, sockname: tuple[str, int] | None) -> Way:
        if sockname in self._inlets:
            return "tunnel"
        address = addresses.read_address(sockname[0] if sockname else None)
        return "machine" if address and address.is_loopback else "network"

    def drop(self, way: Way) -> None:
        """Close all that came in this way, sockets of rooms too."""
        for connection in cast("web.Server", self._runner.server).connections:
            transport = connection.transport
            if transport and self.way_of(transport.get_extra_info("sockname")) == way:
                transport.abort()
