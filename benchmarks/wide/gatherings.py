"""What many people do together: a tournament, and a game over days."""

import asyncio
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import aiohttp

from benchmarks import days
from benchmarks.server.hall import Phone
from benchmarks.wide.inputs import Size
from benchmarks.wide.timing import Figures, timed
from benchmarks.wide.visit import Visit, command, on_a_server, send

_ROUNDS = 3
_PATIENCE_SECONDS = 300


def _many_sockets() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


async def _until(phone: Phone, path: str, met: Callable[[Any], object]) -> Any:
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while not met(answer := await phone.ask("GET", path)):  # noqa: ASYNC110
            await asyncio.sleep(1)
    return answer


@on_a_server
async def tournament(visit: Visit, size: Size) -> None:
    """Each round is ended by everyone's giving up. The last one's figures are given."""
    made = await visit.ask("POST", "/events", json={"name": "Cup", "rounds": _ROUNDS})
    event = f"/events/{made['code']}"
    async with _many_sockets() as http:
        phones = [Phone(http, visit.node.url, Counter()) for _ in range(size.entrants)]

        async def join() -> None:
            for number, phone in enumerate(phones):
                await phone.ask("POST", f"{event}/join", {"name": f"Player {number}"})

        async def start() -> None:
            await visit.ask("POST", f"{event}/round")
            await asyncio.gather(*(phone.wait_for_table(event, 0) for phone in phones))

        async def finish() -> None:
            for phone in phones:
                await phone.sockets[-1].send_json({"type": "give_up", "id": "give up"})
            await _until(phones[0], f"{event}/me", lambda pulse: pulse["phase"] != "playing")
            await asyncio.gather(*(phone.sockets[-1].close() for phone in phones))

        await visit.time("all join", join())
        for _ in range(_ROUNDS):
            await visit.time("seat a round", visit.ask("POST", f"{event}/draw"))
            await visit.time("start it, until all are at their tables", start())
            await visit.time("every table as it stands", visit.ask("GET", f"{event}/live"))
            await visit.time("all give up, and the results come in", finish())
    await visit.time("the whole event", visit.ask("GET", event))
    await visit.time("standings.csv", visit.ask("GET", f"{event}/standings.csv"))
    await visit.time("the season", visit.ask("GET", f"{event}/season"))


@on_a_server
async def over_days(visit: Visit, size: Size) -> None:
    async with _many_sockets() as http:
        phones = [Phone(http, visit.node.url, Counter()) for _ in range(size.friends)]
        code = (await phones[0].ask("POST", "/rooms", {"kind": "private"}))["code"]
        for phone in phones:
            phone.room = code
            await phone.connect()
            if phone is phones[0]:
                room = {"pace": "days", "seats": size.friends}
                await command(phone.sockets[0], "configure", rules={"preset": "quick"}, room=room)
        first, second = (phone.sockets[0] for phone in phones[:2])
        await visit.time("start", command(first, "start"))
        orders = {"keep_cash": 50, "pay_for_sets": {"orange": 150}}
        await visit.time("set_day_orders", command(first, "set_day_orders", orders=orders))

        await phones[1].connect()
        deeds = phones[1].update["game"]["view"]["deeds"]
        deed = next(int(space) for space, each in deeds.items() if each["owner"] == 1)
        offer = {"seat": 0, "do": "offer", "to": 1, "give": {"cash": 90}, "take": {"deeds": [deed]}}
        await visit.time("queue_offer", command(first, "queue_offer", action=offer, mortgaged=[]))
        await visit.time("answer_offer", command(second, "answer_offer", offer=1, accept=True))

        async def come_back() -> None:
            await phones[0].connect()
            await send(phones[0].sockets[-1], "recalled", type="recall", before=10**6)

        await asyncio.gather(*(each.close() for phone in phones for each in phone.sockets))
        await visit.time("coming back, with the log", come_back())


def whole_game_over_days(size: Size) -> Figures:
    """On the clock of `benchmarks.days`, with its scripted friends, whose time is counted too."""
    yield "a whole game", timed(partial(days.play, size.preset, 4, 0))
