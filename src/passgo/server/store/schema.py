"""The tables, as numbered migrations. What a released one does never changes: add another."""

from typing import NamedTuple

from passgo.server.store import career_schema, event_schema, notice_schema, puzzle_schema
from passgo.server.store.errors import StoreError


class Migration(NamedTuple):
    sqlite: str
    postgres: str


#: What is carried to another database, parents first, after each migration.
#: Ages are left out: they start again, which only keeps a room for longer.
_TABLES = [
    {
        "rooms": ("code", "version", "phase", "listed", "played", "listing", "snapshot"),
        "entries": ("code", "version", "actions", "beats", "chat"),
        "places": ("person", "code"),
        "people": ("person", "name"),
    },
    {
        "rooms": (
            "code",
            "version",
            "phase",
            "listed",
            "played",
            "listing",
            "snapshot",
            "checksum",
        ),
        "setups": ("code", "checksum", "setup"),
        "entries": ("code", "version", "actions", "beats", "checksum"),
        "chat": ("code", "version", "line"),
        "places": ("person", "code"),
        "people": ("person", "name"),
    },
]
_CALENDAR_TABLE = {"calendar": ("id", "date", "written")}
_TABLES.append(_TABLES[-1] | career_schema.TABLES)
_TABLES.append(
    _TABLES[-1] | {"unlocked": ("device", "proof"), "bans": ("device", "person", "name", "date")}
)
_TABLES.append(
    {table: columns for table, columns in _TABLES[-1].items() if table != "uncounted"}
    | {
        "outbox": ("code", "version", "effects"),
        "wakes": ("code", "date"),
        "people": ("person", "name", "kept"),
        "results": (*career_schema.TABLES["results"], "sigma", "entrant"),
        "deleted": ("code",),
    }
)
_TABLES.append(
    _TABLES[-1]
    | event_schema.TABLES
    | puzzle_schema.TABLES
    | notice_schema.TABLES
    | _CALENDAR_TABLE
)
TABLES = _TABLES[-1]
#: Who is who, and who and what is gone for good.
ACCESS_TABLES = ("devices", "links", "bans", "forgotten", "deleted")
#: The migration from which an SQLite database has seals.
FIRST_SEALED = 5

#: The lines of chat that a room keeps. PostgreSQL's `save_room` has the same number.
CHAT_KEPT = 200

_ACCESS = """
CREATE TABLE unlocked (device text PRIMARY KEY, proof text NOT NULL);
CREATE TABLE bans (
    device text PRIMARY KEY,
    person text NOT NULL,
    name text NOT NULL,
    date float8 NOT NULL
);
CREATE TABLE admin_requests (
    id text PRIMARY KEY,
    verb text NOT NULL,
    code text NOT NULL,
    date float8 NOT NULL,
    answer text
);
"""

