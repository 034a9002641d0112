"""Reading a request's body, within bounds of size and time."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError

from passgo.engine.record import LARGEST_RECORD
from passgo.server.limits import OverLimit
from passgo.server.problem import Unanswerable
from passgo.server.worker import BUSY

_BODY_SECONDS = 60.0
_ALL_UPLOADS = 4 * LARGEST_RECORD


class Uploads:
    """The memory that all uploads under way share."""

    def __init__(self) -> None:
        self._left = _ALL_UPLOADS

    @contextmanager
    def space(self) -> Iterator[Callable[[int], None]]:
        """Gives a function that takes bytes until the block ends, or raises `OverLimit`."""
        taken = 0

        def take(size: int) -> None:
            nonlocal taken
            if size > self._left:
                raise OverLimit(BUSY)
            taken += size
            self._left -= size

        try:
            yield take
        finally:
            self._left += taken


UPLOADS = web.AppKey("uploads", Uploads)


@asynccontextmanager
async def uploaded_record(request: web.Request) -> AsyncIterator[bytes]:
    with request.app[UPLOADS].space() as take:
        yield await read_body(request, LARGEST_RECORD, "A record can be at most 16 MiB.", take)


async def read_body(
    request: web.Request, largest: int, too_large: str, take: Callable[[int], None] | None = None
) -> bytes:
    if (request.content_length or 0) > largest:
        raise Unanswerable(413, too_large)
    data = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.content.iter_any():
                if len(data) + len(chunk) > largest:
                    raise Unanswerable(413, too_large)
                if take:
                    take(len(chunk))
                data += chunk
    except TimeoutError:
        raise Unanswerable(408, "The request took more than a minute to arrive.") from None
    except (ConnectionError, HttpProcessingError, web.RequestPayloadError):
        raise Unanswerable(400, "The request did not arrive whole.") from None
    return bytes(data)
