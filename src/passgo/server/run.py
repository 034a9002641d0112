"""Starting the server, and stopping it cleanly."""

import asyncio
import contextlib
import errno
import logging
import os
import secrets
import socket
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, cast

from aiohttp import web

from passgo.rooms.people.lookalike_names import look_alike
from passgo.rooms.room_context import RoomResources
from passgo.server import addresses
from passgo.server.app import make_app
from passgo.server.backups.daily import FOLDER_NAME, Backups, day_of
from passgo.server.clock import Clock
from passgo.server.config import Cluster, Config
from passgo.server.http.connections import TUNNEL_INLET, Connections, runner_for, site_on
from passgo.server.http.pages import STATIC
from passgo.server.runtime.hub import Hub
from passgo.server.sockets.endpoint import Forward, Sockets
from passgo.server.store import Damaged, Store, StoreError, sqlite_files
from passgo.server.store.sqlite import SqliteStore

log = logging.getLogger(__name__)


class CannotServe(Exception):
    """Its message is one plain line for the operator."""


class Serving(NamedTuple):
    hub: Hub
    #: The address for a browser on this machine.
    url: str
    metrics_url: str | None
    #: Where a tunnel should deliver its visitors.
    tunnel_url: str | None = None


@contextlib.asynccontextmanager
async def serving(
    host: str,
    port: int,
    data: Path,
    config: Config,
    resources: RoomResources,
    clock: Clock | None = None,
) -> AsyncIterator[Serving]:
    """Serve for the length of a `with` block. Port 0 picks a free one. Raises `CannotServe`."""
    if not (STATIC / "index.html").is_file():
        raise CannotServe("the web client has not been built: run `make client` in the checkout")
    async with contextlib.AsyncExitStack() as stack:
        listener = stack.enter_context(_listen(host, port, "--port"))
        port = listener.getsockname()[1]
        shared = addresses.network_address() if host in addresses.EVERY_INTERFACE else host
        if config.origin is None and shared and not addresses.is_local(shared):
            config = replace(config, origin=addresses.origin_of(shared, port))

        node = secrets.token_hex(8)
        store = await open_store(data, config, node)
        stack.push_async_callback(store.close)
        hub = Hub(store, config, clock or Clock(), resources, _backups(data, config))
        forward = await _join(hub, config.cluster, node, stack) if config.cluster else None
        sockets, metrics_url = Sockets(hub, forward), None
        if config.metrics:
            aside = stack.enter_context(_listen(*config.metrics, "--metrics-port"))
            await site_on(aside, await _set_up(hub.metrics.app(), stack)).start()
            metrics_url = f"{_local_url(config.metrics[0], aside)}/metrics"
        connections, inlets, tunnel_url = Connections(), [listener], None
        app = make_app(hub, sockets, connections)
        if config.share:
            # A port of its own, so that nobody who comes through the tunnel can pass for local.
            inlets.append(stack.enter_context(_listen("127.0.0.1", 0, "--port")))
            app[TUNNEL_INLET] = inlets[-1].getsockname()
            tunnel_url = _local_url("127.0.0.1", inlets[-1])
        runner = await _set_up(app, stack)
        tidying = connections.close_idle_when_short(cast("web.Server", runner.server))
        stack.callback(asyncio.create_task(tidying).cancel)
        # The stack unwinds from here: no new visitors, rooms finish saving, clients are told.
        stack.push_async_callback(sockets.close)
        stack.push_async_callback(hub.stop)
        for site in (site_on(inlet, runner) for inlet in inlets):
            await site.start()
            stack.push_async_callback(site.stop)
        # The first comparison of names builds a table, which would hold up the first rooms.
        look_alike("a", "b")
        hub.start()
        log.info("node %s is serving on port %d", node, port)
        yield Serving(hub, _local_url(host, listener), metrics_url, tunnel_url)
        log.info("node %s is stopping", node)


def _local_url(host: str, listener: socket.socket) -> str:
    here = "127.0.0.1" if host in addresses.EVERY_INTERFACE else host
    return addresses.origin_of(here, listener.getsockname()[1])


async def _set_up(app: web.Application, stack: contextlib.AsyncExitStack) -> web.AppRunner:
    runner = runner_for(app)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    return runner


def _backups(data: Path, config: Config) -> Backups | None:
    source = config.cluster.database if config.cluster else data
    return Backups(config.backups, source) if config.backups else None


async def open_store(data: Path, config: Config, node: str) -> Store:
    """Raises `CannotServe`."""
    backups, cluster = _backups(data, config), config.cluster

    def before_upgrade() -> None:
        if backups:
            backups.make_before_upgrade(day_of(Clock().date())).report()
        else:
            log.warning("the database is being upgraded with no backup, since --backups is off")

    if cluster is None:
        try:
            # Starting with no games would hide the loss, and in a week replace every backup.
            if (
                backups
                and backups.files()
                and not sqlite_files.traces_of(data / sqlite_files.FILE_NAME)
            ):
                raise Damaged(
                    f"the database is missing, though {backups.folder} has backups of it"
                    " (move them away to start with no games)"
                )
            if backups and backups.is_ahead_of(data / sqlite_files.FILE_NAME):
                raise Damaged(
                    f"the database is older than the newest backup in {backups.folder}"
                    " (move the backups away if you meant to go back)"
                )
            return SqliteStore(data, before_upgrade)
        except Damaged as damage:
            flags = ["--data", str(data)]
            if backups and backups.folder != data / FOLDER_NAME:
                flags += ["--backups", str(backups.folder)]
            command = " ".join(f'"{word}"' if " " in word else word for word in flags)
            raise CannotServe(
                f"{damage}. To get back all that can be saved, run: passgo restore {command}"
            ) from None
        except StoreError as error:
            raise CannotServe(f"cannot keep games in {data} (see --data): {error}") from None
    from passgo.server.store.postgres import PostgresStore

    try:
        return await PostgresStore.open(
            cluster.database, node, cluster.lease_seconds, lambda: asyncio.to_thread(before_upgrade)
        )
    except Damaged as damage:
        raise CannotServe(
            f"the PostgreSQL database is damaged: {damage}. Save what is left with passgo backup"
            " --allow-damaged, and put that into an empty database with passgo copy."
        ) from None
    except StoreError as error:
        raise CannotServe(f"cannot use the PostgreSQL database: {error}") from None


async def _join(hub: Hub, cluster: Cluster, node: str, stack: contextlib.AsyncExitStack) -> Forward:
    from passgo.server.cluster.redis_bus import Bus
    from passgo.server.cluster.relay import Relay

    try:
        relay = Relay(hub, Bus(cluster.redis, node), node, cluster.lease_seconds)
        stack.push_async_callback(relay.close)
        await relay.start()
    except StoreError as error:
        raise CannotServe(f"cannot use Redis: {error}") from None
    return relay.forward


def _listen(host: str, port: int, flag: str) -> socket.socket:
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
