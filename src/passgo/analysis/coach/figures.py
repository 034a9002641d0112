"""The figures that reasons quote, each of one position."""

from passgo.analysis.coach.position_after import copied
from passgo.bots.heuristic.building import next_site
from passgo.bots.heuristic.expected_rent import rent_a_turn
from passgo.engine.board import LIFT
from passgo.playout import moves
from passgo.playout.deed_masks import ALL_DEEDS, UTILITIES, DeedMask, bits
from passgo.playout.flat_table import HOUSE_PRICES, FlatTable
from passgo.playout.landing_odds import TURNS_A_LAP
from passgo.playout.rules.rent import inflated, is_waived, printed_rent
from passgo.playout.set_earnings import LEAP


def _about(dollars: float) -> int:
    return round(dollars) if dollars < 20 else 5 * round(dollars / 5)


def income(flat: FlatTable, seat: int, deeds: DeedMask = ALL_DEEDS) -> int:
    """From those of the deeds that the seat holds, while each rival goes round once."""
    return _about(TURNS_A_LAP * (flat.playing - 1) * rent_a_turn(flat, deeds & flat.held[seat]))


def lap_cost(flat: FlatTable, seat: int) -> int:
    return _about(TURNS_A_LAP * rent_a_turn(flat, ALL_DEEDS & ~flat.free & ~flat.held[seat]))


def built_at_once(flat: FlatTable, owner: int, colour: DeedMask) -> tuple[int, int]:
    """How many buildings the owner's cash buys on a set, after any lifts, and its income then."""
    flat, count = copied(flat), 0
    while street := next_site(flat, colour, 0.0, True):
        lifting = flat.mortgaged >> street & 1
        cost = LIFT[street] if lifting else HOUSE_PRICES[street]
        if flat.cash[owner] - flat.owed[owner] < cost:
            break
        (moves.lift if lifting else moves.build)(flat, street)
        count, flat.moved = count + (not lifting), 0
    return count, income(flat, owner, colour)


def with_three_houses(flat: FlatTable, owner: int, colour: DeedMask) -> int:
    """A set's income with three houses on each street."""
    flat = copied(flat)
    flat.mortgaged &= ~colour
    for street in bits(colour):
        flat.level[street] = LEAP
    return income(flat, owner, colour)


def dearest_rent(flat: FlatTable, seat: int, spaces: DeedMask = ALL_DEEDS) -> tuple[int, int]:
    """The highest rent that the seat could be charged on those spaces, and where."""
    theirs = bits(spaces & ALL_DEEDS & ~UTILITIES & ~flat.free & ~flat.held[seat])
    charging = (deed for deed in theirs if not is_waived(flat, flat.owner[deed]))
    return max(((inflated(flat, printed_rent(flat, at, 0)), at) for at in charging), default=(0, 0))
