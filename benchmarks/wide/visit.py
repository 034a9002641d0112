"""Someone at a new server, whose requests and commands are timed."""

import asyncio
import itertools
import math
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import msgspec

from benchmarks.jobs import session
from benchmarks.server.nodes import WatchedNode
from benchmarks.wide.inputs import Size
from benchmarks.wide.timing import Figures, shown, stopwatch

T = TypeVar("T")

_ids = map(str, itertools.count())


class Visit:
    def __init__(self, node: WatchedNode, http: aiohttp.ClientSession) -> None:
        self.node, self.http, self.figures = node, http, list[tuple[str, str]]()

    async def time(self, feature: str, work: Awaitable[T]) -> T:
        began, read = time.monotonic(), stopwatch()
        done = await work
        took = read()
        await asyncio.sleep(0.05)
        pauses = self.node.pauses("pause", began, math.inf)
        held = max((pause.cpu_seconds for pause in pauses), default=0)
        self.figures.append((feature, f"{took}, held {shown(held)}"))
        return done

    async def ask(self, method: str, path: str, **body: Any) -> Any:
        """The answer to a GET is not parsed, since that could take longer than making it."""
        async with self.http.request(method, f"{self.node.url}/api{path}", **body) as answer:
            if not answer.ok:
                raise RuntimeError(f"{path}: {await answer.text()}")
            return await answer.read() if method == "GET" else await answer.json()


async def send(socket: aiohttp.ClientWebSocketResponse, answer: str, **message: object) -> Any:
    """Gives the next message of the type `answer`."""
    await socket.send_str(msgspec.json.encode(message).decode())
    while (heard := await socket.receive_json())["type"] != answer:
        if heard["type"] in ("refused", "turned_away"):
            raise RuntimeError(heard["reason"])
    return heard


async def command(socket: aiohttp.ClientWebSocketResponse, kind: str, **keys: object) -> Any:
    return await send(socket, "done", type=kind, id=next(_ids), **keys)


def on_a_server(trial: Callable[[Visit, Size], Awaitable[None]]) -> Callable[[Size], Figures]:
    async def visit(node: WatchedNode, size: Size) -> list[tuple[str, str]]:
        async with session() as http:
            made = Visit(node, http)
            await made.ask("GET", "/me")
            await trial(made, size)
        return made.figures

    def run(size: Size) -> Figures:
        with WatchedNode("--max-changes", "100000", "--backups", "off") as node:
            yield from asyncio.run(visit(node, size))

    return run
