"""The store for one machine: an SQLite file that survives a kill."""

import asyncio
import contextlib
import os
import shutil
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from passgo.server.store import (
    Damaged,
    Outdated,
    Rows,
    Store,
    StoredRoom,
    StoreError,
    checks,
    row_seals,
    schema,
    sqlite_files,
)
from passgo.server.store.group_commit import Commits
from passgo.server.store.room_version import Version
from passgo.server.store.rows import Statement
from passgo.server.store.sqlite_files import FILE_NAME, plain_errors

T = TypeVar("T")

#: Each size of commit is a prepared statement that stays in memory.
_SAVES_AT_ONCE = 32
_OUT_OF_TURN = "that is not the next version of the room"
_LITTLE_SPACE = 1024 * 1024

_SETTINGS = """
PRAGMA synchronous = FULL;
-- Without this, macOS leaves a commit in the drive's cache.
PRAGMA fullfsync = ON;
PRAGMA foreign_keys = ON;
PRAGMA temp_store = MEMORY;
"""
_WRITING = """
PRAGMA main.journal_mode = WAL;
PRAGMA cache_size = -16384;
PRAGMA wal_autocheckpoint = 1000;
"""
# A trigger makes a whole commit one statement. With several for each room, the thread would queue
# for the interpreter between them, behind a busy event loop.
SAVING = f"""
CREATE TEMP VIEW saves ({", ".join(Version._fields)})
    AS SELECT {", ".join("0" * len(Version._fields))};
CREATE TEMP TRIGGER save_room INSTEAD OF INSERT ON saves BEGIN
    SELECT RAISE(ABORT, '{_OUT_OF_TURN}')
    WHERE new.number - 1 <> coalesce((SELECT version FROM rooms WHERE code = new.code), 0);
    INSERT INTO rooms VALUES (
        new.code, new.number, new.phase, new.listed, coalesce(new.played, 0), new.listing,
        new.snapshot, new.snapshot_sum
    ) ON CONFLICT (code) DO UPDATE SET
        version = new.number, phase = new.phase, listed = new.listed,
        played = coalesce(new.played, played), listing = new.listing, snapshot = new.snapshot,
        checksum = new.snapshot_sum;
    INSERT INTO entries SELECT new.code, new.number, new.actions, new.beats, new.actions_sum
    WHERE coalesce(new.actions, new.beats) IS NOT NULL;
    INSERT INTO chat SELECT new.code, new.number, new.chat WHERE new.chat IS NOT NULL;
    DELETE FROM chat WHERE new.chat IS NOT NULL AND code = new.code AND version <= (
        SELECT version FROM chat WHERE code = new.code
        ORDER BY version DESC LIMIT 1 OFFSET {schema.CHAT_KEPT}
    );
    INSERT INTO setups SELECT new.code, new.setup_sum, new.setup WHERE new.setup IS NOT NULL
    ON CONFLICT (code) DO UPDATE SET checksum = new.setup_sum, setup = new.setup;
    DELETE FROM places WHERE new.persons IS NOT NULL AND code = new.code;
    INSERT INTO places SELECT value, new.code FROM json_each(new.persons)
    WHERE new.persons IS NOT NULL;
    INSERT INTO outbox SELECT new.code, new.number, new.effects WHERE new.effects IS NOT NULL;
    DELETE FROM wakes WHERE code = new.code;
    INSERT INTO wakes SELECT new.code, new.wake_at WHERE new.wake_at IS NOT NULL;
END;
"""
ONE_SAVE = f"({', '.join('?' * len(Version._fields))})"


def _prepare(path: Path) -> int:
    """See that there is a sound database at `path`, and count its migrations."""
    if not sqlite_files.traces_of(path):
        with sqlite_files.new_file(path) as db:
            sqlite_files.migrate(db)
    # Check first: SQLite would copy the file's permissions to the files that it makes beside it.
    if path.is_file() and not os.access(path, os.R_OK | os.W_OK):
        raise StoreError(f"this user cannot read and write {path}. Change its owner or its rights.")
    applied = checks.check_file(path, row_seals.read_spare(path.parent))
    for file in path.parent.glob(f"{path.name}*"):
        # Only its owner may change its mode, and some disks have none.
        with contextlib.suppress(OSError):
            file.chmod(0o700 if file.is_dir() else 0o600)
    return applied


