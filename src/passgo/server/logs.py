"""The server's log: one line of JSON for each event, so that nobody's text can forge another."""

import json
import logging
from datetime import UTC, datetime

from aiohttp.http import HttpProcessingError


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


def start(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("passgo").setLevel(level.upper())
    logging.getLogger("aiohttp.server").addFilter(_not_a_visitors_fault)
    # It warns of each visitor who asks for an unknown subprotocol.
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)
