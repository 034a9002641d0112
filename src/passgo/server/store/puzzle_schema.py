"""The tables of puzzles, which are part of migration 6. Each row is one person's."""

TABLES: dict[str, tuple[str, ...]] = {
    "puzzle_results": ("person", "puzzle", "tries", "solved", "change", "date"),
    "puzzle_days": ("person", "day", "solved"),
    "puzzle_mistakes": ("person", "puzzle", "seat", "date", "record"),
}

_BOTH = """
-- `solved` and `date` are the latest try's. `change` is what the first did to the level.
CREATE TABLE puzzle_results (
    person text NOT NULL,
    puzzle text NOT NULL,
    tries integer NOT NULL,
    solved integer NOT NULL,
    change float8 NOT NULL,
    date float8 NOT NULL,
    PRIMARY KEY (person, puzzle)
);
-- The first answer to a puzzle of the day. Days count from 1970, in UTC.
CREATE TABLE puzzle_days (
    person text NOT NULL,
    day integer NOT NULL,
    solved integer NOT NULL,
    PRIMARY KEY (person, day)
);
-- A game's record up to a mistake, gzipped and without names. It outlives the room.
CREATE TABLE puzzle_mistakes (
    person text NOT NULL,
    puzzle text NOT NULL,
    seat integer NOT NULL,
    date float8 NOT NULL,
    record {bytes} NOT NULL,
    PRIMARY KEY (person, puzzle)
);
"""
SQLITE = _BOTH.format(bytes="BLOB")
POSTGRES = _BOTH.format(bytes="bytea")