class _Thread:
    """A connection, and the one thread that uses it."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._thread = ThreadPoolExecutor(1, "passgo-store")

    async def read(self, sql: str, values: Sequence[object]) -> Rows:
        return await self._checked(lambda: self._db.execute(sql, values).fetchall())

    async def write(self, sql: str, values: Sequence[object]) -> int:
        return await self._checked(lambda: self._db.execute(sql, values).rowcount)

    async def run_together(self, statements: Sequence[Statement]) -> None:
        await self._checked(lambda: sqlite_files.run_together(self._db, statements))

    async def empty_log(self) -> None:
        """It gives up soon, since saves wait meanwhile."""

        def checkpoint() -> None:
            (usual,) = self._db.execute("PRAGMA busy_timeout").fetchone()
            try:
                self._db.execute("PRAGMA busy_timeout = 20")
                self._db.execute("PRAGMA main.wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                self._db.execute(f"PRAGMA busy_timeout = {usual}")

        await self._checked(checkpoint)

    async def _checked(self, work: Callable[[], T]) -> T:
        try:
            with plain_errors():
                return await self._call(work)
        except Damaged as damage:
            raise Damaged(f"{damage} (stop the server, and run passgo restore)") from None

    async def close(self) -> None:
        await self._call(self._db.close)

    def _call(self, work: Callable[[], T]) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)


class SqliteStore(Store):
    _RUNNING = "claimed(code)"

    def __init__(self, folder: Path, back_up: Callable[[], object] = bool) -> None:
        """Calls `back_up` before a migration. Needs a running event loop. Raises `StoreError`."""
        self._claimed: set[str] = set()
        self._folder = folder
        with plain_errors(), contextlib.ExitStack() as opened:
            if folder.is_file():
                raise StoreError("it is a file, not a folder")
            # The database holds the seeds of live games.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not os.access(folder, os.W_OK):
                raise StoreError("the folder cannot be written to")
            self._lock = opened.enter_context(contextlib.closing(sqlite_files.lock(folder)))
            try:
                if _prepare(folder / FILE_NAME) < len(schema.MIGRATIONS):
                    back_up()
                writing, reading = (
                    opened.enter_context(contextlib.closing(self._connect(folder)))
                    for _ in range(2)
                )
                sqlite_files.migrate(writing)
                writing.executescript(_WRITING + SAVING)
                row_seals.keep_up(writing, folder, afresh=True)
                # SQLite opens a file that it cannot write without complaint.
                writing.executescript("BEGIN; DELETE FROM people WHERE 0; ROLLBACK;")
                # It opens the log only by reading, and later there may be no descriptor left.
                reading.execute("SELECT 1 FROM people LIMIT 0")
            except sqlite3.Error as error:
                raise sqlite_files.unusable(folder / FILE_NAME, error) from None
            opened.pop_all()
        # Two threads, so that a long read holds up no save.
        self._writer, self._reader = _Thread(writing), _Thread(reading)
        self._commits = Commits(self._commit, _SAVES_AT_ONCE)

    def _connect(self, folder: Path) -> sqlite3.Connection:
        db = sqlite_files.connect(folder / FILE_NAME)
        db.create_function("claimed", 1, self._claimed.__contains__)
        db.executescript(_SETTINGS)
        return db

    async def _read(self, sql: str, *values: object) -> Rows:
        return await self._reader.read(sql.replace("$", "?"), values)

    async def _write(self, sql: str, *values: object) -> int:
        return await self._writer.write(sql.replace("$", "?"), values)

    async def _write_together(self, statements: Sequence[Statement]) -> None:
        await self._writer.run_together(statements)

    @property
    def ready(self) -> bool:
        return True

    @property
    def short_of_space(self) -> bool:
        try:
            return shutil.disk_usage(self._folder).free < _LITTLE_SPACE
        except OSError:
            return True

    async def save(self, version: Version) -> None:
        if version.number > 1 and version.code not in self._claimed:
            raise Outdated(f"room {version.code} has not been claimed")
        await self._commits.add(version)
        self._claimed.add(version.code)

    async def _commit(self, versions: list[Version]) -> list[StoreError | None]:
        sql = f"INSERT INTO saves VALUES {', '.join([ONE_SAVE] * len(versions))}"
        try:
            await self._writer.write(sql, [value for version in versions for value in version])
        except StoreError as error:
            if len(versions) > 1:
                # One bad save must not fail the rooms that happened to share its commit.
                return [(await self._commit([version]))[0] for version in versions]
            return [Outdated(_OUT_OF_TURN) if str(error) == _OUT_OF_TURN else error]
        return [None] * len(versions)

    async def claim(self, code: str) -> StoredRoom | None:
        try:
            room = await self.load(code)
        except Damaged:
            self._claimed.add(code)
            raise
        if room:
            self._claimed.add(code)
        return room

    async def release(self, code: str) -> None:
        self._claimed.discard(code)

    async def delete(self, code: str) -> None:
        await self._write("DELETE FROM rooms WHERE code = $1 AND claimed(code)", code)
        self._claimed.discard(code)
        # Or the room stays readable in the log. A backup that is under way may prevent this.
        with contextlib.suppress(StoreError):
            await self._writer.empty_log()

    async def rooms_running(self) -> int:
        return len(self._claimed)

    async def close(self) -> None:
        await self._commits.finish()
        await self._reader.close()
        await self._writer.close()
        self._lock.close()
