"""Games to learn from, played as twins.

Every 20 turns or so a game forks, and one twin gets a forced move. Both go on with the same dice,
so what differs between their results is mostly that move. Then one of them is dropped.
Where the model is good enough to weigh the dice, their luck is taken out of the targets too.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from passgo.bots.learned.evaluator import Outlook, add_position, begin, judge
from passgo.bots.learned.features import BY_CASH, SURVEYED, Survey, describe_cash, survey
from passgo.bots.learned.network import Floats
from passgo.lab.simulator.bot_game import BotGame, copy_game
from passgo.lab.simulator.bot_play.payments import raise_debt
from passgo.lab.simulator.bot_play.turns import play_half_turn
from passgo.lab.simulator.games import restart
from passgo.lab.simulator.luck import Luck, play_lucky_half_turn
from passgo.lab.train.random_changes import vary
from passgo.playout.deed_masks import bits
from passgo.playout.dice_and_decks import Stream, below, start_stream
from passgo.playout.flat_table import SEATS
from passgo.playout.game import FlatGame

#: The half turns between samples, the samples after a fork, and the most in one game.
_STRIDE, _SAMPLES, _MOST_PAIRS = 5, 8, 200
#: A position's target is this share of the next one's target, and the rest its predicted chances.
LAMBDA = 0.85
#: In so many forks of a hundred, the twin with the forced move is the one that goes on.
_KEPT_VARIED = 15
_LAST = -1


class Notebook(NamedTuple):
    """Room for one game's samples. Positions come in pairs, and each player in has a row."""

    #: By position: the next on its line or `_LAST`, and by seat the predicted chances, the luck
    #: since the position before, and the targets.
    following: NDArray[np.int64]
    chances: Floats
    luck: Floats
    targets: Floats
    #: By row: its position, seat and count of players; its features; and its target.
    places: NDArray[np.int64]
    states: NDArray[np.int64]
    numbers: Floats
    wins: Floats
    #: The positions and rows so far.
    used: NDArray[np.int64]


class Scratch(NamedTuple):
    stream: Stream
    found: Survey
    trial: FlatGame
    luck: Luck
    weighs_luck: bool


def new_notebook() -> Notebook:
    positions = 2 * (_MOST_PAIRS + _SAMPLES + 1)
    rows = positions * SEATS
    return Notebook(
        np.zeros(positions, np.int64),
        np.zeros((positions, SEATS), np.float32),
        np.zeros((positions, SEATS), np.float32),
        np.zeros((positions, SEATS), np.float32),
        np.zeros((rows, 3), np.int64),
        np.zeros(rows, np.int64),
        np.zeros((rows, SURVEYED + BY_CASH), np.float32),
        np.zeros(rows, np.float32),
        np.zeros(2, np.int64),
    )


def play_twins(
    twins: tuple[BotGame, BotGame],
    start: BotGame,
    outlook: Outlook,
    scratch: Scratch,
    seed: int,
    number: int,
    notes: Notebook,
) -> None:
    """Fill the notebook with a seed's game. The outlook's first model makes the predictions."""
    (game, twin), stream, found = twins, scratch.stream, scratch.found
    restart(game, start, seed, number)
    start_stream(stream, seed, number, SEATS + 1)
    notes.used[0] = notes.used[1] = 0
    last = _LAST
    while game.table.playing > 1 and notes.used[0] < 2 * _MOST_PAIRS:
        copy_game(twin, game)
        vary(twin, stream)
        twins_last = _LAST
        for seat in range(SEATS):
            notes.luck[notes.used[0], seat] = 0
        for sample in range(_SAMPLES + 1):
            # The last pair serves only as a target, since the next fork samples one of it again.
            alike = game.table.playing == twin.table.playing and game.table.playing > 1
            kept = alike and sample < _SAMPLES
            last = _note(game, outlook, found, notes, last, kept)
            twins_last = _note(twin, outlook, found, notes, twins_last, kept)
            if not kept:
                break
            steps = _STRIDE if sample else 1 + below(stream, _STRIDE + 1)
            _advance(game, outlook, steps, scratch, notes.luck[notes.used[0]])
            _advance(twin, outlook, steps, scratch, notes.luck[notes.used[0] + 1])
        if below(stream, 100) < _KEPT_VARIED:
            copy_game(game, twin)
            last = twins_last
    set_targets(notes)


def _advance(game: BotGame, outlook: Outlook, steps: int, scratch: Scratch, luck: Floats) -> None:
    for seat in bits(game.table.seats_in):
        if game.table.cash[seat] < 0:
            raise_debt(game, seat, 0)
    for _ in range(steps):
        if game.table.playing > 1 and scratch.weighs_luck:
            play_lucky_half_turn(game, outlook, scratch.trial, scratch.luck)
        elif game.table.playing > 1:
            play_half_turn(game, outlook)
    for seat in range(SEATS):
        luck[seat], scratch.luck.total[seat] = scratch.luck.total[seat], 0


def _note(
    game: BotGame, outlook: Outlook, found: Survey, notes: Notebook, last: int, kept: bool
) -> int:
    table, position = game.table, int(notes.used[0])
    notes.used[0] += 1
    notes.following[position] = _LAST
    if last != _LAST:
        notes.following[last] = position
    begin(outlook, 0)
    add_position(outlook, table)
    judge(outlook)
    for seat in range(SEATS):
        notes.chances[position, seat] = outlook.chances[0][seat]
    for seat in bits(table.seats_in if kept else 0):
        row = notes.used[1]
        notes.used[1] += 1
        notes.places[row, 0], notes.places[row, 1] = position, seat
        notes.places[row, 2] = table.playing
        for index, feature in enumerate(survey(table, seat, found)):
            notes.numbers[row, index] = feature
        for index, feature in enumerate(describe_cash(table, seat, found)):
            notes.numbers[row, SURVEYED + index] = feature
        notes.states[row] = found.states
    return position


def set_targets(notes: Notebook) -> None:
    """Lambda-returns. The last position of a line keeps its prediction, which a win makes sure."""
    for position in range(notes.used[0] - 1, -1, -1):
        after = notes.following[position]
        for seat in range(SEATS):
            target = notes.chances[position, seat]
            if after != _LAST:
                target = LAMBDA * notes.targets[after, seat]
                target += (1 - LAMBDA) * notes.chances[after, seat] - notes.luck[after, seat]
            notes.targets[position, seat] = target
    for row in range(notes.used[1]):
        notes.wins[row] = notes.targets[notes.places[row, 0], notes.places[row, 1]]
