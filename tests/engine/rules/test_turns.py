"""Moves, cards and jail, where two rules meet (T1 to T7, J1 to J3, R2 to R6)."""

import pytest

from passgo.engine.actions import EndTurn, Mortgage, PayFine, Roll, Timeout, UseCard
from passgo.engine.events import Threw
from tests.engine.kit import (
    cash,
    decision,
    only,
    payments,
    play,
    player,
    refused_by,
    start,
    waiting,
)


def test_t3_doubles_after_paying_the_fine_count_towards_three():
    game = start(player(at=10, jail=0, owns="14"), player(), dice=[(2, 2), (3, 3), (1, 1)])
    play(game, PayFine(0), Roll(0), Roll(0), Roll(0))
    assert (game.table.players[0].jail, decision(game)) == (0, ("roll", 1))


def test_t3_the_throw_for_a_utility_is_not_a_third_doubles():
    dice = [(5, 5), (6, 6), (4, 4)]
    game = start(player(), player(owns="28"), dice=dice, chance=["next_utility"])
    play(game, Roll(0), Roll(0))
    assert (cash(game), decision(game)) == ([1420, 1580], ("roll", 0))


def test_t5_one_roll_can_pass_go_twice():
    game = start(player(at=38, owns="5"), player(), dice=[(4, 5)], chance=["advance_5"])
    assert payments(play(game, Roll(0))) == [("bank", 0, 200)] * 2


@pytest.mark.parametrize(
    ("pay_on_go", "double_go", "salary"), [(True, True, 400), (False, True, 0), (False, False, 0)]
)
def test_t5_a_card_that_stops_on_go_pays_as_the_dice_would(pay_on_go, double_go, salary):
    settings = {"pay_on_go": pay_on_go, "double_go": double_go}
    game = start(player(0, at=4), player(), dice=[(1, 2)], chance=["advance_0"], **settings)
    play(game, Roll(0))
    assert cash(game)[0] == salary


def test_t6_percent_tax_counts_the_salary_and_buildings_but_no_mortgaged_deed():
    taxed = player(1, at=39, owns="1=5 3=4 5m")
    game = start(taxed, player(), dice=[(2, 3)], income_tax="percent")
    assert payments(play(game, Roll(0)))[-1] == (0, "bank", 78)


def test_t7_a_card_payment_stays_out_of_the_pot():
    game = start(player(), player(), dice=[(1, 1)], chest=["pay_100"], free_parking="pot")
    assert payments(play(game, Roll(0))) == [(0, "bank", 100)]


def test_j3_the_fine_reaches_the_pot_before_the_move_reaches_free_parking():
    game = start(player(at=10, jail=2), player(), dice=[(4, 6)], free_parking="pot", pot=7)
    assert payments(play(game, Roll(0))) == [(0, "pot", 50), ("pot", 0, 57)]


def test_j3_the_move_waits_for_the_fine():
    game = start(player(0, at=10, jail=2, owns="39"), player(owns="13"), dice=[(1, 2)])
    play(game, Roll(0))
    assert (game.table.players[0].jail, game.table.players[0].at) == (None, 10)
    assert payments(play(game, Mortgage(0, 39)))[1:] == [(0, "bank", 50), (0, 1, 10)]


def test_j2_doubles_can_lead_straight_back_to_jail():
    game = start(player(at=10, jail=2), player(), dice=[(6, 6)], chance=["go_to_jail"])
    play(game, Roll(0))
    assert (game.table.players[0].jail, cash(game)[0], decision(game)) == (0, 1500, ("roll", 1))


def test_j1_no_fine_or_card_after_the_roll_and_a_timeout_spends_neither():
    game = start(player(at=10, jail=0, jail_cards=["chest"]), player(), dice=[(1, 2)])
    play(game, Timeout(0))
    assert [refused_by(game, action) for action in (PayFine(0), UseCard(0))] == ["W1", "W1"]
    play(game, EndTurn(0))
    assert (game.table.players[0].jail_cards, cash(game)[0]) == (("chest",), 1500)


def test_r6_back_three_can_draw_a_second_card():
    game = start(player(at=33), player(), dice=[(1, 2)], chance=["back_3"], chest=["advance_0"])
    play(game, Roll(0))
    assert (game.table.players[0].at, cash(game)[0]) == (0, 1700)


def test_r6_the_next_railroad_may_lie_past_go():
    game = start(player(at=33), player(owns="5 15m"), dice=[(1, 2)], chance=["next_railroad"])
    assert payments(play(game, Roll(0))) == [("bank", 0, 200), (0, 1, 100)]


@pytest.mark.parametrize("owns", ["12", ""])
def test_r6_no_fresh_throw_when_no_rent_is_due(owns):
    game = start(player(at=4, owns=owns), player(), dice=[(1, 2)], chance=["next_utility"])
    assert len(only(Threw, play(game, Roll(0)))) == 1


def test_r6_repairs_on_nothing_are_no_debt():
    game = start(player(0, at=4), player(), dice=[(1, 2)], chance=["repairs_25_100"])
    play(game, Roll(0))
    assert waiting(game) == {"for": "manage", "seats": [0]}
