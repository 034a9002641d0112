"""A real evening, from a cold start."""

import asyncio
import itertools
import os
import random
import time
from collections.abc import Mapping
from typing import Any

import aiohttp
from msgspec.structs import asdict

from benchmarks.server.kit import Figures, cpu_seconds
from benchmarks.server.nodes import WatchedNode
from benchmarks.server.tables import EveningTable, SkippingTable
from passgo.bots.profiles import LEVELS
from passgo.client.load import Load, loading
from passgo.client.load.player import LoadPlayer, Site
from passgo.client.load.table import Tally

_ROOMS, _SECONDS = 500, 180
#: One table in so many skips to the end, has two bots, and has two spectators.
_SKIPPING, _WITH_BOTS, _WATCHED = 50, 4, 5


class _Evening:
    def __init__(self) -> None:
        self.reviews = 0
        self._numbers = itertools.count()
        self._ended: asyncio.LifoQueue[tuple[LoadPlayer, str]] = asyncio.LifoQueue()

    def new_table(
        self, site: Site, tally: Tally, luck: random.Random, rules: Mapping[str, Any]
    ) -> EveningTable:
        number = next(self._numbers)
        if number % _SKIPPING == 0:
            return SkippingTable(site, tally, luck, rules, lambda *end: self._ended.put_nowait(end))
        bots = luck.sample(LEVELS, 2) if number % _WITH_BOTS == 1 else []
        spectators = 2 * (number % _WATCHED == 2)
        return EveningTable(site, tally, luck, rules, bots=bots, spectators=spectators)

    async def review(self) -> None:
        """The latest game that was skipped, again and again."""
        async with aiohttp.ClientSession(raise_for_status=True) as http:
            while True:
                host, code = await self._ended.get()
                url = host.connection.url(f"/api/rooms/{code}/review")
                async with http.get(url, headers=host.connection.headers) as answer:
                    await answer.read()
                self.reviews += 1


def _steps(load: Load, kind: type[EveningTable] = EveningTable) -> int:
    return sum([table.steps for table in load.tables if isinstance(table, kind)])


async def _cost(node: WatchedNode, load: Load, seconds: float) -> dict[str, Any]:
    """Of the server's own process, and with the workers, which review games and think for bots."""

    def counts() -> tuple[float, float, int]:
        return sum(node.process.cpu_times()[:2]), cpu_seconds(node.process), _steps(load)

    before = counts()
    await asyncio.sleep(seconds)
    own, whole, steps = (now - then for now, then in zip(counts(), before, strict=True))
    return {
        "us_an_action": round(1e6 * own / steps),
        "us_an_action_with_workers": round(1e6 * whole / steps),
        "share_of_a_core": round(own / seconds, 2),
    }


async def play_evening(node: WatchedNode, rooms: int, seconds: float) -> dict[str, Any]:
    evening, opened = _Evening(), time.monotonic()
    async with loading([node.url], rooms, new_table=evening.new_table) as load:
        began, own, used = time.monotonic(), time.process_time(), cpu_seconds(node.process)
        async with asyncio.TaskGroup() as group:
            reviewing = group.create_task(evening.review())
            cost = group.create_task(_cost(node, load, seconds))
            await load.play(seconds)
            reviewing.cancel()
        ended, steps, skipped = time.monotonic(), _steps(load), _steps(load, SkippingTable)
        ours = cpu_seconds(node.process) - used + time.process_time() - own
        forced = await node.collect_garbage()
        report = await load.report()
    pauses, full = (node.pauses(kind, opened, ended) for kind in ("pause", "collection"))
    return {
        **asdict(report),
        **cost.result(),
        "all_actions": steps,
        "skipped_actions": skipped,
        "reviews": evening.reviews,
        "longest_pause_ms": round(1000 * max((p.seconds for p in pauses), default=0)),
        "longest_pause_cpu_ms": round(1000 * max((p.cpu_seconds for p in pauses), default=0)),
        "pauses_over_100_ms": sum(pause.seconds > 0.1 for pause in pauses),
        "full_collections": len(full),
        "longest_collection_ms": round(1000 * max((p.seconds for p in full), default=0)),
        "forced_collection_ms": round(1000 * forced.seconds),
        "resident_mib": node.process.memory_info().rss >> 20,
        "share_of_all_cores": round(ours / (ended - began) / (os.cpu_count() or 1), 2),
    }


async def evening() -> Figures:
    with WatchedNode() as node:
        figures = await play_evening(node, _ROOMS, _SECONDS)
    yield figures
