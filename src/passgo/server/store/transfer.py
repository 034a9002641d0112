"""Whole databases: backing one up while it is in use, and copying one to PostgreSQL."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from passgo.server.store import StoreError, schema, sqlite

_ROWS_AT_ONCE = 1000


def _opened(source: Path) -> contextlib.closing[sqlite3.Connection]:
    """A data folder's database, or a backup."""
    path = source / sqlite.FILE_NAME if source.is_dir() else source
    if not path.is_file():
        raise StoreError(f"there are no saved games in {source}")
    return contextlib.closing(sqlite3.connect(path, isolation_level=None))


@contextlib.contextmanager
def _new_file(target: Path) -> Iterator[sqlite3.Connection]:
    """A database that only its owner can read, and that gets its name once it is whole."""
    if target.exists():
        raise StoreError(f"{target} already exists")
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=target.name, suffix=".part")
    os.close(handle)
    try:
        with contextlib.closing(sqlite3.connect(name, isolation_level=None)) as db:
            yield db
        Path(name).replace(target)
    finally:
        Path(name).unlink(missing_ok=True)


def _without_a_server(source: Path) -> contextlib.AbstractContextManager[object]:
    """What a running server saved after a copy would be left behind."""
    return contextlib.closing(sqlite.lock(source)) if source.is_dir() else contextlib.nullcontext()


def _rooms_in(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM rooms").fetchone()[0])


def back_up_sqlite(source: Path, target: Path) -> int:
    """Returns the number of rooms, as do the others here. Raises `StoreError`."""
    with sqlite.plain_errors(), _opened(source) as live, _new_file(target) as backup:
        live.backup(backup)
        backup.execute("PRAGMA journal_mode = DELETE")
        return _rooms_in(backup)


async def back_up_postgres(url: str, target: Path) -> int:
    from passgo.server.store.pool import connected

    with sqlite.plain_errors(), _new_file(target) as backup:
        sqlite.migrate(backup)
        backup.execute("BEGIN")
        async with (
            connected(url, migrate=False) as db,
            db.transaction(isolation="repeatable_read", readonly=True),
        ):
            for table, columns in schema.TABLES.items():
                cursor = await db.cursor(f"SELECT {', '.join(columns)} FROM {table}")
                insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})"
                while rows := await cursor.fetch(_ROWS_AT_ONCE):
                    backup.executemany(insert, map(tuple, rows))
        backup.execute("COMMIT")
        return _rooms_in(backup)


async def copy_to_postgres(source: Path, url: str) -> int:
    """All or nothing, into a database that has no rooms yet."""
    from passgo.server.store.pool import DURABLE, connected

    with sqlite.plain_errors(), _opened(source) as old, _without_a_server(source):
        _rooms_in(old)
        sqlite.migrate(old)
        old.execute("BEGIN")
        async with connected(url) as db, db.transaction():
            await db.execute(DURABLE)
            if await db.fetchval("SELECT EXISTS (SELECT FROM rooms UNION ALL SELECT FROM people)"):
                raise StoreError("the PostgreSQL database is not empty")
            for table, columns in schema.TABLES.items():
                rows = old.execute(f"SELECT {', '.join(columns)} FROM {table}")
                await db.copy_records_to_table(table, records=rows, columns=columns)
        return _rooms_in(old)
