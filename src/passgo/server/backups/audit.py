"""Reading every room of an SQLite database, to find those that are damaged."""

import sqlite3
from typing import Any, NamedTuple

from passgo.engine.actions import Action
from passgo.rooms import snapshot
from passgo.rooms.state import RoomState
from passgo.server.store import rows, sqlite_files
from passgo.server.store.checksum import checksum, is_intact
from passgo.server.store.errors import Damaged
from passgo.server.store.events import read_event


class RoomRows(NamedTuple):
    """All that a database has of one room. Any of it may be damaged."""

    code: str
    #: Its version, snapshot, checksum, listing and date.
    room: tuple[Any, ...] | None
    #: None unless it matches its checksum.
    setup: bytes | None
    #: Each with its version, actions, checksum and beats, oldest first.
    entries: list[Any]
    #: Each with its version and line.
    chat: list[Any]

    @classmethod
    def read(cls, db: sqlite3.Connection, code: str) -> "RoomRows":
        def of_room(columns: str, table: str) -> list[Any]:
            sql = f"SELECT {columns} FROM {table} WHERE code = ? ORDER BY 1"
            return db.execute(sql, (code,)).fetchall()

        room = of_room("version, snapshot, checksum, listing, played", "rooms")
        setup = [row[0] for row in of_room("setup, checksum", "setups") if is_intact(*row)]
        entries = of_room("version, actions, checksum, beats", "entries")
        return cls(
            code,
            room[0] if room else None,
            setup[0] if setup else None,
            [entry for entry in entries if isinstance(entry[0], int)],
            [line for line in of_room("version, line", "chat") if isinstance(line[0], int)],
        )

    def state(self) -> RoomState:
        """From its snapshot. Raises `Damaged`."""
        if self.room is None:
            raise Damaged("its snapshot is missing")
        version, saved, saved_sum, *_ = self.room
        behind = isinstance(version, int) and any(entry[0] > version for entry in self.entries)
        rows.read_room(version, saved, saved_sum, behind)
        try:
            return snapshot.read(saved)[0]
        except Exception as error:
            raise Damaged(f"its snapshot cannot be read: {error}") from None

    def actions(self) -> list[Action]:
        """Raises `Damaged`."""
        return rows.read_actions([entry[:3] for entry in self.entries if entry[1] is not None])

    def check(self) -> None:
        """Raises `Damaged`, for all but its setup, which follows from its snapshot."""
        state, actions = self.state(), self.actions()
        if not state.history_lost:
            rows.check_complete(actions, state.step)
        if not (self.room and rows.read_listing(self.code, self.room[3])):
            raise Damaged("its listing cannot be read")
        if not all(beats is None or rows.decoded(beats, rows.BEATS) for *_, beats in self.entries):
            raise Damaged("a part of its log cannot be read")
        if not all(rows.decoded(line, rows.CHAT_LINE) for _, line in self.chat):
            raise Damaged("a line of its chat cannot be read")


def codes_in(db: sqlite3.Connection) -> set[str]:
    """Of every room that has left any trace."""
    tables = ("rooms", "setups", "entries", "places")
    traces = " UNION ".join(f"SELECT code FROM {table}" for table in tables)
    return {code for (code,) in db.execute(traces) if isinstance(code, str)}


def damaged_rooms(db: sqlite3.Connection) -> dict[str, str]:
    """What is wrong with each, by its code. The database's pages must be sound."""
    _as_newest(db)
    setups = db.execute("SELECT code, setup, checksum FROM setups")
    found = {
        code: "its setup does not match its checksum"
        for code, *setup in setups
        if not is_intact(*setup)
    }
    for code in sorted(codes_in(db)):
        try:
            RoomRows.read(db, code).check()
        except Damaged as damage:
            found[code] = str(damage)
    return found


def damaged_events(db: sqlite3.Connection) -> list[str]:
    faults = []
    if "events" in sqlite_files.names_in(db):
        for code, *row in db.execute("SELECT event, version, checksum, state FROM events"):
            try:
                read_event(*row)
            except Damaged as damage:
                faults.append(f"event {code}: {damage}")
    return faults


def _as_newest(db: sqlite3.Connection) -> None:
    """Show this connection the tables of the first format as today's, without changing the file."""
    if sqlite_files.migrations_in(db) == 1:
        db.create_function("checksum", 2, checksum)
        db.executescript("""
            CREATE TEMP VIEW rooms AS SELECT *,
                checksum(CAST(snapshot AS BLOB), CAST(version AS INTEGER)) AS checksum
                FROM main.rooms;
            CREATE TEMP VIEW entries AS SELECT *,
                checksum(CAST(coalesce(actions, '') AS BLOB), CAST(version AS INTEGER)) AS checksum
                FROM main.entries;
            CREATE TEMP VIEW chat AS SELECT code, version, chat AS line FROM main.entries
                WHERE chat NOTNULL;
            CREATE TEMP TABLE setups (code, checksum, setup);
        """)
