"""Fields of a fixed length, for structs that the simulator turns into records."""

from collections.abc import Callable
from typing import Any

import msgspec


def filled(length: int, value: float = 0) -> Any:
    return msgspec.field(default_factory=lambda: [value] * length)


def several(length: int, make: Callable[[], object]) -> Any:
    return msgspec.field(default_factory=lambda: [make() for _ in range(length)])
