"""A caller's Python values as plain ones: any integer, such as NumPy's, becomes an `int`.

The rules take only plain values, so a table, a save or a record can always be written as JSON.
"""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, get_args

import msgspec
from msgspec import UNSET

from passgo.engine.actions import NOTHING, Accept, Action, Bid, Counter, Goods, Offer
from passgo.engine.dice_and_decks import Throw
from passgo.engine.formats.invalid import Invalid, quote, type_name
from passgo.engine.refusal import Refusal, Refused
from passgo.text.phrase import verbatim

_DEEPEST = 100
_ACTIONS = frozenset(get_args(Action))
_WITH_SPACE = frozenset(kind for kind in _ACTIONS if kind.__struct_fields__ == ("seat", "space"))


def integer(value: Any, place: str) -> int:
    """Raises `Invalid`, as do the others here."""
    # Older NumPy lets its bool be an index, with a warning.
    if type(value).__name__ not in ("bool", "bool_"):
        try:
            return operator.index(value)
        except TypeError:
            pass
    raise _wrong_type(place, "a whole number", value)


def plain_text(value: Any, place: str) -> str:
    """An integer stands for its digits."""
    if isinstance(value, str):
        return str.__str__(value)
    try:
        return str(integer(value, place))
    except Invalid:
        raise _wrong_type(place, "text or a whole number", value) from None


def plain_dice(dice: Any) -> tuple[Throw, ...]:
    throws = _items(dice, "dice")
    return tuple(map(_throw, throws, range(len(throws))))


def _throw(given: Any, index: int) -> Throw:
    if _all(int, given) and len(given) == 2:
        return given[0], given[1]
    place = f"dice[{index}]"
    match _integers(given, place):
        case first, second:
            return first, second
    raise _wrong_type(place, "two dice", given)


def plain_json(value: Any, place: str, depth: int = 0) -> Any:
    """A copy made of JSON's types. Whether each is the right one is for `convert` to say."""
    if value is None or type(value) is int or isinstance(value, bool | float):
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if depth > _DEEPEST:
        raise Invalid(place.partition(".")[0], "is nested too deeply")
    if isinstance(value, Mapping):
        pairs = ((plain_text(key, f"a key of {place}"), item) for key, item in value.items())
        return {key: plain_json(item, f"{place}.{key[:40]}", depth + 1) for key, item in pairs}
    if _is_list(value):
        return [plain_json(item, f"{place}[{at}]", depth + 1) for at, item in enumerate(value)]
    if hasattr(value, "__index__"):
        return integer(value, place)
    raise _wrong_type(place, "a whole number, text, true or false", value)


def plain_action(action: Action) -> Action:
    """Raises `Refused`, since that is what `Game.apply` raises for a bad action."""
    if is_plain(action):
        return action
    try:
        return with_plain_fields(action)
    except Invalid as error:
        raise Refused(Refusal("W1", verbatim(f"Malformed action: {error}."))) from None


def with_plain_fields(action: Action) -> Action:
    """Raises `Invalid`."""
    if type(action) not in _ACTIONS:
        raise _wrong_type("", "an action", action)
    fields = {name: _field(name, getattr(action, name)) for name in action.__struct_fields__}
    return msgspec.structs.replace(action, **fields)


def is_plain(action: Any) -> bool:
    kind = type(action)
    if kind in _WITH_SPACE:
        return type(action.seat) is type(action.space) is int
    if kind not in _ACTIONS or type(action.seat) is not int:
        return False
    if kind is Bid:
        return type(action.amount) is int and (action.space is UNSET or type(action.space) is int)
    if kind is Offer or kind is Counter:
        to = kind is Counter or type(action.to) is int
        return to and _all(int, action.lift) and _are_plain(action.give) and _are_plain(action.take)
    return kind is not Accept or _all(int, action.lift)


def _are_plain(goods: Any) -> bool:
    return goods is NOTHING or (
        type(goods) is Goods
        and type(goods.cash) is int
        and _all(int, goods.deeds)
        and _all(str, goods.jail_cards)
    )


def _all(kind: type, items: Any) -> bool:
    if type(items) is not tuple:
        return False
    for item in items:  # noqa: SIM110
        if type(item) is not kind:
            return False
    return True


def _field(name: str, value: Any) -> object:
    if name in ("give", "take"):
        return _goods(value, name)
    if name == "lift":
        return _integers(value, name)
    return value if value is UNSET and name == "space" else integer(value, name)


def _goods(goods: Any, place: str) -> Goods:
    if not isinstance(goods, Goods):
        raise _wrong_type(place, "Goods", goods)
    cards = plain_json(_items(goods.jail_cards, f"{place}.jail_cards"), f"{place}.jail_cards")
    return Goods(
        integer(goods.cash, f"{place}.cash"), _integers(goods.deeds, f"{place}.deeds"), tuple(cards)
    )


def _integers(values: Any, place: str) -> tuple[int, ...]:
    return tuple(integer(item, f"{place}[{at}]") for at, item in enumerate(_items(values, place)))


def _items(values: Any, place: str) -> tuple[Any, ...]:
    if not _is_list(values):
        raise _wrong_type(place, "a list", values)
    return tuple(values)


def _is_list(value: object) -> bool:
    # An array of no dimensions is one number.
    listed = isinstance(value, Iterable) and getattr(value, "ndim", 1) != 0
    return listed and not isinstance(value, str | bytes | Mapping)


def _wrong_type(place: str, wanted: str, value: object) -> Invalid:
    return Invalid(place, f"expected {wanted}, not {quote(value)} ({type_name(value)})")
