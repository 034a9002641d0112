"""Something to say, in no language yet."""

from typing import Union

import msgspec

#: An argument's name says what its number stands for. Any other is a count.
SEAT_ARGUMENTS = ("player", "other", "payer", "payee")
MONEY_ARGUMENTS = ("amount", "cash", "house", "hotel")
SPACE_ARGUMENTS = ("space",)
#: Its text is someone's name.
NAME_ARGUMENTS = ("name", "old")

#: In a list, a number is a space. msgspec cannot resolve a forward reference written with `|`.
Argument = Union[int, str, "Phrase", list[Union[int, "Phrase"]]]


class Phrase(msgspec.Struct, frozen=True, omit_defaults=True):
    """A key of the catalogues, and the arguments for its message."""

    key: str
    args: dict[str, Argument] = {}


def phrase(key: str, /, **args: Argument) -> Phrase:
    return Phrase(key, args)


def verbatim(text: str) -> Phrase:
    """Words that only a programmer will read, and that therefore stay English."""
    return Phrase("verbatim", {"text": text})
