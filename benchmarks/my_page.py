"""What My page costs with 100 games and with 10,000: python -m benchmarks.my_page"""

import asyncio
import secrets
import statistics
import tempfile
import time
from pathlib import Path

import aiohttp

from passgo.rooms.people.names import hashed
from passgo.rooms.room_context import RoomResources
from passgo.server.clock import Clock
from passgo.server.config import Cluster, Config
from passgo.server.http.identity import COOKIE
from passgo.server.run import serving
from passgo.server.store import Store
from passgo.server.store.careers import Career, CountedGame, Result
from tools import servers

_SIZES = (100, 10_000)
_VISITS = 300


async def fill(store: Store, person: str, games: int) -> None:
    """The hard case: every game is against someone new."""
    for number in range(1, games + 1):
        rival = secrets.token_hex(32)
        results = [
            Result(0, "Ada", "cat", None, "won", 1, person, number, 1500.0, 1.0),
            Result(1, "Bo", "car", None, "lost", 2, rival, 1, 1500.0, -1.0),
            Result(2, "Bolt", "bird", "normal", "lost", 3),
            Result(3, "Cog", "crown", "normal", "lost", 4),
        ]
        careers = {person: Career(number, number, 0, number), rival: Career(1, 0, 1, 1)}
        about = (rival[:32], "BCDFGH", float(number), 150, None)
        await store.careers.count(
            CountedGame(*about, dict(enumerate(results)), careers, decided=True)
        )


async def measure(name: str, config: Config) -> None:
    cookies = {size: secrets.token_urlsafe(32) for size in _SIZES}
    taken: dict[int, list[float]] = {size: [] for size in _SIZES}
    with tempfile.TemporaryDirectory() as folder:
        async with (
            serving("127.0.0.1", 0, Path(folder), config, RoomResources(), Clock()) as site,
            aiohttp.ClientSession() as http,
        ):
            for size, secret in cookies.items():
                await fill(site.hub.store, hashed(secret), size)
            for size, secret in [*cookies.items()] * _VISITS:
                started = time.perf_counter()
                async with http.get(f"{site.url}/api/me/page", cookies={COOKIE: secret}) as answer:
                    assert (await answer.json())["totals"]["games"] == size
                taken[size].append(time.perf_counter() - started)
    few, many = (1000 * statistics.median(taken[size]) for size in _SIZES)
    print(f"| {name} | {few:.1f} ms | {many:.1f} ms | {many / few:.2f} |", flush=True)


def main() -> None:
    print("| Database | 100 games | 10,000 games | Ratio |")
    asyncio.run(measure("SQLite", Config()))
    with servers.Postgres(fsync=False) as postgres, servers.Redis() as redis:
        asyncio.run(measure("PostgreSQL", Config(cluster=Cluster(postgres.url, redis.url))))


if __name__ == "__main__":
    main()
