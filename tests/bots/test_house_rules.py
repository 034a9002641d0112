"""What a bot does differently under each house rule."""

import pytest

from passgo.bots.live.debts import raise_plan
from passgo.bots.profiles import LEVELS
from passgo.engine import actions as a
from passgo.engine.game import Game
from passgo.lab import referee
from tests.bots.kit import bot, moves
from tests.engine.kit import holdings, play, player, start

every_level = pytest.mark.parametrize("level", LEVELS)
HOTELS = "16=5 18=5 19=5"


def first_move(game, level):
    return bot(0, level, trades=False).decide(game.table).action


@every_level
@pytest.mark.parametrize(("jail_rent", "move"), [(True, a.Roll(0)), (False, a.PayFine(0))])
def test_jail_is_no_shelter_if_it_costs_more_rent_than_it_saves(level, jail_rent, move):
    owner = player(at=10, jail=0, owns="21=5 23=5 24=5 26=5 27=5 29=5")
    assert first_move(start(owner, player(owns=HOTELS), jail_rent=jail_rent), level) == move


@every_level
def test_a_bot_that_may_not_buy_yet_hurries_out_of_jail(level):
    jailed = player(at=10, jail=0, first_lap=True)
    game = start(jailed, player(owns=HOTELS), buy_on_first_lap=False)
    assert first_move(game, level) == a.PayFine(0)


@every_level
@pytest.mark.parametrize(("percent", "move"), [(100, a.PayFine(0)), (5000, a.Roll(0))])
def test_risen_rents_make_even_bare_deeds_worth_hiding_from(level, percent, move):
    game = start(player(at=10, jail=0), player(owns="11 16 21 26 31"))
    game.table.rent_percent = percent
    assert first_move(game, level) == move


@pytest.mark.parametrize("level", ["normal", "hard", "expert"])
def test_uneven_building_takes_one_street_to_three_houses_first(level):
    game = start(player(owns="16 18 19"), player(), even_building=False)
    built = [
        move.space for move in moves(game, bot(0, level, trades=False)) if type(move) is a.Build
    ]
    assert built[:3] == [19, 19, 19]


def test_uneven_selling_spares_the_street_that_earns():
    debtor = player(550, at=36, owns="16=1 18 19=3")
    game = start(debtor, player(owns="37=1 39=2"), dice=[(1, 2)], even_building=False)
    game.apply(a.Roll(0))
    play(game, *raise_plan(game.table, 0, 600))
    assert holdings(game, 0) == "16 18 19=3"


@pytest.mark.parametrize("count", [2, 4, 8])
def test_quick_games_end_among_bots_that_refuse_every_deal(count):
    games = [Game(count, {"preset": "quick"}, seed=f"quick:{number}") for number in range(40)]
    for game in games:
        referee.play(game, [bot(seat, "normal", trades=False) for seat in range(count)], 130)
    assert sum(game.table.winner is not None for game in games) >= 38
