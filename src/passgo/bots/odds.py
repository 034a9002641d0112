"""How often tokens stop where, and so what deeds earn and what the board threatens."""

from passgo.bots.holdings import ALL_DEEDS, RAILROADS, deeds_in, holdings_of
from passgo.engine.board import SET_OF, SIZE, SPACES
from passgo.engine.rules.rent import rent_for, rent_of
from passgo.engine.table import PAR, Table

# Stops in 10,000 throws, cards and jail included (Truman Collins, 1997).
# fmt: off
_STOPS = (
    310, 213, 188, 216, 233, 296, 226,  87, 232, 230,
    227, 270, 260, 237, 246, 292, 279, 259, 294, 309,
    288, 284, 105, 274, 319, 307, 271, 268, 281, 259,
      0, 268, 263, 237, 250, 243,  87, 219, 218, 263,
)
# fmt: on
_THROWS_A_TURN = 1.19
MEAN_THROW = 7
TURNS_A_LAP = SIZE / MEAN_THROW / _THROWS_A_TURN

#: The chance that one player's turn stops on each space.
VISITS = tuple(stops * _THROWS_A_TURN / 10_000 for stops in _STOPS)
#: What each street earns from one rival's turn, as part of a whole set, at each level.
EARNINGS = tuple(
    tuple(VISITS[at] * rent_for(at, len(SET_OF[at]), level) for level in range(len(space.rents)))
    for at, space in enumerate(SPACES)
)
#: The turns for which a bot foresees rising rents.
_AHEAD = 10
#: At higher rates the game ends before a set could pay for itself.
_MOST_RATE = 4


def lap_cost(table: Table, seat: int) -> float:
    """The rent that a seat can expect to pay in one lap, on whole sets and railroads only.

    Once rents rise, the other deeds count too.
    """
    holdings, cost = holdings_of(table), 0.0
    risen = table.rent_percent > PAR
    dear = ALL_DEEDS if risen else holdings.all_sets | RAILROADS
    for deed in deeds_in(dear & ~holdings.held[seat]):
        cost += VISITS[deed] * rent_of(table, deed, MEAN_THROW)
    return TURNS_A_LAP * cost


def lap_income(table: Table, seat: int) -> float:
    """The rent that a seat can expect to collect while each rival goes round once."""
    a_turn = sum(VISITS[deed] * rent_of(table, deed, MEAN_THROW) for deed in table.deeds_of(seat))
    return TURNS_A_LAP * len(table.seats_after(seat)) * a_turn


def coming_rate(table: Table) -> float:
    """The factor on rents some turns from now."""
    percent, start = table.rent_percent, table.settings.inflation_from
    if percent == PAR and not start:
        return 1
    rises = _AHEAD if percent > PAR else min(_AHEAD, table.turns + _AHEAD + 1 - start)
    # Rounded, because valuations are cached by it.
    return min(_MOST_RATE, round(percent / PAR * 1.1 ** max(0, rises), 1))
