"""`passgo load` against real processes, which are killed, frozen and restarted as it plays."""

import asyncio
import contextlib
import random
import sqlite3

import psutil
import pytest

from passgo.client.load import loading
from passgo.server.store.sqlite_files import FILE_NAME
from tests.server.kit import eventually
from tools import servers

FLAT_OUT = ("--max-messages", "100000")


@contextlib.asynccontextmanager
async def playing(*nodes):
    """In the end, nothing may be lost."""
    async with loading([node.url for node in nodes], 4, {"starting_cash": 400}) as load:
        async with load.flat_out():
            await load.every_room_moves(5)
            yield load
        report = await load.report()
    assert (report.lost, report.repeated) == (0, 0)


async def restart(server):
    await asyncio.to_thread(server.kill)
    await asyncio.to_thread(server.start)


async def test_a_server_killed_in_the_middle_of_play_loses_nothing():
    with servers.Node(*FLAT_OUT) as node:
        async with playing(node) as load:
            for actions in random.Random(1).sample(range(1, 60), 3):
                then = load.tally.actions + actions
                await eventually(lambda then=then: load.tally.actions >= then)
                await restart(node)
                await load.every_room_moves(5)
        assert load.tally.reconnects >= 3 * 16


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="no limit on the size of files")
async def test_when_the_system_refuses_writes_so_does_the_server_until_they_work():
    with servers.Node(*FLAT_OUT) as node:
        async with playing(node) as load:
            usual = node.process.rlimit(psutil.RLIMIT_FSIZE)
            node.process.rlimit(psutil.RLIMIT_FSIZE, (6000, usual[1]))
            refused = load.tally.refused
            await eventually(lambda: load.tally.refused > refused + 20)
            node.process.rlimit(psutil.RLIMIT_FSIZE, usual)
            await load.every_room_moves(5)
        assert "could not be saved" in node.printed()
        with contextlib.closing(sqlite3.connect(node.data / FILE_NAME)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.fixture
def nodes(database, redis):
    flags = (*FLAT_OUT, "--database", database, "--redis", redis.url, "--lease-seconds", "1.5")
    with servers.Node(*flags) as first, servers.Node(*flags) as second:
        yield first, second


async def test_two_nodes_play_through_restarts_of_redis_and_postgresql(nodes, redis, postgres):
    async with playing(*nodes) as load:
        for server in (redis, postgres):
            await restart(server)
            await load.every_room_moves(5)


async def test_two_nodes_play_through_the_freezing_of_one_and_the_death_of_the_other(nodes):
    async with playing(*nodes) as load:
        nodes[0].process.suspend()
        await load.every_room_moves(5)
        nodes[0].process.resume()
        await eventually(lambda: "gave up its rooms" in nodes[0].printed())
        await load.every_room_moves(5)
        nodes[1].kill()
        await load.every_room_moves(5)
