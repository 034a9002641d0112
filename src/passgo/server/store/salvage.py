"""Saving what can be read of an SQLite file with damaged pages, which SQLite cannot repair."""

import contextlib
import itertools
import logging
import shutil
import sqlite3
from collections.abc import Callable
from pathlib import Path

from passgo.server.store import files, schema
from passgo.server.store.errors import StoreError

log = logging.getLogger(__name__)

#: What each table is stored in order of, if not its rowid.
_KEYS = {"entries": ("code", "version"), "places": ("person", "code"), "people": ("person",)}


def replace(path: Path, fault: str) -> None:
    """Put a sound database in the place of a damaged one, which is kept beside it."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    try:
        with files.plain_errors(), files.new_file(path) as new:
            with files.opened(path) as old:
                copy_readable(old, new)
            if files.newest_saves(path).exists():
                raise StoreError("another program has it open")
            _keep(path, kept)
    except StoreError as error:
        raise StoreError(
            f"{path} is damaged, and could not be repaired: {error}."
            " See to that, or put a backup in its place."
        ) from None
    log.error(
        "%s was damaged (%s). All that could be read is now in a new file of that name, and the old"
        " one is kept as %s",
        path,
        fault,
        kept.name,
    )


def _keep(path: Path, kept: Path) -> None:
    """Keep the damaged file without renaming it, or a crash could leave no database."""
    try:
        kept.hardlink_to(path)
    except OSError:
        shutil.copy2(path, kept)


def copy_readable(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Fill an empty database with every row that can be reached, in the old one's format."""
    applied = files.migrations_in(old)
    files.migrate(new, applied)
    tables = schema.tables(applied)
    in_rooms = [table for table, columns in tables.items() if "code" in columns]
    new.execute("BEGIN")
    broken = [
        table for table, columns in tables.items() if not _copy(old, new, table, columns, "TRUE")
    ]
    # Rows between two bad pages can still be reached by their room's code.
    codes: set[object] = set()
    for table in in_rooms:
        _scan(old, codes.add, ("code",), table)
        codes.update(code for (code,) in new.execute(f"SELECT DISTINCT code FROM {table}"))
    for table, code in itertools.product(set(broken) & set(in_rooms), codes):
        _copy(old, new, table, tables[table], "code = ?", code)
    # A room whose own row is lost gets an empty one, so that it is rebuilt or says it is damaged.
    new.executemany(
        "INSERT OR IGNORE INTO rooms (code, version, phase, listed, played, listing, snapshot)"
        " VALUES (?, 1, 'live', 0, 0, x'', x'')",
        [(code,) for code in codes],
    )
    new.execute("COMMIT")


def _copy(
    old: sqlite3.Connection,
    new: sqlite3.Connection,
    table: str,
    columns: tuple[str, ...],
    where: str,
    *values: object,
) -> bool:
    """Copy from the first row on, and after a bad page from the last row back. True if whole."""
    marks = ", ".join("?" * len(columns))
    insert = f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({marks})"
    keys = _KEYS.get(table, ("rowid",))

    def scan(direction: str) -> bool:
        order = ", ".join(f"{key} {direction}" for key in keys)
        source = f"{table} WHERE {where} ORDER BY {order}"
        return _scan(old, lambda *row: new.execute(insert, row), columns, source, *values)

    if not (whole := scan("ASC")):
        scan("DESC")
    return whole


def _scan(
    old: sqlite3.Connection,
    take: Callable[..., object],
    columns: tuple[str, ...],
    source: str,
    *values: object,
) -> bool:
    """Pass on each row up to the first that cannot be read. True if there was none such."""
    failures: list[Exception] = []

    def take_row(*row: object) -> None:
        try:
            take(*row)
        except Exception as error:
            failures.append(error)
            raise

    # Through a function, since a cursor reads ahead and would drop the row before a bad page.
    old.create_function("take_row", -1, take_row)
    with contextlib.suppress(sqlite3.DatabaseError, UnicodeError, MemoryError):
        for _ in old.execute(f"SELECT take_row({', '.join(columns)}) FROM {source}", values):
            pass
        return True
    if failures:
        # A failure to write, such as a full disk, must not pass for damage.
        raise failures[0]
    return False
