"""Migration 3: results, ratings, identity links and reviews. Only the last belong to a room."""

TABLES = {
    "uncounted": ("code",),
    "unreviewed": ("code", "game"),
    "reviews": ("code", "edition", "checksum", "review"),
    "games": ("id", "room", "date", "turns", "unrated"),
    "results": (
        *("game", "entry", "seat", "name", "token", "level", "outcome", "place"),
        *("person", "number", "rating", "change", "accuracy"),
    ),
    "careers": ("person", "games", "wins", "losses", "rated", "mu", "sigma"),
    "meetings": ("person", "rival", "name", "games", "ahead", "behind", "date"),
    "links": ("person", "key"),
    "devices": ("device", "person", "own"),
    "forgotten": ("person",),
}

_BOTH = """
-- A room is entered here by the save that decides its game, and leaves with its results' entry.
CREATE TABLE uncounted (code text PRIMARY KEY REFERENCES rooms ON DELETE CASCADE);
INSERT INTO uncounted SELECT code FROM rooms WHERE phase = 'over';
CREATE TABLE unreviewed (
    code text PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    game text NOT NULL
);
CREATE TABLE reviews (
    code text PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    edition text NOT NULL,
    checksum integer NOT NULL,
    review {bytes} NOT NULL
);
CREATE TABLE games (
    id text PRIMARY KEY,
    room text NOT NULL,
    date float8 NOT NULL,
    turns bigint NOT NULL,
    unrated text
);
-- One for each seat, and one for each person who came to a seat later.
CREATE TABLE results (
    game text NOT NULL,
    entry integer NOT NULL,
    seat integer NOT NULL,
    name text NOT NULL,
    token text NOT NULL,
    level text,
    outcome text NOT NULL,
    place integer,
    person text,
    number integer,
    rating float8,
    change float8,
    accuracy float8,
    PRIMARY KEY (game, entry)
);
-- Two games that are counted at once cannot both build on the same rating.
CREATE UNIQUE INDEX results_by_person ON results (person, number);
CREATE TABLE careers (
    person text PRIMARY KEY,
    games integer NOT NULL,
    wins integer NOT NULL,
    losses integer NOT NULL,
    rated integer NOT NULL,
    mu float8 NOT NULL,
    sigma float8 NOT NULL
);
CREATE TABLE meetings (
    person text NOT NULL,
    rival text NOT NULL,
    name text NOT NULL,
    games integer NOT NULL,
    ahead integer NOT NULL,
    behind integer NOT NULL,
    date float8 NOT NULL,
    PRIMARY KEY (person, rival)
);
CREATE INDEX latest_meetings ON meetings (person, date);
CREATE TABLE links (person text PRIMARY KEY, key text NOT NULL UNIQUE);
-- `own` is who the device is when it has no other's identity.
CREATE TABLE devices (device text PRIMARY KEY, person text NOT NULL, own text NOT NULL);
CREATE INDEX devices_by_person ON devices (person);
CREATE INDEX devices_by_own ON devices (own);
-- So that a game which ends after someone has deleted their data does not bring it back.
CREATE TABLE forgotten (person text PRIMARY KEY);
"""
SQLITE = _BOTH.format(bytes="BLOB")
POSTGRES = (
    _BOTH.format(bytes="bytea")
    + """
CREATE FUNCTION await_count(_code text) RETURNS boolean LANGUAGE sql AS $$
    INSERT INTO uncounted VALUES (_code) ON CONFLICT DO NOTHING;
    SELECT true
$$;
"""
)
