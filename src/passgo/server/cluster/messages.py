"""What nodes say to each other.

A tunnel joins a socket on one node, the edge, to a room on another. Its id is the socket's.
"""

import msgspec

from passgo.server.limits import News
from passgo.server.sockets.session import Visitor

FORMAT = 1


class _Note(msgspec.Struct, tag=True, array_like=True):
    tunnel: int


class Enter(_Note):
    code: str
    visitor: Visitor


class Ask(_Note):
    """A message from the client."""

    data: bytes


class Leave(_Note):
    pass


class Answer(_Note):
    """Messages for the client."""

    messages: list[bytes]


class Close(_Note):
    code: int


class Missed(msgspec.Struct, tag=True, array_like=True):
    """The sender missed a letter, which may have opened a tunnel that it knows nothing of."""


class Stopped(msgspec.Struct, tag=True, array_like=True):
    """The sender will answer nothing more."""


Note = Enter | Ask | Leave | Answer | Close | Missed | Stopped | News


class Letter(msgspec.Struct, array_like=True):
    format: int
    sender: str
    #: Counts the letters from one node to another, so that a lost one is noticed.
    #: None on those to all nodes.
    number: int | None
    notes: list[Note]


write = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Letter).decode


def read(data: bytes) -> Letter | None:
    """None if it is from a release that this one cannot talk to."""
    try:
        letter = _decode(data)
    except msgspec.DecodeError:
        return None
    return letter if letter.format == FORMAT else None
