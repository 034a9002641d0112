import random

import pytest

from passgo.engine import actions as a
from passgo.engine.board import SPACES
from passgo.engine.building_plans import MORTGAGED, level_of, plan
from passgo.engine.events import CardDrawn
from tests.engine.kit import cash, decision, holdings, only, play, player, start
from tests.engine.random_play import random_action, random_game

THREE_ON_ORANGE = {16: 3, 18: 3, 19: 3}
#: With these, the bank has two houses left.
THIRTY_HOUSES = "6=4 8=4 9=4 11=4 13=4 14=4 21=2 23=2 24=2"


def test_a_plan_builds_evenly_and_gives_its_total_and_rents():
    game = start(player(owns="16 18 19"), player())
    planned = plan(game.table, 0, THREE_ON_ORANGE)
    assert (planned.cash, [deed.rent for deed in planned.deeds.values()]) == (-900, [550, 550, 600])
    assert holdings(game, 0) == "16 18 19"
    play(game, *planned.actions)
    assert (holdings(game, 0), cash(game)[0]) == ("16=3 18=3 19=3", 600)


def test_cash_is_raised_before_it_is_spent():
    game = start(player(0, owns="1=1 3=1 16 18m 19 37 39"), player())
    wanted = {1: 0, 3: 0, 18: 0, 19: 1, 37: MORTGAGED, 39: MORTGAGED}
    play(game, *plan(game.table, 0, wanted).actions)
    assert (holdings(game, 0), cash(game)[0]) == ("1 3 16 18 19=1 37m 39m", 226)


def test_houses_that_a_hotel_gives_back_are_built_again():
    game = start(player(owns="6=4 8=4 9=4 16 18 19"), player(owns="11=4 13=4 14=4 21=2 23=3 24=3"))
    play(game, *plan(game.table, 0, {9: 5, 16: 1, 18: 1, 19: 1}).actions)
    assert holdings(game, 0) == "6=4 8=4 9=5 16=1 18=1 19=1"


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        (THREE_ON_ORANGE, "costs $900"),
        ({16: 2}, "even"),
        ({5: 1}, "street"),
        ({6: 1}, "whole"),
        ({39: MORTGAGED}, "Boardwalk"),
        ({0: 1}, "no deed"),
        ({-1: 1}, "-1"),
        ({40: 1}, "40"),
    ],
)
def test_a_plan_that_cannot_be_played_whole_has_no_actions(wanted, reason):
    game = start(player(800, owns="5 6 16 18 19"), player(owns="39"))
    planned = plan(game.table, 0, wanted)
    assert not planned.actions
    assert reason in planned.refusal


def test_a_plan_stops_short_of_a_building_that_would_be_auctioned():
    players = player(owns="16 18 19"), player(owns=THIRTY_HOUSES)
    game = start(*players, last_building_auction=True)
    planned = plan(game.table, 0, THREE_ON_ORANGE)
    assert (planned.stop, planned.space, planned.cash) == ("auction", 18, -100)
    play(game, *planned.actions)
    assert (holdings(game, 0), decision(game)) == ("16 18 19=1", ("roll", 0))


def test_a_plan_raises_no_more_once_the_debt_is_paid():
    game = start(player(0, owns="5 15 25"), player(owns="3=1 1=1"), dice=[(1, 2)])
    play(game, a.Roll(0))
    planned = plan(game.table, 0, dict.fromkeys((5, 15, 25), MORTGAGED))
    assert (planned.stop, planned.actions, planned.cash) == ("debt", [a.Mortgage(0, 5)], 100)


def owing(amount_short, owns):
    """Seat 0 owes 600 in rent for Boardwalk."""
    game = start(
        player(600 - amount_short, at=36, owns=owns), player(owns="37=1 39=2"), dice=[(1, 2)]
    )
    play(game, a.Roll(0))
    return game


def test_cash_after_a_plan_is_what_is_left_once_the_debt_is_paid():
    game = owing(500, "5 15 25 35 21")
    some = plan(game.table, 0, dict.fromkeys((5, 15), MORTGAGED))
    assert (some.cash, some.settled, some.cash_after) == (200, 0, 300)
    enough = plan(game.table, 0, dict.fromkeys((5, 15, 25, 35, 21), MORTGAGED))
    assert (enough.cash, enough.settled, enough.cash_after) == (510, -600, 10)


def test_a_last_sale_leaves_the_mortgages_before_it_in_the_plan():
    game = owing(100, "1 3 31=1 32=1 34=1")
    planned = plan(game.table, 0, {1: MORTGAGED, 3: MORTGAGED, 31: 0})
    assert (planned.stop, planned.cash, planned.cash_after) == (None, 160, 60)


def test_a_paid_debt_cuts_off_the_latest_choice():
    game, earlier = owing(140, "1 5 16=1 18=1 19=1"), {1: MORTGAGED, 5: MORTGAGED}
    planned = plan(game.table, 0, earlier | {16: 0, 18: 0, 19: 0}, earlier)
    assert planned.actions == [a.Mortgage(0, 1), a.Mortgage(0, 5), a.Sell(0, 16)]
    assert planned.stop == "debt"


@pytest.mark.parametrize(
    ("owns", "wanted"),
    [
        ("16 18 19", {16: 1, 18: 1, 19: 2}),
        ("16 18 19", {16: 2, 18: 2, 19: 2}),
        ("1=5 3=5", {1: 4}),
    ],
)
def test_a_shortage_is_told_by_the_stock_that_the_player_sees(owns, wanted):
    game = start(player(owns=owns), player(owns=THIRTY_HOUSES))
    assert plan(game.table, 0, wanted).refusal == "The plan needs more houses than the bank’s 2."


def test_any_plan_does_what_it_says():
    played = 0
    for seed in range(60):
        rng = random.Random(seed)
        game = random_game(rng, rich=seed % 2 == 0)
        for _ in range(60):
            if not game.table.decision:
                break
            table, seat = game.table, rng.choice(game.table.seats_in())
            by, held = rng.choice((-2, -1, 1, 2)), table.deeds_of(seat)
            wanted = {
                deed: max(
                    MORTGAGED, min(5 * bool(SPACES[deed].house_price), level_of(table, deed) + by)
                )
                for deed in held
                if rng.random() < 0.8
            }
            before = game.save()
            planned = plan(table, seat, wanted)
            assert game.save() == before
            if planned.actions:
                played += 1
                assert_kept(game.copy(), seat, planned, wanted)
            game.apply(random_action(rng, game))
    assert played > 100


def assert_kept(game, seat, planned, wanted):
    events = play(game, *planned.actions)
    own = ("house", "hotel", "house_sale", "hotel_sale", "mortgage", "unmortgage")
    paid = [event for event in events if getattr(event, "why", None) in own]
    assert sum(each.amount if each.payee == seat else -each.amount for each in paid) == planned.cash
    assert only(CardDrawn, events) or cash(game)[seat] == planned.cash_after
    for deed, promised in planned.deeds.items():
        level = level_of(game.table, deed)
        assert level == (MORTGAGED if promised.mortgaged else promised.level)
        assert planned.stop or level == wanted.get(deed, level)
