"""Connections to PostgreSQL, whose failures say whether anything may have been written."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

import asyncpg

from passgo.server.store import Outdated, Rows, StoreError, schema

_SECONDS = 4.0
_SETTINGS = {
    "application_name": "passgo",
    "synchronous_commit": "on",
    # A frozen node must not keep its locks.
    "idle_in_transaction_session_timeout": "5s",
}
#: The SQLSTATE classes of a connection that was lost or ended, perhaps just after a commit.
_CUT_OFF = ("08", "57")
_MIGRATING = int.from_bytes(b"passgo")
_APPLIED = "SELECT coalesce(max(number), 0) FROM migrations"
_FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)


def _cause(error: BaseException) -> str:
    return str(error) or "it did not answer in time"


@contextlib.asynccontextmanager
async def connected(url: str, *, migrate: bool = True) -> AsyncIterator["asyncpg.Connection[Any]"]:
    """One connection for a long task, to a database with this release's tables."""
    try:
        db = await asyncpg.connect(url, timeout=_SECONDS)
    except ValueError:
        # Its message may quote the password.
        raise StoreError("the address is not like postgresql://user:password@host/name") from None
    except _FAILURES as error:
        raise StoreError(_cause(error)) from None
    try:
        if migrate:
            await _migrate(db)
        elif schema.pending(await db.fetchval(_APPLIED)):
            raise StoreError("it was written by an older release of Pass Go")
        yield db
    except _FAILURES as error:
        raise StoreError(_cause(error)) from None
    finally:
        db.terminate()


async def _migrate(db: "asyncpg.Connection[Any]") -> None:
    async with db.transaction():
        await db.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATING)
        await db.execute("CREATE TABLE IF NOT EXISTS migrations (number integer PRIMARY KEY)")
        applied = await db.fetchval(_APPLIED)
        for number, migration in schema.pending(applied):
            await db.execute(migration.postgres)
            await db.execute("INSERT INTO migrations VALUES ($1)", number)


async def _leave_as_is(_db: object) -> None:
    """No statement changes a session, so the pool's round trip to reset it is saved."""


class Pool:
    """Each statement is a transaction of its own, so a node that freezes holds no lock."""

    def __init__(self, pool: "asyncpg.Pool[Any]") -> None:
        self._pool = pool

    @classmethod
    async def open(cls, url: str, size: int) -> "Pool":
        pool = await asyncpg.create_pool(
            url, min_size=0, max_size=size, server_settings=_SETTINGS, reset=_leave_as_is
        )
        return cls(pool)

    async def run(self, sql: str, *values: object) -> Rows:
        """Raises `Outdated` if the statement was sent and no answer came."""
        try:
            db = await self._pool.acquire(timeout=_SECONDS)
        except _FAILURES as error:
            raise StoreError(_cause(error)) from None
        try:
            async with asyncio.timeout(_SECONDS):
                return await db.fetch(sql, *values)
        except _FAILURES as error:
            if isinstance(error, asyncpg.PostgresError) and error.sqlstate[:2] not in _CUT_OFF:
                raise StoreError(_cause(error)) from None
            with contextlib.suppress(asyncpg.InterfaceError):
                db.terminate()
            raise Outdated(_cause(error)) from None
        finally:
            with contextlib.suppress(*_FAILURES):
                await self._pool.release(db, timeout=_SECONDS)

    def close(self) -> None:
        self._pool.terminate()
