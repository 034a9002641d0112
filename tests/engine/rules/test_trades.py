"""Offers and counters (X1 to X6), and what a trade editor is told of them."""

import pytest

from passgo.engine.actions import Accept, Buy, Counter, Goods, Offer, Reject, Roll, Withdraw
from passgo.engine.deal_quote import Quote, SideQuote
from tests.engine.kit import OUT, cash, decision, holdings, play, player, refused_by, start


def deeds(*spaces, cash=0):
    return Goods(cash, spaces)


@pytest.mark.parametrize(
    ("offer", "rule"),
    [
        (Offer(0, 0, deeds(5)), "X1"),
        (Offer(0, 2, deeds(5)), "X1"),
        (Offer(0, 3, deeds(5)), "X1"),
        (Offer(0, 1), "X1"),
        (Offer(0, 1, deeds(0)), "X1"),
        (Offer(0, 1, deeds(5, cash=-1)), "X1"),
        (Offer(0, 1, take=Goods(jail_cards=("chest",))), "X1"),
        (Offer(0, 1, take=deeds(39), lift=(39, 39)), "X1"),
        (Offer(0, 1, take=deeds(1)), "X2"),
        (Offer(0, 1, deeds(15), lift=(15,)), "X3"),
        (Offer(0, 1, take=deeds(37), lift=(37,)), "X3"),
    ],
)
def test_x1_to_x3_refuse_a_deal_that_makes_no_sense(offer, rule):
    game = start(player(owns="5 15m"), player(owns="1 3=1 37 39m"), OUT)
    assert refused_by(game, offer) == rule


def test_x3_each_side_lifts_its_own():
    game = start(player(owns="5m 12m"), player(owns="39m"))
    play(game, Offer(0, 1, deeds(5, 12), deeds(39), lift=(39,)), Accept(1, lift=(12,)))
    assert (holdings(game, 0), holdings(game, 1)) == ("39", "5m 12")
    assert cash(game) == [1500 - 220, 1500 - 10 - 83]


def test_x3_a_counter_forgets_the_first_makers_lifts():
    game = start(player(), player(owns="39m"))
    play(game, Offer(0, 1, take=deeds(39), lift=(39,)), Counter(1, deeds(39), Goods(9)), Accept(0))
    assert (holdings(game, 0), cash(game)) == ("39m", [1471, 1509])


def test_x4_cash_from_the_deal_may_pay_its_fees():
    game = start(player(owns="39m"), player(0))
    assert refused_by(game, Offer(0, 1, deeds(39, cash=19))) == "X4"
    play(game, Offer(0, 1, deeds(39, cash=20)))
    assert refused_by(game, Accept(1, lift=(39,))) == "X4"
    play(game, Accept(1))
    assert cash(game) == [1480, 0]


def test_x4_adds_up_all_that_a_debtor_owes():
    players = player(0, at=4, owns="5"), player(), player()
    game = start(*players, dice=[(1, 2)], chance=["pay_each_50"])
    play(game, Roll(0))
    assert refused_by(game, Offer(0, 1, deeds(5), Goods(99))) == "X4"
    play(game, Offer(0, 1, deeds(5), Goods(100)), Accept(1))
    assert (cash(game), decision(game)) == ([0, 1450, 1550], ("manage", 0))


def test_x4_protects_a_payment_that_is_still_in_line():
    players = player(), player(0, owns="5"), player(0, owns="6")
    game = start(*players, dice=[(1, 1)], chest=["collect_each_10"])
    play(game, Roll(0))
    assert refused_by(game, Offer(1, 2, take=deeds(6))) == "X4"
    assert game.check(Offer(1, 2, deeds(5), deeds(6))) is None


@pytest.mark.parametrize(("purse", "rule"), [(619, "X4"), (620, None)])
def test_x4_a_lifted_deed_counts_towards_worth(purse, rule):
    game = start(player(purse, at=36), player(owns="37=2 39=2 5m 15m"), dice=[(1, 2)], rent="ask")
    play(game, Roll(0))
    # Lifting both costs 220 and adds 200 to worth, against a claim of 600.
    refusal = game.check(Offer(0, 1, take=deeds(5, 15), lift=(5, 15)))
    assert (refusal and refusal.rule) == rule


def test_x5_lifts_and_order_make_no_counter():
    game = start(player(owns="5m 15"), player())
    play(game, Offer(0, 1, deeds(5, 15)))
    assert refused_by(game, Counter(1, take=deeds(15, 5), lift=(5,))) == "X5"


def test_x5_after_a_counter_the_roles_are_swapped():
    game = start(player(owns="5"), player())
    play(game, Offer(0, 1, deeds(5), Goods(300)), Counter(1, Goods(200), deeds(5)))
    assert [refused_by(game, action) for action in (Withdraw(0), Reject(1))] == ["W1", "W1"]
    play(game, Withdraw(1))
    assert (decision(game), cash(game)) == (("roll", 0), [1500, 1500])


def test_w4_a_deal_can_pay_for_the_deed_on_offer():
    game = start(player(0, jail_cards=["chest"]), player(jail_cards=["chance"]), dice=[(2, 3)])
    play(game, Roll(0), Offer(0, 1, Goods(jail_cards=("chest",)), Goods(200)), Accept(1), Buy(0))
    assert (holdings(game, 0), game.table.players[1].jail_cards) == ("5", ("chance", "chest"))


def test_the_accept_option_states_its_cost():
    game = start(player(owns="39m"), player())
    play(game, Offer(0, 1, deeds(39), Goods(100)))
    assert [option.cash for option in game.options(1) if option.do == "accept"] == [-120]


def test_a_quote_gives_the_cash_that_the_deal_leaves_and_the_sets_that_it_completes():
    game = start(player(owns="1m 37"), player(owns="3 39m 12 28"))
    offer = Offer(0, 1, deeds(1, cash=100), deeds(39), lift=(39,))
    maker = SideQuote(0, 1180, 220, ["dark_blue"])
    assert game.quote(offer) == Quote([maker, SideQuote(1, 1597, 3, ["brown"])], None)
    play(game, offer)
    accept = Accept(1, lift=(1,))
    assert game.quote(accept) == Quote([SideQuote(1, 1567, 33, ["brown"]), maker], None)
    assert [side.cash_after for side in game.quote(Counter(1, deeds(3))).sides] == [1500, 1500]
    play(game, accept)
    assert cash(game) == [1180, 1567]


def test_a_quote_of_a_refused_deal_has_the_figures_and_the_reason():
    quote = start(player(5), player(owns="39m")).quote(Offer(0, 1, take=deeds(39)))
    assert quote.sides[0] == SideQuote(0, -15, 20, [])
    assert quote.refusal == "You could not pay the $20 in mortgage fees."


@pytest.mark.parametrize("action", [Offer(0, 9, deeds(5)), Counter(0, deeds(5)), Accept(0)])
def test_a_quote_with_nobody_to_deal_with_has_only_a_reason(action):
    game = start(player(owns="5"), player())
    refusal = game.check(action)
    assert game.quote(action) == Quote([], refusal.reason, refusal.phrase)
