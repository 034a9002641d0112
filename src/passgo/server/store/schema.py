"""The tables, as numbered migrations. A released migration never changes: add another."""

from typing import NamedTuple

from passgo.server.store import StoreError


class Migration(NamedTuple):
    sqlite: str
    postgres: str


#: What `passgo backup` and `passgo copy` carry over, parents first.
TABLES = {
    "rooms": ("code", "version", "phase", "listed", "played", "listing", "snapshot"),
    "entries": ("code", "version", "actions", "beats", "chat"),
    "places": ("person", "code"),
    "people": ("person", "name"),
}

MIGRATIONS = (
    Migration(
        sqlite="""
        CREATE TABLE rooms (
            code TEXT PRIMARY KEY,
            version INTEGER NOT NULL,
            phase TEXT NOT NULL,
            listed INTEGER NOT NULL,
            played REAL NOT NULL,
            listing BLOB NOT NULL,
            snapshot BLOB NOT NULL
        );
        CREATE INDEX listed_rooms ON rooms (phase, listed) WHERE listed > 0;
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
        postgres="""
        CREATE TABLE leases (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            node text NOT NULL,
            expires timestamptz NOT NULL
        );
        CREATE TABLE rooms (
            code text PRIMARY KEY,
            version integer NOT NULL,
            phase text NOT NULL,
            listed integer NOT NULL,
            played float8 NOT NULL,
            listing bytea NOT NULL,
            snapshot bytea NOT NULL,
            lease bigint
        ) WITH (fillfactor = 50);
        CREATE INDEX listed_rooms ON rooms (phase, listed) WHERE listed > 0;
        CREATE INDEX leased_rooms ON rooms (lease) WHERE lease IS NOT NULL;
        CREATE TABLE entries (
            code text NOT NULL REFERENCES rooms ON DELETE CASCADE,
            version integer NOT NULL,
            actions bytea,
            beats bytea,
            chat bytea,
            PRIMARY KEY (code, version)
        );
        CREATE TABLE places (
            person text NOT NULL,
            code text NOT NULL REFERENCES rooms ON DELETE CASCADE,
            PRIMARY KEY (person, code)
        );
        CREATE INDEX places_by_room ON places (code);
        CREATE TABLE people (person text PRIMARY KEY, name text NOT NULL);

        -- The fence: false, with nothing written, unless the lease is live and is the room's.
        CREATE FUNCTION save_room(
            _lease bigint, _code text, _version integer, _phase text, _listed integer,
            _played float8, _listing bytea, _snapshot bytea,
            _actions bytea, _beats bytea, _chat bytea, _persons text
        ) RETURNS boolean LANGUAGE plpgsql AS $$
        BEGIN
            PERFORM FROM leases WHERE id = _lease AND expires > clock_timestamp();
            IF NOT FOUND THEN
                RETURN false;
            ELSIF _version = 1 THEN
                INSERT INTO rooms
                VALUES (_code, _version, _phase, _listed, _played, _listing, _snapshot, _lease)
                ON CONFLICT DO NOTHING;
            ELSE
                UPDATE rooms SET version = _version, phase = _phase, listed = _listed,
                    played = coalesce(_played, played), listing = _listing, snapshot = _snapshot
                WHERE code = _code AND version = _version - 1 AND lease = _lease;
            END IF;
            IF NOT FOUND THEN
                RETURN false;
            END IF;
            IF coalesce(_actions, _beats, _chat) IS NOT NULL THEN
                INSERT INTO entries VALUES (_code, _version, _actions, _beats, _chat);
            END IF;
            IF _persons IS NOT NULL THEN
                DELETE FROM places WHERE code = _code;
                INSERT INTO places SELECT json_array_elements_text(_persons::json), _code;
            END IF;
            RETURN true;
        END $$;
        """,
    ),
)


def pending(applied: int) -> list[tuple[int, Migration]]:
    """The numbered migrations that a database still lacks."""
    if applied > len(MIGRATIONS):
        raise StoreError("it was written by a newer release of Pass Go")
    return list(enumerate(MIGRATIONS[applied:], applied + 1))
