"""Boards: names and a currency over the same 40 spaces. No rule depends on one."""

import re
import unicodedata
from importlib.resources import files
from typing import Any

import msgspec

from passgo.text.phrase import Phrase, phrase

DEFAULT_BOARD = "us"
LONGEST_SPACE_NAME = 40


class Town(msgspec.Struct, frozen=True):
    """A host's own board. A deed that it leaves out keeps its US name."""

    name: str = ""
    #: An ISO 4217 code.
    currency: str = "USD"
    spaces: dict[int, str] = {}


class Edition(msgspec.Struct, frozen=True):
    """A board that comes with the game."""

    name: str
    currency: str
    #: The countries in which it is offered first.
    regions: list[str]
    #: Each deed's name, and then its short name for a tile.
    deeds: dict[int, tuple[str, str]]


#: An edition's id, or a town.
Board = str | Town

EDITIONS = msgspec.json.decode(
    files(__package__).joinpath("boards.json").read_bytes(), type=dict[str, Edition]
)
_US = EDITIONS[DEFAULT_BOARD]

#: The spaces with no deed are named in the reader's language.
SPACE_KEYS = {
    0: "space.go",
    **dict.fromkeys((2, 17, 33), "space.chest"),
    4: "space.income_tax",
    **dict.fromkeys((7, 22, 36), "space.chance"),
    10: "space.jail",
    20: "space.free_parking",
    30: "space.go_to_jail",
    38: "space.luxury_tax",
}


class BadBoard(ValueError):
    def __init__(self, cause: Phrase) -> None:
        super().__init__(cause.key)
        self.phrase = cause


def deed_name(board: Board, deed: int) -> str:
    if isinstance(board, Town):
        return board.spaces.get(deed) or _US.deeds[deed][0]
    return EDITIONS[board].deeds[deed][0]


def currency_of(board: Board) -> str:
    return (board if isinstance(board, Town) else EDITIONS[board]).currency


def read_board(given: Any) -> Board:
    """A board from parsed JSON. Raises `BadBoard`.

    >>> read_board({"currency": "eur", "spaces": {"39": " Mill  Lane "}})
    Town(name='', currency='EUR', spaces={39: 'Mill Lane'})
    """
    if isinstance(given, str) and given in EDITIONS:
        return given
    if not isinstance(given, dict) or not given.keys() & Town.__struct_fields__:
        raise BadBoard(phrase("board.unknown", known=", ".join(EDITIONS)))
    currency, spaces = given.get("currency", _US.currency), given.get("spaces", {})
    if not (isinstance(currency, str) and re.fullmatch("[A-Za-z]{3}", currency)):
        raise BadBoard(phrase("board.bad_currency"))
    if not isinstance(spaces, dict) or not spaces.keys() <= set(map(str, _US.deeds)):
        raise BadBoard(phrase("board.bad_spaces"))
    names = {int(key): _read_name(name, f"spaces.{key}") for key, name in spaces.items()}
    return Town(
        _read_name(given.get("name", ""), "name"),
        currency.upper(),
        {deed: name for deed, name in sorted(names.items()) if name},
    )


def _read_name(given: object, place: str) -> str:
    if not isinstance(given, str):
        raise BadBoard(phrase("board.not_text", place=place))
    name = " ".join(given.split()) if len(given) <= 10 * LONGEST_SPACE_NAME else given
    if len(name) > LONGEST_SPACE_NAME:
        raise BadBoard(phrase("board.too_long", place=place, most=LONGEST_SPACE_NAME))
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise BadBoard(phrase("board.not_text", place=place))
    return name
