"""Connections to PostgreSQL, whose failures say whether anything may have been written."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any

import asyncpg

from passgo.server.store import Damaged, Outdated, Rows, StoreError, schema
from passgo.server.store.postgres_url import MALFORMED, PostgresUrl, read_url
from passgo.server.store.rows import Statement

if TYPE_CHECKING:
    PgConnection = asyncpg.Connection[Any]
else:
    PgConnection = asyncpg.Connection

log = logging.getLogger(__name__)

_SECONDS = 4.0
_SETTINGS = {
    "synchronous_commit": "on",
    # A frozen node must not keep its locks.
    "idle_in_transaction_session_timeout": "5s",
}
#: Makes the transaction under way durable, whatever the database's own default.
DURABLE = "SET LOCAL synchronous_commit = on"
_BEGIN = "BEGIN" + "".join(f"; SET LOCAL {name} = '{value}'" for name, value in _SETTINGS.items())
#: The SQLSTATE classes of a connection that was lost or ended, perhaps just after a commit.
_CUT_OFF = ("08", "57")
LOST_ACCESS_ROWS = "it has lost bans, revocations or identity links"
_MIGRATING = int.from_bytes(b"passgo")
_APPLIED = "SELECT coalesce(max(number), 0) FROM migrations"
_FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
#: asyncpg's other complaints about an address may quote the password.
_SAFE_TO_QUOTE = (
    "sslmode",
    "sslnegotiation",
    "target_session_attrs",
    "root certificate",
    "TLS version",
)


def _cause(error: BaseException) -> str:
    return str(error) or "it did not answer in time"


class _Shared(PgConnection):
    """Through a pooler, a statement's name must not be one that an earlier client left behind."""

    __slots__ = ()

    def _get_unique_id(self, prefix: str) -> str:
        return f"passgo_{prefix}_{secrets.token_hex(8)}"


async def _connect(url: PostgresUrl) -> PgConnection:
    """A connection that works with or without a pooler."""
    try:
        return await asyncpg.connect(
            url.dsn,
            timeout=url.connect_timeout or _SECONDS,
            statement_cache_size=0,
            connection_class=_Shared,
        )
    except (ValueError, IndexError, OverflowError) as error:
        if isinstance(error, OSError) or any(name in str(error) for name in _SAFE_TO_QUOTE):
            raise StoreError(str(error).splitlines()[0]) from None
        raise StoreError(MALFORMED) from None
    except _FAILURES as error:
        cause = _cause(error)
        if "unsupported startup parameter" in cause:
            cause += ". Take it out of the address, and set it with ALTER ROLE instead."
        raise StoreError(cause) from None


@contextlib.asynccontextmanager
async def connected(
    url: str, *, migrate: bool = True, back_up: Callable[[], Awaitable[object]] | None = None
) -> AsyncIterator[PgConnection]:
    """One connection for a long task, to a database that this release can read."""
    address = read_url(url)
    db = await _connect(address)
    if address.unverified:
        log.warning(
            "Pass Go cannot use channel_binding. The connection to PostgreSQL is encrypted;"
            " to check the server's identity too, add sslmode=verify-full and sslrootcert."
        )
    try:
        if migrate:
            await _migrate(db, back_up)
        else:
            # Raises if it is a newer release's. An older one's is backed up as it is.
            schema.pending(await db.fetchval(_APPLIED))
        yield db
    except asyncpg.ConnectionDoesNotExistError as error:
        # Some versions of asyncpg drop the reason that a pooler gave for hanging up.
        advice = "If a pooler is in between, check that it does not use statement pooling."
        raise StoreError(f"{error}. {advice}") from None
    except _FAILURES as error:
        raise StoreError(_cause(error)) from None
    finally:
        db.terminate()


