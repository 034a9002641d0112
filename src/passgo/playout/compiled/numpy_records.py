"""Structs as NumPy records, whose fields Numba reads by the same names."""

from functools import cache
from typing import Any, get_args

import msgspec
import numpy as np

#: Numba takes no arrays of booleans inside a record.
_SCALARS = {bool: np.int64, int: np.int64, float: np.float64}


@cache
def dtype_of(kind: Any) -> np.dtype[Any]:
    """A list is as long as its default."""
    if kind in _SCALARS:
        return np.dtype(_SCALARS[kind])
    fields: list[Any] = []
    for field in msgspec.structs.fields(kind):
        if items := get_args(field.type):
            fields.append((field.name, dtype_of(items[0]), (len(field.default_factory()),)))
        else:
            fields.append((field.name, dtype_of(field.type)))
    return np.dtype(fields, align=True)


def as_record(struct: msgspec.Struct) -> Any:
    records = np.zeros(1, dtype_of(type(struct)))
    store(records, struct)
    return records.view(np.recarray)[0]


def store(records: Any, struct: msgspec.Struct) -> None:
    """Write into an array of one record. A short list leaves the rest as it was."""
    for name in struct.__struct_fields__:
        value = getattr(struct, name)
        if isinstance(value, msgspec.Struct):
            store(records[name], value)
        elif not hasattr(value, "__len__"):
            records[name] = value
        elif isinstance(value[0], msgspec.Struct):
            for index, each in enumerate(value):
                store(records[name][:, index], each)
        else:
            records[name][0, : len(value)] = value
