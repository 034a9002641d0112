"""The console of `passgo admin`, in a process of its own. With no server, it stands in for one."""

import contextlib
import secrets
from collections.abc import AsyncIterator
from pathlib import Path

from passgo.rooms.room_context import RoomResources
from passgo.server.admin_console import Console
from passgo.server.clock import Clock
from passgo.server.config import Cluster, Config
from passgo.server.hosting.listeners import CannotServe
from passgo.server.run import open_store
from passgo.server.runtime.hub import Hub
from passgo.server.store import StoreError, admin_connection


@contextlib.asynccontextmanager
async def opened(folder: Path, database: str | None) -> AsyncIterator[Console]:
    """Raises `StoreError`."""
    async with (
        admin_connection.open_postgres(database)
        if database
        else admin_connection.open_sqlite(folder) as db
    ):

        async def serve_if_nobody_does() -> None:
            if not await db.is_served():
                await _serve_requests(folder, Cluster(database, "") if database else None)

        yield Console(db, serve_if_nobody_does)


async def _serve_requests(folder: Path, cluster: Cluster | None) -> None:
    try:
        store = await open_store(folder, Config(cluster=cluster), secrets.token_hex(8))
    except CannotServe as error:
        raise StoreError(str(error)) from None
    hub = Hub(store, Config(), Clock(), RoomResources())
    await hub.calendar.open()
    try:
        await hub.admin.catch_up()
        await hub.idle()
    finally:
        await hub.stop()
        await store.close()
