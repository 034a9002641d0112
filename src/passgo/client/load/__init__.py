"""A load test: real four-seat games over real sockets, checked against their records."""

import asyncio
import contextlib
import math
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from typing import Any

import aiohttp
import msgspec

from passgo.client.load.player import LoadFailed, Site
from passgo.client.load.table import LoadTable, Tally

__all__ = ["Load", "LoadFailed", "Report", "loading"]

_AT_ONCE = 16
#: How long a room may keep the test waiting, before and after the timed part.
_GRACE_SECONDS = 30.0

NewTable = Callable[[Site, Tally, random.Random, Mapping[str, Any]], LoadTable]


class Report(msgspec.Struct):
    format: int
    rooms: int
    seconds: float
    #: Acknowledged.
    actions: int
    #: Acknowledged, but not in the game's record afterwards.
    lost: int
    #: In a record, but sent only once or never.
    repeated: int
    refused: int
    reconnects: int
    #: From sending an action to the last seat seeing it. Null if there were no actions.
    p50_ms: float | None
    p99_ms: float | None
    max_ms: float | None


class Load:
    def __init__(self, tables: Sequence[LoadTable], tally: Tally) -> None:
        self.tally = tally
        self.tables = tables
        self._seconds = 0.0

    async def open(self) -> None:
        await self._for_each(LoadTable.open)

    async def play(self, seconds: float, pace: float = 1.0) -> None:
        """One action a room each `pace` seconds. Those under way at the end are finished."""
        began = time.monotonic()
        self.tally.delays.clear()
        spread = pace / len(self.tables)
        await _all(
            [
                table.play(began + at * spread, began + seconds, pace)
                for at, table in enumerate(self.tables)
            ],
            seconds + _GRACE_SECONDS,
        )
        self._seconds = max(seconds, time.monotonic() - began)

    @contextlib.asynccontextmanager
    async def flat_out(self) -> AsyncIterator[None]:
        """Play without pauses during a `with` block, in which a test causes faults."""
        stop = False

        async def play(table: LoadTable) -> None:
            while not stop:
                await table.move()

        async with asyncio.TaskGroup() as group:
            for table in self.tables:
                group.create_task(play(table))
            yield
            stop = True

    async def every_room_moves(self, actions: int = 2) -> None:
        """Raises `TimeoutError` if one does not."""
        goals = {table: table.actions + actions for table in self.tables}
        async with asyncio.timeout(_GRACE_SECONDS):
            while any(table.actions < goal for table, goal in goals.items()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def report(self) -> Report:
        """Check and abandon every game. The times are those of the last `play`."""
        await self._for_each(LoadTable.finish)
        tally, delays = self.tally, sorted(self.tally.delays)

        def percentile(share: float) -> float | None:
            return round(1000 * delays[math.ceil(share * len(delays)) - 1], 2) if delays else None

        return Report(
            1,
            len(self.tables),
            round(self._seconds, 2),
            tally.actions,
            tally.lost,
            tally.repeated,
            tally.refused,
            tally.reconnects,
            *map(percentile, (0.5, 0.99, 1.0)),
        )

    async def _for_each(self, work: Callable[[LoadTable], Awaitable[None]]) -> None:
        for start in range(0, len(self.tables), _AT_ONCE):
            await _all([work(t) for t in self.tables[start : start + _AT_ONCE]], _GRACE_SECONDS)


async def _all(work: list[Awaitable[None]], seconds: float) -> None:
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        await asyncio.wait_for(asyncio.gather(*tasks), seconds)
    except TimeoutError:
        raise LoadFailed(f"a room did not answer for {_GRACE_SECONDS:.0f} seconds") from None
    finally:
        for task in tasks:
            task.cancel()


@contextlib.asynccontextmanager
async def loading(
    urls: Sequence[str],
    rooms: int,
    rules: Mapping[str, Any] | None = None,
    *,
    password: str | None = None,
    new_table: NewTable = LoadTable,
) -> AsyncIterator[Load]:
    """Rooms whose games have begun, with seats spread over a site's nodes. Raises `LoadFailed`."""
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
    ) as http:
        site = Site(http, urls, password)
        await site.check()
        tally = Tally()
        tables = [new_table(site, tally, random.Random(n), rules or {}) for n in range(rooms)]
        load = Load(tables, tally)
        try:
            await load.open()
            yield load
        finally:
            await asyncio.gather(*(table.leave() for table in load.tables))
