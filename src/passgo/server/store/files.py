"""SQLite files: opening one that may not be what it should be, and making a new one whole."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from passgo.server.store import schema
from passgo.server.store.checksum import checksum
from passgo.server.store.errors import Damaged, StoreError
from passgo.server.store.rows import Statement

_LOCK_NAME = "passgo.lock"
_OUR_TABLES = {"rooms", "entries", "places", "people"}
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_damage(error: sqlite3.Error) -> bool:
    # The low byte of an extended code is the primary one.
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    """Turn what a file or SQLite raises into a `StoreError`."""
    try:
        yield
    except OSError as error:
        raise StoreError((error.strerror or str(error)).lower()) from None
    except sqlite3.Error as error:
        raise (Damaged if is_damage(error) else StoreError)(str(error)) from None


def unusable(path: Path, error: Exception) -> StoreError:
    return StoreError(
        f"{path} cannot be used: {error}. Check that this user can write to its folder, and that"
        " the disk has space. If so, put a backup in its place."
    )


def lock(folder: Path) -> sqlite3.Connection:
    """Lock a data folder, until the result is closed or the process dies."""
    # SQLite's own locking works on every system.
    held = sqlite3.connect(folder / _LOCK_NAME, timeout=0, isolation_level=None)
    try:
        held.execute("PRAGMA journal_mode = OFF")
        held.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        held.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StoreError("another Pass Go server is using it") from None
        if is_damage(error):
            raise StoreError(f"{folder / _LOCK_NAME} is damaged. Delete it.") from None
        raise
    return held


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    # One damaged name must not fail a whole query.
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def run_together(db: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        for sql, *values in statements:
            db.execute(sql.replace("$", "?"), values)


def migrations_in(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, until: int | None = None) -> None:
    db.create_function("checksum", 2, checksum)
    for number, migration in schema.pending(migrations_in(db)):
        if until is None or number <= until:
            db.executescript(f"BEGIN; {migration.sqlite} PRAGMA user_version = {number}; COMMIT;")


def newest_saves(path: Path) -> Path:
    """SQLite's write-ahead log, which is there while a database is open or after a crash."""
    return path.with_name(f"{path.name}-wal")


def traces_of(path: Path) -> bool:
    """Whether there is, or evidently was, a database here."""
    return os.path.lexists(path) or _has_unmerged_saves(path)


def _has_unmerged_saves(path: Path) -> bool:
    try:
        return newest_saves(path).stat().st_size > 0
    except FileNotFoundError:
        return False


@contextlib.contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A database of Pass Go's. Raises `Damaged`, naming the file, if it is anything else."""
    if not os.path.lexists(path):
        raise Damaged(f"{path} is missing, though {newest_saves(path).name} is still there")
    if not path.is_file():
        raise Damaged(f"{path} is not a file")
    if not os.access(path, os.R_OK):
        raise StoreError(f"{path} cannot be read. Change its owner or its rights.")
    # Check first: SQLite would take an empty file for a new one, and delete its log.
    if not path.stat().st_size:
        raise Damaged(f"{path} is empty")
    with contextlib.closing(connect(path)) as db:
        _check_ours(db, path)
        yield db


def _check_ours(db: sqlite3.Connection, path: Path) -> None:
    try:
        applied = migrations_in(db)
        names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        (page,) = db.execute("PRAGMA page_size").fetchone()
    except (sqlite3.Error, UnicodeError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise Damaged(f"{path} is not a database") from None
        if isinstance(error, UnicodeError) or is_damage(error):
            raise Damaged(f"{path} is cut short, or its start is damaged") from None
        raise unusable(path, error) from None
    if applied < 1 or not names >= _OUR_TABLES:
        raise Damaged(f"{path} is not a database of Pass Go's")
    if applied > len(schema.MIGRATIONS):
        raise StoreError(f"{path} was written by a newer release of Pass Go. Use that release.")
    with contextlib.closing(sqlite3.connect(":memory:")) as model:
        migrate(model, applied)
        tables = [name for (name,) in model.execute("SELECT name FROM sqlite_master")]
        if any(_shape(db, table) != _shape(model, table) for table in tables):
            raise Damaged(f"{path} has tables that are damaged, or have been altered")
    if path.stat().st_size % page and not _has_unmerged_saves(path):
        raise Damaged(f"{path} is cut short")


def _shape(db: sqlite3.Connection, table: str) -> list[object]:
    """SQLite's own check does not notice a changed letter in the name of a column."""
    pragmas = ("table_info", "foreign_key_list")
    return [db.execute(f"PRAGMA {pragma}({table})").fetchall() for pragma in pragmas]


def first_fault(db: sqlite3.Connection) -> str | None:
    """What is wrong with a database's pages, in SQLite's words. It reads the whole file."""
    try:
        verdict: str = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        return str(error)
    return None if verdict == "ok" else verdict.splitlines()[-1]


@contextlib.contextmanager
def new_file(target: Path) -> Iterator[sqlite3.Connection]:
    """A database that only its owner can read, and that gets its name once it is whole."""
    with tempfile.TemporaryDirectory(".part", target.name, target.parent) as folder:
        path = Path(folder) / target.name
        path.touch(0o600)
        with contextlib.closing(connect(path)) as db:
            yield db
        path.replace(target)
