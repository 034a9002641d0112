"""Each page, from asking for it until it can be used. The browser's time is counted too."""

import asyncio
import secrets
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.jobs import session
from benchmarks.server.hall import Phone
from benchmarks.wide.inputs import Size
from benchmarks.wide.timing import Figures, timed
from tools import programs, showroom
from tools.servers import Node

_HOST_KEY = secrets.token_hex(16)


async def _enter(url: str, event: str, entrants: int) -> None:
    async with session() as http:
        for number in range(entrants):
            phone = Phone(http, url, Counter())
            await phone.ask("POST", f"/events/{event}/join", {"name": f"Player {number}"})


def pages(size: Size) -> Figures:
    executable = programs.chromium() or sys.exit("Chromium is missing. `make test` obtains it.")
    node = Node("--host-key", _HOST_KEY, "--backups", "off")
    with node, showroom.browser(executable) as browser:
        context = browser.new_context()
        context.request.get(f"{node.url}/api/me")

        def made(route: str, body: bytes | dict[str, str]) -> str:
            return str(context.request.post(f"{node.url}/api/{route}", data=body).json()["code"])

        room, replay = made("records", size.record), made("replays", size.record)
        event = made("events", {"name": "Cup"})
        # Playwright has this thread's event loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _enter(node.url, event, size.entrants)).result()
        context.request.post(f"{node.url}/api/events/{event}/draw")
        # Or it would be made behind the later pages, and counted with them.
        context.request.get(f"{node.url}/api/rooms/{replay}/review", timeout=0)
        page = context.new_page()

        def show(path: str, part: str) -> None:
            page.goto(node.url + path, wait_until="commit")
            page.locator(part).first.wait_for(timeout=120_000)

        for name, path, part in (
            ("home", "/", "main button"),
            ("table", f"/room/{room}", ".board"),
            ("TV", f"/tv/{room}", ".board"),
            ("replay", f"/replay/{replay}", ".board"),
            ("My page", "/me", "main h2"),
            ("the lesson", "/learn", ".board"),
            ("a puzzle", "/puzzles/daily", ".board"),
            ("the analysis board", "/analysis", ".board"),
            ("a tournament's organiser", f"/event/{event}", "text=Player 1"),
            ("its projector", f"/event/{event}/screen", "text=Player 1"),
            ("the host's page", f"/host#key={_HOST_KEY}", "main h2"),
        ):
            page.goto("about:blank")
            yield name, timed(partial(show, path, part))
