"""Starting the server, and stopping it cleanly."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, cast

from aiohttp import web

from passgo.rooms.people.lookalike_names import look_alike
from passgo.rooms.room_context import RoomResources
from passgo.server.app import make_app
from passgo.server.backups.daily import FOLDER_NAME, Backups, day_of
from passgo.server.clock import Clock
from passgo.server.config import Cluster, Config
from passgo.server.hosting import files
from passgo.server.hosting.listeners import (
    EVERYWHERE,
    LOOPBACK,
    CannotServe,
    Listeners,
    listen,
    listen_on_any,
    local_url,
)
from passgo.server.hosting.switches import HOSTING, Hosting
from passgo.server.http.connections import TUNNEL_INLETS, Connections, runner_for, site_on
from passgo.server.http.pages import STATIC
from passgo.server.runtime.hub import Hub
from passgo.server.sockets.endpoint import Forward, Sockets
from passgo.server.store import Damaged, Store, StoreError, sqlite_files
from passgo.server.store.errors import InUse
from passgo.server.store.sqlite import SqliteStore

log = logging.getLogger(__name__)

#: How many ports after its own it tries, before it takes any.
_NEARBY_PORTS = 20


class FolderInUse(CannotServe):
    """Another server, or a command, has the data folder."""


class Serving(NamedTuple):
    hub: Hub
    #: The address for a browser on this machine.
    url: str
    metrics_url: str | None
    hosting: Hosting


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
    config = replace(config, fixed={**_fixed_by(host, config), **config.fixed})
    folder, node = None if config.cluster else data, secrets.token_hex(8)
    async with contextlib.AsyncExitStack() as stack:
        with _plain_failure():
            saved = files.read_settings(folder) if folder else files.defaults()
        if saved.network and "network" not in config.fixed:
            host = EVERYWHERE
        listener = None if config.any_port else stack.enter_context(listen(host, port))
        store = await open_store(data, config, node)
        stack.push_async_callback(store.close)
        # Only once it has the folder, so that a second start cannot push the first off its port.
        listener = listener or stack.enter_context(listen_on_any(host, _ports(port, saved)))

        hub = Hub(store, config, clock or Clock(), resources, _backups(data, config))
        with _plain_failure():
            await hub.calendar.open()
        forward = await _join(hub, config.cluster, node, stack) if config.cluster else None
        sockets, metrics_url = Sockets(hub, forward), None
        if config.metrics:
            aside = stack.enter_context(listen(*config.metrics, "--metrics-port"))
            await site_on(aside, await _set_up(runner_for(hub.metrics.app()), stack)).start()
            metrics_url = f"{local_url(config.metrics[0], aside.getsockname()[1])}/metrics"
        connections = Connections()
        app = make_app(hub, sockets, connections)
        runner = runner_for(app)
        listeners = Listeners(host, listener, runner, app[TUNNEL_INLETS])
        with _plain_failure():
            hosting = app[HOSTING] = Hosting(hub, listeners, folder, saved)
        await _set_up(runner, stack)
        await hosting.start(port if config.any_port else None)
        tidying = connections.close_idle_when_short(cast("web.Server", runner.server))
        for chore in (tidying, hosting.follow_network()):
            stack.callback(asyncio.create_task(chore).cancel)
        # The stack unwinds from here: no new visitors, rooms finish saving, clients are told.
        stack.push_async_callback(hosting.close)
        stack.push_async_callback(sockets.close)
        stack.push_async_callback(hub.stop)
        await listeners.start()
        stack.push_async_callback(listeners.stop)
        # The first comparison of names builds a table, which would hold up the first rooms.
        look_alike("a", "b")
        hub.start()
        log.info("node %s is serving on port %d", node, listeners.port)
        yield Serving(hub, hosting.url, metrics_url, hosting)
        log.info("node %s is stopping", node)


def _fixed_by(host: str, config: Config) -> dict[str, str]:
    """What follows from the settings, however they were given."""
    # A switch would reach one node of a cluster, and not the others.
    alone = ("network", "tunnel", "password", "ntfy", "stop") if config.cluster else ()
    flags = {
        "network": host != LOOPBACK and "--host",
        "tunnel": config.public and "--public-url",
        "password": config.password is not None and "--password",
        "ntfy": config.ntfy and "--ntfy",
        "key": config.host_key and "--host-key",
        "backups": not config.backups and "--backups",
    }
    return dict.fromkeys(alone, "--database") | {name: flag for name, flag in flags.items() if flag}


def _ports(wanted: int, saved: files.Saved) -> list[int]:
    """Links and what browsers store belong to a port, so the last run's comes first."""
    ports = (saved.moved.get(wanted, wanted), *range(wanted, wanted + _NEARBY_PORTS))
    return [port for port in ports if 0 <= port < 2**16]


@contextlib.contextmanager
def _plain_failure() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise CannotServe(str(error)) from None


async def _set_up(runner: web.AppRunner, stack: contextlib.AsyncExitStack) -> web.AppRunner:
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
            kind = FolderInUse if isinstance(error, InUse) else CannotServe
            raise kind(f"cannot keep games in {data} (see --data): {error}") from None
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
