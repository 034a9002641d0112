import pytest

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Moment
from passgo.rooms.state import Exit
from tests.bots.kit import goods
from tests.engine.kit import player
from tests.rooms.kit import table


def moments(tab):
    return [moment for beat in tab.beats for moment in beat.moments]


def test_a_set_is_a_moment_by_purchase_or_by_deal_and_a_dear_one_is_longer():
    _, ada, bo = table(player(owns="1 37"), player(owns="39"))
    ada.act(a.Roll)
    ada.act(a.Buy)
    ada.act(a.Offer, 1, goods(cash=500), goods(39))
    bo.act(a.Accept)
    assert moments(bo) == [Moment("set", 0, 1, 3), Moment("set", 0, 3, 39)]
    cheap, dear = (beat.ms for beat in bo.beats if beat.moments)
    assert 0 < cheap < dear


def test_a_sets_first_hotel_is_the_great_one():
    _, ada, _ = table(player(owns="37=4 39=4"), player())
    ada.act(a.Build, 39)
    ada.act(a.Build, 37)
    assert moments(ada) == [Moment("hotel", 0, 3, 39), Moment("hotel", 0, 1, 37)]


@pytest.mark.parametrize(("cash", "stakes"), [(5000, []), (1500, [1]), (800, [2]), (500, [3])])
def test_a_rent_is_sized_by_what_its_payer_has(cash, stakes):
    _, ada, _ = table(player(cash), player(owns="1=5 3=5"))
    ada.act(a.Roll)
    assert moments(ada) == [Moment("rent", 0, stake, 3, 450) for stake in stakes]


def test_a_rent_that_becomes_a_debt_is_one_moment():
    party, ada, _ = table(player(300, owns="39"), player(owns="1=5 3=5"))
    ada.act(a.Roll)
    ada.do(c.Settle, ada.game.step)
    assert party.table.players[0].cash == 50
    assert moments(ada) == [Moment("rent", 0, 3, 3, 450)]


def test_jail_is_a_moment():
    _, ada, _ = table(player(at=27), player())
    ada.act(a.Roll)
    assert moments(ada) == [Moment("jail", 0, 1)]


def test_the_results_keep_the_last_debt_and_the_board_before_the_mortgages():
    players = player(0, owns="16=1 18=1 19=1"), player(owns="37=5 39=5"), player(0, at=36)
    party, ada, bo, cy = table(*players, turn=1, dice=[(4, 6), (1, 2), (4, 6), (4, 6)])
    for tab in (bo, cy):
        tab.act(a.Roll)
        tab.act(a.EndTurn if tab is bo else a.Bankrupt)
    for street in (16, 18, 19):
        ada.act(a.Sell, street)
    ada.act(a.Mortgage, 16)
    ada.act(a.Roll)
    assert bo.game.height is None
    ada.act(a.Resign)
    party.restart()
    back = party.join("Bo")
    assert [moment.kind for moment in moments(bo)] == ["rent", "out", "out", "win"]
    assert back.room.seats[2].exit == Exit(2, 1, resigned=False, owed=2000, space=39, why="rent")
    assert [back.game.height.deeds[deed].rent for deed in (16, 39)] == [70, 2000]


def test_the_peak_has_the_rents_that_were_in_force_then():
    players = player(owns="1=1 3=1"), player(owns="37 39", at=10, jail=0)
    rules = {"inflation_from": 1, "jail_rent": False}
    party, ada, bo = table(*players, rules=rules, dice=[(4, 6), (1, 2)])
    ada.act(a.Roll)
    ada.act(a.EndTurn)
    then = ada.game.view
    bo.act(a.Resign)
    party.restart()
    height = party.join("Ada").game.height
    assert (height.deeds, height.rent_percent) == (then.deeds, then.rent_percent)
    assert (height.rent_percent > 100, height.deeds[39].rent) == (True, 0)


def test_an_exit_has_the_cause_of_the_debt_and_the_deeds_that_were_left():
    _, ada, *_ = table(player(0, owns="5m 39m", at=10, jail=2), player(), player())
    ada.act(a.Roll)
    ada.act(a.Bankrupt)
    assert ada.room.seats[0].exit == Exit(1, None, False, owed=50, why="fine", deeds=(5, 39))
