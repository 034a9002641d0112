"""The tables of events, which are part of migration 6."""

TABLES: dict[str, tuple[str, ...]] = {
    "events": ("event", "season", "version", "playing", "date", "checksum", "state"),
    "event_people": ("person", "event"),
    "event_rooms": ("room", "event"),
}

_BOTH = """
-- `state` is the whole event. The other columns and the two tables below follow from it.
CREATE TABLE events (
    event text PRIMARY KEY,
    season text NOT NULL,
    version integer NOT NULL,
    playing integer NOT NULL,
    date float8 NOT NULL,
    checksum integer NOT NULL,
    -- The hour of uptime in which its last change was noticed.
    since integer,
    state {bytes} NOT NULL
);
CREATE INDEX events_by_season ON events (season);
CREATE INDEX events_in_play ON events (event, version) WHERE playing = 1;
CREATE TABLE event_people (
    person text NOT NULL,
    event text NOT NULL REFERENCES events ON DELETE CASCADE,
    PRIMARY KEY (person, event)
);
CREATE INDEX people_by_event ON event_people (event);
-- These rooms are kept for as long as their event. A row comes before its room is stored.
CREATE TABLE event_rooms (
    room text NOT NULL,
    event text NOT NULL REFERENCES events ON DELETE CASCADE,
    PRIMARY KEY (room, event)
);
CREATE INDEX rooms_by_event ON event_rooms (event);
"""
SQLITE = _BOTH.format(bytes="BLOB")
POSTGRES = _BOTH.format(bytes="bytea")
