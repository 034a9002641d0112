"""Where a building may be bought or sold."""

from passgo.engine.board import HOTEL
from passgo.playout import moves
from passgo.playout.deed_masks import SET_AT, bits
from passgo.playout.flat_table import FlatTable


def may_build(table: FlatTable, street: int) -> bool:
    """For a street of a whole set: whether its level and the bank's stock allow another piece."""
    level = table.level[street]
    if level == HOTEL or not (table.hotels if level == HOTEL - 1 else table.houses):
        return False
    if table.rules.even_building:
        for other in bits(SET_AT[street]):
            if table.level[other] < level:
                return False
    return True


def takes_piece(table: FlatTable, street: int, hotel: bool) -> bool:
    """For a street of a whole set: whether it is ready for a hotel, or else for a house."""
    if (table.level[street] == HOTEL - 1) != hotel or SET_AT[street] & table.mortgaged:
        return False
    return may_build(table, street)


def took_last_piece(table: FlatTable) -> bool:
    """Whether the last move may start an auction, past which nothing can be planned."""
    if not table.rules.last_building_auction or not table.moved:
        return False
    move = table.moves[table.moved - 1]
    street = move & moves.SPACE_BITS
    left = table.hotels if table.level[street] == HOTEL else table.houses
    return move == moves.BUILD + street and left == 0


def may_sell(table: FlatTable, street: int) -> bool:
    if table.rules.even_building:
        for other in bits(SET_AT[street]):
            if table.level[other] > table.level[street]:
                return False
    return table.level[street] > 0


def hotel_is_stuck(table: FlatTable, street: int) -> bool:
    """Whether it has a hotel that the bank has too few houses to replace."""
    return table.level[street] == HOTEL and table.houses < HOTEL - 1
