"""A saved game: all of its state, secrets included."""

import msgspec

from passgo.engine.dice_and_decks import Luck
from passgo.engine.formats.invalid import Invalid
from passgo.engine.formats.position import Position
from passgo.engine.table import Table

FORMAT = 1


class SavedGame(msgspec.Struct):
    format: int
    table: Table
    luck: Luck
    start: Position | None


class _Format(msgspec.Struct):
    format: int


def write(table: Table, luck: Luck, start: Position | None) -> bytes:
    return msgspec.json.encode(SavedGame(FORMAT, table, luck, start))


def read(data: bytes) -> SavedGame:
    """Raises `Invalid`."""
    try:
        found = msgspec.json.decode(data, type=_Format).format
        if found != FORMAT:
            raise Invalid("format", f"this release reads saved games of format 1, not {found}")
        return msgspec.json.decode(data, type=SavedGame)
    except msgspec.DecodeError as error:
        raise Invalid("", f"not a saved game: {error}") from None
