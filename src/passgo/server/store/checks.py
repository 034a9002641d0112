"""Checking an SQLite database, short of reading each room. What passes can be served."""

import sqlite3
from pathlib import Path

from passgo.server.store import (
    careers,
    notice_schema,
    puzzle_schema,
    row_seals,
    schema,
    sqlite_files,
)
from passgo.server.store.errors import Damaged

#: Checking an index reads its table at random.
_CACHE_KIB = 64 * 1024
_TYPES = {"text": "text", "integer": "integer", "real": "real", "float8": "real", "blob": "blob"}
#: These have no seals or checksums, and no one room to say that it is damaged.
_PLAIN_TABLES = (
    "places",
    "ages",
    "uptime",
    "uncounted",
    "outbox",
    "wakes",
    "unreviewed",
    "unlocked",
    "calendar",
    "event_people",
    "event_rooms",
    *notice_schema.TABLES,
    *puzzle_schema.TABLES,
)
_OF_ROOMS = ("setups", "places", "uncounted", "outbox")


def check_file(path: Path, spare: row_seals.AccessRows | None = None) -> int:
    """Returns its number of migrations. Raises `Damaged`, naming the file, or `StoreError`."""
    with sqlite_files.opened(path) as db:
        if fault := first_fault(db, spare):
            raise Damaged(f"{path} is damaged ({fault})")
        return sqlite_files.migrations_in(db)


def first_fault(db: sqlite3.Connection, spare: row_seals.AccessRows | None = None) -> str | None:
    """What is wrong with it, if anything. Read `spare` first, since it is written last."""
    try:
        db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        return _page_fault(db) or _row_fault(db) or _seal_fault(db, spare)
    except sqlite3.Error as error:
        if not sqlite_files.is_damage(error):
            raise
        return str(error)


def _page_fault(db: sqlite3.Connection) -> str | None:
    verdict: str = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
    return None if verdict == "ok" else verdict.splitlines()[-1]


def _row_fault(db: sqlite3.Connection) -> str | None:
    names = sqlite_files.names_in(db)
    wrong = {
        f"{table} has rows of a room that is gone": f"SELECT code FROM {table}"
        " EXCEPT SELECT code FROM rooms"
        for table in names.intersection(_OF_ROOMS)
    }
    for table in names.intersection(_PLAIN_TABLES):
        wrong[f"{table} has a garbled row"] = (
            f"SELECT 1 FROM {table} WHERE NOT ({well_typed(db, table)})"
        )
    for table in names.intersection(("uptime", "access_tally")):
        wrong[f"{table} has lost its row"] = f"SELECT 1 WHERE (SELECT count(*) FROM {table}) <> 1"
    if "results" in names:
        wrong |= careers.DISAGREEMENTS
    return next((fault for fault in sorted(wrong) if db.execute(wrong[fault]).fetchone()), None)


def well_typed(db: sqlite3.Connection, table: str) -> str:
    """SQL that is true of a row whose values all have their columns' types."""
    columns = db.execute(f"PRAGMA table_info({table})").fetchall()
    return " AND ".join(
        f"typeof({name}) = '{_TYPES[kind.lower()]}'" for _, name, kind, *_ in columns
    )


def _seal_fault(db: sqlite3.Connection, spare: row_seals.AccessRows | None) -> str | None:
    applied = sqlite_files.migrations_in(db)
    if applied < schema.FIRST_SEALED:
        return None
    for table in row_seals.SEALED:
        if not row_seals.hold(db, table, applied):
            return f"{table} has rows that were changed or lost"
    if not (own := row_seals.copies(db)):
        return "seals has a garbled row"
    if spare and spare.site == own.site and spare.changes > own.changes:
        return "it has lost its latest bans, revocations or identity links"
    return None
