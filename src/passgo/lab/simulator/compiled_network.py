"""An `Outlook` as one record, with the network's forward pass as loops.

It keeps each player's sums, and works one out again only if the features in it have changed.
"""

from collections.abc import Sequence
from math import exp
from typing import Any

import numpy as np

from passgo.bots.learned import evaluator
from passgo.bots.learned.features import (
    BY_CASH,
    BY_HOLDINGS,
    CODES,
    FOR_SETS,
    STATE_BITS,
    SURVEYED,
    Survey,
    describe_cash,
    describe_holdings,
    describe_setting,
)
from passgo.bots.learned.network import FIRST, SECOND, Weights
from passgo.playout.compiled.compiling import Compiler, StandIns
from passgo.playout.compiled.float_rows import add_row, add_rows, rectified_dot, rectify
from passgo.playout.compiled.numpy_records import dtype_of
from passgo.playout.deed_masks import bits, set_numbers
from passgo.playout.fixed_lists import overwrite
from passgo.playout.flat_table import SEATS, FlatTable

MOST_MODELS = 4
_SETS, _STATES = CODES.shape[:2]
#: The first layer's units, then the `direct` sum, padded to a whole number of cache lines.
_WIDE = FIRST + 16
_LINE = 64
#: In one batch.
_MOST_POSITIONS = 64

_MODEL = np.dtype(
    [
        ("states", "f4", (_SETS, _STATES, _WIDE)),
        ("holdings", "f4", (BY_HOLDINGS, _WIDE)),
        ("setting", "f4", (SURVEYED - BY_HOLDINGS, _WIDE)),
        ("by_cash", "f4", (BY_CASH, _WIDE)),
        ("first_bias", "f4", (_WIDE,)),
        ("second", "f4", (FIRST, 2 * SECOND)),
        ("second_bias", "f4", (2 * SECOND,)),
        ("score", "f4", (SECOND,)),
    ],
    align=True,
)
#: A model's number, where a sum is by none.
_STALE = -1
_SUMS = np.dtype(
    [
        ("setting", "f4", (_WIDE,)),
        ("surveyed", "f4", (_WIDE,)),
        ("first", "f4", (_WIDE,)),
        ("second", "f4", (2 * SECOND,)),
    ],
    align=True,
)
#: The features that a player's sums are of, and the models that made the first and the last sum.
_SEEN = np.dtype(
    [
        ("holdings", "f4", (BY_HOLDINGS,)),
        ("setting", "f4", (SURVEYED - BY_HOLDINGS,)),
        ("by_cash", "f4", (BY_CASH,)),
        ("states", "i8"),
        ("surveyed_by", "i8"),
        ("judged_by", "i8"),
    ],
    align=True,
)
_OUTLOOK = np.dtype(
    [
        ("models", _MODEL, (MOST_MODELS,)),
        ("players", _SUMS, (SEATS,)),
        ("inputs", "f4", (FIRST,)),
        ("everyone", "f4", (SECOND,)),
        ("hidden", "f4", (SECOND,)),
        ("zeros", "f4", (SECOND,)),
        ("seen", _SEEN, (SEATS,)),
        ("surveys", dtype_of(Survey), (SEATS,)),
        ("chances", "f8", (_MOST_POSITIONS, SEATS)),
        ("model", "i8"),
        ("count", "i8"),
    ],
    align=True,
)


def outlook_record(models: Sequence[Weights]) -> Any:
    space = np.zeros(_OUTLOOK.itemsize + _LINE, np.uint8)
    outlook = space[-space.ctypes.data % _LINE :][: _OUTLOOK.itemsize].view(_OUTLOOK)
    for model, weights in zip(outlook["models"][0], models, strict=False):
        first = np.zeros((len(weights["first"]), _WIDE), np.float32)
        first[:, :FIRST], first[:, FIRST] = weights["first"], weights["direct"]
        model["states"] = CODES @ first[:FOR_SETS].reshape(_SETS, -1, _WIDE)
        model["holdings"], model["setting"] = np.split(first[FOR_SETS:-BY_CASH], [BY_HOLDINGS])
        model["by_cash"] = first[-BY_CASH:]
        model["first_bias"][:FIRST] = weights["first_bias"]
        model["second"] = np.hstack((weights["own"], weights["rivals"]))
        model["second_bias"][:SECOND], model["score"] = weights["second_bias"], weights["score"]
    return outlook.view(np.recarray)[0]


def begin(outlook: Any, model: int) -> None:
    outlook.model, outlook.count = model, 0


def add_position(outlook: Any, table: FlatTable) -> None:
    model = outlook.models[outlook.model]
    for seat in bits(table.seats_in):
        player, seen, found = outlook.players[seat], outlook.seen[seat], outlook.surveys[seat]
        moved = overwrite(seen.setting, describe_setting(table, seat))
        dealt = overwrite(seen.holdings, describe_holdings(table, seat, found))
        if moved or seen.surveyed_by != outlook.model:
            add_rows(player.setting, model.first_bias, model.setting, seen.setting)
        elif not dealt and seen.states == found.states:
            continue
        seen.states, seen.surveyed_by, seen.judged_by = found.states, outlook.model, _STALE
        add_rows(player.surveyed, player.setting, model.holdings, seen.holdings)
        for number in bits(set_numbers(table.held[seat])):
            state = found.states >> number * STATE_BITS & _STATES - 1
            add_row(player.surveyed, player.surveyed, model.states[number, state], 1.0)
    add_payment(outlook, table, table.seats_in)


def add_payment(outlook: Any, table: FlatTable, seats: int) -> None:
    model = outlook.models[outlook.model]
    for seat in bits(seats):
        player, seen = outlook.players[seat], outlook.seen[seat]
        paid = overwrite(seen.by_cash, describe_cash(table, seat, outlook.surveys[seat]))
        if not paid and seen.judged_by == outlook.model:
            continue
        seen.judged_by = outlook.model
        add_rows(player.first, player.surveyed, model.by_cash, seen.by_cash)
        rectify(outlook.inputs, player.first)
        add_rows(player.second, model.second_bias, model.second, outlook.inputs)
    _score(outlook, table)


def _score(outlook: Any, table: FlatTable) -> None:
    model, chances = outlook.models[outlook.model], outlook.chances[outlook.count]
    # A player's `second` holds the sums for their own score, and then those for their rivals'.
    share, everyone = 1 / max(1, table.playing - 1), outlook.zeros
    for seat in bits(table.seats_in):
        add_row(outlook.everyone, everyone, outlook.players[seat].second[SECOND:], share)
        everyone = outlook.everyone
    for seat in range(SEATS):
        chances[seat] = 0
    best, total, hidden = -np.inf, 0.0, outlook.hidden
    for seat in bits(table.seats_in):
        player = outlook.players[seat]
        add_row(hidden, everyone, player.second, 1.0)
        add_row(hidden, hidden, player.second[SECOND:], -share)
        score = player.first[FIRST] + rectified_dot(hidden, model.score)
        chances[seat], best = score, max(best, score)
    for seat in bits(table.seats_in):
        chances[seat] = exp(chances[seat] - best)
        total += chances[seat]
    for seat in bits(table.seats_in):
        chances[seat] /= total
    outlook.count += 1


def judge(_outlook: Any) -> None:
    """Each position was judged as it was added."""


STAND_INS: StandIns = {
    evaluator.begin: begin,
    evaluator.add_position: add_position,
    evaluator.add_payment: add_payment,
    evaluator.judge: judge,
}
#: Only the network may reorder its sums: the heuristics must decide exactly as live bots do.
COMPILER = Compiler(STAND_INS, inexact_modules=[__name__])
