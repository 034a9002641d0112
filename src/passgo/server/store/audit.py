"""Reading every room of an SQLite database, to find those that are damaged."""

import sqlite3

from passgo.rooms import snapshot
from passgo.server.store import files, rows
from passgo.server.store.checksum import checksum, is_intact
from passgo.server.store.errors import Damaged


def damaged_rooms(db: sqlite3.Connection) -> dict[str, str]:
    """What is wrong with each, by its code. The database's pages must be sound."""
    _as_newest(db)
    lost = "SELECT code FROM setups UNION SELECT code FROM entries EXCEPT SELECT code FROM rooms"
    found = {code: "its snapshot is missing" for (code,) in db.execute(lost)}
    for code, *room in db.execute("SELECT code, listing, version, snapshot, checksum FROM rooms"):
        try:
            _check_room(db, code, *room)
        except Damaged as damage:
            found[code] = str(damage)
    return found


def _as_newest(db: sqlite3.Connection) -> None:
    """Show this connection the tables of release 0.1 as today's, without changing the file."""
    if files.migrations_in(db) == 1:
        db.create_function("checksum", 2, checksum)
        db.executescript("""
            CREATE TEMP VIEW rooms AS SELECT *,
                checksum(CAST(snapshot AS BLOB), CAST(version AS INTEGER)) AS checksum
                FROM main.rooms;
            CREATE TEMP VIEW entries AS SELECT *,
                checksum(CAST(coalesce(actions, '') AS BLOB), CAST(version AS INTEGER)) AS checksum
                FROM main.entries;
            CREATE TEMP VIEW chat AS SELECT code, chat AS line FROM main.entries WHERE chat NOTNULL;
            CREATE TEMP TABLE setups (code, checksum, setup);
        """)


def _check_room(
    db: sqlite3.Connection, code: str, listing: bytes, version: int, saved: bytes, saved_sum: int
) -> None:
    def of_room(columns: str, table: str, rest: str = "") -> rows.Rows:
        sql = f"SELECT {columns} FROM {table} WHERE code = ? {rest}"
        return db.execute(sql, (code,)).fetchall()

    rows.read_room(version, saved, saved_sum)
    try:
        state, _ = snapshot.read(saved)
    except Exception as error:
        raise Damaged(f"its snapshot cannot be read: {error}") from None
    played = of_room("version, actions, checksum", "entries", "AND actions NOTNULL ORDER BY 1")
    rows.check_complete(rows.read_actions(played), state.step)
    if not all(is_intact(*row) for row in of_room("setup, checksum", "setups")):
        raise Damaged("its setup does not match its checksum")
    if not rows.read_listing(code, listing):
        raise Damaged("its listing cannot be read")
    log = of_room("beats", "entries", "AND beats NOTNULL")
    if not all(rows.decoded(beats, rows.BEATS) for (beats,) in log):
        raise Damaged("a part of its log cannot be read")
    if not all(rows.decoded(line, rows.CHAT_LINE) for (line,) in of_room("line", "chat")):
        raise Damaged("a line of its chat cannot be read")
