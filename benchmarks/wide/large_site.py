"""A site that has stored many games: starting it, backing it up and looking after it."""

import asyncio
import contextlib
import sqlite3
from functools import partial

from benchmarks.jobs import Visitor, game_of, session
from benchmarks.wide.files import run
from benchmarks.wide.inputs import Figures, Size, timed
from passgo.server.store import careers, row_seals, schema
from passgo.server.store.sqlite_files import FILE_NAME
from tools.servers import Node

_PEOPLE = 500
#: Each is a short game with the results of two people and two bots.
_COPIES = """
CREATE TEMP TABLE copies AS WITH RECURSIVE counted (n) AS (
    SELECT 0 UNION ALL SELECT n + 1 FROM counted WHERE n + 1 < {games}
) SELECT n, printf('%06d', n) AS new, hex(randomblob(16)) AS id FROM counted;
INSERT INTO rooms SELECT new, version, phase, listed, played,
    CAST(replace(CAST(listing AS TEXT), code, new) AS BLOB), snapshot, checksum FROM rooms, copies;
INSERT INTO setups SELECT new, checksum, setup FROM setups, copies;
INSERT INTO entries SELECT new, version, actions, beats, checksum FROM entries, copies;
INSERT INTO places SELECT printf('%064d', n % {people}), new FROM copies;
INSERT INTO games SELECT id, new, n, 150, NULL FROM copies;
INSERT INTO results (game, entry, seat, name, token, level, outcome, place, person, number, rating,
    change, sigma)
SELECT id, column1, column1, 'Ada', 'cat', NULL, iif(column1, 'lost', 'won'), column1 + 1,
    printf('%d%063d', column1, n % {people}), n / {people} + 1, 1500.0, 1.0, 100.0
FROM copies, (VALUES (0), (1));
INSERT INTO results (game, entry, seat, name, token, level, outcome, place)
SELECT id, column1, column1, 'Bolt', 'bird', 'normal', 'lost', column1 + 1
FROM copies, (VALUES (2), (3));
"""


async def _store_one_game(node: Node) -> None:
    async with session() as http:
        await Visitor(node, http).stored(game_of(20))


def _stop(node: Node) -> None:
    node.process.terminate()
    node.process.wait()


def site(size: Size) -> Figures:
    with Node("--backups", "off") as node:
        asyncio.run(_store_one_game(node))
        _stop(node)
        with contextlib.closing(sqlite3.connect(node.data / FILE_NAME)) as db, db:
            db.executescript(_COPIES.format(games=size.games, people=_PEOPLE))
            for sql in careers.REBUILDING:
                db.execute(sql)
            row_seals.renew(db, len(schema.MIGRATIONS))
        yield (
            "the file",
            f"{size.games:,} games, {(node.data / FILE_NAME).stat().st_size >> 20} MiB",
        )
        yield "serve, until it is ready", timed(node.start)
        _stop(node)
        yield "admin rooms", timed(partial(run, "admin", "rooms", "--data", node.data))
        yield "backup", timed(partial(run, "backup", node.folder / "copy", "--data", node.data))
