"""What is done on a new server: by routes, on a socket and in a browser."""

import asyncio
import io
import math
import sys
import time
from collections.abc import Awaitable, Iterator
from functools import partial
from typing import Any, TypeVar

import aiohttp

from benchmarks.jobs import session
from benchmarks.server.nodes import WatchedNode
from benchmarks.wide.inputs import Figures, Size, shown, timed
from tools import programs, showroom

T = TypeVar("T")

_BOTS_SECONDS = 5


class _Visit:
    def __init__(self, node: WatchedNode, http: aiohttp.ClientSession) -> None:
        self.node, self.http, self.figures = node, http, list[tuple[str, str]]()

    async def time(self, feature: str, work: Awaitable[T]) -> T:
        began = time.monotonic()
        done = await work
        took = time.monotonic() - began
        await asyncio.sleep(0.05)
        pauses = self.node.pauses("pause", began, math.inf)
        held = max((pause.cpu_seconds for pause in pauses), default=0)
        self.figures.append((feature, f"{shown(took)}, held {shown(held)}"))
        return done

    async def ask(self, method: str, path: str, **body: Any) -> Any:
        url = f"{self.node.url}/api{path}"
        async with self.http.request(method, url, raise_for_status=True, **body) as answer:
            return await answer.read() if method == "GET" else await answer.json()


async def _routes(visit: _Visit, record: bytes) -> None:
    ask = visit.ask
    upload = ask("POST", "/replays", data=io.BytesIO(record))
    room = f"/rooms/{(await visit.time('upload, with a cold worker', upload))['code']}"
    for part in ("record", "replay", "review"):
        await visit.time(part, ask("GET", f"{room}/{part}"))
    await visit.time("analysis", ask("POST", "/analysis", data=io.BytesIO(record)))
    await visit.time("play from", ask("POST", f"{room}/play", json={"turn": 100, "seat": 0}))
    await visit.time("play on", ask("POST", "/records", data=io.BytesIO(record)))
    await visit.time("new game", ask("POST", "/rooms", json={"kind": "bots"}))
    for path in ("/rooms", "/me/page", "/me/data"):
        await visit.time(path, ask("GET", path))


async def _socket(visit: _Visit, record: bytes) -> None:
    code = (await visit.ask("POST", "/records", data=io.BytesIO(record)))["code"]
    url = f"{visit.node.url}/api/rooms/{code}/socket"
    async with visit.http.ws_connect(url) as socket:

        async def send(answer: str, **message: object) -> dict[str, Any]:
            await socket.send_json(message)
            while (heard := await socket.receive_json())["type"] != answer:
                if heard["type"] == "refused":
                    raise RuntimeError(heard["reason"])
            return dict(heard)

        hello = await visit.time("hello", send("update", type="hello", protocol=1))
        seat, step = hello["you"]["seat"], hello["game"]["step"]
        await visit.time("recall", send("recalled", type="recall", before=10**6))
        await visit.time("say", send("done", type="say", id="say", text="Hello"))
        await visit.time("ask_plan", send("done", type="ask_plan", id="plan", levels={}))
        await visit.time("ask_hint, at once", send("done", type="ask_hint", id="first"))
        hint = await visit.time("ask_hint", send("done", type="ask_hint", id="hint"))
        move = send("done", type="act", id="act", step=step, action=hint["hint"]["action"])
        await visit.time("act", move)

        async def watch_bots() -> None:
            await send("done", type="give_up", id="give up")
            await send("done", type="stand_in", id="stand in", seat=seat, on=True)
            await asyncio.sleep(_BOTS_SECONDS)

        await visit.time(f"bots, for {_BOTS_SECONDS} s", watch_bots())


def _served(size: Size, visiting: Any) -> Iterator[tuple[str, str]]:
    async def visit(node: WatchedNode) -> list[tuple[str, str]]:
        async with session() as http:
            made = _Visit(node, http)
            await made.ask("GET", "/me")
            await visiting(made, size.record)
        return made.figures

    with WatchedNode() as node:
        yield from asyncio.run(visit(node))


routes = partial(_served, visiting=_routes)
socket = partial(_served, visiting=_socket)


def pages(size: Size) -> Figures:
    """From asking for the page until it can be used. The browser shares the one core."""
    executable = programs.chromium() or sys.exit("Chromium is missing. `make test` obtains it.")
    with WatchedNode() as node, showroom.browser(executable) as browser:
        page = browser.new_page()

        def show(path: str, part: str) -> None:
            page.goto(node.url + path, wait_until="commit")
            page.locator(part).first.wait_for()

        def stored(route: str) -> str:
            return str(
                page.request.post(f"{node.url}/api/{route}", data=size.record).json()["code"]
            )

        yield "home", timed(partial(show, "/", "main button"))
        yield "table", timed(partial(show, f"/room/{stored('records')}", ".board"))
        yield "replay", timed(partial(show, f"/replay/{stored('replays')}", ".board"))
        yield "My page", timed(partial(show, "/me", "main h2"))
