"""An event of 256 people behind one address, under the usual limits."""

import asyncio
import contextlib
import random
import secrets
import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

import aiohttp

from benchmarks.server.kit import Figures, cpu_seconds
from tools.servers import Node, Postgres, Redis

PEOPLE = 256
_POLL_SECONDS = 2.0
_TRIES = 10
_PLAY_SECONDS = 20.0
_THINK_SECONDS = 1.0
_MOVES = ("roll", "buy", "end_turn", "decline", "pass")


class Phone:
    """It does what the pages do, and counts every answer that is no success."""

    def __init__(self, http: aiohttp.ClientSession, url: str, tally: Counter[str]) -> None:
        self._http, self._url, self._tally = http, url, tally
        self._headers = {"Cookie": f"passgo={secrets.token_urlsafe(32)}"}
        self.room, self.update = "", dict[str, Any]()
        self.sockets: list[aiohttp.ClientWebSocketResponse] = []

    async def ask(self, method: str, path: str, body: object = None) -> Any:
        url = f"{self._url}/api{path}"
        async with self._http.request(method, url, json=body, headers=self._headers) as answer:
            if not answer.ok:
                self._tally[f"answered {answer.status}"] += 1
            return await answer.json()

    async def wait_for_table(self, event: str, delay: float) -> float:
        """Gives the time at which it saw its game."""
        await asyncio.sleep(delay)
        while not (room := (await self.ask("GET", f"{event}/me")).get("you", {}).get("room")):  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
        self.room = room
        await self.connect()
        return time.monotonic()

    async def connect(self) -> None:
        url = f"{self._url}/api/rooms/{self.room}/socket"
        for _ in range(_TRIES):
            with contextlib.suppress(aiohttp.ClientError, TypeError):
                socket = await self._http.ws_connect(url, headers=self._headers)
                await socket.send_json({"type": "hello", "protocol": 1})
                self.update = await socket.receive_json()
                self._tally["refused"] += "game" not in self.update
                return self.sockets.append(socket)
            self._tally["sockets tried again"] += 1
            await asyncio.sleep(1)
        raise ConnectionError("a phone cannot reach its table")

    async def play(self) -> None:
        socket, message, played = self.sockets[-1], self.update, -1
        while True:
            self._tally["moves"] += message["type"] == "done"
            self._tally["refused"] += message["type"] in ("refused", "turned_away")
            options = message.get("you", {}).get("options", [])
            allowed = {option["do"] for option in options if not option.get("refusal")}
            move = next((each for each in _MOVES if each in allowed), None)
            if move and (step := message["game"]["step"]) > played:
                await asyncio.sleep(_THINK_SECONDS)
                played, action = step, {"seat": message["you"]["seat"], "do": move}
                await socket.send_json(
                    {"type": "act", "id": f"{step}", "step": step, "action": action}
                )
            message = await socket.receive_json()


async def _round(nodes: Sequence[Node]) -> dict[str, Any]:
    tally, luck = Counter[str](), random.Random(1)

    def cpu() -> float:
        return sum(cpu_seconds(node.process) for node in nodes)

    connector = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(connector=connector) as http:
        organiser, *phones = (
            Phone(http, nodes[n % len(nodes)].url, tally) for n in range(PEOPLE + 1)
        )
        made = await organiser.ask("POST", "/events", {"name": "Hall", "rounds": 3})
        event, began = f"/events/{made['code']}", time.monotonic()
        await asyncio.gather(
            *(p.ask("POST", f"{event}/join", {"name": f"Player {n}"}) for n, p in enumerate(phones))
        )
        joined = time.monotonic() - began
        seated = asyncio.gather(
            *(p.wait_for_table(event, luck.uniform(0, _POLL_SECONDS)) for p in phones)
        )
        await asyncio.sleep(_POLL_SECONDS)
        idle = cpu()
        await asyncio.sleep(2 * _POLL_SECONDS)
        tapped, before = time.monotonic(), cpu()
        await organiser.ask("POST", f"{event}/round")
        answered = time.monotonic() - tapped
        all_seated, spent = max(await seated) - tapped, cpu() - before
        # As after a break in the hall's network, when the old sockets have yet to time out.
        await asyncio.gather(*(phone.connect() for phone in phones))
        await asyncio.gather(*(phone.sockets[0].close() for phone in phones))
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_PLAY_SECONDS):
                await asyncio.gather(*(phone.play() for phone in phones))
        tables = (await organiser.ask("GET", f"{event}/live"))["tables"]
    return {
        "nodes": len(nodes),
        "tables": len(tables),
        "all joined at once, s": round(joined, 2),
        "cores while all poll": round((before - idle) / (2 * _POLL_SECONDS), 2),
        "tap answered, s": round(answered, 2),
        "all at their tables, s": round(all_seated, 2),
        "CPU for that, s": round(spent, 2),
        **tally,
    }


async def hall() -> Figures:
    with Node("--limit-loopback") as node:
        yield await _round([node])
    with Postgres() as postgres, Redis() as redis:
        flags = ("--limit-loopback", "--database", postgres.url, "--redis", redis.url)
        with Node(*flags) as first, Node(*flags) as second:
            yield await _round([first, second])
