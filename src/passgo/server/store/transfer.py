"""Whole databases: backing one up while it is in use, and copying one to PostgreSQL.

Both check what they read and what they wrote. Each function raises `StoreError`.
"""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from passgo.server.store import Damaged, StoreError, audit, files, salvage, schema
from passgo.server.store.sqlite import FILE_NAME

if TYPE_CHECKING:
    from passgo.server.store.pool import PgConnection

_ROWS_AT_ONCE = 1000
_FAULTS_NAMED = 3
_ADVICE = (
    "Keep your earlier backups. Restart the server, which repairs what it can, and try again;"
    " or add --allow-damaged to take all that can be read."
)


class Copied(NamedTuple):
    rooms: int
    #: What was wrong with the source, if damage was allowed.
    faults: list[str]


@contextlib.contextmanager
def _opened(source: Path) -> Iterator[sqlite3.Connection]:
    """A data folder's database, or a backup."""
    path = source / FILE_NAME if source.is_dir() else source
    if not files.traces_of(path):
        raise StoreError(f"there are no saved games in {source}")
    with contextlib.ExitStack() as stack:
        try:
            db = stack.enter_context(files.opened(path))
        except Damaged as damage:
            raise StoreError(f"{damage}. Check the path, or use an earlier backup.") from None
        yield db


@contextlib.contextmanager
def _new_backup(target: Path) -> Iterator[sqlite3.Connection]:
    if os.path.lexists(target):
        raise StoreError(f"{target} already exists. Choose another name.")
    try:
        with files.new_file(target) as backup:
            yield backup
    except (OSError, sqlite3.OperationalError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).lower()
        advice = f"Check that {target.parent} exists, can be written to, and has space."
        raise StoreError(f"{cause}. {advice}") from None


def _without_a_server(source: Path) -> contextlib.AbstractContextManager[object]:
    """Refuse if a server is running, since its later saves would not be copied."""
    return contextlib.closing(files.lock(source)) if source.is_dir() else contextlib.nullcontext()


def _checked(copy: sqlite3.Connection, faults: list[str], *, allow_damaged: bool) -> Copied:
    """Read a copy back, whole. `faults` are those already found in its source."""
    copy.execute("PRAGMA shrink_memory")
    if fault := files.first_fault(copy):
        raise StoreError(f"the copy did not read back as written ({fault}). Try another disk.")
    faults = faults + [f"room {code}: {cause}" for code, cause in audit.damaged_rooms(copy).items()]
    if faults and not allow_damaged:
        raise _refusal(faults)
    return Copied(copy.execute("SELECT count(*) FROM rooms").fetchone()[0], faults)


def _refusal(faults: list[str]) -> StoreError:
    more = len(faults) - _FAULTS_NAMED
    named = "; ".join(faults[:_FAULTS_NAMED]) + (f"; and {more:,} more" if more > 0 else "")
    return StoreError(f"the saved games are damaged ({named}). {_ADVICE}")


def back_up_sqlite(source: Path, target: Path, *, allow_damaged: bool = False) -> Copied:
    """The copy keeps the format of its source, so that the release which wrote that opens it."""
    with files.plain_errors(), _opened(source) as live, _new_backup(target) as backup:
        # One transaction, so that the version which is checked is the one that is copied.
        live.execute("BEGIN")
        faults = []
        if fault := files.first_fault(live):
            faults.append(f"{source}: {fault}")
            if not allow_damaged:
                raise _refusal(faults)
            salvage.copy_readable(live, backup)
        else:
            live.backup(backup)
            backup.execute("PRAGMA journal_mode = DELETE")
        return _checked(backup, faults, allow_damaged=allow_damaged)


async def back_up_postgres(url: str, target: Path, *, allow_damaged: bool = False) -> Copied:
    from passgo.server.store.pool import connected

    with files.plain_errors(), _new_backup(target) as backup:
        async with (
            connected(url, migrate=False) as db,
            db.transaction(isolation="repeatable_read", readonly=True),
        ):
            applied = await db.fetchval("SELECT max(number) FROM migrations")
            files.migrate(backup, applied)
            backup.execute("BEGIN")
            for table, columns in schema.tables(applied).items():
                names, marks = ", ".join(columns), ", ".join("?" * len(columns))
                cursor = await db.cursor(f"SELECT {names} FROM {table}")
                insert = f"INSERT INTO {table} ({names}) VALUES ({marks})"
                while rows := await cursor.fetch(_ROWS_AT_ONCE):
                    backup.executemany(insert, map(tuple, rows))
            backup.execute("COMMIT")
        return _checked(backup, [], allow_damaged=allow_damaged)


async def copy_to_postgres(source: Path, url: str, *, allow_damaged: bool = False) -> Copied:
    """All or nothing, into a database that has no rooms yet. The source is left as it is."""
    from passgo.server.store.pool import DURABLE, connected

    with files.plain_errors(), _without_a_server(source), tempfile.TemporaryDirectory() as folder:
        staged = Path(folder) / FILE_NAME
        copied = back_up_sqlite(source, staged, allow_damaged=allow_damaged)
        with files.opened(staged) as old:
            files.migrate(old)
            async with connected(url) as db, db.transaction():
                await db.execute(DURABLE)
                if await db.fetchval(
                    "SELECT EXISTS (SELECT FROM rooms UNION ALL SELECT FROM people"
                    " UNION ALL SELECT FROM games)"
                ):
                    raise StoreError("the PostgreSQL database is not empty")
                for table, columns in schema.TABLES.items():
                    await _copy_table(old, db, table, columns)
        return copied


async def _copy_table(
    old: sqlite3.Connection, db: "PgConnection", table: str, columns: tuple[str, ...]
) -> None:
    select = f"SELECT {', '.join(columns)} FROM {table}"
    try:
        await db.copy_records_to_table(table, records=old.execute(select), columns=columns)
    except (TypeError, ValueError, OverflowError) as error:
        raise StoreError(
            f"a row of {table} is too damaged to copy ({error}). Use an earlier backup."
        ) from None
    # A sum of hashes, since the two databases need not sort alike.
    difference = sum(map(hash, old.execute(select)))
    async for row in db.cursor(select, prefetch=_ROWS_AT_ONCE):
        difference -= hash(tuple(row))
    if difference:
        raise StoreError(
            f"PostgreSQL did not keep {table} as it was written, so nothing was copied."
            " Check that database, or use another."
        )
