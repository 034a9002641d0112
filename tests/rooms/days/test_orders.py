import pytest

from passgo.engine import actions as a
from passgo.engine.decisions import waited_on
from passgo.engine.game import Game
from passgo.rooms.days.order_moves import Promised, move_by_orders
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.days import DayOrders, SetDayOrders
from tests.engine import kit as engine
from tests.engine.kit import player
from tests.rooms import kit
from tests.rooms.days.kit import give_orders, leave, over_days


def by_orders(game, seat=0, **orders):
    """What a seat's orders play until someone else is needed. None is a question."""
    moves = []
    while game.table.decision and seat in engine.waiting(game)["seats"]:
        move = move_by_orders(
            game.table, game.table.decision, seat, DayOrders(**orders), Promised()
        )
        moves.append(move)
        if move is None:
            break
        game.apply(move)
    return moves


@pytest.mark.parametrize(
    ("cash", "orders", "move"),
    [
        (300, {}, a.Buy(0)),
        (299, {}, a.Decline(0)),
        (200, {"keep_cash": 0}, a.Buy(0)),
        (900, {"pay": 99}, a.Decline(0)),
        (900, {"pay": "ask"}, None),
        (900, {"pay": "ask", "pay_for_sets": {"railroad": 100}}, a.Buy(0)),
        (900, {"pay_for_sets": {"railroad": 0}, "pay_for_deeds": {5: 200}}, a.Buy(0)),
        (900, {"pay_for_deeds": {5: "ask"}}, None),
        (900, {"pay_for_deeds": {15: "ask"}}, a.Buy(0)),
    ],
)
def test_a_deed_is_bought_within_the_narrowest_limit_and_the_cash_to_keep(cash, orders, move):
    game = engine.start(player(cash), player(), dice=[(2, 3)])
    assert by_orders(game, **orders)[1] == move


@pytest.mark.parametrize("any_bid", [True, False])
def test_an_auction_goes_to_the_higher_limit_and_never_past_it(any_bid):
    game = engine.start(player(), player(), dice=[(2, 3)], any_bid=any_bid)
    engine.play(game, a.Roll(0), a.Decline(0))
    limits = [133, 170]
    while (waiting := engine.decision(game))[0] == "bid":
        by_orders(game, waiting[1], pay_for_deeds={5: limits[waiting[1]]})
    assert game.table.owner[5] == 1
    assert 130 <= 1500 - game.table.players[1].cash <= 170


@pytest.mark.parametrize(
    ("order", "rivals", "keys", "move"),
    [
        ("leave", "37=1 39=1", {}, a.PayFine(0)),
        ("leave", "", {"jail_cards": ["chance"]}, a.UseCard(0)),
        ("leave", "", {"cash": 149}, a.Roll(0)),
        ("stay", "", {}, a.Roll(0)),
        ("stay_late", "37 39", {}, a.PayFine(0)),
        ("stay_late", "37=1 39=1", {}, a.Roll(0)),
    ],
)
def test_jail(order, rivals, keys, move):
    game = engine.start(player(at=10, jail=0, **keys), player(owns=rivals), dice=[(4, 6)])
    assert by_orders(game, jail=order)[0] == move


@pytest.mark.parametrize(
    ("owns", "allowed", "held"),
    [
        ("5 15 25 1 3", True, "1 3 5m 15m 25"),
        ("5 15 25 1 3", False, None),
        ("5 6 8 9", True, None),
        ("5 16=1 18=1 19=1", True, None),
        ("", True, None),
    ],
)
def test_only_spare_deeds_pay_a_debt_and_only_if_they_are_enough(owns, allowed, held):
    game = engine.start(player(0, at=1, owns=owns), player(), dice=[(1, 2)])
    before = engine.holdings(game, 0)
    moves = by_orders(game, mortgage_spares=allowed)
    assert (moves[-1] is None) == (held is None)
    assert engine.holdings(game, 0).count("m") == (held or before).count("m")


@pytest.mark.parametrize(
    ("cash", "orders", "held"),
    [
        (500, {}, "1 3 16=1 18=1 19=2"),
        (1100, {}, "1=1 3=1 16=3 18=3 19=3"),
        (5000, {"build": 2}, "1=2 3=2 16=2 18=2 19=2"),
        (5000, {"build": 0, "build_on_sets": {"brown": 5}}, "1=5 3=5 16 18 19"),
        (400, {"build_first": "brown"}, "1=3 3=3 16 18 19"),
        (199, {}, "1 3 16 18 19"),
    ],
)
def test_the_building_plan_is_carried_out_as_far_as_the_cash_goes(cash, orders, held):
    game = engine.start(player(cash, owns="1 3 16 18 19"), player(), dice=[(4, 6)])
    by_orders(game, **orders)
    assert engine.holdings(game, 0) == held


def test_a_set_is_freed_before_it_is_built_on_and_spare_deeds_stay_mortgaged():
    game = engine.start(player(235, owns="1m 3 5m"), player(), dice=[(4, 6)])
    by_orders(game)
    assert engine.holdings(game, 0) == "1=1 3=1 5m"


@pytest.mark.parametrize("seed", "abcde")
@pytest.mark.parametrize("preset", ["standard", "quick", "rulebook"])
@pytest.mark.parametrize("even", [True, False])
def test_orders_make_only_legal_moves_and_never_sell_deal_or_go_bankrupt(seed, preset, even):
    game = Game(3, {"preset": preset, "even_building": even, "dealt_deeds": 9}, seed=seed)
    while (decision := game.table.decision) and game.table.turns < 120:
        seat = waited_on(decision)[0]
        move = move_by_orders(game.table, decision, seat, DayOrders(), Promised())
        assert not isinstance(move, (a.Sell, a.SellSet, a.Accept, a.Bankrupt, a.Timeout))
        game.apply(move or a.Timeout(seat))


def test_the_log_says_which_moves_were_played_by_order():
    _, ada, bo = over_days(player(), player(), dice=[(2, 3), (4, 6)])
    leave(ada, seconds=60)
    bo.act(a.Roll)
    marked = [text for beat, text in zip(bo.beats, bo.log, strict=True) if beat.by_order]
    assert [text.split()[1] for text in marked] == ["threw", "bought"]


def test_nobody_else_is_shown_a_players_orders():
    party, ada, bo = over_days(player(), player())
    watcher = party.join("Cy", watch=True)
    give_orders(ada, keep_cash=777)
    assert ada.you.days.orders.keep_cash == 777
    assert "777" not in repr([bo.messages, watcher.messages, party.listing])
    assert b"777" not in party.record().to_json()
    ada.close()
    party.wait(1)
    party.state.host = bo.member
    party.state.seats[0].overdue = 1
    bo.do(c.GiveSeat, 0, watcher.member)
    assert watcher.you.days.orders == DayOrders()


def test_orders_that_name_no_set_or_no_deed_are_refused():
    _, ada, _ = over_days(player(), player())
    assert "light_blue" in ada.refused(SetDayOrders, DayOrders(pay_for_sets={"blue": 100}))
    assert "light_blue" in ada.refused(SetDayOrders, DayOrders(build_first="mauve"))
    assert "10" in ada.refused(SetDayOrders, DayOrders(pay_for_deeds={10: 5}))
    _, live, _ = kit.table(player(), player())
    assert "over days" in live.refused(SetDayOrders, DayOrders())
