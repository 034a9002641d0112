"""Each player's chance of winning by a formula, with which Expert judges deals. It needs no model.

A player's score is a weighted sum of their features, and a softmax gives the chances. The weights
shift with the state of the game, so there are several sums, each multiplied by one of the `gates`.
`tools/tuning/formula.py` fits the weights to the model.
"""

from importlib.resources import files
from math import exp

import msgspec
import numpy as np

from passgo.bots.learned.features import (
    BY_CASH,
    BY_HOLDINGS,
    CASH_FEATURE,
    CODES,
    EARNINGS_FEATURE,
    FOR_SETS,
    STATE_BITS,
    SURVEYED,
    UNSOLD_FEATURE,
    Survey,
    describe_cash,
    describe_holdings,
    describe_setting,
)
from passgo.playout.deed_masks import bits, set_numbers
from passgo.playout.fixed_lists import filled, overwrite, several
from passgo.playout.flat_table import SEATS, FlatTable

GATES = 5
FILE = files(__package__) / "formula.json"
#: By size of table, feature and gate.
WEIGHTS = np.array(msgspec.json.decode(FILE.read_bytes()), float)
SIZES = len(WEIGHTS)
_BY_SET = WEIGHTS[:, :FOR_SETS].reshape(SIZES, len(CODES), -1, GATES)
_FOR_STATES = (CODES @ _BY_SET).tolist()
_FOR_HOLDINGS = WEIGHTS[:, FOR_SETS : FOR_SETS + BY_HOLDINGS].tolist()
_FOR_SETTING = WEIGHTS[:, FOR_SETS + BY_HOLDINGS : -BY_CASH].tolist()
_FOR_CASH = WEIGHTS[:, -BY_CASH:].tolist()
_NOTHING = [0.0] * GATES
_STATE_MASK = (1 << STATE_BITS) - 1


class Reckoning(msgspec.Struct):
    """One player's part in the formula."""

    survey: Survey = msgspec.field(default_factory=Survey)
    setting: list[float] = filled(SURVEYED - BY_HOLDINGS, 0.0)
    holdings: list[float] = filled(BY_HOLDINGS, 0.0)
    by_cash: list[float] = filled(BY_CASH, 0.0)
    #: For each gate: the sum over the setting, over all that does not depend on cash, and over all.
    placed: list[float] = filled(GATES, 0.0)
    held: list[float] = filled(GATES, 0.0)
    sums: list[float] = filled(GATES, 0.0)
    unsold: float = 0
    earnings: float = 0
    cash: float = 0
    chance: float = 0


class Reckoner(msgspec.Struct):
    players: list[Reckoning] = several(SEATS, Reckoning)


def size_of(playing: int) -> int:
    """Tables of two, three and four have their own weights, and all larger ones share theirs."""
    return max(0, min(playing - 2, SIZES - 1))


def gates(
    unsold: float, earnings: float, rivals_earnings: float, rivals_cash: float
) -> tuple[float, ...]:
    return 1.0, unsold, earnings, rivals_earnings, rivals_cash


def reckon(reckoner: Reckoner, table: FlatTable) -> None:
    """Set each player's `chance`."""
    size = size_of(table.playing)
    for seat in bits(table.seats_in):
        player = reckoner.players[seat]
        # The setting tells the number of players, so it changes whenever the weights do.
        if overwrite(player.setting, describe_setting(table, seat)):
            _add(player.placed, _NOTHING, _FOR_SETTING[size], player.setting)
            player.unsold = player.setting[UNSOLD_FEATURE - BY_HOLDINGS]
        overwrite(player.holdings, describe_holdings(table, seat, player.survey))
        placed = player.placed
        a, b, c, d, e = placed[0], placed[1], placed[2], placed[3], placed[4]
        for number in bits(set_numbers(table.held[seat])):
            state = player.survey.states >> number * STATE_BITS & _STATE_MASK
            row = _FOR_STATES[size][number][state]
            a, b, c, d, e = a + row[0], b + row[1], c + row[2], d + row[3], e + row[4]
        player.held[0], player.held[1], player.held[2] = a, b, c
        player.held[3], player.held[4] = d, e
        _add(player.held, player.held, _FOR_HOLDINGS[size], player.holdings)
    reckon_payment(reckoner, table, table.seats_in)


def reckon_payment(reckoner: Reckoner, table: FlatTable, seats: int) -> None:
    """As `reckon`, where only those seats' cash has changed since."""
    for seat in bits(seats):
        player = reckoner.players[seat]
        overwrite(player.by_cash, describe_cash(table, seat, player.survey))
        _add(player.sums, player.held, _FOR_CASH[size_of(table.playing)], player.by_cash)
        player.earnings = player.by_cash[EARNINGS_FEATURE]
        player.cash = player.by_cash[CASH_FEATURE]
    earnings = cash = total = 0.0
    for seat in bits(table.seats_in):
        earnings += reckoner.players[seat].earnings
        cash += reckoner.players[seat].cash
    share, best = 1 / max(1, table.playing - 1), -1e9
    for seat in bits(table.seats_in):
        player, score = reckoner.players[seat], 0.0
        rivals_earnings, rivals_cash = earnings - player.earnings, cash - player.cash
        opened = gates(player.unsold, player.earnings, rivals_earnings * share, rivals_cash * share)
        for index, gate in enumerate(opened):
            score += gate * player.sums[index]
        player.chance, best = score, max(best, score)
    for seat in bits(table.seats_in):
        reckoner.players[seat].chance = exp(reckoner.players[seat].chance - best)
        total += reckoner.players[seat].chance
    for seat in bits(table.seats_in):
        reckoner.players[seat].chance /= total


def _add(
    sums: list[float], start: list[float], weights: list[list[float]], features: list[float]
) -> None:
    """`sums = start + features @ weights`, with a local for each gate since that is faster."""
    a, b, c, d, e = start[0], start[1], start[2], start[3], start[4]
    for index in range(len(weights)):
        row, x = weights[index], features[index]
        a, b, c = a + x * row[0], b + x * row[1], c + x * row[2]
        d, e = d + x * row[3], e + x * row[4]
    sums[0], sums[1], sums[2], sums[3], sums[4] = a, b, c, d, e
