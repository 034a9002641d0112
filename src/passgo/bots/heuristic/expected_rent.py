"""What the board costs and pays a player, now and as rents rise."""

from passgo.engine.table import PAR
from passgo.playout.deed_masks import ALL_DEEDS, RAILROADS, DeedMask, bits
from passgo.playout.flat_table import FlatTable
from passgo.playout.landing_odds import MEAN_THROW, TURNS_A_LAP, VISITS
from passgo.playout.rules.rent import jail_waives_rent, printed_rent

#: The turns for which a bot foresees rising rents.
_AHEAD = 10
#: At higher rates the game ends before a set could pay for itself.
_MOST_RATE = 4.0


def rent_a_turn(table: FlatTable, deeds: DeedMask) -> float:
    """What owned deeds can expect from one rival's turn."""
    rent = 0.0
    for deed in bits(deeds & ~table.mortgaged):
        rent += VISITS[deed] * printed_rent(table, deed, MEAN_THROW)
    return rent * table.rent_percent / PAR


def lap_cost(table: FlatTable, seat: int) -> float:
    """The rent that a seat can expect to pay in one lap, on whole sets and railroads only.

    Once rents rise, the other deeds count too.
    """
    dear = ALL_DEEDS if table.rent_percent > PAR else table.all_sets | RAILROADS
    return TURNS_A_LAP * rent_a_turn(table, dear & ~table.held[seat] & ~table.free)


def lap_income(table: FlatTable, seat: int) -> float:
    """The rent that a seat can expect to collect while each rival goes round once."""
    return TURNS_A_LAP * (table.playing - 1) * rent_a_turn(table, table.held[seat])


def income_lost_in_jail(table: FlatTable, seat: int) -> float:
    return lap_income(table, seat) if jail_waives_rent(table) else 0.0


def coming_rate(table: FlatTable) -> float:
    """The factor on rents some turns from now."""
    percent, start = table.rent_percent, table.rules.inflation_from
    if percent == PAR and not start:
        return 1.0
    rises = _AHEAD if percent > PAR else min(_AHEAD, table.turns + _AHEAD + 1 - start)
    return min(_MOST_RATE, percent / PAR * pow(1.1, float(max(0, rises))))
