"""Outside data that cannot be used, with its place and cause in plain words."""

import difflib
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from passgo.text.english import english
from passgo.text.phrase import Phrase, phrase, verbatim

T = TypeVar("T")
#: Each fault's place and cause.
_Faults = Iterator[tuple[str, Phrase]]

#: For each type of msgspec's: its name in the catalogues, and the Python types that it takes.
_JSON_TYPES: dict[type, tuple[str, tuple[type, ...]]] = {
    inspect.IntType: ("int", (int,)),
    inspect.FloatType: ("float", (int, float)),
    inspect.StrType: ("str", (str,)),
    inspect.BoolType: ("bool", (bool,)),
    inspect.ListType: ("array", (list, tuple)),
    inspect.TupleType: ("array", (list, tuple)),
    inspect.VarTupleType: ("array", (list, tuple)),
    inspect.DictType: ("object", (dict,)),
    inspect.StructType: ("object", (dict,)),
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
        # msgspec's error is only an English sentence, so find the fault again to translate it.
        faults = _faults(data, inspect.type_info(kind), place, name_type)
        at, cause = next(faults, (place, verbatim(str(error))))
        raise Invalid(at.lstrip("."), cause) from None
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


def member_for(value: object, union: inspect.UnionType) -> inspect.Type:
    """The member of a union that the value was meant to be. If none fits, the first."""
    for member in union.types:
        if isinstance(member, inspect.StructType) and member.tag_field:
            if isinstance(value, dict) and value.get(member.tag_field) == member.tag:
                return member
        elif isinstance(member, inspect.LiteralType):
            if value in member.values:
                return member
        elif type(value) in _JSON_TYPES.get(type(member), ("", (type(None),)))[1]:
            return member
    return union.types[0]


def _faults(value: Any, expected: inspect.Type, place: str, name_type: bool) -> _Faults:
    """Where a value does not fit its type, and why. Limits on text are left to msgspec."""
    if isinstance(expected, inspect.UnionType):
        expected = member_for(value, expected)
    name, types = _JSON_TYPES.get(type(expected), ("", ()))
    if types and type(value) not in types:
        named = f" ({type_name(value)})" if name_type and name == "int" else ""
        yield place, phrase(f"file.expected.{name}", given=quote(value) + named)
        return
    if isinstance(expected, inspect.IntType) and (least := expected.ge) is not None:
        if expected.le is not None and not least <= value <= expected.le:
            yield place, phrase("invalid.range", least=least, most=expected.le, given=quote(value))
        elif value < least:
            yield place, phrase("invalid.too_small", least=least, given=quote(value))
        return
    match expected:
        case inspect.StructType():
            yield from _struct_faults(value, expected, place, name_type)
        case inspect.TupleType(item_types=kinds) if len(value) != len(kinds):
            yield place, verbatim(f"expected a list of {len(kinds)}, not {quote(value)}")
        case inspect.TupleType(item_types=kinds):
            for at, kind in enumerate(kinds):
                yield from _faults(value[at], kind, f"{place}[{at}]", name_type)
        case inspect.CollectionType(item_type=kind) if types:
            for at, item in enumerate(value):
                yield from _faults(item, kind, f"{place}[{at}]", name_type)
        case inspect.LiteralType(values=known) if value not in known:
            listed = ", ".join(map(quote, known))
            yield place, phrase("file.not_one_of", given=quote(value), known=listed)


def _struct_faults(
    value: dict[Any, Any], expected: inspect.StructType, place: str, name_type: bool
) -> _Faults:
    fields, tag = {field.encode_name: field for field in expected.fields}, expected.tag_field
    if tag and tag not in value:
        yield place, phrase("file.missing_key", key=tag)
    elif tag and value[tag] != expected.tag:
        yield f"{place}.{tag}", phrase("file.unknown_value", given=quote(value[tag]))
    for key, item in value.items():
        if key in fields:
            yield from _faults(item, fields[key].type, f"{place}.{key}", name_type)
        elif key != tag and expected.forbid_unknown_fields:
            if close := difflib.get_close_matches(str(key)[:_LONGEST_QUOTE], fields, n=1):
                yield place, phrase("file.misspelt_key", key=quote(key), meant=close[0])
            else:
                yield place, phrase("file.unknown_key", key=quote(key))
    for key, field in fields.items():
        if field.required and key not in value:
            yield place, phrase("file.missing_key", key=key)
