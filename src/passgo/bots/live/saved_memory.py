"""A bot's structs as JSON. A room saves them at every move, so only what has changed is written."""

from functools import cache
from typing import Any

import msgspec

Changes = dict[str, Any]


@cache
def _fresh(kind: type[msgspec.Struct]) -> tuple[Any, ...]:
    return msgspec.structs.astuple(kind())


def changes(struct: msgspec.Struct, lengths: dict[str, int]) -> Changes:
    """The fields that differ from a fresh struct's. `lengths` says how much of a list is in use."""
    found: Changes = {}
    values = msgspec.structs.astuple(struct)
    for name, value, usual in zip(
        struct.__struct_fields__, values, _fresh(type(struct)), strict=True
    ):
        if name in lengths:
            if lengths[name]:
                found[name] = value[: lengths[name]]
        elif value != usual:
            found[name] = value
    return found


def apply_changes(struct: msgspec.Struct, found: Changes) -> None:
    for name, value in found.items():
        if isinstance(value, list):
            getattr(struct, name)[: len(value)] = value
        else:
            setattr(struct, name, value)
