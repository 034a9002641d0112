"""Outside data that cannot be used, with its place and cause in plain words.

msgspec's `ValidationError` (0.23) holds only an English message: no path, value or expected type.
For 34 wrong settings, that message quoted the wrong value in 7. So it is parsed here, to quote the
value and to make a phrase that can be translated.
"""

import difflib
import json
import re
from collections.abc import Mapping
from itertools import islice
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from passgo.text.english import english
from passgo.text.phrase import Phrase, phrase, verbatim

T = TypeVar("T")

_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a decimal number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}
_LONGEST_QUOTE = 40


class Invalid(ValueError):
    """Settings, a position or a record that make no game."""

    def __init__(self, place: str | Phrase, cause: str | Phrase) -> None:
        #: `phrase` is the cause and `told` the whole message, both translatable.
        self.phrase = cause if isinstance(cause, Phrase) else verbatim(cause)
        self.told = phrase("file.at", place=place, cause=self.phrase) if place else self.phrase
        super().__init__(english(self.told))
        self.place = english(place) if isinstance(place, Phrase) else place
        self.cause = english(self.phrase)


def convert(data: object, kind: type[T], place: str = "", *, name_type: bool = False) -> T:
    """Check parsed JSON against a type. Raises `Invalid`.

    `name_type` is for data that may come from a program: a non-integer's type is then named.
    """
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        fault, path = _split(str(error), data)
        cause = _cause(fault, path, data, kind, name_type=name_type)
        raise Invalid((place + path).lstrip("."), cause) from None
    except UnicodeError:
        raise Invalid(place, phrase("file.bad_text")) from None


def quote(value: object) -> str:
    """A value as JSON spells it, cut short."""
    text = json.dumps(_start_of(value, _LONGEST_QUOTE + 1), default=str, skipkeys=True)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def _start_of(value: object, length: int) -> object:
    """Enough of a value for that many characters of JSON, however large or deep it is."""
    if length <= 0:
        return None
    if isinstance(value, str):
        return value[:length]
    if isinstance(value, list | tuple):
        return [_start_of(item, length - 1 - 3 * at) for at, item in enumerate(value[:length])]
    if isinstance(value, dict):
        pairs = enumerate(islice(value.items(), length))
        return {_start_of(k, length): _start_of(v, length - 4 - 6 * at) for at, (k, v) in pairs}
    return value


def type_name(value: object) -> str:
    kind = type(value)
    package = kind.__module__.partition(".")[0]
    return kind.__name__ if package == "builtins" else f"{package}.{kind.__name__}"


def _split(message: str, data: object) -> tuple[str, str]:
    """The fault and the path in a msgspec message, which may quote a key that looks like a path."""
    key = message.removeprefix("Object contains unknown field `").removesuffix("`")
    if isinstance(data, Mapping) and key in data:
        return message, ""
    found = re.fullmatch(r"(.*) - at `\$(.*)`", message, re.DOTALL)
    return (found[1], found[2]) if found else (message, "")


def _cause(fault: str, path: str, data: object, kind: object, *, name_type: bool) -> Phrase:
    value, expected = _follow(path, data, inspect.type_info(kind))
    given = quote(value)
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", fault, re.DOTALL):
        close = difflib.get_close_matches(found[1][:_LONGEST_QUOTE], _keys(expected), n=1)
        if close:
            return phrase("file.misspelt_key", key=quote(found[1]), meant=close[0])
        return phrase("file.unknown_key", key=quote(found[1]))
    if found := re.fullmatch(r"Object missing required field `(.*)`", fault):
        return phrase("file.missing_key", key=found[1])
    if fault.startswith("Invalid"):
        if isinstance(expected, inspect.LiteralType):
            known = ", ".join(map(quote, expected.values))
            return phrase("file.not_one_of", given=given, known=known)
        return phrase("file.unknown_value", given=given)
    if isinstance(expected, inspect.IntType):
        if re.fullmatch(r"Expected `int` [<>]= -?\d+", fault):
            if expected.le is None:
                return phrase("invalid.too_small", least=expected.ge or 0, given=given)
            return phrase("invalid.range", least=expected.ge or 0, most=expected.le, given=given)
        if name_type:
            given += f" ({type_name(value)})"
    return _wrong_type(fault.partition(", got")[0], given)


def _wrong_type(wanted: str, given: str) -> Phrase:
    kind = wanted.removeprefix("Expected `").removesuffix("`")
    if kind in _TYPE_WORDS:
        return phrase(f"file.expected.{kind}", given=given)
    # A union, a length or a pattern: msgspec's own words, with JSON's names for the types.
    words = re.sub(r"`(.*?)`", _type_words, wanted)
    return verbatim(f"{words[:1].lower()}{words[1:]}, not {given}")


def _type_words(found: re.Match[str]) -> str:
    return " or ".join(_TYPE_WORDS.get(name, name) for name in found[1].split(" | "))


def _keys(expected: inspect.Type | None) -> list[str]:
    if isinstance(expected, inspect.StructType):
        return [field.encode_name for field in expected.fields]
    return []


def _follow(path: str, value: Any, root: inspect.Type) -> tuple[Any, inspect.Type | None]:
    """Walk one of msgspec's error paths through both the data and its type."""
    expected = _narrow(root, value)
    for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        value = value[key] if key else value[int(index)]
        if isinstance(expected, inspect.StructType):
            inner = next((f.type for f in expected.fields if f.encode_name == key), None)
        elif isinstance(expected, inspect.TupleType):
            inner = expected.item_types[int(index)]
        else:
            inner = getattr(expected, "item_type", None)
        expected = _narrow(inner, value)
    return value, expected


def _narrow(expected: inspect.Type | None, value: object) -> inspect.Type | None:
    """The member of a union that the value was meant to be."""
    if not isinstance(expected, inspect.UnionType):
        return expected
    for member in expected.types:
        if isinstance(member, inspect.StructType) and member.tag_field:
            if isinstance(value, Mapping) and value.get(member.tag_field) == member.tag:
                return member
        elif not isinstance(member, inspect.NoneType):
            return member
    return None
