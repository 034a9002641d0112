"""The fast rules on their own, with no bot, against the engine."""

import pytest

from passgo.engine.dice_and_decks import THROWS
from passgo.engine.rules.throws import outcome_of, outcomes
from passgo.playout.flat_table import AT_LARGE
from passgo.playout.game import FlatGame
from passgo.playout.rules import turns

BEFORE_A_ROLL = [(None, 0), (None, 1), (None, 2), (0, 0), (1, 0), (2, 0)]


@pytest.mark.parametrize(("misses", "doubles"), BEFORE_A_ROLL)
def test_every_roll_has_the_engines_outcome(monkeypatch, misses, doubles):
    assert sum(outcomes(misses, doubles).values()) == pytest.approx(1)
    for dice in THROWS:
        monkeypatch.setattr(turns, "throw", lambda game, seat, dice=dice: dice)
        game, due = FlatGame(doubles=doubles, log=[0]), outcome_of(dice, misses, doubles)
        game.table.jail[0] = AT_LARGE if misses is None else misses
        assert turns.roll(game, 0) == (due.steps, due.fine)
        assert game.cut_short == due.goes_to_jail
        assert (not game.table.thrown and not game.cut_short) == due.rolls_again
        assert (game.table.jail[0] == AT_LARGE) == (due.steps > 0)
