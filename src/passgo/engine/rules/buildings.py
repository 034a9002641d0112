"""Houses and hotels (B1 to B4, H5)."""

from typing import Literal

from passgo.engine.action_context import Play
from passgo.engine.actions import Build, Sell, SellSet
from passgo.engine.board import HOTEL, SET_OF, SPACES
from passgo.engine.refusal import Refusal, short_of
from passgo.engine.rules.mortgage import check_held
from passgo.engine.table import Table
from passgo.text.phrase import phrase

Piece = Literal["house", "hotel"]
_HOUSES_IN_A_HOTEL = HOTEL - 1


def next_piece(table: Table, street: int) -> Piece:
    return "hotel" if table.level[street] == HOTEL - 1 else "house"


def stock(table: Table, piece: Piece) -> int:
    return table.hotels if piece == "hotel" else table.houses


def set_level(table: Table, street: int, level: int) -> None:
    """Change a street's buildings, taking them from the bank's stock or returning them to it."""
    before = table.level[street]
    table.level[street] = level
    table.hotels += before // HOTEL - level // HOTEL
    table.houses += before % HOTEL - level % HOTEL


def clear_set(table: Table, space: int) -> None:
    for street in SET_OF[space]:
        set_level(table, street, 0)


def hotel_is_stuck(table: Table, street: int) -> bool:
    """Whether the street has a hotel that the bank has too few houses to replace (B3)."""
    return table.level[street] == HOTEL and table.houses < _HOUSES_IN_A_HOTEL


def check_site(table: Table, seat: int, space: int) -> Refusal | None:
    """Whether a street may take its next piece, cash aside."""
    if refusal := check_held(table, seat, space, "B1"):
        return refusal
    if not SPACES[space].house_price:
        return Refusal("B1", phrase("refusal.streets_only"))
    level = table.level[space]
    # A street with a building already stands in a whole set that has no mortgage.
    if not level:
        if not table.holds_set(seat, space):
            return Refusal("B1", phrase("refusal.whole_set"))
        if table.set_is_mortgaged(space):
            return Refusal("B1", phrase("refusal.lift_first"))
    elif level == HOTEL:
        return Refusal("B1", phrase("refusal.has_hotel", space=space))
    for street in SET_OF[space]:
        if table.level[street] < level and table.settings.even_building:
            return Refusal("B1", phrase("refusal.build_evenly", space=street))
    if table.hotels if level == HOTEL - 1 else table.houses:
        return None
    return Refusal("B2", phrase(f"refusal.none_left.{next_piece(table, space)}"))


def sites(table: Table, seat: int, piece: Piece) -> list[int]:
    """The streets on which a player may put that kind of piece, cash aside."""
    return [
        street
        for street in table.deeds_of(seat)
        if next_piece(table, street) == piece and not check_site(table, seat, street)
    ]


def check_build(table: Table, action: Build) -> Refusal | None:
    return check_site(table, action.seat, action.space) or short_of(
        "B1", SPACES[action.space].house_price, table.players[action.seat].cash
    )


def put_up(play: Play, seat: int, street: int, price: int) -> None:
    table = play.table
    piece = next_piece(table, street)
    set_level(table, street, table.level[street] + 1)
    play.pay(seat, "bank", price, piece, street)


def check_sell(table: Table, action: Sell) -> Refusal | None:
    if refusal := check_held(table, action.seat, action.space, "B3"):
        return refusal
    level = table.level[action.space]
    if not level:
        return Refusal("B3", phrase("refusal.no_buildings", space=action.space))
    for street in SET_OF[action.space]:
        if table.level[street] > level and table.settings.even_building:
            return Refusal("B3", phrase("refusal.sell_evenly", space=street))
    if hotel_is_stuck(table, action.space):
        return Refusal("B3", phrase("refusal.too_few_houses", count=table.houses))
    return None


def sale_value(street: int) -> int:
    return SPACES[street].house_price // 2


def sell(play: Play, action: Sell) -> None:
    table, street = play.table, action.space
    was_hotel = table.level[street] == HOTEL
    set_level(table, street, table.level[street] - 1)
    why: Literal["hotel_sale", "house_sale"] = "hotel_sale" if was_hotel else "house_sale"
    play.pay("bank", action.seat, sale_value(street), why, street)


def check_sell_set(table: Table, action: SellSet) -> Refusal | None:
    if refusal := check_held(table, action.seat, action.space, "B4"):
        return refusal
    if not table.set_is_built(action.space):
        return Refusal("B4", phrase("refusal.set_unbuilt"))
    return None


def set_sale_value(table: Table, space: int) -> int:
    return sum(table.level[street] * sale_value(street) for street in SET_OF[space])


def sell_set(play: Play, action: SellSet) -> None:
    table = play.table
    proceeds = set_sale_value(table, action.space)
    clear_set(table, action.space)
    play.pay("bank", action.seat, proceeds, "set_sale", action.space)
