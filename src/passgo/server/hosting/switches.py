"""What is changed while the server runs: the network, the tunnel, the password and ntfy."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import web

from passgo.server import addresses, cloudflared
from passgo.server.hosting import files
from passgo.server.hosting.listeners import EVERYWHERE, LOOPBACK, Listeners, Way, local_url
from passgo.server.hosting.secret_link import HostKey, link_to
from passgo.server.hosting.tunnel import Tunnel, Watcher
from passgo.server.runtime.hub import Hub
from passgo.server.runtime.password import digest_of
from passgo.server.store import StoreError

log = logging.getLogger(__name__)

#: A laptop changes networks, and a server that starts at boot may be on none yet.
_LOOK_SECONDS = 20


class Hosting:
    """Its methods do not look at `config.fixed`: callers do."""

    def __init__(
        self, hub: Hub, listeners: Listeners, folder: Path | None, saved: files.Saved
    ) -> None:
        """A node of a cluster has no folder, and keeps nothing. Raises `StoreError`."""
        self.hub, self.listeners, self.folder = hub, listeners, folder
        #: As the operator gave it. The hub's own has the address that invites use just now.
        self.config = hub.config
        self.key = HostKey(folder, hub.config.host_key)
        self.tunnel = Tunnel(self._publish)
        #: This machine's address on its network, while others may use it.
        self.network_address: str | None = None
        #: The ways by which another device has come, since each was opened.
        self.arrived: set[Way] = set()
        #: A proxy on this machine has passed a request on, so the switches are not the only ways.
        self.has_seen_proxy = False
        self.on_stop: Callable[[], object] = lambda: None
        #: What is to be kept, and what the file has. They differ only after a failed write.
        self._saved = self._written = saved
        self._sharing: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        if "password" not in self.config.fixed and self.config.password is None:
            hub.password.digest = saved.password

    @property
    def url(self) -> str:
        """The address for a browser on this machine."""
        return local_url(self.listeners.host, self.listeners.port)

    @property
    def _tls_site(self) -> str | None:
        """The cookie is then Secure, and WebKit sends none such to plain HTTP, even locally."""
        config = self.config
        return config.site if config.public and (config.origin or "").startswith("https:") else None

    @property
    def site(self) -> str:
        """Where the operator should open it."""
        return self._tls_site or self.url + self.config.base

    @property
    def link(self) -> str:
        return link_to(self.site, self.key.current() or "")

    @property
    def is_on_network(self) -> bool:
        host = self.listeners.host
        return host in addresses.EVERY_INTERFACE or not addresses.is_local(host)

    @property
    def network_origin(self) -> str | None:
        address = self.network_address
        return address and addresses.origin_of(address, self.listeners.port)

    async def start(self, wanted_port: int | None) -> None:
        """`wanted_port` is the one that it was asked for, if it was free to take another."""
        await self.look_at_network()
        moved = self._saved.moved | ({wanted_port: self.listeners.port} if wanted_port else {})
        try:
            self._save(
                moved=moved,
                site=self.url + self.config.base,
                public_site=self._tls_site,
                key_was_given=bool(self.config.host_key),
            )
        except StoreError as error:
            # A full disk is no reason not to serve.
            log.error("the server's address was not noted: %s", error)

    async def follow_network(self) -> None:
        """Runs until it is cancelled."""
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            self._catch_up()
            await self.look_at_network()

    async def look_at_network(self) -> None:
        host = self.listeners.host
        everywhere = host in addresses.EVERY_INTERFACE
        found = await asyncio.to_thread(addresses.network_address) if everywhere else host
        # The switch may have moved meanwhile.
        if host == self.listeners.host:
            address = found if found and not addresses.is_local(found) else None
            if address != self.network_address:
                self.arrived.discard("network")
            self.network_address = address
            self._publish()

    def _publish(self) -> None:
        config = self.config
        if "ntfy" not in config.fixed:
            config = replace(config, ntfy=self._saved.ntfy)
        if self.tunnel.link:
            self.hub.config = replace(config, origin=self.tunnel.link, public=True, by_tunnel=True)
        else:
            # Nobody has come by the next link yet.
            self.arrived.discard("tunnel")
            usable = self.network_address and self.admits_from(self.network_address)
            origin = config.origin or (self.network_origin if usable else None)
            self.hub.config = replace(config, origin=origin)

    def admits_from(self, remote: str | None) -> bool:
        """The page's switch is for a network, and is resumed: it must not let in the internet."""
        address = addresses.read_address(remote)
        return "network" in self.config.fixed or not (address and address.is_global)

    def admits(self, request: web.Request) -> bool:
        """For a request as it came, before any proxy's headers are believed."""
        # With its connection gone, nothing says which way it came.
        if not (sockname := request.get_extra_info("sockname")):
            return False
        way = self.listeners.way_of(sockname)
        if way == "network":
            return self.is_on_network and self.admits_from(request.remote)
        return way == "machine" or self.tunnel.is_on

    def note_arrival(self, request: web.Request) -> None:
        """For a request as it came, with a sound Host header."""
        sockname = request.get_extra_info("sockname")
        way = self.listeners.way_of(sockname)
        # The host's own try at the network's address passes no firewall, so it proves nothing.
        is_own = not sockname or request.remote == sockname[0]
        if way == "machine":
            self.has_seen_proxy |= addresses.has_proxy_headers(request)
        elif way == "tunnel" or not (is_own or addresses.came_into_container(request)):
            self.arrived.add(way)

    async def set_network(self, on: bool) -> None:
        """Raises `CannotServe` or `StoreError`."""
        async with self._turn:
            if on:
                await self.listeners.move_to(EVERYWHERE)
                try:
                    self._save(network=True)
                except StoreError:
                    await self._close_network()
                    raise
                await self.look_at_network()
            else:
                # Closed first, so that it closes on a full disk too.
                await self._close_network()
                self._saved = msgspec.structs.replace(self._saved, network=False)
                self._save()

    async def _close_network(self) -> None:
        await self.listeners.move_to(LOOPBACK)
        self.listeners.drop("network")
        self.arrived.discard("network")
        await self.look_at_network()

    async def share(self, program: str, watcher: Watcher | None = None) -> None:
        """Keep a tunnel open until this is cancelled. Raises `TunnelFailed`."""
        await self.tunnel.keep_open(program, await self.listeners.tunnel_url(), watcher)

    async def set_tunnel(self, on: bool) -> None:
        async with self._turn:
            if on and self.tunnel.is_on:
                return
            await self._close_tunnel()
            if not on:
                return
            if program := cloudflared.find_even_if_new():
                self.tunnel.become("asking")
                self._sharing = asyncio.create_task(self._share_quietly(program))
            else:
                self.tunnel.become("missing")

    async def _share_quietly(self, program: str) -> None:
        try:
            await self.share(program)
        except cloudflared.TunnelFailed:
            # The page shows it, from the tunnel's state.
            pass
        except Exception as error:
            log.exception("the tunnel failed")
            self.tunnel.become("failed", str(error))

    async def _close_tunnel(self) -> None:
        sharing, self._sharing = self._sharing, None
        if sharing:
            sharing.cancel()
        self.tunnel.become("off")
        self.listeners.drop("tunnel")
        self.arrived.discard("tunnel")
        if sharing:
            with contextlib.suppress(asyncio.CancelledError):
                await sharing

    async def set_password(self, typed: str | None) -> None:
        """Raises `StoreError`."""
        async with self._turn:
            digest = None if typed is None else await asyncio.to_thread(digest_of, typed)
            self._save(password=digest)
            self.hub.password.digest = digest

    def set_ntfy(self, server: str | None) -> None:
        """Raises `StoreError`."""
        self._save(ntfy=server)
        self._publish()

    async def close(self) -> None:
        self._catch_up()
        if self._sharing:
            await self.set_tunnel(False)

    def _save(self, **changes: Any) -> None:
        saved = msgspec.structs.replace(self._saved, **changes)
        if self.folder and saved != self._written:
            files.write_settings(self.folder, saved)
        self._saved = self._written = saved

    def _catch_up(self) -> None:
        """A network that was closed on a full disk must not be open after the next start."""
        with contextlib.suppress(StoreError):
            self._save()


HOSTING = web.AppKey("hosting", Hosting)
