"""The database as `passgo admin` opens it: beside a running server, and changing no schema."""

import contextlib
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from passgo.server.store import row_seals, schema, sqlite_files
from passgo.server.store.admin_tables import AdminTables
from passgo.server.store.errors import Damaged, StoreError
from passgo.server.store.rows import Query, Rows, Statement, Transaction
from passgo.server.store.sqlite_files import FILE_NAME


class Outside(AdminTables):
    def __init__(self, read: Query, write: Transaction, folder: Path | None) -> None:
        super().__init__(read, write, shared=folder is None)
        self._folder = folder

    async def is_served(self) -> bool:
        if self._folder is None:
            return bool(await self._read("SELECT 1 FROM leases WHERE expires > now()"))
        return _is_locked(self._folder)


def _is_locked(folder: Path) -> bool:
    try:
        sqlite_files.lock(folder).close()
    except StoreError:
        return True
    return False


def _check_current(applied: int) -> None:
    if schema.pending(applied):
        raise StoreError("the games were saved by an older release. Start this one's server first.")


@contextlib.asynccontextmanager
async def open_sqlite(folder: Path) -> AsyncIterator[Outside]:
    """Raises `StoreError`."""
    if not sqlite_files.traces_of(folder / FILE_NAME):
        raise StoreError(f"there are no saved games in {folder}. Try --data or --database.")
    with (
        sqlite_files.plain_errors(),
        sqlite_files.opened(folder / FILE_NAME, read_only=False) as db,
    ):
        _check_current(sqlite_files.migrations_in(db))
        row_seals.keep_up(
            db, folder, afresh=not (row_seals.read_spare(folder) or _is_locked(folder))
        )

        async def read(sql: str, *values: object) -> Rows:
            return db.execute(sql.replace("$", "?"), values).fetchall()

        async def write(statements: Sequence[Statement]) -> None:
            sqlite_files.run_together(db, statements)

        try:
            with sqlite_files.plain_errors():
                yield Outside(read, write, folder)
        except Damaged as damage:
            raise Damaged(f"{damage}. Stop the server, and run passgo restore.") from None


@contextlib.asynccontextmanager
async def open_postgres(url: str) -> AsyncIterator[Outside]:
    """Raises `StoreError`."""
    from passgo.server.store.postgres_pool import connected

    async with connected(url, migrate=False) as db:
        _check_current(await db.fetchval("SELECT max(number) FROM migrations"))

        async def write(statements: Sequence[Statement]) -> None:
            async with db.transaction():
                for statement in statements:
                    await db.execute(*statement)

        yield Outside(db.fetch, write, None)
