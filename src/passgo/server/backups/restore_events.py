"""Restoring events, and what people have besides their games: puzzles and notices."""

import sqlite3

from passgo.server.backups.restore_people import insert
from passgo.server.backups.salvage import Salvage
from passgo.server.store import notice_schema, puzzle_schema, schema, sqlite_files
from passgo.server.store.checks import well_typed
from passgo.server.store.errors import Damaged
from passgo.server.store.events import StoredEvent, inserting, read_event
from passgo.tournaments import roster


def restore_events(
    new: sqlite3.Connection, damaged: Salvage | None, backup: Salvage | None
) -> list[str]:
    """Each at its latest whole version. Call once the access tables are in. Returns any losses."""
    found, spoilt = dict[str, StoredEvent](), set[str]()
    for source in filter(None, (backup, damaged)):
        for code, *row in source.db.execute("SELECT event, version, checksum, state FROM events"):
            try:
                stored = read_event(*row)
            except Damaged:
                spoilt.add(code)
                continue
            known = found.get(stored.event.code)
            found[stored.event.code] = known if known and known.version > row[0] else stored
    deleted = {code for (code,) in new.execute("SELECT code FROM deleted")}
    forgotten = {person for (person,) in new.execute("SELECT person FROM forgotten")}
    for code in found.keys() - deleted:
        version, event = found[code]
        for person in event.persons() & forgotten:
            roster.forget(event, person)
        if event.persons():
            sqlite_files.run_each(new, inserting(event, version))
    lost = [
        f"event {code}: it is {'as it was in the backup' if code in found else 'lost'}."
        for code in sorted(map(str, spoilt - deleted))
    ]
    if (found or not backup) and not (damaged and "events" in damaged.sound):
        lost.append("any events, and changes to events, that no backup has.")
    return lost


def restore_puzzles(
    new: sqlite3.Connection, damaged: Salvage | None, backup: Salvage | None
) -> bool:
    """True if no progress can be lost."""
    whole = True
    for table in puzzle_schema.TABLES:
        if not (damaged and _take(new, damaged, table)):
            whole &= not (backup and _has_rows(backup, table)) and damaged is None
            if backup:
                _take(new, backup, table)
    return whole


def restore_notices(
    new: sqlite3.Connection, damaged: Salvage | None, backup: Salvage | None
) -> None:
    """Browsers send their subscriptions again, so a loss here is not worth a line."""
    for table in notice_schema.TABLES:
        if source := damaged if damaged and table in damaged.sound else backup:
            _take(new, source, table)
    # A backup cannot know what was sent after it.
    new.execute("UPDATE notices SET done = 1")


def restore_calendar(new: sqlite3.Connection, *sources: Salvage | None) -> None:
    """The first one's, which is the later."""
    for source in filter(None, sources):
        _take(new, source, "calendar")


def _take(new: sqlite3.Connection, source: Salvage, table: str) -> bool:
    """Copy the rows that are not garbled. True if those are all that the table had."""
    select = f"SELECT {', '.join(schema.TABLES[table])} FROM {table} WHERE "
    typed = well_typed(source.db, table)
    insert(new, table, source.db.execute(select + typed))
    return table in source.sound and not source.db.execute(f"{select} NOT ({typed})").fetchone()


def _has_rows(source: Salvage, table: str) -> bool:
    return bool(source.db.execute(f"SELECT 1 FROM {table}").fetchone())
