"""Parsing a record's file within a bounded memory, whatever it holds.

Parsed JSON can take 50 times the size of its text. A light file is parsed whole. In a heavy one,
unknown keys are skipped unparsed, and the dice and actions are read into compact forms.
"""

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, overload

import msgspec

from passgo.engine.actions import Action, spelled
from passgo.engine.dice_and_decks import THROWS, Throw
from passgo.engine.formats import json_text
from passgo.engine.formats.invalid import Invalid
from passgo.text.phrase import phrase

_HEAVIEST = 40 * 1024 * 1024
#: Keys after these are not looked at for misspellings.
_MOST_KEYS = 1000
_LONGEST_KEY = 50
_TO_ASCII = bytes(range(128)).ljust(256, b"?")
_LONG_LIST = re.compile(rb"\[[^][{,][^][{,]*+,(?:[^][{,]*+,){99}")
_GOOD_DICE = re.compile(rb"(?:[\[,]\[[1-6],[1-6]\])*+")
#: Each throw by its two digits, read as one 16-bit number.
_THROW_OF = {memoryview(b"%d%d" % throw).cast("H")[0]: throw for throw in THROWS}


class Parsed(NamedTuple):
    #: The parsed JSON, not yet validated.
    json: object
    #: The keys that were too heavy for `json`, already checked.
    compact: dict[str, Any]
    #: The file's first top-level keys, each cut short.
    keys: list[str]


class PackedActions(Sequence[dict[str, Any]]):
    """Gives actions as a record spells them, and keeps them in a tenth of the memory."""

    def __init__(self, actions: list[Action]) -> None:
        self.actions = actions

    def __len__(self) -> int:
        return len(self.actions)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(spelled, self.actions)

    @overload
    def __getitem__(self, at: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, at: slice) -> list[dict[str, Any]]: ...
    def __getitem__(self, at: int | slice) -> dict[str, Any] | list[dict[str, Any]]:
        if isinstance(at, slice):
            return [*map(spelled, self.actions[at])]
        return spelled(self.actions[at])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]


def parse_record(data: bytes, known: Sequence[str]) -> Parsed:
    """`known` are the top-level keys that are wanted. Raises `Invalid`."""
    data = json_text.as_utf8(data)
    if json_text.weight(data) <= _HEAVIEST:
        whole = json_text.parse(data)
        keys = list(whole)[:_MOST_KEYS] if isinstance(whole, dict) else []
        return Parsed(whole, {}, [key[:_LONGEST_KEY] for key in keys])
    json_text.check_syntax(data)
    if not re.match(rb"\s*{", data):
        raise Invalid("", phrase("file.no_object"))
    light: dict[str, object] = {}
    compact: dict[str, Any] = {}
    keys, room = _first_keys(data), _HEAVIEST
    for key, part in _parts(data, known):
        if (needed := json_text.weight(part)) <= room:
            room -= needed
            light[key] = json_text.parse(part)
        elif key == "dice":
            compact[key] = _dice(part)
        elif key == "actions":
            compact[key] = _actions(part)
        elif key == "board":
            # No board is this large, and a bad one is only warned of.
            light[key] = None
        else:
            raise Invalid(key, phrase("file.heavy", count=len(part)))
    return Parsed(light, compact, keys)


def _parts(data: bytes, known: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """Each known key's text. The two that have compact forms come last, and get what is left."""
    order = sorted(known, key=lambda key: key in ("dice", "actions"))
    kind = msgspec.defstruct("Parts", [(key, msgspec.Raw, None) for key in order])
    parts = msgspec.json.decode(data, type=kind)
    return ((key, bytes(part)) for key in order if (part := getattr(parts, key)) is not None)


class _Key:
    pass


class _Enough(Exception):
    pass


def _first_keys(data: bytes) -> list[str]:
    keys: list[str] = []

    def note(_kind: type, key: str) -> _Key:
        if len(keys) == _MOST_KEYS:
            raise _Enough
        keys.append(key[:_LONGEST_KEY])
        return _Key()

    # One wide character, plain or escaped, would make a huge key take four times the memory.
    narrow = data.translate(_TO_ASCII).replace(b"\\u", b"\\n")
    with contextlib.suppress(_Enough):
        msgspec.json.decode(narrow, type=dict[_Key, msgspec.Raw], dec_hook=note)
    return keys


def _dice(part: bytes) -> list[Throw]:
    """Equal throws share one tuple."""
    text = part.translate(None, b" \t\r\n")
    good = found.end() if (found := _GOOD_DICE.match(text)) else 0
    if text != b"[]" and (not good or good != len(text) - 1):
        raise Invalid(f"dice[{good // len(',[1,1]')}]", phrase("file.two_dice"))
    return [*map(_THROW_OF.__getitem__, memoryview(text.translate(None, b"[],")).cast("H"))]


def _actions(part: bytes) -> PackedActions:
    # An error would quote a string whole, which for wide characters takes too much memory.
    if not part.isascii() or b"\\" in part:
        raise Invalid("actions", phrase("file.odd_character"))
    if _LONG_LIST.search(part):
        raise Invalid("actions", phrase("file.long_list"))
    try:
        return PackedActions(msgspec.json.decode(part, type=list[Action]))
    except msgspec.ValidationError as error:
        message = str(error)
    path = re.search(r" - at `\$(\[[\w.\[\]]*)`$", message[-100:])
    fault = message[:60].partition(" - at `")[0]
    raise Invalid(f"actions{path[1] if path else ''}", phrase("file.malformed", fault=fault))