_BACKUPS = """
-- So that a room which was deleted on purpose does not come back from a backup.
CREATE TABLE deleted (code text PRIMARY KEY);
-- So that a rating can be rebuilt from the results. Only a person's newest one counts.
ALTER TABLE results ADD COLUMN sigma float8;
UPDATE results SET sigma = (SELECT sigma FROM careers WHERE careers.person = results.person)
WHERE rating IS NOT NULL;
-- Whose name it is, in a row that is on nobody's page, so that they can still have it deleted.
ALTER TABLE results ADD COLUMN entrant text;
-- What a person's browser would keep for itself, if it could be relied on to.
ALTER TABLE people ADD COLUMN kept text;
"""
_OUTBOX = """
-- What a save has asked for, as JSON. The row is written with the save, and goes once that is done.
CREATE TABLE outbox (
    code text NOT NULL REFERENCES rooms ON DELETE CASCADE,
    version integer NOT NULL,
    effects text NOT NULL,
    PRIMARY KEY (code, version)
);
-- Someone who is already out of a live game gets their result too.
INSERT INTO outbox SELECT code, 0, '[{"type":"finished"}]' FROM rooms
WHERE phase = 'live' OR code IN (SELECT code FROM uncounted);
DROP TABLE uncounted;
-- When a room must be loaded, if no node is running it.
CREATE TABLE wakes (code text PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, date float8 NOT NULL);
CREATE INDEX wakes_by_date ON wakes (date);
"""
_AFTER_SAVE = """
DROP FUNCTION await_count;
CREATE FUNCTION after_save(_code text, _version integer, _effects text, _wake_at float8)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    IF _effects IS NOT NULL THEN
        INSERT INTO outbox VALUES (_code, _version, _effects);
    END IF;
    DELETE FROM wakes WHERE code = _code;
    IF _wake_at IS NOT NULL THEN
        INSERT INTO wakes VALUES (_code, _wake_at);
    END IF;
    RETURN true;
END $$;
"""
_SEALS = """
CREATE TABLE seals (
    name TEXT NOT NULL,
    seal INTEGER NOT NULL,
    copy BLOB,
    PRIMARY KEY (name, seal)
) WITHOUT ROWID;
CREATE TABLE access_tally (site TEXT NOT NULL, changes INTEGER NOT NULL);
INSERT INTO access_tally VALUES (hex(randomblob(8)), 0);
"""
#: PostgreSQL reads a zeroed page as an empty one, so only a count shows that rows have gone.
ACCESS_ROWS = " + ".join(f"(SELECT count(*) FROM {table})" for table in ACCESS_TABLES)
_TALLY = f"""
-- An older node names no migration, and so gets no lease.
DELETE FROM leases;
ALTER TABLE leases ADD COLUMN migration integer NOT NULL, ADD COLUMN followed bigint NOT NULL;
CREATE TABLE access_tally AS SELECT 0::bigint AS changes, {ACCESS_ROWS} AS size;
CREATE FUNCTION tally_access() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE access_tally SET changes = changes + 1,
        size = size + (TG_OP = 'INSERT')::integer - (TG_OP = 'DELETE')::integer;
    RETURN NULL;
END $$;
""" + "".join(
    # Deferred, so that the tally is the last lock that anyone takes.
    f"CREATE CONSTRAINT TRIGGER tally AFTER INSERT OR UPDATE OR DELETE ON {table}"
    " INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION tally_access();"
    for table in ACCESS_TABLES
)

