"""A phrase in English, from the catalogue that the client's English comes from."""

import functools
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec
from pyicumessageformat import Parser

from passgo.text.boards import DEFAULT_BOARD, SPACE_KEYS, Board, currency_of, deed_name
from passgo.text.phrase import (
    MONEY_ARGUMENTS,
    NAME_ARGUMENTS,
    SEAT_ARGUMENTS,
    SPACE_ARGUMENTS,
    Argument,
    Phrase,
)

MESSAGES = msgspec.json.decode(
    files(__package__).joinpath("catalogues/en.json").read_bytes(), type=dict[str, str]
)

_SIGNS = {"USD": "$", "GBP": "£", "EUR": "€", "JPY": "¥", "INR": "₹"}

#: Text, or an argument as the parser describes it.
_Part = str | dict[str, Any]


@functools.cache
def _parsed(key: str) -> list[_Part]:
    parts: list[_Part] = Parser().parse(MESSAGES[key])
    return parts


class English(NamedTuple):
    """Without `players`, a seat stands in the text as `{2}`, for a client to fill in.

    >>> rent = Phrase("event.paid.rent", {"payer": 0, "payee": 1, "amount": 2000, "space": 39})
    >>> English().say(rent)
    '{0} paid {1} $2,000 rent for Boardwalk.'
    >>> English("uk", ["Ada", "Bo"]).say(rent)
    'Ada paid Bo £2,000 rent for Mayfair.'
    """

    board: Board = DEFAULT_BOARD
    players: Sequence[str] | None = None

    def say(self, phrase: Phrase) -> str:
        return self._join(_parsed(phrase.key), phrase.args)

    def space(self, index: int) -> str:
        return MESSAGES[SPACE_KEYS[index]] if index in SPACE_KEYS else deed_name(self.board, index)

    def money(self, amount: int) -> str:
        code = currency_of(self.board)
        return f"{_SIGNS.get(code) or code + ' '}{amount:,}"

    def _join(self, parts: list[_Part], args: Mapping[str, Argument]) -> str:
        return "".join([p if isinstance(p, str) else self._fill(p, args) for p in parts])

    def _fill(self, part: dict[str, Any], args: Mapping[str, Argument]) -> str:
        name, kind = part["name"], part.get("type")
        value = args[name]
        if kind is None:
            return self._value(name, value)
        if kind == "number":
            return f"{value:,}"
        options = part["options"]
        if kind == "plural":
            chosen = options.get(f"={value}", options.get("one") if value == 1 else None)
        else:
            chosen = options.get(value) if isinstance(value, str) else None
        return self._join(options["other"] if chosen is None else chosen, args)

    def _value(self, name: str, value: Argument) -> str:
        if isinstance(value, int):
            if name in SEAT_ARGUMENTS:
                return f"{{{value}}}" if self.players is None else self.players[value]
            if name in MONEY_ARGUMENTS:
                return self.money(value)
            return self.space(value) if name in SPACE_ARGUMENTS else str(value)
        if isinstance(value, str):
            # Right-to-left text in a name must not reorder the sentence around it.
            return f"\u2068{value}\u2069" if name in NAME_ARGUMENTS else value
        if isinstance(value, Phrase):
            return self.say(value)
        *rest, last = (self._value("space", item) for item in value)
        return f"{', '.join(rest)} and {last}" if rest else last


#: As the Python API and protocol 1 give it: with the US board, so that no user's text is in it
#: where a client looks for `{2}`.
english = English().say
