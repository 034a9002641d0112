"""The server's resident memory, as rooms grow in number and in length, and under abuse."""

import asyncio
import contextlib
import multiprocessing
import random
import tempfile
from collections.abc import AsyncIterator, Callable
from multiprocessing.connection import Connection
from pathlib import Path

import aiohttp
import psutil

from benchmarks.server.kit import FLAT_OUT, Figures, advance, mib
from passgo.client.load import loading
from passgo.rooms.room_context import RoomResources
from passgo.server import process_setup
from passgo.server.clock import Clock, Timer
from passgo.server.config import Config
from passgo.server.run import serving
from tools.servers import Node

_MIB = 1024 * 1024


async def live_rooms() -> Figures:
    for rooms in (200, 2000):
        with Node(*FLAT_OUT) as node:
            empty = mib(node.process)
            async with loading([node.url], rooms) as load:
                await advance(load, 40)
                full = mib(node.process)
        each = round(1024 * (full - empty) / rooms)
        yield {"rooms": rooms, "empty_mib": empty, "mib": full, "kib_a_room": each}


async def long_games() -> Figures:
    # So rich that nobody goes bankrupt.
    rules = {"starting_cash": 10_000, "go_salary": 10_000}
    with Node(*FLAT_OUT) as node:
        async with loading([node.url], 30, rules) as load:
            for actions in (300, 2700):
                await advance(load, actions)
                shortest = min(table.seats[0].step for table in load.tables)
                yield {"rooms": 30, "actions_a_game": shortest, "mib": mib(node.process)}


class _FastClock(Clock):
    """Ten minutes pass in two seconds, so rooms that are left fall asleep during the trial."""

    _RATE = 300

    def now(self) -> float:
        return super().now() * self._RATE

    def call_at(self, when: float, callback: Callable[[], object]) -> Timer:
        delay = max(0.0, when - self.now()) / self._RATE + 0.001
        return asyncio.get_running_loop().call_later(delay, callback)


def _serve_fast(parent: Connection, data: Path) -> None:
    async def serve() -> None:
        async with serving("127.0.0.1", 0, data, Config(), RoomResources(), _FastClock()) as server:
            parent.send(server.url)
            with contextlib.suppress(EOFError):
                await asyncio.to_thread(parent.recv)

    process_setup.run(serve())


@contextlib.asynccontextmanager
async def _fast_server() -> AsyncIterator[tuple[str, psutil.Process]]:
    spawn = multiprocessing.get_context("spawn")
    ours, theirs = spawn.Pipe()
    with tempfile.TemporaryDirectory() as data:
        child = spawn.Process(target=_serve_fast, args=(theirs, Path(data)))
        child.start()
        try:
            yield ours.recv(), psutil.Process(child.pid)
        finally:
            ours.close()
            child.join()


async def churn() -> Figures:
    async with _fast_server() as (url, server):
        for rooms in range(50, 10_001, 50):
            async with loading([url], 50) as load:
                await advance(load, 2)
            if rooms % 1000 == 0:
                yield {"rooms_opened_and_left": rooms, "mib": mib(server)}


async def _abuse_once(http: aiohttp.ClientSession, luck: random.Random) -> None:
    """Huge uploads, a flood of junk, and a socket that asks for much and reads nothing."""

    async def huge(size: int) -> AsyncIterator[bytes]:
        for _ in range(size):
            yield bytes(_MIB)

    for size in (15, 17):
        (await http.post("/api/records", data=huge(size))).close()
    code = (await (await http.post("/api/rooms", json={"kind": "bots"})).json())["code"]
    for message in ('{"type": "recall", "before": 99}', luck.randbytes(8000).hex()):
        socket = await http.ws_connect(f"/api/rooms/{code}/socket")
        with contextlib.suppress(ConnectionError):
            await socket.send_json({"type": "hello", "protocol": 1})
            for _ in range(300):
                await socket.send_str(message)
        await socket.close()


async def abuse() -> Figures:
    luck, jar = random.Random(1), aiohttp.CookieJar(unsafe=True)
    with Node() as node:
        async with (
            loading([node.url], 100) as load,
            aiohttp.ClientSession(node.url, cookie_jar=jar) as http,
        ):
            await http.get("/api/me")
            playing, rounds = asyncio.create_task(load.play(20)), 0
            before = most = mib(node.process)
            while not playing.done():
                await _abuse_once(http, luck)
                rounds, most = rounds + 1, max(most, mib(node.process))
            await playing
            report = await load.report()
        yield {
            "rounds": rounds,
            "mib_before": before,
            "most_mib": most,
            "other_rooms_p99_ms": report.p99_ms,
            "other_rooms_lost": report.lost,
        }
