"""What one person's heavy files cost a command, a server and other people. It needs Linux.

Run: python -m benchmarks.jobs [commands] [uploads] [waits]
"""

import asyncio
import io
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Iterator
from pathlib import Path
from typing import Any

import aiohttp
import psutil

from benchmarks.heavy_records import shapes
from passgo.engine.actions import Action
from passgo.engine.formats.record import write_record
from passgo.engine.game import Game
from passgo.lab import referee
from passgo.lab.players import seat_player
from tools import servers

MIB = 1024 * 1024
COMMANDS = (["replay"], ["verify"], ["review"], ["advise"])
#: A child starts with its parent's peak memory, so a small process starts each command.
MEASURE = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, used = os.wait4(child.pid, 0)
print(used.ru_maxrss / 1024, used.ru_utime + used.ru_stime, os.waitstatus_to_exitcode(status))
"""


def files() -> Iterator[tuple[str, bytes]]:
    for name, make in shapes().items():
        yield name, make()


def commands() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.json")
        for name, data in files():
            path.write_bytes(data)
            cells = []
            for command in COMMANDS:
                line = [sys.executable, "-c", MEASURE, sys.executable, "-m", "passgo", *command]
                ran = subprocess.run([*line, path], capture_output=True, text=True, check=True)
                peak, seconds, status = map(float, ran.stdout.split())
                crashed = " CRASHED" * ("Traceback" in ran.stderr)
                cells.append(f"{command[0]} {peak:.0f} MiB {seconds:.2f} s ({status:.0f}){crashed}")
            print(f"{name}: {', '.join(cells)}", flush=True)


class Visitor:
    def __init__(self, node: servers.Node, http: aiohttp.ClientSession) -> None:
        self._url, self._http = node.url, http

    async def upload(self, data: bytes) -> tuple[int, dict[str, Any]]:
        await self._http.get(f"{self._url}/api/me")
        async with self._http.post(f"{self._url}/api/replays", data=io.BytesIO(data)) as answer:
            return answer.status, await answer.json()

    async def stored(self, data: bytes) -> str:
        return str((await self.upload(data))[1]["code"])

    async def review(self, code: str) -> None:
        async with self._http.get(f"{self._url}/api/rooms/{code}/review") as answer:
            answer.raise_for_status()
            await answer.read()


def session() -> aiohttp.ClientSession:
    # Only this kind of jar keeps the cookies of a numeric address.
    return aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))


def game_of(length: int) -> bytes:
    """Bots that never trade, with a salary that keeps them in for good."""
    seed, actions = secrets.token_hex(4), list[Action]()
    game = Game(4, {"go_salary": 10_000}, seed=seed)
    bots = [seat_player("textbook", seat, seed) for seat in range(4)]
    referee.play(game, bots, length // 2, [lambda action, _: actions.append(action)])
    record = write_record(game, [{"name": name} for name in "ABCD"], actions, secrets=True)
    record.actions, record.dice = record.actions[:length], []
    if len(record.actions) < length:
        raise RuntimeError("the game ended early")
    return record.to_json()


def used(node: servers.Node) -> dict[int, tuple[float, float, float]]:
    """Each process's present and peak MiB, and its CPU seconds."""
    found = {}
    for process in (psutil.Process(node.process.pid), *node.process.children()):
        status = Path(f"/proc/{process.pid}/status").read_text(encoding="ascii")
        peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024
        found[process.pid] = (process.memory_info().rss / MIB, peak, sum(process.cpu_times()[:2]))
    return found


async def uploads() -> None:
    small = game_of(300)
    for name, data in files():
        with servers.Node() as node:
            async with session() as http:
                visitor = Visitor(node, http)
                await visitor.stored(small)
                before = used(node)
                status, answer = await visitor.upload(data)
                after = used(node).values()
        growth = sum(each[1] for each in after) - sum(each[0] for each in before.values())
        seconds = sum(each[2] for each in after) - sum(each[2] for each in before.values())
        said = answer.get("error", "")[:110]
        print(f"{name}: +{growth:.0f} MiB {seconds:.2f} s ({status}) {said}", flush=True)


async def waits() -> None:
    unknown_keys, large = shapes()["unknown keys"](), game_of(50_000)
    with servers.Node() as node:
        async with session() as mine, session() as theirs:
            me, other = Visitor(node, mine), Visitor(node, theirs)

            async def behind(name: str, *jobs: Awaitable[object]) -> None:
                code = await me.stored(game_of(300))
                ahead = asyncio.gather(*jobs)
                await asyncio.sleep(0.3)
                started = time.perf_counter()
                await me.review(code)
                waited, passed = time.perf_counter() - started, not ahead.done()
                await ahead
                print(f"behind {name}: {waited:.2f} s{', and came first' * passed}", flush=True)

            await other.review(await other.stored(game_of(300)))
            await behind("nothing")
            await behind("an upload of 16 MiB", other.upload(unknown_keys))
            await behind("a review of 50,000 actions", other.review(await other.stored(large)))
            codes = [await other.stored(game_of(1000)) for _ in range(30)]
            await behind("30 reviews of 1,000 actions", *map(other.review, codes))


def main() -> None:
    asked = sys.argv[1:] or ["commands", "uploads", "waits"]
    if "commands" in asked:
        commands()
    if "uploads" in asked:
        asyncio.run(uploads())
    if "waits" in asked:
        asyncio.run(waits())


if __name__ == "__main__":
    main()
