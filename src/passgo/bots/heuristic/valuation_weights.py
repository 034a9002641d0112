"""The numbers by which `valuation` prices holdings. `tools/tuning` fits them to the model."""

from importlib.resources import files

import msgspec

from passgo.playout.deed_masks import ALL_SETS, COLOURS
from passgo.playout.fixed_lists import filled
from passgo.playout.set_earnings import POTENTIAL, STANDINGS


class Worths(msgspec.Struct):
    """In dollars, or as factors, for a table with a given number of rivals."""

    #: What a part of a set is worth above its price, by set and then by standing.
    bonus: list[float] = filled(len(ALL_SETS) * STANDINGS, 0.0)
    #: The share of a part set's bonus lost at the start of a game, if the bank has some of it.
    unsold_discount: float = 0
    #: The share lost once rivals have built a lot.
    built_discount: float = 0
    #: The share of any colour's bonus that is lost when the bank has no houses.
    no_houses_discount: float = 0.6
    #: Shares of a deed's price: gained while all are unsold, and lost once rivals have built.
    early_premium: float = 0
    late_discount: float = 0
    #: The share of its price that a mortgage takes off a deed.
    mortgage_discount: float = 0.55
    #: The rivals' turns over which a set earns: as it can be built now, and with later funds.
    turns_now: float = 20
    turns_later: float = 20
    #: Cash that it will not build with, cash that it expects, and the share of that lost to rent.
    kept_cash: float = 0
    later_funds: float = 800
    later_funds_lost: float = 0.5
    #: The share of later funds that finds houses in spite of a shortage.
    shortage_relief: float = 0.3
    #: What each dollar counts extra under `low_cash` dollars, and more once rivals have built.
    low_cash: float = 150
    low_cash_cost: float = 0.3
    late_low_cash_cost: float = 0
    #: What each dollar counts less over `high_cash` dollars.
    high_cash: float = 1000
    high_cash_discount: float = 0

    def __deepcopy__(self, _memo: object) -> "Worths":
        """No game changes these, so copies of a bot share them."""
        return self


FILE = files(__package__) / "worths.json"
#: For 1, 2, 3 and more rivals.
WORTHS = msgspec.json.decode(FILE.read_bytes(), type=list[Worths])

#: A casual player's bonus for a part set, by standing, in turns of what the whole set would earn.
_PART_TURNS = (0, 8, 4, 2, 0.8, 0.8, 0.8, 0)
_RAILROAD_BONUS = (620, 300, 300, 110, 110, 110, 110, 20)
_UTILITY_BONUS = (10, -20, -20, 0, 0, 0, 0, 0)


def _casual(rivals: int) -> Worths:
    streets = [turns * earned for earned in POTENTIAL[: len(COLOURS)] for turns in _PART_TURNS]
    weight = (rivals / 2) ** 0.5
    bonus = [weight * each for each in (*streets, *_RAILROAD_BONUS, *_UTILITY_BONUS)]
    return Worths(
        bonus, turns_now=14 * weight, turns_later=14 * weight, later_funds=500, later_funds_lost=0
    )


CASUAL_WORTHS = [_casual(rivals + 1) for rivals in range(len(WORTHS))]
