"""The 40 spaces, their sets and the two decks: the facts that no setting changes."""

from importlib.resources import files
from typing import Any, Literal

import msgspec

from passgo.text.english import English

Deck = Literal["chance", "chest"]
SpaceType = Literal[
    "go",
    "street",
    "railroad",
    "utility",
    "chance",
    "chest",
    "tax",
    "jail",
    "free_parking",
    "go_to_jail",
]

SIZE = 40
GO = 0
INCOME_TAX = 4
JAIL = 10
HOTEL = 5
HOUSE_STOCK = 32
HOTEL_STOCK = 12
JAIL_FINE = 50
RAILROAD_RENTS = (25, 50, 100, 200)
UTILITY_FACTORS = (4, 10)


class Space(msgspec.Struct, frozen=True):
    index: int
    name: str
    type: SpaceType
    price: int = 0
    group: str = ""
    house_price: int = 0
    rents: tuple[int, ...] = ()
    amount: int = 0


class _Board(msgspec.Struct):
    spaces: tuple[dict[str, Any], ...]
    chance: tuple[str, ...]
    chest: tuple[str, ...]


_board = msgspec.json.decode(files(__package__).joinpath("board.json").read_bytes(), type=_Board)

#: With the US board's names, in English. `passgo.text.boards` has the others.
SPACES = tuple(
    msgspec.convert(facts | {"name": English().space(facts["index"])}, Space)
    for facts in _board.spaces
)
DECKS: dict[Deck, tuple[str, ...]] = {"chance": _board.chance, "chest": _board.chest}
DEEDS = tuple(space.index for space in SPACES if space.price)

#: The name of each space's set: a colour, "railroad" or "utility". Empty where there is no deed.
SET_NAME = tuple((space.group or space.type) if space.price else "" for space in SPACES)
SETS = {name: tuple(deed for deed in DEEDS if SET_NAME[deed] == name) for name in SET_NAME if name}
#: The deeds in each space's set, itself included.
SET_OF = tuple(SETS.get(name, ()) for name in SET_NAME)


def tenth(amount: int) -> int:
    """10%, rounded up."""
    return (amount + 9) // 10


MORTGAGE = tuple(space.price // 2 for space in SPACES)
INTEREST = tuple(tenth(value) for value in MORTGAGE)
LIFT = tuple(value + tenth(value) for value in MORTGAGE)