async def _migrate(db: PgConnection, back_up: Callable[[], Awaitable[object]] | None) -> None:
    async with db.transaction():
        await db.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATING)
        await db.execute("CREATE TABLE IF NOT EXISTS migrations (number integer PRIMARY KEY)")
        applied = await db.fetchval(_APPLIED)
        if applied and schema.pending(applied):
            # From here on no node can take a lease, so the backup has the last save.
            await db.execute("LOCK TABLE leases IN EXCLUSIVE MODE")
            await _check_no_nodes(db)
            if back_up:
                await back_up()
        for number, migration in schema.pending(applied):
            await db.execute(migration.postgres)
            await db.execute("INSERT INTO migrations VALUES ($1)", number)


async def _check_no_nodes(db: PgConnection) -> None:
    if await db.fetchval("SELECT count(*) FROM leases WHERE expires > clock_timestamp()"):
        raise StoreError(
            "a node of an older release is still running, and upgrading the database would stop"
            " its games. Stop every older node first. One that was killed counts until its lease"
            " ends, a few seconds later."
        )


async def has_lost_access_rows(db: PgConnection) -> bool:
    whole = f"SELECT FROM access_tally WHERE size = {schema.ACCESS_ROWS}"
    return await db.fetchval(_APPLIED) >= schema.FIRST_SEALED and not await db.fetch(whole)


async def _leave_as_is(_db: object) -> None:
    """No statement changes a session, so the pool's round trip to reset it is saved."""


async def _behind_a_pooler(url: PostgresUrl) -> bool:
    """A pooler such as PgBouncer makes up the process id that it greets a client with."""
    db = await _connect(url)
    try:
        serving = await db.fetchval("SELECT pg_backend_pid()", timeout=_SECONDS)
        return bool(serving != db.get_server_pid())
    except _FAILURES as error:
        raise StoreError(_cause(error)) from None
    finally:
        db.terminate()


async def _fetch_in_transaction(db: Any, statements: Sequence[Statement]) -> Rows:
    """A pooler may give each transaction another session, so each brings its own settings."""
    try:
        await db.execute(_BEGIN)
        rows: list[Rows] = [await db.fetch(*statement) for statement in statements]
        await db.execute("COMMIT")
    except BaseException:
        # Closing the connection rolls back, and unlike ROLLBACK it cannot block.
        with contextlib.suppress(asyncpg.InterfaceError):
            db.terminate()
        raise
    return rows[-1]


class Pool:
    """A lone statement is a transaction of its own, so a node that freezes holds no lock.

    Otherwise, or behind a pooler, it may hold one until PostgreSQL ends the idle transaction.
    """

    def __init__(self, pool: "asyncpg.Pool[Any]", *, behind_pooler: bool) -> None:
        self._pool = pool
        self._behind_pooler = behind_pooler

    @classmethod
    async def open(cls, url: str, size: int) -> "Pool":
        """Raises `StoreError`."""
        address = read_url(url)
        behind_pooler = await _behind_a_pooler(address)
        session: dict[str, Any] = (
            {"statement_cache_size": 0} if behind_pooler else {"server_settings": _SETTINGS}
        )
        pool = await asyncpg.create_pool(
            address.dsn, min_size=0, max_size=size, reset=_leave_as_is, **session
        )
        return cls(pool, behind_pooler=behind_pooler)

    async def run(self, sql: str, *values: object) -> Rows:
        """Raises `Outdated` if the statement was sent and no answer came."""
        return await self.run_together([(sql, *values)])

    async def run_together(self, statements: Sequence[Statement]) -> Rows:
        """As one transaction. Returns the last one's rows."""
        try:
            db = await self._pool.acquire(timeout=_SECONDS)
        except _FAILURES as error:
            raise StoreError(_cause(error)) from None
        try:
            async with asyncio.timeout(_SECONDS):
                if self._behind_pooler or len(statements) > 1:
                    return await _fetch_in_transaction(db, statements)
                return await db.fetch(*statements[0])
        except (asyncpg.DataCorruptedError, asyncpg.IndexCorruptedError) as error:
            raise Damaged(_cause(error)) from None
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
