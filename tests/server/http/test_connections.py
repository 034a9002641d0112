"""Idle connections, and a server that runs out of file descriptors."""

import asyncio
import contextlib
import json
import socket

import aiohttp
import psutil
import pytest

from passgo.rooms.protocol import commands as c
from passgo.server.store.sqlite import SqliteStore
from tests.server.kit import PATIENCE, version
from tools import servers

needs_prlimit = pytest.mark.skipif(
    not hasattr(psutil.Process, "rlimit"), reason="this system cannot set another process's limits"
)


@pytest.fixture
def node():
    with servers.Node("--no-model") as node:
        yield node


def allow(node, descriptors):
    _, hard = node.process.rlimit(psutil.RLIMIT_NOFILE)
    node.process.rlimit(psutil.RLIMIT_NOFILE, (descriptors, hard))


def logged(node):
    return [json.loads(line)["message"] for line in node.printed().splitlines() if line[0] == "{"]


async def visit(node):
    async with aiohttp.request("GET", node.url) as response:
        return response.status, await response.text()


async def test_an_idle_connection_outlasts_a_proxys_by_staying_an_hour(site, monkeypatch):
    loop = asyncio.get_running_loop()
    reader, writer = await asyncio.open_connection(*site.next_url()[7:].split(":"))
    for later in (loop.time() + 1, loop.time() + 3601):
        monkeypatch.setattr(loop, "time", lambda later=later: later)
        await site.browser().get("/api/me")
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert (await reader.readuntil(b"ok\n")).startswith(b"HTTP/1.1 200")
    writer.close()


@needs_prlimit
async def test_a_full_server_says_so_once_plays_on_and_frees_idle_connections(node):
    async with aiohttp.ClientSession(node.url, cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
        await http.get("/api/me")
        code = (await (await http.post("/api/rooms", json={"kind": "private"})).json())["code"]
        player = await http.ws_connect(f"/api/rooms/{code}/socket")
        await player.send_json({"type": "hello", "protocol": c.PROTOCOL})
        allow(node, 64)
        with contextlib.ExitStack() as crowd:
            for _ in range(80):
                idler = crowd.enter_context(socket.create_connection(("127.0.0.1", node.port)))
                idler.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
                if (answer := await asyncio.to_thread(idler.recv, 4096)).split()[1] != b"200":
                    break
            assert answer.split()[1] == b"503"
            async with asyncio.timeout(PATIENCE):
                while (await visit(node))[0] != 200:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
            await player.send_json({"type": "ping"})
            while (await player.receive_json(timeout=PATIENCE))["type"] != "pong":
                pass
    (line,) = logged(node)
    assert "out of file descriptors (too many open files, of 64 allowed)" in line
    assert "ulimit" in line


async def test_the_database_needs_no_descriptor_after_it_has_opened(tmp_path):
    def open_files():
        return sorted(f.path for f in psutil.Process().open_files() if tmp_path.name in f.path)

    store = SqliteStore(tmp_path)
    at_first = open_files()
    await store.save(version(1))
    assert await store.load("ROOM")
    at_last = open_files()
    await store.close()
    assert at_first == at_last != []
