"""The events in a room's log."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from passgo.engine.events import Event


def events_in(beats: Iterable[dict[str, Any]]) -> Iterator[Event]:
    """The room's own notices are left out, as is any kind that a later server has added."""
    for beat in beats:
        with contextlib.suppress(msgspec.ValidationError):
            yield msgspec.convert(beat.get("event"), Event)
