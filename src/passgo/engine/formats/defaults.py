"""Structs that gain keys, and yet write what release 0.1 wrote while those keys are unused.

Such a struct has `omit_defaults`. Its new fields have plain defaults, and its old ones `written`.
"""

from typing import TypeVar

import msgspec

T = TypeVar("T")


def written(default: T) -> T:
    """A default that `omit_defaults` does not omit, since it comes from a factory.

    >>> class Purse(msgspec.Struct, omit_defaults=True):
    ...     old: int = written(0)
    ...     new: int = 0
    >>> msgspec.json.encode(Purse())
    b'{"old":0}'
    """
    return msgspec.field(default_factory=lambda: default)
