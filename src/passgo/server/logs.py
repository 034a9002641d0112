"""The server's log: one line of JSON for each event, so that nobody's text can forge another."""

import json
import logging
import traceback
from datetime import UTC, datetime

from aiohttp.http import HttpProcessingError

#: Where asyncio's loop for Windows closes a connection, and where it accepts one.
_WINDOWS_STEPS = ("_call_connection_lost", "finish_accept")
#: What Windows says of a connection that was reset before it was accepted.
_ERROR_NETNAME_DELETED = 64


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "source": record.name,
            "message": record.getMessage(),
        }
        if room := getattr(record, "room", None):
            line["room"] = room
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


def _not_a_visitors_fault(record: logging.LogRecord) -> bool:
    """aiohttp would quote a malformed request, cookie and all."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, (HttpProcessingError, ConnectionError))


def _not_a_reset(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    gone = getattr(error, "winerror", None) == _ERROR_NETNAME_DELETED
    if error is None or not (gone or isinstance(error, ConnectionError)):
        return True
    steps = [frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__)]
    return not (steps and steps[-1] in _WINDOWS_STEPS)


def ignore_resets() -> None:
    """On Windows, asyncio logs a traceback of its own when the other end has gone."""
    logging.getLogger("asyncio").addFilter(_not_a_reset)


def start(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("passgo").setLevel(level.upper())
    logging.getLogger("aiohttp.server").addFilter(_not_a_visitors_fault)
    # It warns of each visitor who asks for an unknown subprotocol.
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)
