"""The store for one machine: an SQLite file that survives a kill."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from passgo.server.store import Outdated, Rows, Store, StoredRoom, StoreError, schema
from passgo.server.store.version import Version
from passgo.server.store.writer import Writer

FILE_NAME = "passgo.sqlite3"
_LOCK_NAME = "passgo.lock"


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    """Turn what a file or SQLite raises into a `StoreError`."""
    try:
        yield
    except OSError as error:
        raise StoreError((error.strerror or str(error)).lower()) from None
    except sqlite3.Error as error:
        raise StoreError(str(error)) from None


def lock(folder: Path) -> sqlite3.Connection:
    """Have a folder to oneself, until the result is closed or the process dies."""
    # SQLite's own locking works on every system.
    held = sqlite3.connect(folder / _LOCK_NAME, timeout=0, isolation_level=None)
    try:
        held.execute("PRAGMA journal_mode = OFF")
        held.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        held.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StoreError("another Pass Go server is using it") from None
        raise
    return held


def migrate(db: sqlite3.Connection) -> None:
    for number, migration in schema.pending(db.execute("PRAGMA user_version").fetchone()[0]):
        db.executescript(f"BEGIN; {migration.sqlite} PRAGMA user_version = {number}; COMMIT;")


class SqliteStore(Store):
    _RUNNING = "claimed(code)"

    def __init__(self, folder: Path) -> None:
        """Call with a running event loop. Raises `StoreError`."""
        self._claimed: set[str] = set()
        with plain_errors(), contextlib.ExitStack() as opened:
            if folder.is_file():
                raise StoreError("it is a file, not a folder")
            # The database holds the seeds of live games.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = opened.enter_context(contextlib.closing(lock(folder)))
            writing, reading = (
                opened.enter_context(contextlib.closing(self._connect(folder))) for _ in range(2)
            )
            migrate(writing)
            writing.execute("PRAGMA journal_mode = WAL")
            # SQLite opens a file that it cannot write without complaint.
            writing.executescript("BEGIN; DELETE FROM people WHERE 0; ROLLBACK;")
            opened.pop_all()
        # Two threads, so that a long read holds up no save.
        self._writer, self._reader = Writer(writing), Writer(reading)

    def _connect(self, folder: Path) -> sqlite3.Connection:
        db = sqlite3.connect(folder / FILE_NAME, isolation_level=None, check_same_thread=False)
        db.create_function("claimed", 1, self._claimed.__contains__)
        # Without `fullfsync`, macOS leaves a commit in the drive's cache.
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
        )
        return db

    async def _read(self, sql: str, *values: object) -> Rows:
        sql = sql.replace("$", "?")
        return await self._reader.run(lambda db: db.execute(sql, values).fetchall())

    async def _write(self, sql: str, *values: object) -> Rows:
        sql = sql.replace("$", "?")
        return await self._writer.run(lambda db: db.execute(sql, values).fetchall())

    @property
    def ready(self) -> bool:
        return True

    async def save(self, version: Version) -> None:
        if version.number > 1 and version.code not in self._claimed:
            raise Outdated(f"room {version.code} has not been claimed")
        await self._writer.run(lambda db: _save(db, version))
        self._claimed.add(version.code)

    async def claim(self, code: str) -> StoredRoom | None:
        if room := await self.load(code):
            self._claimed.add(code)
        return room

    async def release(self, code: str) -> None:
        self._claimed.discard(code)

    async def delete(self, code: str, version: int) -> None:
        await super().delete(code, version)
        self._claimed.discard(code)

    async def rooms_running(self) -> int:
        return len(self._claimed)

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
        self._lock.close()


def _save(db: sqlite3.Connection, version: Version) -> None:
    code, number = version.code, version.number
    sql = (
        "INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        if number == 1
        else "UPDATE rooms SET version = ?2, phase = ?3, listed = ?4,"
        " played = coalesce(?5, played), listing = ?6, snapshot = ?7"
        " WHERE code = ?1 AND version = ?2 - 1"
    )
    if not db.execute(sql, version[:7]).rowcount:
        raise Outdated(f"room {code} is not at version {number - 1}")
    entry = (version.actions, version.beats, version.chat)
    if any(entry):
        db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", (code, number, *entry))
    if version.persons is not None:
        db.execute("DELETE FROM places WHERE code = ?", (code,))
        db.executemany(
            "INSERT INTO places VALUES (?, ?)",
            [(person, code) for person in version.persons.split()],
        )
