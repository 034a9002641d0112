"""Reading a request's body, within bounds of size and time, and queueing its job."""

import asyncio
import io
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError

from passgo.engine.formats.record import LARGEST_RECORD
from passgo.server.errors import HttpError, OverLimit
from passgo.server.http.identity import person_of
from passgo.server.http.lookup import HUB
from passgo.server.jobs.fair_queue import BUSY, YOURS_FIRST, Asker
from passgo.server.jobs.worker import JobFailed, Lane
from passgo.text.phrase import Phrase, phrase, verbatim

_BODY_SECONDS = 60.0
#: About the most CPU seconds that a job takes, for each uploaded byte.
_UPLOAD_COST = 2.5e-6
_COMPRESSIONS = ("gzip", "x-gzip", "deflate", "br", "zstd", "compress")
#: The first bytes of each upload have memory of their own, so large ones keep out no small one.
_SMALL_UPLOAD = 256 * 1024
_ALL_SMALL_UPLOADS = 64 * _SMALL_UPLOAD
_ALL_UPLOADS = 4 * LARGEST_RECORD


class _Memory:
    """A budget of bytes, of which one sender may use at most three quarters."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lent: Counter[str | None] = Counter()

    def take(self, sender: str | None, size: int) -> None:
        if self._lent[sender] + size > self._size * 3 // 4:
            raise OverLimit(YOURS_FIRST)
        if self._lent.total() + size > self._size:
            raise OverLimit(BUSY)
        self._lent[sender] += size

    def give_back(self, sender: str | None, size: int) -> None:
        self._lent -= Counter({sender: size})


class Uploads:
    """The memory that all uploads under way share."""

    def __init__(self) -> None:
        self._small, self._large = _Memory(_ALL_SMALL_UPLOADS), _Memory(_ALL_UPLOADS)

    @contextmanager
    def space(self, by: Asker) -> Iterator[Callable[[int], None]]:
        """Gives a function that takes bytes until the block ends, or raises `OverLimit`."""
        sender = by.address or by.person
        taken = {self._small: 0, self._large: 0}

        def take(size: int) -> None:
            small = min(size, _SMALL_UPLOAD - taken[self._small])
            for memory, part in ((self._small, small), (self._large, size - small)):
                memory.take(sender, part)
                taken[memory] += part

        try:
            yield take
        finally:
            for memory, part in taken.items():
                memory.give_back(sender, part)


UPLOADS = web.AppKey("uploads", Uploads)


def asker_of(request: web.Request) -> Asker:
    return Asker(request.app[HUB].limiter.address(request), person_of(request))


@asynccontextmanager
async def lane_for(
    request: web.Request, cost: float, *, analysis: bool = False
) -> AsyncIterator[Lane]:
    try:
        async with request.app[HUB].worker.turn(cost, asker_of(request), analysis=analysis) as lane:
            yield lane
    except JobFailed as error:
        raise HttpError(503, error.phrase) from None


@asynccontextmanager
async def record_in_lane(
    request: web.Request, *, analysis: bool = False
) -> AsyncIterator[tuple[bytes, Lane]]:
    """The uploaded record, and a worker's lane that suits its size."""
    with request.app[UPLOADS].space(asker_of(request)) as take:
        data = await read_body(request, LARGEST_RECORD, phrase("error.large_record"), take)
        async with lane_for(request, _UPLOAD_COST * len(data), analysis=analysis) as lane:
            yield data, lane


async def read_body(
    request: web.Request, largest: int, too_large: Phrase, take: Callable[[int], None] | None = None
) -> bytes:
    if (request.content_length or 0) > largest:
        raise HttpError(413, too_large)
    if request.headers.get("Content-Encoding", "").lower() in _COMPRESSIONS:
        raise HttpError(
            415, verbatim("A request cannot be compressed. Send it with no Content-Encoding.")
        )
    # Unlike a bytearray, this gives up its bytes without a copy.
    data = io.BytesIO()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.content.iter_any():
                if data.tell() + len(chunk) > largest:
                    raise HttpError(413, too_large)
                if take:
                    take(len(chunk))
                data.write(chunk)
    except TimeoutError:
        raise HttpError(408, phrase("error.slow_request")) from None
    except (ConnectionError, HttpProcessingError, web.RequestPayloadError):
        raise HttpError(400, phrase("error.broken_request")) from None
    return data.getvalue()
