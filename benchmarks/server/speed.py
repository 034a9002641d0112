"""How soon an action reaches the table, and how much CPU it takes."""

import os
import time
from collections.abc import Mapping
from typing import Any

import psutil
from msgspec.structs import asdict

from benchmarks.server.kit import FLAT_OUT, Figures, advance, cpu_seconds, two_nodes
from benchmarks.server.nodes import released_server
from passgo.client.load import Load, loading
from tools.servers import Node

#: By now most deeds are owned, so updates have their full size.
_OPENING = 150
_TURNS, _TURN_SECONDS = 5, 2
#: Seconds between a room's actions. The busier a server is, the more actions share a commit.
_PACES = {"flat out": 0, "500 a second": 0.4}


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


async def cpu() -> Figures:
    """Today's server and the last release's take turns, so that both meet the same noise."""
    with released_server() as old, Node(*FLAT_OUT) as new:
        async with loading([old.url], 200) as old_load, loading([new.url], 200) as new_load:
            sides = {"released": (old, old_load), "today": (new, new_load)}
            for _, load in sides.values():
                await advance(load, _OPENING)
            for name, pace in _PACES.items():
                spent, actions = dict.fromkeys(sides, 0.0), dict.fromkeys(sides, 0)
                for release, (node, load) in [*sides.items()] * _TURNS:
                    before, played = cpu_seconds(node.process), load.tally.actions
                    await load.play(_TURN_SECONDS, pace)
                    spent[release] += cpu_seconds(node.process) - before
                    actions[release] += load.tally.actions - played
                each = {
                    release: round(1e6 * spent[release] / actions[release]) for release in sides
                }
                ratio = round(each["today"] / each["released"], 2)
                yield {"pace": name, "actions": actions, "us_an_action": each, "ratio": ratio}
            report = await new_load.report()
        new.process.terminate()
        new.process.wait()
        size = sum(file.stat().st_size for file in new.data.iterdir())
        yield {"lost": report.lost, "disk_bytes_an_action": size // report.actions}


async def cluster() -> Figures:
    with two_nodes() as site:
        servers: dict[str, list[psutil.Process]] = {
            "nodes": [node.process for node in site.nodes],
            "postgres": [site.postgres.process],
            "redis": [site.redis.process],
        }
        async with loading(site.urls, 200) as load:
            yield await _timed(load, 15, 0, servers)
