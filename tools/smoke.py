"""Tries a build of Pass Go as a host would: its first start, a game, its features and its commands.

usage: python -m tools.smoke [--installed] PROGRAM [NEWER_PROGRAM]

The game is against Smartest. Its server is stopped halfway, and NEWER_PROGRAM finishes it. That
is PROGRAM again, unless it is given. All is on loopback, in a temporary folder. --installed is for
the command that pip installs, which does not serve unless it is told to.
"""

import asyncio
import contextlib
import json
import random
import secrets
import shutil
import subprocess
import sys
import time
import urllib.request
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import aiohttp
import msgspec

from passgo.client.load import moves
from passgo.engine.options import Option
from passgo.engine.view import View
from passgo.rooms.protocol import commands as c
from tools import servers, smoke_features
from tools.smoke_features import check

_HALFWAY, _GAME_SECONDS = 60, 900


class Site(servers.LoopbackServer):
    """Paths are relative to its folder, so that PROGRAM may be a script that changes root."""

    def __init__(self, program: str, *, installed: bool) -> None:
        super().__init__()
        self.opening = ("serve", "--open") if installed else ()
        self.program, self.url = program, f"http://127.0.0.1:{self.port}"
        self.first_page_seconds = 0.0
        own = {"PORT": self.port, "DATA": "my games", "MAX_MESSAGES": 1000}
        self._environment = servers.without_settings() | {
            **{f"PASSGO_{name}": str(value) for name, value in own.items()},
            # A program that does nothing, in place of a browser.
            "BROWSER": "hostname" if sys.platform == "win32" else "true",
            # As on Windows, the only time zones are then the build's own.
            "PYTHONTZPATH": "",
        }

    def start(self, *arguments: str) -> None:
        began = time.monotonic()
        command = [self.program, *(arguments or self.opening)]
        self._run(command, self._has_page, cwd=self.folder, env=self._environment)
        self.first_page_seconds = time.monotonic() - began

    def _has_page(self) -> bool:
        with contextlib.suppress(OSError), urllib.request.urlopen(self.url, timeout=30) as page:
            return b"<script" in page.read()
        return False

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait(60)
        check("Traceback" not in self.printed(), self.printed())

    def memory(self) -> str:
        workers = self.process.children(recursive=True)
        own, *others = (one.memory_info().rss / 1e6 for one in (self.process, *workers))
        return f"{own:.0f} MB, and {sum(others):.0f} MB in {len(others)} other processes"

    def passgo(self, *arguments: str, status: int = 0) -> str:
        done = subprocess.run(
            [self.program, *arguments],
            cwd=self.folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=600,
            check=False,
        )
        said = done.stdout + done.stderr
        check(done.returncode == status and "Traceback" not in said, f"{arguments}: {said}")
        print("ok: passgo", *arguments, flush=True)
        return said


async def play(http: aiohttp.ClientSession, code: str, until: int | None) -> tuple[int, int]:
    """Play to that step, or to the end. Gives the first and last steps seen."""
    luck, first, asked = random.Random(0), None, None
    async with http.ws_connect(f"/api/rooms/{code}/socket") as socket:

        async def send(message: c.ClientMessage) -> None:
            await socket.send_str(msgspec.json.encode(message).decode())

        await send(c.Hello(c.PROTOCOL))
        async for update in _updates(socket):
            game, you, key = update["game"], update["you"], secrets.token_hex(8)
            step, view = game["step"], msgspec.convert(game["view"], View, str_keys=True)
            first = step if first is None else first
            if view.waiting is None or (until and step >= until):
                return first, step
            if view.players[you["seat"]].out:
                if asked != "hurry":
                    await send(c.Hurry(key))
                asked = "hurry"
            elif you["seat"] in view.waiting.seats:
                options = msgspec.convert(you["options"], list[Option])
                await send(c.Act(key, step, moves.choose(you["seat"], options, view, luck)))
            elif you.get("may_skip"):
                await send(c.Skip(key))
    sys.exit("FAILED: the server closed the socket")


