"""Seals: a hash of each row that says who someone is, or how they did.

SQLite checks its pages, but not the values on them, nor that no row has gone. The seals show both.
The rows that shut people out are also copied, beside their seals and into a spare file, so that
neither damage nor an old backup can undo a ban or a revocation.
"""

import contextlib
import hashlib
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from passgo.server.store import schema

SEALED = (*schema.ACCESS_TABLES, "people", "games", "results")
SPARE_NAME = "passgo.shut-out.sqlite3"
_SPARE_FORMAT = 1

_FILL_SPARE = f"""
BEGIN IMMEDIATE;
PRAGMA spare.user_version = {_SPARE_FORMAT};
CREATE TABLE IF NOT EXISTS spare.spare_seals (name, seal, copy, PRIMARY KEY (name, seal));
CREATE TABLE IF NOT EXISTS spare.spare_tally (site, changes);
DELETE FROM spare_seals;
DELETE FROM spare_tally;
INSERT INTO spare_seals SELECT * FROM seals WHERE copy IS NOT NULL;
INSERT INTO spare_tally SELECT site, changes FROM access_tally;
COMMIT
"""

_encode = msgspec.msgpack.Encoder().encode


class AccessRows(NamedTuple):
    """All the rows of the access tables, after this many changes to them."""

    site: str
    changes: int
    tables: dict[str, list[Any]]


def packed(*row: object) -> bytes:
    """Part of the stored format. A trigger may see a whole float as an integer."""
    return _encode([float(value) if type(value) is int else value for value in row])


def seal(data: bytes) -> int:
    """Part of the stored format."""
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest(), signed=True)


def _rows(db: sqlite3.Connection, table: str, columns: Sequence[str]) -> Iterable[bytes]:
    return (packed(*row) for row in db.execute(f"SELECT {', '.join(columns)} FROM {table}"))


def renew(db: sqlite3.Connection, applied: int) -> None:
    """Seal the rows as they are, in a database with this many migrations."""
    db.execute("DELETE FROM seals")
    for table in SEALED:
        rows, copied = (
            _rows(db, table, schema.tables(applied)[table]),
            table in schema.ACCESS_TABLES,
        )
        sealed = ((table, seal(row), row if copied else None) for row in rows)
        db.executemany("INSERT INTO seals VALUES (?, ?, ?)", sealed)


def of_table(db: sqlite3.Connection, table: str) -> set[int]:
    return {each for (each,) in db.execute("SELECT seal FROM seals WHERE name = ?", (table,))}


def hold(db: sqlite3.Connection, table: str, applied: int) -> bool:
    """Whether a table has just the rows that were written to it."""
    return {*map(seal, _rows(db, table, schema.tables(applied)[table]))} == of_table(db, table)


def copies(db: sqlite3.Connection, prefix: str = "") -> AccessRows | None:
    """The access tables, from their copies. None if those are damaged."""
    tables: dict[str, list[Any]] = {table: [] for table in schema.ACCESS_TABLES}
    with contextlib.suppress(sqlite3.DatabaseError, ValueError, TypeError, KeyError):
        tally = f"SELECT site, changes FROM {prefix or 'access_'}tally"
        ((site, changes),) = db.execute(tally).fetchall()
        for name, sealed, copy in db.execute(f"SELECT * FROM {prefix}seals WHERE copy NOTNULL"):
            if seal(copy) != sealed:
                return None
            tables[name].append(tuple(msgspec.msgpack.decode(copy)))
        return AccessRows(site, int(changes), tables)
    return None


def read_spare(folder: Path) -> AccessRows | None:
    """None if it is missing, damaged or of another format."""
    path = folder / SPARE_NAME
    if path.is_file():
        with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(path)) as db:
            db.execute("BEGIN")
            known = db.execute("PRAGMA user_version").fetchone() == (_SPARE_FORMAT,)
            if known and db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]:
                return copies(db, "spare_")
    return None


def keep_up(db: sqlite3.Connection, folder: Path, *, afresh: bool) -> None:
    """Have all that this connection writes sealed, and copied to the spare file.

    With `afresh`, that file is first filled from the database, which must not be behind it.
    """
    path = folder / SPARE_NAME
    if afresh and not read_spare(folder):
        path.unlink(missing_ok=True)
    afresh |= not path.exists()
    path.touch(0o600)
    db.execute("ATTACH ? AS spare", (str(path),))
    if afresh:
        db.executescript(_FILL_SPARE)
    db.create_function("packed", -1, packed)
    db.create_function("seal", 1, seal)
    for table in SEALED:
        old, new = _on_change(table, "old"), _on_change(table, "new")
        for event, body in (("INSERT", new), ("UPDATE", old + new), ("DELETE", old)):
            db.execute(
                f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON {table} BEGIN {body} END"
            )


def _on_change(table: str, row: str) -> str:
    """What a trigger does with its `old` or `new` row."""
    data = f"packed({', '.join(f'{row}.{column}' for column in schema.TABLES[table])})"
    copied = table in schema.ACCESS_TABLES
    if row == "old":
        change = f"DELETE FROM {{}} WHERE name = '{table}' AND seal = seal({data});"
    else:
        change = f"INSERT INTO {{}} VALUES ('{table}', seal({data}), {data if copied else 'NULL'});"
    if not copied:
        return change.format("seals")
    return (
        f"{change.format('seals')} UPDATE access_tally SET changes = changes + 1;"
        f"{change.format('spare_seals')} UPDATE spare_tally SET changes = changes + 1;"
    )
