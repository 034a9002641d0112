"""Redis, as a way to send bytes to one node or to all. It may lose them, and stores nothing."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from typing import Any

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from passgo.server.store import StoreError

log = logging.getLogger(__name__)

EVERYONE = "all"

_SECONDS = 3.0
_RETRY_SECONDS = 0.25
_FAILURES = (RedisError, OSError)


class Bus:
    def __init__(self, url: str, node: str) -> None:
        """Raises `StoreError`."""
        try:
            self._redis = Redis.from_url(
                url, socket_connect_timeout=_SECONDS, retry=Retry(NoBackoff(), 0)
            )
        except ValueError:
            raise StoreError("the address is not like redis://host:6379") from None
        # Channels ignore the database's number, so two sites on one Redis need it in the name.
        self._prefix = f"passgo:{self._redis.connection_pool.connection_kwargs.get('db', 0)}:"
        self._node = node
        self._listening: asyncio.Task[None] | None = None

    async def start(self, hear: Callable[[bytes], None], on_break: Callable[[], None]) -> None:
        """Raises `StoreError`. A node must send itself something now and then, or it reconnects."""
        try:
            channels = await self._subscribe()
        except _FAILURES as error:
            raise StoreError(str(error) or "it did not answer in time") from None
        self._listening = asyncio.create_task(self._listen(channels, hear, on_break))

    async def send(self, letters: list[tuple[str, bytes]]) -> list[bool]:
        """For each, whether some node was listening."""
        pipeline = self._redis.pipeline(transaction=False)
        for node, data in letters:
            pipeline.publish(self._prefix + node, data)
        try:
            async with asyncio.timeout(_SECONDS):
                return [bool(listeners) for listeners in await pipeline.execute()]
        except _FAILURES:
            return [False] * len(letters)

    async def close(self) -> None:
        if self._listening:
            self._listening.cancel()
            await asyncio.wait([self._listening])
        with contextlib.suppress(*_FAILURES):
            await self._redis.aclose()

    async def _subscribe(self) -> PubSub:
        channels = self._redis.pubsub()
        try:
            async with asyncio.timeout(_SECONDS):
                await channels.subscribe(self._prefix + self._node, self._prefix + EVERYONE)
                await channels.get_message(timeout=None)
        except BaseException:
            await _drop(channels)
            raise
        return channels

    async def _listen(
        self, channels: PubSub, hear: Callable[[bytes], None], on_break: Callable[[], None]
    ) -> None:
        while True:
            try:
                while True:
                    async with asyncio.timeout(2 * _SECONDS):
                        message: Any = await channels.get_message(timeout=None)
                    if message and message["type"] == "message":
                        hear(message["data"])
            except _FAILURES as error:
                log.warning("lost Redis: %s", str(error) or "it went silent")
            except Exception:
                log.exception("a message from another node could not be handled")
            finally:
                await _drop(channels)
            on_break()
            channels = await self._subscribe_again()
            log.info("Redis is back")

    async def _subscribe_again(self) -> PubSub:
        while True:
            await asyncio.sleep(_RETRY_SECONDS)
            with contextlib.suppress(*_FAILURES):
                return await self._subscribe()


async def _drop(channels: Any) -> None:
    with contextlib.suppress(*_FAILURES):
        await channels.aclose()