async def _updates(socket: aiohttp.ClientWebSocketResponse) -> AsyncIterator[dict[str, Any]]:
    async for frame in socket:
        if (message := frame.json())["type"] == "update":
            yield message


async def whole_game(site: Site, newer: str) -> None:
    async with smoke_features.visitor(site.url) as http:

        async def get(path: str) -> str:
            async with http.get(path) as answer:
                return await answer.text()

        await get("/")
        async with http.post("/api/rooms", json={"kind": "bots", "level": "smartest"}) as answer:
            code = (await answer.json())["code"]
        _, left_at = await play(http, code, _HALFWAY)
        check("plays as Expert" not in site.printed(), site.printed())
        site.stop()
        site.program = newer
        site.start()
        found_at, last = await play(http, code, None)
        check(found_at >= left_at, f"the game went back from step {left_at} to {found_at}")
        review = await get(f"/api/rooms/{code}/review")
        check(json.loads(review)["points"][-1]["chances"], "the review has no chances")
        print(f"ok: a game of {last} actions, over a restart, and its review")
        print(f"Memory after it: {site.memory()}", flush=True)
        site.stop()
        site.start()
        check(await get(f"/api/rooms/{code}/review") == review, "the review has changed")
        record = await get(f"/api/rooms/{code}/record")
        (site.folder / "game.json").write_text(record, encoding="utf-8")


_OWN_BOT = """\
import fractions, passgo
class Bot:
    def decide(self, table, seat):
        return passgo.Timeout(seat)
"""


def commands(site: Site) -> None:
    (site.folder / "own.py").write_text(_OWN_BOT, encoding="utf-8")
    check(site.url in site.passgo(*site.opening), "a second start did not lead to the first")
    site.passgo("--version")
    site.passgo("service", "--help")
    for command in ("replay", "verify", "review"):
        site.passgo(command, "game.json")
    site.passgo("admin", "rooms")
    site.passgo("load", site.url, "--rooms=1", "--seconds=1", "--pace=0.2")
    site.passgo("join", f"{site.url}/room/BBBBBB", "--bot=easy", status=1)
    site.passgo("arena", "smartest", "own:Bot", "--games=40", "--max-turns=4", "--jobs=2")
    new = {"format": 1, "players": [{"name": "A"}, {"name": "B"}], "seed": "s", "actions": []}
    (site.folder / "new.json").write_text(json.dumps(new))
    site.passgo("advise", "new.json")
    site.passgo("odds", "new.json", "--games=1")
    site.passgo("train", "--rounds=1", "--games=1")
    site.passgo("puzzles", "check", "--sample=1", "--games=2")
    site.passgo("backup", "copy.sqlite3")
    site.stop()
    site.passgo("restore")
    said = site.passgo("copy", "--database=postgresql://127.0.0.1:0/none", status=1)
    print(said, end="")


def web_push(site: Site) -> None:
    """A build either offers it, or names the extra that it lacks. Nothing is sent."""
    site.start("serve", "--public-url=https://games.example.org")
    key = asyncio.run(smoke_features.push_key(site.url))
    site.stop()
    check(bool(key) != ("needs the push extra" in site.printed()), site.printed())
    print("ok: Web Push", "is offered" if key else "names the extra that it needs")


def main() -> None:
    names = [word for word in sys.argv[1:] if word != "--installed"]
    if len(names) not in (1, 2):
        sys.exit(__doc__)
    programs = [shutil.which(name) or sys.exit(f"No program: {name}") for name in names]
    older, newer = (str(Path(programs[at]).absolute()) for at in (0, -1))
    with Site(older, installed="--installed" in sys.argv) as site:
        cpu = sum(site.process.cpu_times()[:2])
        print(f"First page after {site.first_page_seconds:.1f} s, and {cpu:.1f} s of CPU")
        print(f"Memory then: {site.memory()}", flush=True)
        asyncio.run(asyncio.wait_for(whole_game(site, newer), _GAME_SECONDS))
        host_key = site.passgo("admin", "host-link").partition("#key=")[2].split()[0]
        asyncio.run(smoke_features.try_all(site.url, host_key))
        commands(site)
        web_push(site)
    print("All is well.")


if __name__ == "__main__":
    main()
