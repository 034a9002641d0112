"""Servers that are killed, frozen and restarted while games are being played."""

import asyncio
import random
from collections import Counter
from collections.abc import Awaitable, Callable

from msgspec.structs import asdict

from benchmarks.server.kit import FLAT_OUT, Figures, advance, two_nodes
from passgo.client.load import Load, loading
from tools.servers import Node, Postgres, Redis

#: Little money and no salary, so that debts are common.
_POOR = {"starting_cash": 700, "go_salary": 0}
_FROZEN_SECONDS = 12


async def _restart(server: Node | Postgres | Redis) -> None:
    server.kill()
    await asyncio.to_thread(server.start)


def _open_decisions(load: Load) -> set[str]:
    games = (t.newest().game for t in load.tables if any(s.step >= 0 for s in t.seats))
    return {type(game.view.waiting).__name__ for game in games if game}


async def kills() -> Figures:
    luck, caught = random.Random(1), Counter[str]()
    with Node(*FLAT_OUT) as node:
        async with loading([node.url], 40, _POOR) as load:
            async with load.flat_out():
                for _ in range(100):
                    await load.every_room_moves()
                    await asyncio.sleep(luck.uniform(0, 0.4))
                    caught.update(_open_decisions(load))
                    await _restart(node)
                await load.every_room_moves()
            report = asdict(await load.report())
    yield {"kills": 100, "mid_auction": caught["ForBid"], "mid_debt": caught["ForDebt"], **report}


async def failover() -> Figures:
    """The longest that any action waits, from the fault to the last seat seeing it."""
    with two_nodes() as site:
        node = site.nodes[0]

        async def kill() -> None:
            node.kill()

        async def freeze() -> None:
            node.process.suspend()
            await asyncio.sleep(_FROZEN_SECONDS)
            node.process.resume()

        async def stop() -> None:
            node.process.terminate()
            await asyncio.to_thread(node.process.wait)

        faults: dict[str, Callable[[], Awaitable[None]]] = {
            "node killed": kill,
            "node frozen": freeze,
            "node stopped": stop,
            "Redis restarted": lambda: _restart(site.redis),
            "PostgreSQL restarted": lambda: _restart(site.postgres),
        }
        for name, fault in faults.items():
            async with loading(site.urls, 50) as load:
                await advance(load, 20)
                playing = asyncio.create_task(load.play(_FROZEN_SECONDS + 6, 0.25))
                await asyncio.sleep(2)
                await fault()
                await playing
                yield {"fault": name, **asdict(await load.report())}
            if node.process.poll() is not None:
                node.start()
