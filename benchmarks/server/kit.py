"""What the trials share."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator
from typing import Any, NamedTuple

import psutil

from passgo.client.load import Load
from passgo.client.load.table import LoadTable
from tools.servers import Node, Postgres, Redis

Figures = AsyncIterator[dict[str, Any]]

#: Playing flat out is quicker than any person is allowed to be.
FLAT_OUT = ("--max-messages", "100000")


class Cluster(NamedTuple):
    postgres: Postgres
    redis: Redis
    nodes: list[Node]

    @property
    def urls(self) -> list[str]:
        return [node.url for node in self.nodes]


@contextlib.contextmanager
def two_nodes() -> Iterator[Cluster]:
    with Postgres() as postgres, Redis() as redis:
        flags = (*FLAT_OUT, "--database", postgres.url, "--redis", redis.url)
        with Node(*flags) as first, Node(*flags) as second:
            yield Cluster(postgres, redis, [first, second])


def mib(process: psutil.Process) -> float:
    """Resident memory."""
    return round(process.memory_info().rss / 2**20, 1)


def cpu_seconds(process: psutil.Process) -> float:
    """User and system time, of all its threads and children."""
    return sum(sum(p.cpu_times()[:4]) for p in (process, *process.children()))


async def advance(load: Load, actions: int) -> None:
    """Play this many actions in each room, flat out."""

    async def play(table: LoadTable) -> None:
        for _ in range(actions):
            await table.move()

    for start in range(0, len(load.tables), 200):
        await asyncio.gather(*map(play, load.tables[start : start + 200]))
