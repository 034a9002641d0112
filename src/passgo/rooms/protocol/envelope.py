"""What all of a client's messages have in common."""

from typing import Annotated

import msgspec

from passgo.engine.actions import snake_case

CommandId = Annotated[str, msgspec.Meta(min_length=1, max_length=36)]
SeatIndex = Annotated[int, msgspec.Meta(ge=0, le=7)]


class BaseMessage(msgspec.Struct, tag_field="type", tag=snake_case, forbid_unknown_fields=True):
    pass


class _Sent(BaseMessage, kw_only=True):
    #: Which of the device's members sends it. The default is the first.
    by: int | msgspec.UnsetType = msgspec.UNSET


class BaseCommand(_Sent):
    id: CommandId
