"""How a bot's prices ease in a game that would otherwise never end."""

from passgo.bots.profiles import Style
from passgo.playout.deed_masks import STREETS, set_numbers
from passgo.playout.flat_table import FlatTable
from passgo.playout.rules.deals import Swap

#: From this round on a game counts as stuck, and fully so this many rounds later.
_STUCK_FROM, _STUCK_OVER = 25, 40
#: With so many players in, the colours are too scattered for even swaps to gather them.
CROWD = 5
#: The deeds are then soon sold, so the game is stuck from this turn on, and fully so these later.
_CROWD_STUCK_FROM, _CROWD_STUCK_OVER = 80, 80
#: From this turn on, and fully at twice it, every style makes at least the whole concession.
_LAST_RESORT = 280
#: The dollars that a bot gives up in a game that is fully stuck: if both sides gather a colour, and
#: in a crowd if either does.
_EASING, _CROWD_EASING = 200, 400


def stalemate(table: FlatTable) -> float:
    """0 in a young game, rising to 1 and on to 2 as it drags."""
    rounds = table.turns / table.seats - _STUCK_FROM
    return min(2.0, max(_crowd_stalemate(table), rounds / _STUCK_OVER))


def least_gain(table: FlatTable, style: Style) -> float:
    """The first deal with a rival is the cheapest, so it is kept for a large gain."""
    return style.least_gain * max(0.0, 1 - stalemate(table))


def _crowd_stalemate(table: FlatTable) -> float:
    if table.playing < CROWD:
        return 0.0
    return min(2.0, max(0.0, (table.turns - _CROWD_STUCK_FROM) / _CROWD_STUCK_OVER))


def urgency(table: FlatTable, seat: int, swap: Swap) -> float:
    """The `stalemate` for a swap that gathers a colour for both sides, and 0 for any other."""
    stuck = stalemate(table)
    if not stuck:
        return 0.0
    # Each must get all the other's part of a colour, or the two could swap back and forth.
    other, take, give = swap
    mine, theirs = set_numbers(table.held[seat] & ~give), set_numbers(table.held[other] & ~take)
    gathers = set_numbers(take & STREETS) & mine & ~theirs
    return stuck if gathers and set_numbers(give & STREETS) & theirs & ~mine else 0.0


def concession(table: FlatTable, seat: int, swap: Swap) -> float:
    """A crowd's stalemate, for a swap that leaves the colours in fewer hands.

    It is negative for one that scatters them, so nobody gains by undoing a deal.
    """
    stuck = _crowd_stalemate(table)
    if not stuck:
        return 0.0
    moved, fewer = (swap.take | swap.give) & STREETS, 0
    for held in (table.held[seat] & STREETS, table.held[swap.other] & STREETS):
        fewer += set_numbers(held).bit_count() - set_numbers(held ^ moved).bit_count()
    return stuck * max(-1, min(1, fewer))


def conceded(table: FlatTable, style: Style, seat: int, swap: Swap, offering: bool) -> float:
    """The `concession` that a style makes. Undoing a deal always costs the whole of it."""
    whole = concession(table, seat, swap)
    if whole <= 0:
        return whole
    share = style.offer_concession if offering else style.answer_concession
    late = min(1.0, max(0.0, table.turns / _LAST_RESORT - 1))
    return whole * max(share, late)


def easing(table: FlatTable, style: Style, seat: int, swap: Swap, offering: bool) -> float:
    """The dollars by which both sides are taken to gain from getting the game moving."""
    share = style.offer_easing if offering else style.answer_easing
    eased = share * _EASING * urgency(table, seat, swap)
    return eased + _CROWD_EASING * conceded(table, style, seat, swap, offering)
