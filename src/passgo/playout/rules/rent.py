"""What a deed charges. The amounts come from the engine."""

from passgo.engine.board import SET_OF, SIZE, SPACES
from passgo.engine.rules.rent import rent_for
from passgo.engine.table import PAR
from passgo.playout.deed_masks import SET_AT
from passgo.playout.flat_table import AT_LARGE, HOUSE_PRICES, RENTS, FlatTable

#: A bare deed's rent, by how many of its set are held.
_BARE_RENTS = tuple(
    tuple(rent_for(at, held) if 0 < held <= len(SET_OF[at]) else 0 for held in range(5))
    for at in range(SIZE)
)
_IS_UTILITY = tuple(space.type == "utility" for space in SPACES)


def printed_rent(table: FlatTable, deed: int, roll: int) -> int:
    """What an owned deed charges, before inflation."""
    if table.level[deed]:
        return RENTS[deed][table.level[deed]]
    if table.mortgaged >> deed & 1:
        return 0
    whole = SET_AT[deed]
    if HOUSE_PRICES[deed] and table.mortgaged & whole and table.rules.mortgage_breaks_set:
        return RENTS[deed][0]
    rent = _BARE_RENTS[deed][(table.held[table.owner[deed]] & whole).bit_count()]
    return rent * roll if _IS_UTILITY[deed] else rent


def inflated(table: FlatTable, rent: int) -> int:
    return rent * table.rent_percent // PAR


def jail_waives_rent(table: FlatTable) -> bool:
    return not table.rules.jail_rent


def is_waived(table: FlatTable, owner: int) -> bool:
    """Whether the owner collects nothing just now."""
    return jail_waives_rent(table) and table.jail[owner] != AT_LARGE
