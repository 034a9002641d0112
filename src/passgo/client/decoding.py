"""A room's JSON as the engine's types. Whatever a later server has added is skipped."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import inspect

from passgo.engine.events import Event
from passgo.engine.formats.invalid import member_for
from passgo.engine.options import Option
from passgo.engine.table import Table
from passgo.engine.view import View


class GameSeen(msgspec.Struct):
    step: int
    view: View


class _You(msgspec.Struct):
    options: list[Option] = []


class UpdateSeen(msgspec.Struct):
    """As much of an update as a move needs."""

    you: _You
    game: GameSeen | None = None


_TABLE, _EVENT, _UPDATE = inspect.multi_type_info([Table, Event, UpdateSeen])
_decode_update = msgspec.json.Decoder(UpdateSeen).decode


def read_update(text: str) -> UpdateSeen:
    # Sifting the keys is slow, and a load test shares its machine with the server.
    with contextlib.suppress(msgspec.ValidationError):
        return _decode_update(text)
    return msgspec.convert(
        _known_keys(msgspec.json.decode(text), _UPDATE), UpdateSeen, str_keys=True
    )


def read_table(table: dict[str, Any]) -> Table:
    return msgspec.convert(_known_keys(table, _TABLE), Table)


def events_in(beats: Iterable[dict[str, Any]]) -> Iterator[Event]:
    """The room's own notices are left out, as is any unknown kind of event."""
    for beat in beats:
        with contextlib.suppress(msgspec.ValidationError):
            yield msgspec.convert(_known_keys(beat.get("event"), _EVENT), Event)


def _known_keys(value: Any, kind: inspect.Type) -> Any:
    """Settings and goods refuse unknown keys, so that a person's typing mistake is reported."""
    if isinstance(kind, inspect.UnionType):
        kind = member_for(value, kind)
    match kind, value:
        case inspect.StructType(fields=fields, tag_field=tag), dict():
            known = {
                field.encode_name: field.type for field in fields if field.encode_name in value
            }
            kept = {key: _known_keys(value[key], inner) for key, inner in known.items()}
            return kept | ({tag: value.get(tag)} if tag else {})
        case inspect.TupleType(item_types=kinds), list():
            return [*map(_known_keys, value, kinds)]
        case inspect.CollectionType(item_type=inner), list():
            return [_known_keys(item, inner) for item in value]
    return value
