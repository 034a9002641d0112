"""Reading what can be read of an SQLite file, and knowing how much that is."""

import contextlib
import itertools
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from passgo.server.store import row_seals, schema, sqlite_files
from passgo.server.store.errors import Damaged, StoreError

#: What each table is stored in order of, if not its rowid.
_KEYS = {
    "entries": ("code", "version"),
    "places": ("person", "code"),
    "people": ("person",),
    "seals": ("name", "seal"),
}
_SEALS = {"seals": ("name", "seal", "copy"), "access_tally": ("site", "changes")}
_UNREADABLE = (sqlite3.DatabaseError, UnicodeError, MemoryError)


class Proven(NamedTuple):
    rows: list[Any]
    #: No row is missing.
    complete: bool


@dataclass
class Salvage:
    #: Every row that could be reached, in today's format.
    db: sqlite3.Connection
    #: The tables that SQLite finds no fault in.
    sound: set[str]
    _file: sqlite3.Connection

    def proven(self, table: str) -> Proven:
        """The rows of a sealed table that are as they were written."""
        select = f"SELECT {', '.join(schema.TABLES[table])} FROM {table}"
        found = {row_seals.packed(*row): row for row in self.db.execute(select)}
        by_seal = {row_seals.seal(data): row for data, row in found.items()}
        rows, changed, lost = [], False, False
        for seal, copy in self.db.execute("SELECT seal, copy FROM seals WHERE name = ?", (table,)):
            if row := by_seal.get(seal) or found.get(copy):
                rows.append(row)
            elif isinstance(copy, bytes) and row_seals.seal(copy) == seal:
                rows.append(tuple(msgspec.msgpack.decode(copy)))
                changed = True
            else:
                changed = lost = True
        # If every seal has its row, then any further row has only lost its seal.
        rows = rows if changed else [*found.values()]
        return Proven(rows, not lost and bool(self.sound & {table, "seals"}))

    def keys(self, table: str) -> set[str]:
        """The first column, which SQLite reads from its index if the table itself is damaged."""
        found: set[Any] = set()
        _scan(self._file, found.add, schema.TABLES[table][:1], table)
        return {key for key in found if isinstance(key, str)}

    def tally(self) -> tuple[str, int] | None:
        """The site's id, and its number of changes of access."""
        rows = self.db.execute("SELECT * FROM access_tally WHERE typeof(changes) = 'integer'")
        return next(rows, None)

    def unbroken_until(self, code: str, after: int) -> float:
        """The version up to which none of a room's entries after `after` is on a damaged page."""
        versions: list[Any] = [after]
        source = "entries WHERE code = ? AND version > ? ORDER BY version"
        whole = _scan(self._file, versions.append, ("version",), source, code, after)
        return float("inf") if whole else max(v for v in versions if isinstance(v, int))


@contextlib.contextmanager
def of(path: Path, scratch: Path) -> Iterator[Salvage]:
    """It works in `scratch`, and leaves the file as it is. Raises `Damaged` or `StoreError`."""
    sqlite_files.check_is_there(path)
    with contextlib.ExitStack() as stack:
        try:
            old = stack.enter_context(
                contextlib.closing(sqlite_files.connect(path, read_only=True))
            )
            # With this, SQLite reads on in a file that is cut short, or lacks a table's definition.
            old.execute("PRAGMA writable_schema = ON")
            applied = _format_of(old, path)
        except _UNREADABLE:
            raise Damaged(f"the start of {path} is damaged") from None
        folder = stack.enter_context(tempfile.TemporaryDirectory(sqlite_files.PART, dir=scratch))
        db = stack.enter_context(contextlib.closing(sqlite_files.connect(Path(folder) / "salvage")))
        db.execute("PRAGMA synchronous = OFF")
        sqlite_files.migrate(db, applied)
        sealed = applied >= schema.FIRST_SEALED
        tables = schema.tables(applied) | (_SEALS if sealed else {})
        broken = _copy_readable(old, db, tables)
        sqlite_files.migrate(db)
        if not sealed:
            db.execute("DELETE FROM access_tally")
        sound = {table for table in tables.keys() - broken if _is_sound(old, table)}
        # A table that a later migration makes has lost nothing.
        yield Salvage(db, sound | schema.TABLES.keys() - tables.keys(), old)


@contextlib.contextmanager
def of_checked(path: Path, scratch: Path) -> Iterator[Salvage]:
    """For a file that has passed `checks.check_file`. It is copied only if its format is old."""
    with sqlite_files.opened(path) as db:
        if sqlite_files.migrations_in(db) == len(schema.MIGRATIONS):
            yield Salvage(db, {*schema.TABLES, *_SEALS}, db)
            return
    with of(path, scratch) as migrated:
        yield migrated


def _format_of(db: sqlite3.Connection, path: Path) -> int:
    """By its tables, since the number in its header may be what is damaged."""
    names, found = sqlite_files.names_in(db), 0
    known: set[str] = set()
    for applied in range(1, len(schema.MIGRATIONS) + 1):
        model = set(sqlite_files.model_of(applied))
        added, known = model - known, model
        found = applied if added & names else found
    if not found:
        raise Damaged(f"{path} is not a database of Pass Go's")
    if sqlite_files.migrations_in(db) > len(schema.MIGRATIONS) and names - known:
        raise StoreError(f"{path} was written by a newer release of Pass Go. Use that release.")
    return found


def _is_sound(db: sqlite3.Connection, table: str) -> bool:
    with contextlib.suppress(*_UNREADABLE):
        return db.execute(f"PRAGMA integrity_check({table})").fetchall() == [("ok",)]
    return False


def _copy_readable(
    old: sqlite3.Connection, new: sqlite3.Connection, tables: dict[str, tuple[str, ...]]
) -> set[str]:
    """Copy every row that can be reached. Returns the tables that could not be read through."""
    in_rooms = {table for table, columns in tables.items() if "code" in columns}
    new.execute("BEGIN")
    for table in tables:
        new.execute(f"DELETE FROM {table}")
    broken = {
        table for table, columns in tables.items() if not _copy(old, new, table, columns, "TRUE")
    }
    # Rows between two bad pages can still be reached by their room's code.
    codes: set[object] = set()
    for table in in_rooms:
        _scan(old, codes.add, ("code",), table)
        codes.update(code for (code,) in new.execute(f"SELECT DISTINCT code FROM {table}"))
    for table, code in itertools.product(broken & in_rooms, codes):
        _copy(old, new, table, tables[table], "code = ?", code)
    new.execute("COMMIT")
    return broken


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
    with contextlib.suppress(*_UNREADABLE):
        for _ in old.execute(f"SELECT take_row({', '.join(columns)}) FROM {source}", values):
            pass
        return True
    if failures:
        # A failure to write, such as a full disk, must not pass for damage.
        raise failures[0]
    return False
