"""How soon an action reaches the table, and how much CPU it takes."""

import os
import time
from collections.abc import Mapping
from typing import Any

import psutil
from msgspec.structs import asdict

from benchmarks.server.kit import FLAT_OUT, Figures, advance, cpu_seconds, two_nodes
from passgo.client.load import Load, loading
from tools.servers import Node

#: By now most deeds are owned, so updates have their full size.
_OPENING = 150


async def _timed(
    load: Load, seconds: float, pace: float, servers: Mapping[str, list[psutil.Process]]
) -> dict[str, Any]:
    def used() -> dict[str, float]:
        return {name: sum(map(cpu_seconds, each)) for name, each in servers.items()}

    await advance(load, _OPENING)
    before, actions, own, began = used(), load.tally.actions, time.process_time(), time.monotonic()
    psutil.cpu_percent()
    await load.play(seconds, pace)
    actions, seconds = load.tally.actions - actions, time.monotonic() - began
    spent = {name: after - before[name] for name, after in used().items()}
    busy = psutil.cpu_percent() / 100 * (os.cpu_count() or 1)
    ours = (sum(spent.values()) + time.process_time() - own) / seconds
    return {
        **asdict(await load.report()),
        "timed_actions": actions,
        "actions_a_second": round(actions / seconds),
        **{f"{name}_us_an_action": round(1e6 * cpu / actions) for name, cpu in spent.items()},
        "cores_used_by_other_programs": round(max(0, busy - ours), 2),
    }


async def latency() -> Figures:
    with Node(*FLAT_OUT) as node:
        async with loading([node.url], 1000) as load:
            yield await _timed(load, 30, 1, {"server": [node.process]})


async def cpu() -> Figures:
    with Node(*FLAT_OUT) as node:
        async with loading([node.url], 200) as load:
            figures = await _timed(load, 15, 0, {"server": [node.process]})
        node.process.terminate()
        node.process.wait()
        size = sum(file.stat().st_size for file in node.data.iterdir())
        yield {**figures, "disk_bytes_an_action": size // figures["actions"]}


async def cluster() -> Figures:
    with two_nodes() as site:
        servers: dict[str, list[psutil.Process]] = {
            "nodes": [node.process for node in site.nodes],
            "postgres": [site.postgres.process],
            "redis": [site.redis.process],
        }
        async with loading(site.urls, 200) as load:
            yield await _timed(load, 15, 0, servers)
