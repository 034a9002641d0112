"""A node's lease: one row, renewed each second, under which it runs all of its rooms."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable

from passgo.server.log_once import Outage
from passgo.server.store import StoreError, schema
from passgo.server.store.postgres_pool import Pool

log = logging.getLogger(__name__)

_RENEWALS_A_LEASE = 5
_UNTIL = "now() + make_interval(secs => $2)"
_UPGRADED = "a newer release of Pass Go has upgraded the database, so this node can run no rooms"


class Lease:
    """An expired lease is never renewed: the node gives up its rooms, and takes a new lease."""

    def __init__(self, pool: Pool, node: str, seconds: float, on_lapse: Callable[[], None]) -> None:
        self.id: int | None = None
        self._pool = pool
        self._node = node
        self._seconds = seconds
        self._on_lapse = on_lapse
        self._ends = 0.0
        self._outage = Outage(log, "PostgreSQL is back", calm_seconds=0)
        self._keeper: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self._take()
        self._keeper = asyncio.create_task(self._keep())

    async def end(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        self.id = None
        with contextlib.suppress(StoreError):
            await self._pool.run("DELETE FROM leases WHERE node = $1", self._node)
        self._pool.close()

    async def _take(self) -> None:
        asked = time.monotonic()
        rows = await self._pool.run(
            "WITH ended AS (DELETE FROM leases WHERE node = $1 OR expires < now())"
            " INSERT INTO leases (node, expires, migration, followed)"
            f" SELECT $1, {_UNTIL}, $3, changes FROM access_tally"
            " WHERE $3 = (SELECT max(number) FROM migrations) RETURNING id",
            self._node,
            self._seconds,
            len(schema.MIGRATIONS),
        )
        if not rows:
            self._outage.failed(_UPGRADED)
            raise StoreError(_UPGRADED)
        self.id, self._ends = rows[0][0], asked + self._seconds

    async def _renew(self) -> None:
        asked = time.monotonic()
        try:
            if await self._pool.run(
                f"UPDATE leases SET expires = {_UNTIL} WHERE id = $1 AND expires > now()"
                " RETURNING 1",
                self.id,
                self._seconds,
            ):
                self._ends = asked + self._seconds
                self._outage.worked()
                return
        except StoreError as error:
            self._outage.failed(f"the lease could not be renewed: {error}")
            if time.monotonic() < self._ends:
                return
        log.error("the lease ran out, so this node gave up its rooms")
        self.id = None
        self._on_lapse()

    async def _keep(self) -> None:
        while True:
            await asyncio.sleep(self._seconds / _RENEWALS_A_LEASE)
            if self.id is not None:
                await self._renew()
            if self.id is None:
                with contextlib.suppress(StoreError):
                    await self._take()
                    log.info("this node has a new lease")
