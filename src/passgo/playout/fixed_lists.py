"""Fields of a fixed length, for structs that the simulator turns into records."""

from collections.abc import Callable
from typing import Any

import msgspec


def filled(length: int, value: float = 0) -> Any:
    return msgspec.field(default_factory=lambda: [value] * length)


def several(length: int, make: Callable[[], object]) -> Any:
    return msgspec.field(default_factory=lambda: [make() for _ in range(length)])


def overwrite(floats: list[float], values: tuple[float, ...]) -> bool:
    """Put as many values in a list as it holds. True if any differs from what was there."""
    changed = tuple(floats) != values
    floats[:] = values
    return changed
