"""An `Outlook` as one record, with the network's forward pass as loops."""

from collections.abc import Sequence
from math import exp
from typing import Any

import numpy as np

from passgo.bots.learned import evaluator
from passgo.bots.learned.features import (
    BY_CASH,
    CODES,
    FOR_SETS,
    STATE_BITS,
    SURVEYED,
    Survey,
    describe_cash,
    survey,
)
from passgo.bots.learned.network import FIRST, SECOND, Weights
from passgo.playout.compiled.compiling import Compiler, StandIns
from passgo.playout.compiled.intrinsics import add_rows
from passgo.playout.compiled.numpy_records import dtype_of
from passgo.playout.deed_masks import bits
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
        ("surveyed", "f4", (SURVEYED, _WIDE)),
        ("by_cash", "f4", (BY_CASH, _WIDE)),
        ("first_bias", "f4", (_WIDE,)),
        ("second", "f4", (FIRST, 2 * SECOND)),
        ("second_bias", "f4", (SECOND,)),
        ("score", "f4", (SECOND,)),
    ],
    align=True,
)
_PLAYER = np.dtype(
    [("surveyed", "f4", (_WIDE,)), ("first", "f4", (_WIDE,)), ("second", "f4", (2 * SECOND,))],
    align=True,
)
_OUTLOOK = np.dtype(
    [
        ("models", _MODEL, (MOST_MODELS,)),
        ("players", _PLAYER, (SEATS,)),
        ("inputs", "f4", (FIRST,)),
        ("rivals", "f4", (SECOND,)),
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
        model["surveyed"], model["by_cash"] = first[FOR_SETS:-BY_CASH], first[-BY_CASH:]
        model["first_bias"][:FIRST] = weights["first_bias"]
        model["second"] = np.hstack((weights["own"], weights["rivals"]))
        model["second_bias"], model["score"] = weights["second_bias"], weights["score"]
    return outlook.view(np.recarray)[0]


def begin(outlook: Any, model: int) -> None:
    outlook.model, outlook.count = model, 0


def add_position(outlook: Any, table: FlatTable) -> None:
    model = outlook.models[outlook.model]
    for seat in bits(table.seats_in):
        total, found = outlook.players[seat].surveyed, outlook.surveys[seat]
        for index, feature in enumerate(survey(table, seat, found)):
            outlook.inputs[index] = feature
        for unit in range(_WIDE):
            total[unit] = model.first_bias[unit]
        for number in range(_SETS):
            state = found.states >> number * STATE_BITS & _STATES - 1
            if state:
                for unit in range(_WIDE):
                    total[unit] += model.states[number, state, unit]
        add_rows(total, model.surveyed, outlook.inputs)
    add_payment(outlook, table, table.seats_in)


def add_payment(outlook: Any, table: FlatTable, seats: int) -> None:
    model, zero = outlook.models[outlook.model], np.float32(0)
    for seat in bits(seats):
        player = outlook.players[seat]
        for index, feature in enumerate(describe_cash(table, seat, outlook.surveys[seat])):
            outlook.inputs[index] = feature
        for unit in range(_WIDE):
            player.first[unit] = player.surveyed[unit]
        add_rows(player.first, model.by_cash, outlook.inputs)
        for unit in range(FIRST):
            outlook.inputs[unit] = max(player.first[unit], zero)
        for unit in range(2 * SECOND):
            player.second[unit] = zero
        add_rows(player.second, model.second, outlook.inputs)
    _score(outlook, table)


def _score(outlook: Any, table: FlatTable) -> None:
    model, chances = outlook.models[outlook.model], outlook.chances[outlook.count]
    zero, share = np.float32(0), np.float32(1 / max(1, table.playing - 1))
    for unit in range(SECOND):
        outlook.rivals[unit] = zero
    for seat in bits(table.seats_in):
        for unit in range(SECOND):
            outlook.rivals[unit] += outlook.players[seat].second[SECOND + unit]
    for seat in range(SEATS):
        chances[seat] = 0
    best, total = -np.inf, 0.0
    for seat in bits(table.seats_in):
        second, score = outlook.players[seat].second, outlook.players[seat].first[FIRST]
        for unit in range(SECOND):
            rivals = (outlook.rivals[unit] - second[SECOND + unit]) * share
            score += model.score[unit] * max(second[unit] + rivals + model.second_bias[unit], zero)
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
