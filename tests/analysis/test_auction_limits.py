"""A limit that the coach advised is still its line after a rival's moves have changed its mind."""

import pytest

from passgo.analysis.coach.coach_bots import coach_for
from passgo.analysis.coach.decision_finder import Decisions, PlayedAction
from passgo.bots.learned import buying
from passgo.bots.learned.model import SHIPPED, Model
from passgo.engine import actions as a
from tests.engine.kit import play, player, start

MODEL = Model.load(SHIPPED)
RAISES_CASH = a.Mortgage(1, 5)


@pytest.fixture(autouse=True)
def _limit_rises_with_a_mortgage(monkeypatch):
    monkeypatch.setattr(buying, "top_bid", lambda table, *_: 600 if table.mortgaged else 150)


def verdict(*moves):
    """Of seat 0's last word, in an auction for the street that would complete its set."""
    game = start(player(owns="16 18"), player(owns="5", at=16), turn=1, dice=[(1, 2)])
    play(game, a.Roll(1), a.Decline(1))
    decisions, taken = Decisions(), []
    for step, move in enumerate(moves):
        taken += decisions.follow(PlayedAction(step, game.table.copy(), move, game.apply(move)))
    (own,) = (each for each in taken if each.seat == 0)
    return own.grade(coach_for(0, MODEL)).verdict


def test_passing_at_the_limit_that_was_advised_is_best():
    assert verdict(a.Bid(1, 5), a.Bid(0, 10), RAISES_CASH, a.Bid(1, 150), a.Pass(0)) == "best"


@pytest.mark.parametrize(
    "moves",
    [
        pytest.param((RAISES_CASH, a.Bid(1, 5), a.Bid(0, 10), a.Bid(1, 150)), id="never advised"),
        pytest.param((a.Bid(1, 5), a.Bid(0, 10), RAISES_CASH, a.Bid(1, 100)), id="short of it"),
        pytest.param((a.Bid(1, 5), a.Bid(0, 160), RAISES_CASH, a.Bid(1, 165)), id="over it"),
    ],
)
def test_any_other_pass_is_graded_by_the_limit_as_it_now_is(moves):
    assert verdict(*moves, a.Pass(0)) != "best"