_CALENDAR = """
-- The date by which rooms wake, which stands still while no server runs, and the true one then.
CREATE TABLE calendar (
    id integer PRIMARY KEY CHECK (id = 1),
    date float8 NOT NULL,
    written float8 NOT NULL
);
"""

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
    Migration(
        sqlite="""
        ALTER TABLE rooms ADD COLUMN checksum INTEGER;
        UPDATE rooms SET checksum = checksum(CAST(snapshot AS BLOB), CAST(version AS INTEGER));
        -- In a table of its own, so that no page holds both a snapshot and its setup.
        CREATE TABLE setups (
            code TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
            checksum INTEGER NOT NULL,
            setup BLOB NOT NULL
        );
        -- With a rowid: without one, a row of over 1,000 bytes takes a further whole page.
        CREATE TABLE chat (
            code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
            version INTEGER NOT NULL,
            line BLOB NOT NULL,
            PRIMARY KEY (code, version)
        );
        INSERT INTO chat SELECT code, version, chat FROM entries WHERE chat IS NOT NULL;
        -- A new table, since SQLite cannot drop a column before 3.35.
        ALTER TABLE entries RENAME TO old_entries;
        CREATE TABLE entries (
            code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
            version INTEGER NOT NULL,
            actions BLOB,
            beats BLOB,
            checksum INTEGER,
            PRIMARY KEY (code, version)
        ) WITHOUT ROWID;
        INSERT INTO entries SELECT code, version, actions, beats, CASE WHEN actions IS NOT NULL
            THEN checksum(CAST(actions AS BLOB), CAST(version AS INTEGER)) END
        FROM old_entries WHERE coalesce(actions, beats) IS NOT NULL;
        DROP TABLE old_entries;
        -- Kept twice, since one damaged byte here could make every room old.
        CREATE TABLE uptime (
            hours INTEGER NOT NULL,
            negated INTEGER NOT NULL CHECK (negated = -hours)
        );
        INSERT INTO uptime VALUES (0, 0);
        CREATE TABLE ages (
            code TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
            played REAL NOT NULL,
            since INTEGER NOT NULL
        ) WITHOUT ROWID;
        ALTER TABLE people ADD COLUMN since INTEGER;
        """,
        postgres="""
        CREATE FUNCTION checksum(data bytea, version integer) RETURNS integer LANGUAGE sql AS $$
            SELECT ('x' || left(encode(sha256(data), 'hex'), 8))::bit(32)::integer # version
        $$;
        ALTER TABLE rooms ADD COLUMN checksum integer;
        UPDATE rooms SET checksum = checksum(snapshot, version);
        CREATE TABLE setups (
            code text PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
            checksum integer NOT NULL,
            setup bytea NOT NULL
        );
        CREATE TABLE chat (
            code text NOT NULL REFERENCES rooms ON DELETE CASCADE,
            version integer NOT NULL,
            line bytea NOT NULL,
            PRIMARY KEY (code, version)
        );
        INSERT INTO chat SELECT code, version, chat FROM entries WHERE chat IS NOT NULL;
        DELETE FROM entries WHERE coalesce(actions, beats) IS NULL;
        ALTER TABLE entries DROP COLUMN chat, ADD COLUMN checksum integer;
        UPDATE entries SET checksum = checksum(actions, version) WHERE actions IS NOT NULL;
        DROP FUNCTION checksum;
        CREATE TABLE uptime (
            hours integer NOT NULL,
            negated integer NOT NULL CHECK (negated = -hours)
        );
        INSERT INTO uptime VALUES (0, 0);
        CREATE TABLE ages (
            code text PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
            played float8 NOT NULL,
            since integer NOT NULL
        );
        ALTER TABLE people ADD COLUMN since integer;

        DROP FUNCTION save_room;
        -- The fence: false, with nothing written, unless the lease is live and is the room's.
        CREATE FUNCTION save_room(
            _lease bigint, _code text, _version integer, _phase text, _listed integer,
            _played float8, _listing bytea, _snapshot bytea,
            _actions bytea, _beats bytea, _chat bytea, _persons text, _setup bytea,
            _snapshot_sum integer, _actions_sum integer, _setup_sum integer
        ) RETURNS boolean LANGUAGE plpgsql AS $$
        BEGIN
            PERFORM FROM leases WHERE id = _lease AND expires > clock_timestamp();
            IF NOT FOUND THEN
                RETURN false;
            ELSIF _version = 1 THEN
                INSERT INTO rooms VALUES (
                    _code, _version, _phase, _listed, _played, _listing, _snapshot, _lease,
                    _snapshot_sum
                ) ON CONFLICT DO NOTHING;
            ELSE
                UPDATE rooms SET version = _version, phase = _phase, listed = _listed,
                    played = coalesce(_played, played), listing = _listing, snapshot = _snapshot,
                    checksum = _snapshot_sum
                WHERE code = _code AND version = _version - 1 AND lease = _lease;
            END IF;
            IF NOT FOUND THEN
                RETURN false;
            END IF;
            IF coalesce(_actions, _beats) IS NOT NULL THEN
                INSERT INTO entries VALUES (_code, _version, _actions, _beats, _actions_sum);
            END IF;
            IF _chat IS NOT NULL THEN
                INSERT INTO chat VALUES (_code, _version, _chat);
                DELETE FROM chat WHERE code = _code AND version <= (
                    SELECT version FROM chat WHERE code = _code
                    ORDER BY version DESC LIMIT 1 OFFSET 200
                );
            END IF;
            IF _setup IS NOT NULL THEN
                INSERT INTO setups VALUES (_code, _setup_sum, _setup)
                ON CONFLICT (code) DO UPDATE SET checksum = _setup_sum, setup = _setup;
            END IF;
            IF _persons IS NOT NULL THEN
                DELETE FROM places WHERE code = _code;
                INSERT INTO places SELECT json_array_elements_text(_persons::json), _code;
            END IF;
            RETURN true;
        END $$;
        """,
    ),
    Migration(career_schema.SQLITE, career_schema.POSTGRES),
    Migration(_ACCESS, _ACCESS),
    Migration(_BACKUPS + _OUTBOX + _SEALS, _BACKUPS + _OUTBOX + _AFTER_SAVE + _TALLY),
    Migration(
        event_schema.SQLITE + puzzle_schema.SQLITE + notice_schema.SQLITE + _CALENDAR,
        event_schema.POSTGRES + puzzle_schema.POSTGRES + notice_schema.POSTGRES + _CALENDAR,
    ),
)


def tables(applied: int) -> dict[str, tuple[str, ...]]:
    """The columns of each table that is carried over, in a database with this many migrations."""
    return dict(_TABLES[:applied][-1])


def pending(applied: int) -> list[tuple[int, Migration]]:
    """The numbered migrations that a database still lacks."""
    if applied > len(MIGRATIONS):
        raise StoreError("it was written by a newer release of Pass Go")
    return list(enumerate(MIGRATIONS[applied:], applied + 1))
