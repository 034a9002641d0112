"""The most that one socket, or one address, can make the server store."""

import asyncio
import contextlib
import itertools
import random
import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator

import aiohttp
import msgspec

from benchmarks.server.kit import FLAT_OUT, Figures
from passgo.client.load import loading
from passgo.rooms.protocol import commands as c
from passgo.server.config import Limits
from passgo.server.store import checks, sqlite_files
from passgo.server.store.sqlite_files import FILE_NAME
from tools.servers import Node

_MIB = 1024 * 1024
#: Small, so that it is used up in seconds.
_ALLOWED_MIB = 4
_NO_RATES = (*FLAT_OUT, "--max-chat", "1000000", "--max-changes", "1000000")
_LONGEST_LINE = "🎩" * 300
_USED_UP = "stored too much"


def _stored(node: Node) -> int:
    """The file's size once its write-ahead log, of some 4 MiB, has been merged."""
    with contextlib.closing(sqlite3.connect(node.data / FILE_NAME)) as db:
        sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(db.execute(sql).fetchone()[0])


def _new_person(node: Node) -> aiohttp.ClientSession:
    cookie = {"Cookie": f"passgo={secrets.token_urlsafe(32)}"}
    return aiohttp.ClientSession(node.url, headers=cookie)


@contextlib.asynccontextmanager
async def _in_a_game(node: Node) -> AsyncIterator[aiohttp.ClientWebSocketResponse]:
    async with _new_person(node) as http:
        code = (await (await http.post("/api/rooms", json={"kind": "bots"})).json())["code"]
        async with http.ws_connect(f"/api/rooms/{code}/socket") as socket:
            await socket.send_str(msgspec.json.encode(c.Hello(c.PROTOCOL)).decode())
            yield socket


async def _ask(socket: aiohttp.ClientWebSocketResponse, command: c.Command) -> str:
    """Why it was refused, if it was."""
    await socket.send_str(msgspec.json.encode(command).decode())
    while (answer := await socket.receive_json())["type"] not in ("done", "refused"):
        pass
    return str(answer.get("reason", ""))


def _pestering() -> Iterator[c.Command]:
    for number in itertools.count():
        yield c.Say(f"say {number}", _LONGEST_LINE)
        yield c.Pause(f"pause {number}", True)
        yield c.Pause(f"resume {number}", False)


async def _one_socket() -> dict[str, object]:
    pause, commands, sizes = 1 / Limits().messages_per_second, _pestering(), []
    with Node("--limit-loopback") as node:
        async with _in_a_game(node) as socket:
            # The first stretch uses up the bursts.
            for seconds in (20, 60):
                end = time.monotonic() + seconds
                while time.monotonic() < end:
                    await asyncio.gather(_ask(socket, next(commands)), asyncio.sleep(pause))
                sizes.append(_stored(node))
    return {"one_socket_mib_an_hour": round(60 * (sizes[1] - sizes[0]) / _MIB, 1)}


async def _chat(node: Node) -> int:
    """In a new room whenever the last has as much chat as it keeps."""
    lines = 0
    while True:
        async with _in_a_game(node) as socket:
            for _ in range(200):
                if _USED_UP in await _ask(socket, c.Say(str(lines), _LONGEST_LINE)):
                    return lines
                lines += 1


def _record(luck: random.Random) -> dict[str, object]:
    dice = [[luck.randint(1, 6), luck.randint(1, 6)] for _ in range(19_000)]
    return {"format": 1, "players": [{"name": "Ada"}, {"name": "Bo"}], "dice": dice}


async def _uploads(node: Node) -> int:
    """Each differs, since a file that is sent again is stored once."""
    luck = random.Random(1)
    async with _new_person(node) as http:
        uploads = 0
        while (answer := await http.post("/api/replays", json=_record(luck))).ok:
            uploads += 1
        if _USED_UP not in await answer.text():
            raise RuntimeError(await answer.text())
        return uploads


async def _names(node: Node) -> int:
    names = 0
    async with _new_person(node) as http:
        while True:
            cookie = {"Cookie": f"passgo={secrets.token_urlsafe(32)}"}
            async with http.put("/api/me", json={"name": "🎩" * 24}, headers=cookie) as answer:
                if not answer.ok:
                    return names
            names += 1


async def _moves(node: Node) -> int:
    # So rich that no game ends.
    async with loading([node.url], 10, {"starting_cash": 10_000, "go_salary": 10_000}) as load:
        before, played = 0, 0
        # Until most tables are refused.
        while not played or played - before > len(load.tables) / 2:
            await asyncio.gather(*(table.move() for table in load.tables))
            before, played = played, sum(table.actions for table in load.tables)
        return played


async def disk() -> Figures:
    yield await _one_socket()
    limits = ("--limit-loopback", "--max-stored", str(_ALLOWED_MIB), "--max-new-rooms", "1000000")
    for fill in (_chat, _uploads, _names, _moves):
        with Node(*limits, *_NO_RATES) as node:
            empty = _stored(node)
            count = await fill(node)
            stored = _stored(node) - empty
            with sqlite_files.opened(node.data / FILE_NAME) as db:
                began = time.process_time()
                checks.first_fault(db)
                checking = time.process_time() - began
        yield {
            fill.__name__.strip("_"): count,
            "bytes_each": stored // count,
            "share_of_allowance": round(stored / _MIB / _ALLOWED_MIB, 2),
            "start_check_ms_a_mib": round(1000 * checking / (stored / _MIB), 1),
        }
