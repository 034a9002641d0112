"""Rent that must be asked for (R7)."""

from passgo.engine.actions import (
    Accept,
    Bankrupt,
    Build,
    Claim,
    EndTurn,
    Goods,
    Mortgage,
    Offer,
    Resign,
    Roll,
    Timeout,
)
from tests.engine.kit import cash, decision, payments, play, player, refused_by, start, waiting


def landed_on_boardwalk(purse=1500, owns="39"):
    players = player(purse, at=36), player(), player(owns=owns)
    game = start(*players, dice=[(1, 2), (4, 6)], preset="rulebook")
    play(game, Roll(0))
    return game


def test_r7_claims_outlive_the_payers_own_rolls_and_are_paid_oldest_first():
    game = start(player(at=1), player(owns="3 6"), dice=[(1, 1), (1, 2)], rent="ask")
    assert payments(play(game, Roll(0), Roll(0), Claim(1), Claim(1))) == [(0, 1, 4), (0, 1, 6)]
    assert refused_by(game, Claim(1)) == "R7"


def test_r7_a_timeout_that_rolls_ends_the_claim():
    game = landed_on_boardwalk()
    play(game, Timeout(0))
    assert game.position()["claims"] == [{"owner": 2, "payer": 0, "amount": 50}]
    play(game, Timeout(1))
    assert game.position()["claims"] == []


def test_r7_the_amount_is_fixed_on_landing():
    game = landed_on_boardwalk(owns="37 39")
    assert payments(play(game, Build(2, 39), Claim(2)))[-1] == (0, 2, 100)


def test_r7_the_claim_stays_with_its_owner_when_the_deed_goes():
    game = landed_on_boardwalk()
    play(game, Mortgage(2, 39), Offer(2, 1, Goods(deeds=(39,))), Accept(1))
    assert refused_by(game, Claim(1)) == "R7"
    assert payments(play(game, Claim(2))) == [(0, 2, 50)]


def test_r7_no_claim_while_another_decision_is_open():
    game = start(player(at=1), player(owns="3"), dice=[(1, 1), (1, 2)], rent="ask")
    play(game, Roll(0), Roll(0))
    assert (decision(game), refused_by(game, Claim(1))) == (("buy", 0), "W1")


def test_r7_a_payer_ruined_on_anothers_turn_does_not_cost_them_that_turn():
    game = landed_on_boardwalk(purse=49)
    play(game, EndTurn(0), Claim(2))
    assert waiting(game) == {"for": "debt", "seats": [0], "amount": 50, "to": 2}
    play(game, Bankrupt(0))
    assert (decision(game), cash(game)) == (("roll", 1), [0, 1500, 1549])


def test_r7_a_ruined_payers_other_claims_lapse():
    players = player(1, at=1), player(owns="3"), player(owns="6")
    game = start(*players, dice=[(1, 1), (1, 2)], rent="ask")
    play(game, Roll(0), Roll(0), Claim(2), Bankrupt(0))
    assert (game.position()["claims"], cash(game)) == ([], [0, 1500, 1501])


def test_r7_an_owner_may_resign_and_the_claim_goes_too():
    game = start(player(at=36), player(owns="39"), player(), dice=[(1, 2)], rent="ask")
    play(game, Roll(0), EndTurn(0), Resign(1))
    assert game.position()["claims"] == []


def test_r7_a_claim_can_be_made_on_a_payer_who_went_to_jail():
    game = start(player(at=25), player(owns="27"), dice=[(1, 1), (1, 2)], rent="ask")
    play(game, Roll(0), Roll(0))
    assert decision(game) == ("roll", 1)
    assert payments(play(game, Claim(1))) == [(0, 1, 22)]


def test_r7_the_utility_card_throws_on_landing():
    players = player(at=4), player(owns="12")
    game = start(*players, dice=[(1, 2), (6, 6)], chance=["next_utility"], rent="ask")
    play(game, Roll(0))
    assert (game.position()["claims"][0]["amount"], decision(game)) == (120, ("manage", 0))
