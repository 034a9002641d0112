"""For the smoke test: each feature that needs a file or a library which a build could leave out."""

import re
import sys
from typing import Any

import aiohttp
from yarl import URL

#: The page and the scripts name each file of the client by its path.
_FILE = re.compile(r"""["'`(](\.?/[\w./-]+\.(?:js|css|svg|png|woff2|webmanifest))["'`)]""")
_NEW_GAME = {"format": 1, "players": [{"name": "A"}, {"name": "B"}]}


def check(holds: object, otherwise: object) -> None:
    if not holds:
        sys.exit(f"FAILED: {otherwise}")


def visitor(url: str) -> aiohttp.ClientSession:
    """It keeps no connection open, since the server is restarted under it."""
    jar = aiohttp.CookieJar(unsafe=True)
    return aiohttp.ClientSession(
        url, cookie_jar=jar, raise_for_status=True, headers={"Connection": "close"}
    )


async def ask(http: aiohttp.ClientSession, method: str, path: str, **more: Any) -> Any:
    async with http.request(method, f"/api{path}", **more) as answer:
        return await answer.json()


async def _client(http: aiohttp.ClientSession) -> None:
    files = [URL("/"), URL("/notifications.js")]
    for file in files:
        async with http.get(file) as answer:
            text = (await answer.read()).decode(errors="replace")
        files += {file.join(URL(name)) for name in _FILE.findall(text)} - {*files}
    check(any("LearnPage" in file.name for file in files), "no script names the later screens")
    print(f"ok: the client's {len(files)} files")


async def lesson(http: aiohttp.ClientSession, api: str = "") -> None:
    """Play it as the teacher asks, a request for each move."""
    actions: list[object] = []
    while True:
        record = _NEW_GAME | {"actions": actions}
        async with http.post(f"{api}/api/analysis?lesson=true", json=record) as answer:
            found = await answer.json()
        if not found["lesson"]["moves"]:
            break
        actions += found["lesson"]["moves"]
    check(found["view"]["winner"] == 0, "the lesson did not end in the learner's win")


async def _puzzle(http: aiohttp.ClientSession) -> None:
    puzzle = (await ask(http, "GET", "/puzzles/next/offer"))["puzzle"]
    answer = {"actions": [{"seat": puzzle["seat"], "do": "reject"}], "tries": 0}
    outcome = await ask(http, "POST", f"/puzzles/{puzzle['id']}/answer", json=answer)
    check(outcome["marked"]["grade"], "a puzzle's answer got no grade")


async def _board(http: aiohttp.ClientSession) -> None:
    made = await ask(http, "POST", "/rooms", json={"kind": "bots", "board": "uk"})
    record = await ask(http, "GET", f"/rooms/{made['code']}/record")
    check(record["board"] == "uk", "a room lost its board")


async def _time_zone(http: aiohttp.ClientSession) -> None:
    """The zone is checked first. The site has no ntfy server, so a good one gets 409."""
    for zone, status in (("Asia/Calcutta", 409), ("Asia/Nowhere", 400)):
        choice = {"way": "ntfy", "zone": zone}
        async with http.put("/api/notices", json=choice, raise_for_status=False) as answer:
            check(answer.status == status, f"{zone}: {await answer.text()}")


async def _tournament(http: aiohttp.ClientSession, url: str) -> None:
    event = f"/events/{(await ask(http, 'POST', '/events', json={'name': 'Cup'}))['code']}"
    for name in ("Ada", "Bo", "Cy", "Di"):
        async with visitor(url) as player:
            await ask(player, "POST", f"{event}/join", json={"name": name})
    check((await ask(http, "POST", f"{event}/round"))["rounds"], "the round did not start")
    for file in ("standings.csv", "qr.svg"):
        (await http.get(f"/api{event}/{file}")).release()


async def try_all(url: str, host_key: str) -> None:
    async with visitor(url) as http:
        await _client(http)
        await lesson(http)
        await _puzzle(http)
        await _board(http)
        await _time_zone(http)
        await _tournament(http, url)
        made = await ask(
            http, "POST", "/host/backup", headers={"Authorization": f"Bearer {host_key}"}
        )
        check(not made["faults"], made)
    print("ok: the lesson, a puzzle, a board, time zones, a tournament and the host's backup")


async def push_key(url: str) -> str | None:
    async with visitor(url) as http:
        await ask(http, "GET", "/me")
        key: str | None = (await ask(http, "GET", "/notices"))["push_key"]
        return key
