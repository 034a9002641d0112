"""`Game.from_table`"""

import pytest

import passgo
from passgo import Bot, Game
from passgo.engine.dice_and_decks import JAIL_CARD
from tests.engine.kit import player, start


def time_out(game, moves):
    for _ in range(moves):
        if waiting := game.waiting():
            game.apply(passgo.Timeout(waiting.seats[0]))
    return game


def test_at_every_decision_it_goes_on_as_the_real_game_would_with_the_same_luck():
    met = set()
    for preset, name in (("rulebook", "normal"), ("quick", "random")):
        game, bot = Game(3, {"preset": preset}, seed="ahead"), Bot(name)
        while (waiting := game.waiting()) and game.table.turns < 120:
            table, before = game.table, game.save()
            met |= {type(waiting).__name__, table.claims and "claims", table.doubles and "doubles"}
            ahead = Game.from_table(table, seed=table.turns)
            assert ahead.view() == game.view()
            real = game.copy()
            real.luck.seed, real.luck.piles = ahead.luck.seed, ahead.luck.copy().piles
            real.luck.thrown = 0
            assert time_out(ahead, 4).table == time_out(real, 4).table
            assert game.save() == before
            game.apply(bot.decide(table, waiting.seats[0]))
    kinds = {name for name in passgo.__all__ if name.startswith("For")}
    assert met >= {*kinds, "claims", "doubles"}


def test_the_seed_alone_decides_the_luck_which_is_never_the_real_games():
    game = Game(2, seed="7", position={})

    def after(**seed):
        return time_out(Game.from_table(game.table, **seed), 60).table

    assert after() == after(seed="") != after(seed=7) == after(seed="7")
    assert after(seed="7") != time_out(game, 60).table


def test_a_held_jail_card_stays_out_of_its_deck():
    table = start(player(jail_cards=["chance"]), player()).table
    piles = Game.from_table(table).luck.piles
    assert [JAIL_CARD in piles[deck].cards for deck in ("chance", "chest")] == [False, True]


def test_a_copy_and_a_save_keep_its_coming_dice():
    game = start(player(), player(), dice=[(1, 2)])
    game.apply(passgo.Roll(0))
    game.apply(passgo.Decline(0))
    ahead = Game.from_table(game.table, seed=1)
    others = [ahead.copy(), Game.load(ahead.save())]
    assert {time_out(each, 40).save() for each in others} == {time_out(ahead, 40).save()}


def test_a_finished_game_stays_finished():
    game = start(player(), player())
    game.apply(passgo.Resign(0))
    ahead = Game.from_table(game.table)
    assert (ahead.waiting(), ahead.table.winner) == (None, 1)


def test_a_wrong_argument_is_named():
    game = Game(2)
    with pytest.raises(passgo.Invalid, match="table: expected a Table"):
        Game.from_table(game.position())
    with pytest.raises(passgo.Invalid, match="seed: expected text or a whole number"):
        Game.from_table(game.table, seed=0.5)
