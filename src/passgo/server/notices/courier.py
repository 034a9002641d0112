"""One POST to a service, and what its answer means."""

import asyncio
import contextlib
import functools
import re
import ssl
from email.utils import parsedate_to_datetime
from typing import Literal, NamedTuple

import aiohttp
import certifi
from yarl import URL

_TIMEOUT = aiohttp.ClientTimeout(total=20, connect=10)
_MOST_READ = 1024
_LONGEST_REST = 86_400
#: Apple's name for what is wrong. The rest of an answer may quote the secret address.
_REASON = re.compile(rb'"reason"\s*:\s*"([A-Za-z]{1,40})"')


class Parcel(NamedTuple):
    url: URL
    headers: dict[str, str]
    body: bytes


class Receipt(NamedTuple):
    #: Only after "unreached" and "busy" is it sure that the service has not got it.
    fate: Literal["taken", "unreached", "busy", "gone", "failed"]
    #: For the log. It holds no part of the address.
    cause: str = ""
    #: The seconds for which a busy service asks to be left alone.
    rest: float = 0


@functools.cache
def _trust() -> ssl.SSLContext:
    """The system's authorities, and Mozilla's for the download, whose Python may find none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


async def post(parcel: Parcel, date: float) -> Receipt:
    """On a connection of its own: one that was kept could fail with the parcel's fate unknown."""
    trust = await asyncio.to_thread(_trust) if parcel.url.scheme == "https" else True
    try:
        async with (
            aiohttp.ClientSession(timeout=_TIMEOUT, auto_decompress=False) as session,
            session.post(
                parcel.url,
                data=parcel.body,
                headers=parcel.headers | {"User-Agent": "passgo", "Accept-Encoding": "identity"},
                allow_redirects=False,
                ssl=trust,
            ) as answer,
        ):
            return await _receipt(answer, date)
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
        return Receipt("unreached", type(error).__name__)
    except (aiohttp.ClientError, TimeoutError) as error:
        return Receipt("failed", type(error).__name__)


async def _receipt(answer: aiohttp.ClientResponse, date: float) -> Receipt:
    status, rest = answer.status, answer.headers.get("Retry-After")
    cause = f"HTTP {status}"
    if 200 <= status < 300:
        return Receipt("taken")
    if status in (404, 410):
        return Receipt("gone", cause)
    # A bare 503 may be from a proxy that had passed the parcel on.
    if status == 429 or (status == 503 and rest):
        return Receipt("busy", cause, _seconds_in(rest or "", date))
    reason = _REASON.search(await answer.content.read(_MOST_READ))
    return Receipt("failed", f"{cause} {reason[1].decode()}" if reason else cause)


def _seconds_in(retry_after: str, date: float) -> float:
    """
    >>> [_seconds_in(text, 20) for text in ("90", "Thu, 01 Jan 1970 00:01:00 GMT", "soon")]
    [90, 40.0, 0]
    """
    with contextlib.suppress(ValueError, OverflowError):
        if retry_after.isdecimal():
            return min(int(retry_after), _LONGEST_REST)
        return min(parsedate_to_datetime(retry_after).timestamp() - date, _LONGEST_REST)
    return 0
