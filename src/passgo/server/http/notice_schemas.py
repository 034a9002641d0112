"""What the routes of notices take and give."""

from typing import Annotated, Literal

import msgspec

Hour = Annotated[int, msgspec.Meta(ge=0, le=23)]
_Short = Annotated[str, msgspec.Meta(max_length=100)]


class QuietTime(msgspec.Struct, forbid_unknown_fields=True):
    """There is none if the two are equal."""

    begins: Hour
    ends: Hour


class PushEndpoint(msgspec.Struct, forbid_unknown_fields=True):
    endpoint: str
    p256dh: _Short
    auth: _Short


class NoticeChoice(msgspec.Struct, forbid_unknown_fields=True):
    way: Literal["push", "ntfy"]
    #: The device's time zone, such as "Europe/Paris".
    zone: _Short
    #: For `push`.
    subscription: PushEndpoint | None = None
    #: Null leaves it as it is.
    quiet: QuietTime | None = None


class NoticeState(msgspec.Struct):
    #: The site's stable https address, if it has one. Web Push works there alone.
    push_site: str | None
    #: What to subscribe with. Null with no `push_site`, or without the `push` extra.
    push_key: str | None
    ntfy_server: str | None
    #: How this device is reached.
    way: Literal["push", "ntfy"] | None
    #: The name of its topic on `ntfy_server`.
    topic: str | None
    quiet: QuietTime


#: `make types` writes these for the client.
PUBLISHED: tuple[type, ...] = (NoticeChoice, NoticeState)
