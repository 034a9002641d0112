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
from redis.exceptions import NoPermissionError

from passgo.server.log_once import Outage
from passgo.server.store import StoreError

log = logging.getLogger(__name__)

EVERYONE = "all"

_SECONDS = 3.0
_RETRY_SECONDS = 0.25
#: Longer than a listener waits in silence, so that one outage is not logged as many.
_CALM_SECONDS = 4 * _SECONDS
_FAILURES = (RedisError, OSError)


def _cause(error: BaseException) -> str:
    if isinstance(error, NoPermissionError):
        return f"{error}. Give its user these rights: +publish +subscribe &passgo:*"
    return str(error) or "it did not answer in time"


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
        self._outage = Outage(log, "Redis is back", _CALM_SECONDS)
        self._listening: asyncio.Task[None] | None = None

    async def start(self, hear: Callable[[bytes], None], on_break: Callable[[], None]) -> None:
        """Raises `StoreError`. A node must send itself something now and then, or it reconnects."""
        try:
            async with asyncio.timeout(_SECONDS):
                # Check the permission to publish. Nodes ignore an empty message.
                for name in (self._node, EVERYONE):
                    await self._redis.publish(self._prefix + name, b"")
            channels = await self._subscribe()
        except _FAILURES as error:
            raise StoreError(_cause(error)) from None
        except TypeError as error:
            # The client passes each of the URL's parameters on as an argument.
            raise StoreError(f"the address has an unknown parameter: {error}") from None
        self._listening = asyncio.create_task(self._listen(channels, hear, on_break))

    async def send(self, messages: list[tuple[str, bytes]]) -> list[bool]:
        """Publish each (node, data), and say for each whether Redis took it.

        Its count of receivers is no use: a Redis cluster counts only those on one of its nodes.
        """
        pipeline = self._redis.pipeline(transaction=False)
        for node, data in messages:
            pipeline.publish(self._prefix + node, data)
        try:
            async with asyncio.timeout(_SECONDS):
                # A raised error would quote the data, and so put players' text in the log.
                answers = await pipeline.execute(raise_on_error=False)
        except _FAILURES as error:
            answers = [error] * len(messages)
        if failure := next((a for a in answers if isinstance(a, Exception)), None):
            self._outage.failed(f"cannot send to other nodes through Redis: {_cause(failure)}")
        return [not isinstance(answer, Exception) for answer in answers]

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
                        self._outage.worked()
                        hear(message["data"])
            except _FAILURES as error:
                self._lost(error)
            except Exception:
                log.exception("a message from another node could not be handled")
            finally:
                await _drop(channels)
            on_break()
            channels = await self._subscribe_again()

    async def _subscribe_again(self) -> PubSub:
        while True:
            await asyncio.sleep(_RETRY_SECONDS)
            try:
                return await self._subscribe()
            except _FAILURES as error:
                self._lost(error)

    def _lost(self, error: Exception) -> None:
        self._outage.failed(f"cannot hear other nodes through Redis: {_cause(error)}")


async def _drop(channels: Any) -> None:
    with contextlib.suppress(*_FAILURES):
        await channels.aclose()
