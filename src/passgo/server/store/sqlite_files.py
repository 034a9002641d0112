"""SQLite files: opening one that may not be what it should be, and making a new one whole."""

import contextlib
import functools
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from passgo.server.store import row_seals, schema
from passgo.server.store.checksum import checksum
from passgo.server.store.errors import Damaged, InUse, StoreError
from passgo.server.store.rows import Statement

FILE_NAME = "passgo.sqlite3"
#: The ending of what is still being written.
PART = ".part"
_LOCK_NAME = "passgo.lock"
#: What a copy leaves free, at the least and at the most, so that games can go on.
_LEAST_FREE, _MOST_FREE = 4 * 2**20, 256 * 2**20
_OLDEST_SQLITE = (3, 31)
_OUR_TABLES = {"rooms", "entries", "places", "people"}
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

_Shape = list[object]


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
        " the disk has space."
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
            raise InUse("another Pass Go server is using it") from None
        if is_damage(error):
            raise StoreError(f"{folder / _LOCK_NAME} is damaged. Delete it.") from None
        raise
    return held


def connect(path: Path, *, read_only: bool = False) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StoreError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Pass Go needs"
            f" {'.'.join(map(str, _OLDEST_SQLITE))} or newer. Use a newer Python or system."
        )
    # Closing any other kind of connection would merge a crash's log into the file, and delete it.
    if read_only and _has_unmerged_saves(path):
        name = f"{path.resolve().as_uri()}?mode=ro"
        db = sqlite3.connect(name, isolation_level=None, uri=True)
    else:
        db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    # Only the server's writer may checkpoint. Before SQLite 3.51.3, a checkpoint on one
    # connection can corrupt the file if another commits at that moment.
    db.execute("PRAGMA wal_autocheckpoint = 0")
    # What is deleted must not live on in free pages, which backups copy too.
    db.execute("PRAGMA secure_delete = ON")
    # One damaged name must not fail a whole query.
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def run_together(db: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        run_each(db, statements)


def run_each(db: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    for sql, *values in statements:
        db.execute(sql.replace("$", "?"), values)


def migrations_in(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, until: int | None = None) -> None:
    db.create_function("checksum", 2, checksum)
    for number, migration in schema.pending(migrations_in(db)):
        if until is None or number <= until:
            db.executescript(f"BEGIN; {migration.sqlite} PRAGMA user_version = {number};")
            if number >= schema.FIRST_SEALED:
                row_seals.renew(db, number)
            db.execute("COMMIT")


def names_in(db: sqlite3.Connection) -> set[str]:
    """Of its tables and indexes."""
    return {name for (name,) in db.execute("SELECT name FROM sqlite_master")}


def model_of(applied: int | None = None) -> Mapping[str, _Shape]:
    """The tables and indexes of a database with this many migrations, or else all."""
    return _model_after(schema.MIGRATIONS[:applied])


@functools.cache
def _model_after(migrations: tuple[schema.Migration, ...]) -> Mapping[str, _Shape]:
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        migrate(model, len(migrations))
        return {name: _shape(model, name) for name in names_in(model)}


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


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, newest_saves(path)) if file.is_file())


def check_space(folder: Path, size: int) -> None:
    """Raises `StoreError` if writing this many bytes would leave the disk all but full."""
    needed, free = size + _LEAST_FREE + min(size, _MOST_FREE), shutil.disk_usage(folder).free
    if free < needed:
        raise StoreError(
            f"there is not enough space in {folder}: it needs {needed / 2**20:,.1f} MiB, and"
            f" {free / 2**20:,.1f} MiB are free."
        )


def check_is_there(path: Path) -> None:
    """Raises `Damaged`, or `StoreError` if this user may not read it."""
    if not os.path.lexists(path):
        log = f", though {newest_saves(path).name} is still there" * _has_unmerged_saves(path)
        raise Damaged(f"{path} is missing{log}")
    if not path.is_file():
        raise Damaged(f"{path} is not a file")
    if not os.access(path, os.R_OK):
        raise StoreError(f"{path} cannot be read. Change its owner or its rights.")
    # Check first: SQLite would take an empty file for a new one, and delete its log.
    if not path.stat().st_size:
        raise Damaged(f"{path} is empty")


@contextlib.contextmanager
def opened(path: Path, *, read_only: bool = True) -> Iterator[sqlite3.Connection]:
    """A database of Pass Go's. Raises `Damaged`, naming the file, if it is anything else."""
    check_is_there(path)
    with contextlib.closing(connect(path, read_only=read_only)) as db:
        _check_ours(db, path)
        yield db


def _check_ours(db: sqlite3.Connection, path: Path) -> None:
    try:
        applied = migrations_in(db)
        names = names_in(db)
        (page,) = db.execute("PRAGMA page_size").fetchone()
    except (sqlite3.Error, UnicodeError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise Damaged(f"{path} is not a database") from None
        # SQLite gives its most general code for a header that names no format of its own.
        unknown_format = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
        if isinstance(error, UnicodeError) or is_damage(error) or unknown_format:
            raise Damaged(f"{path} is cut short, or its start is damaged") from None
        raise unusable(path, error) from None
    if applied < 1 or not names >= _OUR_TABLES:
        raise Damaged(f"{path} is not a database of Pass Go's")
    if applied > len(schema.MIGRATIONS):
        raise StoreError(
            f"{path} was written by a newer release of Pass Go. Use that release. If there is"
            " none, the file is damaged: run passgo restore."
        )
    model = model_of(applied)
    # A table that a migration is yet to make would make that one fail.
    early = (names & model_of().keys()) - model.keys()
    if early or any(_shape(db, name) != shape for name, shape in model.items()):
        raise Damaged(f"{path} has tables that are damaged, or have been altered")
    if path.stat().st_size % page and not _has_unmerged_saves(path):
        raise Damaged(f"{path} is cut short")


def _shape(db: sqlite3.Connection, table: str) -> _Shape:
    """SQLite's own check does not notice a changed letter in the name of a column."""
    pragmas = ("table_info", "foreign_key_list", "index_info")
    return [db.execute(f"PRAGMA {pragma}({table})").fetchall() for pragma in pragmas]


@contextlib.contextmanager
def new_file(target: Path) -> Iterator[sqlite3.Connection]:
    """A database that only its owner can read, and that gets its name once it is whole."""
    with tempfile.TemporaryDirectory(PART, target.name, target.parent) as folder:
        path = Path(folder) / target.name
        path.touch(0o600)
        with contextlib.closing(connect(path)) as db:
            yield db
        path.replace(target)
