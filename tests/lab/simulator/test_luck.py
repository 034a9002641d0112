"""What a throw is taken to have given each player."""

from copy import deepcopy

import numpy as np
import pytest

from passgo.bots.bot_context import context_of
from passgo.lab.simulator.luck import Luck, weigh_next_throw
from passgo.lab.simulator.starts import from_game
from passgo.playout.game import FlatGame
from passgo.playout.rules import movement
from tests.bots.kit import shipped
from tests.engine.kit import player, start


def playout(*players):
    return from_game(start(*players), [context_of(seat, "normal") for seat in range(len(players))])


def luck_of(game, dice, monkeypatch):
    monkeypatch.setattr(movement, "throw", lambda *_: dice)
    luck = Luck()
    weigh_next_throw(game, shipped().outlook(), FlatGame(log=[0]), luck)
    return np.array(luck.total)


@pytest.mark.parametrize("token", [{"at": 23}, {"at": 10, "jail": 0}, {"at": 10, "jail": 2}])
def test_luck_averages_nothing_over_the_dice_and_the_cards(token, monkeypatch):
    game = playout(player(300, owns="6=5 8=5 9=5", **token), player(owns="16=3 18=3 19=3 31"))
    # Two cards a deck, each on top in turn.
    for pile in game.luck.piles:
        pile.size, pile.cards[:2] = 2, (0, 9)
    found = []
    for _ in range(2):
        found += [luck_of(game, (n // 6 + 1, n % 6 + 1), monkeypatch) for n in range(36)]
        for pile in game.luck.piles:
            pile.cards[:2] = pile.cards[1::-1]
    assert np.mean(found, 0) == pytest.approx(0, abs=1e-6)
    assert np.std(found, 0)[0] > 1e-3


def test_a_hotel_is_bad_luck_for_the_guest_and_good_for_the_owner(monkeypatch):
    game = playout(player(at=11), player(300, owns="16=5 18=5 19=5"), player(owns="21 23 24"))
    before = deepcopy(game)
    guest, owner, *_ = luck_of(game, (3, 4), monkeypatch)
    assert (guest < 0 < owner, luck_of(game, (4, 5), monkeypatch)[1] < 0) == (True, True)
    assert game == before
