"""Whole databases: backing one up while it is in use, and copying one to PostgreSQL.

Both check what they read and what they wrote. Each function raises `StoreError`.
"""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from passgo.server.backups import audit, restore, salvage
from passgo.server.store import Damaged, StoreError, checks, row_seals, schema, sqlite_files
from passgo.server.store.sqlite_files import FILE_NAME

if TYPE_CHECKING:
    from passgo.server.store.postgres_pool import PgConnection

_ROWS_AT_ONCE = 1000
_FAULTS_NAMED = 3
_SIZE = "SELECT sum(pg_total_relation_size(name::regclass))::bigint FROM unnest($1::text[]) AS name"
_ADVICE = (
    "Keep your earlier backups. Stop the server and run passgo restore, or add --allow-damaged to"
    " take all that can be read."
)

#: The damage that a copy is made in spite of. `rooms` is that within single rooms or events.
Tolerate = Literal["nothing", "rooms", "anything"]


class Copied(NamedTuple):
    rooms: int
    #: What was wrong with the source, if damage was allowed.
    faults: list[str]


@contextlib.contextmanager
def _new_backup(target: Path, size: int) -> Iterator[sqlite3.Connection]:
    if os.path.lexists(target):
        raise StoreError(f"{target} already exists. Choose another name.")
    try:
        sqlite_files.check_space(target.parent, size)
        with sqlite_files.new_file(target) as backup:
            yield backup
    except (OSError, sqlite3.OperationalError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).lower()
        advice = f"Check that {target.parent} exists, can be written to, and has space."
        raise StoreError(f"{cause}. {advice}") from None


def _without_a_server(source: Path) -> contextlib.AbstractContextManager[object]:
    """Refuse if a server is running, since its later saves would not be copied."""
    return (
        contextlib.closing(sqlite_files.lock(source))
        if source.is_dir()
        else contextlib.nullcontext()
    )


def _with_rooms_read(copy: sqlite3.Connection, tolerate: Tolerate) -> Copied:
    faults = [f"room {code}: {cause}" for code, cause in audit.damaged_rooms(copy).items()]
    faults += audit.damaged_events(copy)
    if faults and tolerate == "nothing":
        raise StoreError(_refusal(faults))
    return Copied(_rooms_in(copy), faults)


def _rooms_in(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM rooms").fetchone()[0])


def _refusal(faults: list[str]) -> str:
    more = len(faults) - _FAULTS_NAMED
    named = "; ".join(faults[:_FAULTS_NAMED]) + (f"; and {more:,} more" if more > 0 else "")
    return f"the saved games are damaged ({named}). {_ADVICE}"


def back_up_sqlite(source: Path, target: Path, *, tolerate: Tolerate = "nothing") -> Copied:
    """From a data folder or a backup. A sound one's copy keeps its format, for its own release."""
    path = source / FILE_NAME if source.is_dir() else source
    with sqlite_files.plain_errors():
        if not sqlite_files.traces_of(path):
            raise StoreError(f"there are no saved games in {source}")
        spare = row_seals.read_spare(source)
        try:
            with (
                sqlite_files.opened(path) as live,
                _new_backup(target, sqlite_files.size_of(path)) as backup,
            ):
                live.backup(backup)
                backup.executescript("PRAGMA journal_mode = DELETE; PRAGMA shrink_memory;")
                # The copy has the same pages, so its check is the source's too.
                if fault := checks.first_fault(backup, spare):
                    checks.check_file(path, spare)
                    raise StoreError(
                        f"the copy did not read back as written ({fault}). Try another disk."
                    )
                return _with_rooms_read(backup, tolerate)
        except Damaged as damage:
            if tolerate != "anything":
                raise Damaged(_refusal([str(damage)])) from None
            return _what_is_left(path, target, str(damage), spare)


def _what_is_left(
    path: Path,
    target: Path,
    fault: str,
    spare: row_seals.AccessRows | None,
    *,
    unsure: bool = False,
) -> Copied:
    """With `unsure`, the source's access tables may lack rows, whatever their seals say."""
    with (
        _new_backup(target, 2 * sqlite_files.size_of(path)) as backup,
        salvage.of(path, target.parent) as damaged,
    ):
        if unsure:
            damaged.sound -= {"seals", *schema.ACCESS_TABLES}
        lost, redo = restore.put_together(backup, damaged, (), spare)
        return Copied(_rooms_in(backup), [fault, *(f"lost: {each}" for each in lost), *redo])


async def back_up_postgres(url: str, target: Path, *, tolerate: Tolerate = "nothing") -> Copied:
    from passgo.server.store.postgres_pool import LOST_ACCESS_ROWS, connected, has_lost_access_rows

    with sqlite_files.plain_errors():
        async with (
            connected(url, migrate=False) as db,
            db.transaction(isolation="repeatable_read", readonly=True),
        ):
            applied = await db.fetchval("SELECT max(number) FROM migrations")
            tables, unsure = schema.tables(applied), await has_lost_access_rows(db)
            size = await db.fetchval(_SIZE, [*tables])
            with _new_backup(target, size) as backup:
                sqlite_files.migrate(backup, applied)
                backup.execute("BEGIN")
                for table, columns in tables.items():
                    names, marks = ", ".join(columns), ", ".join("?" * len(columns))
                    cursor = await db.cursor(f"SELECT {names} FROM {table}")
                    insert = f"INSERT INTO {table} ({names}) VALUES ({marks})"
                    while rows := await cursor.fetch(_ROWS_AT_ONCE):
                        backup.executemany(insert, map(tuple, rows))
                if applied >= schema.FIRST_SEALED:
                    row_seals.renew(backup, applied)
                backup.execute("COMMIT")
                backup.execute("PRAGMA shrink_memory")
                fault = LOST_ACCESS_ROWS if unsure else checks.first_fault(backup)
                if not fault:
                    return _with_rooms_read(backup, tolerate)
                if tolerate != "anything":
                    raise Damaged(_refusal([fault]))
        with tempfile.TemporaryDirectory(sqlite_files.PART, dir=target.parent) as folder:
            dump = target.replace(Path(folder) / FILE_NAME)  # noqa: ASYNC240
            return _what_is_left(dump, target, fault, None, unsure=unsure)


async def copy_to_postgres(source: Path, url: str, *, tolerate: Tolerate = "nothing") -> Copied:
    """All or nothing, into a database that has no rooms yet. The source is left as it is."""
    from passgo.server.store.postgres_pool import DURABLE, connected

    with (
        sqlite_files.plain_errors(),
        _without_a_server(source),
        tempfile.TemporaryDirectory() as folder,
    ):
        staged = Path(folder) / FILE_NAME
        copied = back_up_sqlite(source, staged, tolerate=tolerate)
        with sqlite_files.opened(staged, read_only=False) as old:
            sqlite_files.migrate(old)
            async with connected(url) as db, db.transaction():
                await db.execute(DURABLE)
                if await db.fetchval(
                    "SELECT EXISTS (SELECT FROM rooms UNION ALL SELECT FROM people"
                    " UNION ALL SELECT FROM games UNION ALL SELECT FROM events)"
                ):
                    raise StoreError("the PostgreSQL database is not empty")
                # A node that has run on the empty database has left these.
                await db.execute("DELETE FROM calendar; DELETE FROM push_key")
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
