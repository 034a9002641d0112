"""The store for one machine: an SQLite file that survives a kill."""

import sqlite3
from pathlib import Path

import msgspec

from passgo.engine.actions import Action
from passgo.rooms.journal import Save
from passgo.rooms.messages import Beat, ChatLine, Listing, Recalled
from passgo.server.store import StoredRoom, StoreError
from passgo.server.store.writer import Writer

FILE_NAME = "passgo.sqlite3"

#: Each takes the database from one version to the next. `user_version` counts those applied.
_MIGRATIONS = (
    """
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY,
        version INTEGER NOT NULL,
        phase TEXT NOT NULL,
        listed INTEGER NOT NULL,
        played REAL NOT NULL,
        listing BLOB NOT NULL,
        snapshot BLOB NOT NULL
    );
    CREATE INDEX listed_rooms ON rooms (code) WHERE listed;
    CREATE TABLE entries (
        code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        version INTEGER NOT NULL,
        actions BLOB,
        beats BLOB,
        chat BLOB,
        PRIMARY KEY (code, version)
    ) WITHOUT ROWID;
    CREATE TABLE places (
        person TEXT NOT NULL,
        code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        PRIMARY KEY (person, code)
    ) WITHOUT ROWID;
    CREATE INDEX places_by_room ON places (code);
    CREATE TABLE people (person TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;
    """,
)

_LOG_PAGE = 150
_CHAT_PAGE = 100
_LIST_LENGTH = 30

_encode = msgspec.json.Encoder().encode
_read_actions = msgspec.json.Decoder(list[Action]).decode
_read_beats = msgspec.json.Decoder(list[Beat]).decode
_read_chat = msgspec.json.Decoder(ChatLine).decode
_read_listing = msgspec.json.Decoder(Listing).decode


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if found > len(_MIGRATIONS):
            raise StoreError("it was written by a newer release of Pass Go")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA foreign_keys = ON")
        for version, script in enumerate(_MIGRATIONS[found:], found + 1):
            db.executescript(f"BEGIN; {script} PRAGMA user_version = {version}; COMMIT;")
        # Nobody is connected yet. This also proves that the file can be written.
        db.execute("UPDATE rooms SET listed = 0 WHERE listed")
    except BaseException:
        db.close()
        raise
    return db


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        """Call with a running event loop. Raises `StoreError`."""
        try:
            # The database holds the seeds of live games.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._writer = Writer(_connect(folder / FILE_NAME))
        except FileExistsError:
            raise StoreError("it is a file, not a folder") from None
        except OSError as error:
            raise StoreError((error.strerror or str(error)).lower()) from None
        except sqlite3.Error as error:
            raise StoreError(str(error)) from None

    async def save(self, save: Save, date: float) -> None:
        code, phase = save.listing.code, save.listing.phase
        room = {
            "code": code,
            "version": save.version,
            "phase": phase,
            "listed": save.listed,
            # Looking at a finished game does not keep it for longer.
            "played": date if save.beats or phase == "lobby" or save.version == 1 else None,
            "listing": _encode(save.listing),
            "snapshot": save.snapshot,
        }
        entry = [_encode(part) if part else None for part in (save.actions, save.beats, save.chat)]

        def write(db: sqlite3.Connection) -> None:
            if save.version == 1:
                db.execute(
                    "INSERT INTO rooms"
                    " VALUES (:code, :version, :phase, :listed, :played, :listing, :snapshot)",
                    room,
                )
            elif not db.execute(
                "UPDATE rooms SET version = :version, phase = :phase, listed = :listed,"
                " played = coalesce(:played, played), listing = :listing, snapshot = :snapshot"
                " WHERE code = :code AND version = :version - 1",
                room,
            ).rowcount:
                raise StoreError(f"room {code} is not at version {save.version - 1}")
            if any(entry):
                db.execute(
                    "INSERT INTO entries VALUES (?, ?, ?, ?, ?)", (code, save.version, *entry)
                )
            if save.persons is not None:
                db.execute("DELETE FROM places WHERE code = ?", (code,))
                db.executemany(
                    "INSERT INTO places VALUES (?, ?)", [(person, code) for person in save.persons]
                )

        await self._writer.run(write)

    async def _rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return await self._writer.run(lambda db: db.execute(sql, values).fetchall())

    async def load(self, code: str) -> StoredRoom | None:
        rows = await self._rows("SELECT version, snapshot FROM rooms WHERE code = ?", code)
        return StoredRoom(*rows[0]) if rows else None

    async def actions(self, code: str, version: int) -> list[Action]:
        rows = await self._rows(
            "SELECT actions FROM entries WHERE code = ? AND version <= ? AND actions IS NOT NULL"
            " ORDER BY version",
            code,
            version,
        )
        return [action for (played,) in rows for action in _read_actions(played)]

    async def recall(self, code: str, before: int) -> Recalled:
        newest = (
            "SELECT version, {0} FROM entries WHERE code = ? AND version < ? AND {0} IS NOT NULL"
            " ORDER BY version DESC LIMIT ?"
        )
        log = await self._rows(newest.format("beats"), code, before, _LOG_PAGE + 1)
        chat = await self._rows(newest.format("chat"), code, before, _CHAT_PAGE)
        page = log[:_LOG_PAGE]
        return Recalled(
            beats=[beat for _, beats in reversed(page) for beat in _read_beats(beats)],
            chat=[_read_chat(line) for _, line in reversed(chat)],
            before=page[-1][0] if len(log) > _LOG_PAGE else None,
        )

    async def delete(self, code: str) -> None:
        await self._rows("DELETE FROM rooms WHERE code = ?", code)

    async def purge(self, *, games_before: float, lobbies_before: float) -> list[str]:
        stale = "FROM rooms WHERE played < CASE phase WHEN 'lobby' THEN ? ELSE ? END"

        def delete(db: sqlite3.Connection) -> list[str]:
            rows = db.execute(f"SELECT code {stale}", (lobbies_before, games_before)).fetchall()
            db.execute(f"DELETE {stale}", (lobbies_before, games_before))
            return [code for (code,) in rows]

        return await self._writer.run(delete)

    async def public_rooms(self) -> list[Listing]:
        rooms = [
            _read_listing(r) for (r,) in await self._rows("SELECT listing FROM rooms WHERE listed")
        ]
        lobbies = [r for r in rooms if r.phase == "lobby" and len(r.players) < r.seats]
        lobbies.sort(key=lambda room: (-sum(not p.bot for p in room.players), room.seats))
        games = [r for r in rooms if r.phase == "live" and r.spectators]
        return lobbies[:_LIST_LENGTH] + games[:_LIST_LENGTH]

    async def rooms_of(self, person: str) -> list[Listing]:
        rows = await self._rows(
            "SELECT listing FROM rooms JOIN places USING (code) WHERE person = ?"
            " ORDER BY phase = 'over', played DESC LIMIT ?",
            person,
            _LIST_LENGTH,
        )
        return [_read_listing(listing) for (listing,) in rows]

    async def name_of(self, person: str) -> str | None:
        rows = await self._rows("SELECT name FROM people WHERE person = ?", person)
        return rows[0][0] if rows else None

    async def set_name(self, person: str, name: str) -> None:
        await self._rows("INSERT OR REPLACE INTO people VALUES (?, ?)", person, name)

    async def close(self) -> None:
        await self._writer.close()
