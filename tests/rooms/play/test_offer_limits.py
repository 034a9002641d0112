"""Nobody can stall the table with offers."""

import pytest

from passgo.engine import actions as a
from passgo.engine.actions import Goods
from tests.engine.kit import player
from tests.rooms.kit import clock, table, timeouts

RAILROAD = Goods(deeds=(5,))
SALE = (a.Offer, 1, RAILROAD, Goods(1000))


def offer_and_reject(ada, bo, times):
    for _ in range(times):
        ada.act(*SALE)
        bo.act(a.Reject)


def test_a_player_makes_five_offers_a_round():
    _, ada, bo = table(player(at=17, owns="5"), player(at=17), dice=[(1, 2)] * 2)
    offer_and_reject(ada, bo, 5)
    (option,) = (option for option in ada.you.options if option.do == "offer")
    assert ada.cannot(*SALE) == option.refusal == "You have made all your offers for this round."
    for tab in (ada, bo):
        tab.act(a.Roll)
        tab.act(a.EndTurn)
    ada.act(*SALE)


def test_withdrawn_offers_count_and_a_restart_forgets_none():
    party, ada, _ = table(player(owns="5"), player())
    for _ in range(5):
        ada.act(*SALE)
        ada.act(a.Withdraw)
    party.restart()
    assert "all your offers" in party.join("Ada").cannot(*SALE)


def test_a_debt_brings_five_more():
    party, ada, bo = table(player(0, at=36, owns="5"), player(owns="39"))
    offer_and_reject(ada, bo, 5)
    ada.act(a.Roll)
    assert party.waiting() == ("debt", 0)
    offer_and_reject(ada, bo, 5)
    assert "all your offers" in ada.cannot(*SALE)


def test_an_offer_is_countered_six_times():
    _, ada, bo = table(player(owns="5"), player())
    ada.act(*SALE)
    for price in (1, 2, 3):
        bo.act(a.Counter, Goods(price), RAILROAD)
        ada.act(a.Counter, RAILROAD, Goods(1000 - price))
    assert "countered 6 times" in bo.cannot(a.Counter, Goods(4), RAILROAD)
    bo.act(a.Accept)


def test_one_players_offers_hold_up_the_table_for_three_timers_a_round():
    party, ada, bo = table(player(owns="5"), player(), turn_timer=30)
    for _ in range(3):
        ada.act(*SALE)
        party.watch()
        party.wait(25)
        bo.act(a.Reject)
    party.watch()
    ada.act(*SALE)
    assert clock(bo, 1) == 15
    party.wait(10)
    bo.act(a.Counter, Goods(1), RAILROAD)
    party.wait(5.01)
    assert (timeouts(party), party.waiting()) == ([0], ("roll", 0))
    assert ada.cannot(*SALE) == "Your offers have used up their time for this round."


def test_offers_in_debt_do_not_use_that_time():
    party, ada, bo = table(player(0, at=36, owns="5"), player(owns="39"), turn_timer=30)
    ada.act(a.Roll)
    for _ in range(5):
        party.watch()
        ada.act(*SALE)
        assert clock(bo, 1) == 30
        party.wait(29)
        bo.act(a.Reject)


def test_an_offer_on_the_last_of_its_makers_time_brings_its_receiver_no_stand_in():
    party, ada, bo = table(player(owns="5"), player(), turn_timer=30, stand_in=True)
    for _ in range(2):
        ada.act(*SALE)
        party.wait(25)
        ada.act(a.Withdraw)
    for _ in range(2):
        ada.act(*SALE)
        party.wait(30.4)
    assert (timeouts(party), bo.room.seats[1].stand_in) == ([1, 1], False)


@pytest.mark.parametrize("used", [{}, {"offers": 5}, {"offer_seconds": 10_000}])
def test_a_bot_that_may_make_no_more_offers_still_builds(used):
    rich = player(3000, at=7, owns="16 18 19 21 23")
    party, _ = table(player(owns="24"), rich, bots=[1], turn=1)
    for key, amount in used.items():
        setattr(party.state.seats[1], key, amount)
    party.room.context.match.plan.clear()
    party.deliver(party.room.conclude())
    party.wait(20)
    made = {type(action) for action in party.actions if action.seat == 1}
    assert a.Offer in made if not used else made == {a.Build, a.Roll, a.EndTurn}
