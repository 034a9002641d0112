"""The tables of notices, which are part of migration 6."""

TABLES: dict[str, tuple[str, ...]] = {
    "push_key": ("id", "secret"),
    "channels": (
        *("person", "device", "way", "address", "p256dh", "auth", "site", "language"),
        *("seen", "rests_until"),
    ),
    "quiet_hours": ("person", "zone", "begins", "ends"),
    "notices": (
        *("id", "person", "device", "code", "kind", "number", "name", "over_days", "expires"),
        *("tries", "due", "done"),
    ),
}

SQLITE = POSTGRES = """
-- Browsers bind a subscription to this key, so all nodes share it.
CREATE TABLE push_key (id integer PRIMARY KEY CHECK (id = 1), secret text NOT NULL);
-- `seen` is the hour of `uptime` in which the device last sent it.
CREATE TABLE channels (
    person text NOT NULL,
    device text NOT NULL,
    way text NOT NULL,
    address text NOT NULL,
    p256dh text NOT NULL,
    auth text NOT NULL,
    site text NOT NULL,
    language text NOT NULL,
    seen integer NOT NULL,
    rests_until float8 NOT NULL,
    PRIMARY KEY (person, device)
);
CREATE INDEX channels_by_address ON channels (address);
CREATE TABLE quiet_hours (
    person text PRIMARY KEY,
    zone text NOT NULL,
    begins integer NOT NULL,
    ends integer NOT NULL
);
-- A row stays once it is done: it refuses a second delivery, and tells a tap where to go.
CREATE TABLE notices (
    id text PRIMARY KEY,
    person text NOT NULL,
    device text NOT NULL,
    code text NOT NULL,
    kind text NOT NULL,
    number integer NOT NULL,
    name text NOT NULL,
    over_days integer NOT NULL,
    expires float8 NOT NULL,
    tries integer NOT NULL,
    due float8 NOT NULL,
    done integer NOT NULL,
    UNIQUE (person, code, kind, number, device)
);
CREATE INDEX notices_by_due ON notices (done, due);
"""
