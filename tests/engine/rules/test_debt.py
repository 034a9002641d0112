"""Debts, bankruptcies and the end (D1 to D6, E1, E2)."""

from passgo.engine.actions import (
    Accept,
    Bankrupt,
    Bid,
    EndTurn,
    Goods,
    Mortgage,
    Offer,
    Pass,
    Reject,
    Resign,
    Roll,
    Timeout,
)
from passgo.engine.events import FellShort, WentOut
from tests.engine.kit import (
    OUT,
    cash,
    decision,
    holdings,
    only,
    pass_auction,
    payments,
    play,
    player,
    refused_by,
    start,
    waiting,
)

ONTO_BOARDWALK = {"dice": [(1, 2)]}
BIRTHDAY = {"dice": [(1, 1)], "chest": ["collect_each_10"]}


def test_d1_each_new_debt_is_announced_once():
    game = start(
        player(0, at=4, owns="5 12"), player(), player(), dice=[(1, 2)], chance=["pay_each_50"]
    )
    assert only(FellShort, play(game, Roll(0))) == [FellShort(0, 1, 50)]
    offer = Offer(0, 2, Goods(deeds=(12,)), Goods(cash=60))
    assert only(FellShort, play(game, offer, Reject(2))) == []
    assert only(FellShort, play(game, offer, Accept(2))) == [FellShort(0, 2, 50)]
    assert cash(game) == [10, 1550, 1440]


def test_d2_only_the_payment_waited_on_counts():
    game = start(
        player(0, at=4, owns="6"), player(), player(), dice=[(1, 2)], chance=["pay_each_50"]
    )
    play(game, Roll(0))
    assert refused_by(game, Bankrupt(0)) == "D2"
    play(game, Mortgage(0, 6), Bankrupt(0))
    assert (cash(game), holdings(game, 2)) == ([0, 1550, 1495], "6m")


def test_d3_interest_is_rounded_up_deed_by_deed():
    game = start(
        player(0, at=36, owns="12m 28m"), player(100, owns="39"), player(), **ONTO_BOARDWALK
    )
    assert payments(play(game, Roll(0), Bankrupt(0))) == [(1, "bank", 16)]


def test_d3_the_interest_can_ruin_the_heir_and_the_turn_skips_both():
    game = start(
        player(0, at=36, owns="5m 15m 25m 35m 31m 32m 34m 21m 23m 24m 26m 27m 29m 37m 16m 18m 19m"),
        player(0, owns="39"),
        player(),
        player(),
        **ONTO_BOARDWALK,
    )
    play(game, Roll(0), Bankrupt(0))
    assert waiting(game) == {"for": "debt", "seats": [1], "amount": 206, "to": "bank"}
    play(game, Bankrupt(1))
    lots = []
    while decision(game)[0] == "bid":
        assert (game.table.turn, decision(game)) == (0, ("bid", 2))
        lots.append(waiting(game)["lot"])
        pass_auction(game)
    assert lots == [5, 15, 16, 18, 19, 21, 23, 24, 25, 26, 27, 29, 31, 32, 34, 35, 37, 39]
    assert (decision(game), game.position()["ranking"]) == (("roll", 2), [2, 3, 1, 0])


def test_d3_interest_comes_before_the_other_payments():
    game = start(player(0, owns="5"), player(0, owns="39m"), player(), **BIRTHDAY)
    play(game, Roll(0), Bankrupt(1))
    assert waiting(game) == {"for": "debt", "seats": [0], "amount": 20, "to": "bank"}
    assert payments(play(game, Mortgage(0, 5))) == [("bank", 0, 100), (0, "bank", 20), (2, 0, 10)]
    assert decision(game) == ("roll", 0)


def test_d3_a_debt_to_the_pot_leaves_it_nothing():
    game = start(player(90, at=35), player(), player(), dice=[(1, 2)], free_parking="pot", pot=5)
    play(game, Roll(0))
    assert waiting(game)["to"] == "bank"
    play(game, Bankrupt(0))
    assert (game.table.pot, cash(game)) == (5, [0, 1500, 1500])


def test_d3_hotels_are_sold_in_a_housing_shortage():
    game = start(
        player(0, at=36, owns="1=5 3=5"),
        player(owns="37=4 39=4 6=4 8=4 9=4 11=4 13=4 14=4"),
        player(),
        **ONTO_BOARDWALK,
    )
    play(game, Roll(0), Bankrupt(0))
    assert (game.table.houses, game.table.hotels, cash(game)[1]) == (0, 12, 1500 + 250 + 60 - 6)


def test_d3_the_bank_auctions_unmortgaged_and_takes_back_jail_cards():
    cards = ["chance", "chest"]
    game = start(player(owns="5m", jail_cards=cards), player(), player(), auctions=False)
    play(game, Resign(0), Bid(1, 5), Pass(2))
    assert holdings(game, 1) == "5"
    assert [game.luck.piles[deck].cards[15] for deck in cards] == ["jail_card"] * 2


def test_d4_payments_to_a_ruined_drawer_are_dropped():
    game = start(player(0), player(0, owns="39m"), player(), player(), **BIRTHDAY)
    play(game, Roll(0), Bankrupt(1), Bankrupt(0))
    pass_auction(game)
    assert (cash(game), decision(game)) == ([0, 0, 1500, 1500], ("roll", 2))


def test_d4_a_prisoner_ruined_by_the_fine_does_not_move():
    game = start(player(49, at=10, jail=2), player(), player(), dice=[(1, 2)])
    play(game, Roll(0), Bankrupt(0))
    assert (game.table.players[0].at, decision(game)) == (10, ("roll", 1))


def test_d4_doubles_give_the_next_player_nothing():
    game = start(player(0, at=35), player(owns="39"), player(), dice=[(2, 2), (5, 5), (5, 5)])
    play(game, Roll(0), Bankrupt(0), Roll(1), Roll(1))
    assert (game.table.players[1].at, decision(game)) == (20, ("roll", 1))


def test_d5_a_timeout_settles_only_the_payment_waited_on():
    game = start(
        player(0, at=4, owns="6"), player(), player(), dice=[(1, 2)], chance=["pay_each_50"]
    )
    play(game, Roll(0), Timeout(0))
    assert waiting(game) == {"for": "debt", "seats": [0], "amount": 50, "to": 2}


def test_d6_only_the_player_on_the_move_resigns():
    assert refused_by(start(player(), player(), anytime=True), Resign(1)) == "W1"


def test_e1_the_end_comes_before_any_further_payment():
    game = start(player(0), player(5, owns="39m", jail_cards=["chance"]), OUT, **BIRTHDAY)
    events = play(game, Roll(0), Bankrupt(1))
    assert (payments(events), only(WentOut, events)) == ([(1, 0, 5)], [WentOut(1, 0, False)])
    assert (game.table.winner, holdings(game, 0)) == (0, "39m")
    assert game.table.players[0].jail_cards == ("chance",)


def test_e1_the_last_resignation_auctions_nothing_and_keeps_the_turn():
    game = start(player(owns="5"), player())
    play(game, Resign(0))
    end = game.position()
    assert (end["winner"], end["turn"], end["waiting"], end["deeds"]) == (1, 0, None, {})


def test_e2_a_penniless_winner_ranks_above_all_who_left_and_later_leavers_next():
    game = start(OUT, player(), OUT, player(), player(0), turn=3, dice=[(4, 6)])
    play(game, Resign(3), Roll(4), EndTurn(4), Resign(1))
    assert game.position()["ranking"] == [4, 1, 3, 0, 2]
