"""A site that has stored many games: starting it, looking after it, and its copies."""

import asyncio
import contextlib
import secrets
import sqlite3
import urllib.request
from functools import partial

from benchmarks.jobs import Visitor, game_of, session
from benchmarks.wide.files import run
from benchmarks.wide.inputs import Size
from benchmarks.wide.timing import Figures, timed
from passgo.server.store import careers, row_seals, schema
from passgo.server.store.checksum import checksum
from passgo.server.store.sqlite_files import FILE_NAME
from tools.servers import Node, Postgres

_PEOPLE = 500
_HOST_KEY = secrets.token_hex(16)
#: Each is a short game with the results of two people and two bots.
_COPIES = """
CREATE TEMP TABLE copies AS WITH RECURSIVE counted (n) AS (
    SELECT 0 UNION ALL SELECT n + 1 FROM counted WHERE n + 1 < {games}
) SELECT n, code_of(n) AS new, hex(randomblob(16)) AS id FROM counted;
INSERT INTO rooms SELECT new, version, phase, listed, played, renamed(listing, code, new),
    renamed(snapshot, code, new), checksum(renamed(snapshot, code, new), version)
FROM rooms, copies;
INSERT INTO setups SELECT new, checksum(renamed(setup, code, new)), renamed(setup, code, new)
FROM setups, copies;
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


def _code_of(number: int) -> str:
    return f"{number:06}".translate(str.maketrans("0123456789", "BCDFGHJKMN"))


def _renamed(data: bytes, code: str, new: str) -> bytes:
    return data.replace(code.encode(), new.encode())


async def _store_one_game(node: Node) -> None:
    async with session() as http:
        await Visitor(node, http).stored(game_of(20))


def _stop(node: Node) -> None:
    node.process.terminate()
    node.process.wait()


def _as_host(node: Node, path: str) -> None:
    headers = {"Authorization": f"Bearer {_HOST_KEY}"}
    with urllib.request.urlopen(urllib.request.Request(node.url + path, headers=headers)) as answer:
        answer.read()


def site(size: Size) -> Figures:
    with Node("--backups", "off", "--host-key", _HOST_KEY) as node:
        asyncio.run(_store_one_game(node))
        _stop(node)
        with contextlib.closing(sqlite3.connect(node.data / FILE_NAME)) as db, db:
            for function in (checksum, _renamed, _code_of):
                db.create_function(function.__name__.lstrip("_"), -1, function)
            db.executescript(_COPIES.format(games=size.games, people=_PEOPLE))
            for sql in careers.REBUILDING:
                db.execute(sql)
            row_seals.renew(db, len(schema.MIGRATIONS))
        yield (
            "the file",
            f"{size.games:,} games, {(node.data / FILE_NAME).stat().st_size >> 20} MiB",
        )
        yield "serve, until it is ready", timed(node.start)
        yield "the host's page's rooms", timed(partial(_as_host, node, "/api/host/rooms"))
        _stop(node)
        yield "admin rooms", timed(partial(run, "admin", "rooms", "--data", node.data))
        backup = node.folder / "backup"
        yield "backup", timed(partial(run, "backup", backup, "--data", node.data))
        yield (
            "restore",
            timed(partial(run, "restore", backup, "--data", node.data, "--backups=off")),
        )
        yield "serve, after the restore", timed(node.start)
        _stop(node)
        with Postgres(fsync=False) as postgres:
            yield "copy", timed(partial(run, "copy", "--database", postgres.url, "--data", backup))
