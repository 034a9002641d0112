"""What nodes say to each other.

A tunnel joins a socket on one node, the edge, to a room on another. Its id is the socket's.
"""

import msgspec

from passgo.server.limits import News
from passgo.server.runtime.event_presence import Sighted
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


class Depart(_Note, tag="Leave"):
    pass


class Answer(_Note):
    """Messages for the client."""

    messages: list[bytes]


class Close(_Note):
    code: int


class Missed(msgspec.Struct, tag=True, array_like=True):
    """The sender missed an envelope, which may have opened a tunnel that it knows nothing of."""


class Stopped(msgspec.Struct, tag=True, array_like=True):
    """The sender will answer nothing more."""


Note = Enter | Ask | Depart | Answer | Close | Missed | Stopped | News | Sighted


class Envelope(msgspec.Struct, array_like=True):
    format: int
    sender: str
    #: Counts the envelopes from one node to another, so that a lost one is noticed.
    #: None on those to all nodes.
    number: int | None
    notes: list[Note]


write = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Envelope).decode


def read(data: bytes) -> Envelope | None:
    """None if it is from a release that this one cannot talk to."""
    try:
        envelope = _decode(data)
    except msgspec.DecodeError:
        return None
    return envelope if envelope.format == FORMAT else None
