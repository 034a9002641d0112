"""`passgo.Bot` and `passgo.win_chances`"""

import copy
import random
import subprocess
import sys

import numpy as np
import pytest

import passgo
from passgo import Bot, Game
from passgo.lab import referee
from passgo.lab.players import seat_player
from passgo.lab.shipped_model import shipped_model
from tests.engine.kit import OUT, player, start

NAMES = ["easy", "normal:gambler", "expert", "smartest", "random", "textbook", "hustler"]


def play(game, decide, turns):
    actions = []
    while game.waiting() and game.table.turns <= turns:
        actions.append(decide(game.table, game.waiting().seats[0]))
        game.apply(actions[-1])
        assert len(actions) < 20_000
    return actions


def ready_to_swap():
    return start(player(owns="16 18 24"), player(owns="19 21 23"))


@pytest.mark.parametrize("name", NAMES)
def test_one_bot_plays_every_seat_of_game_after_game_as_the_arena_would(name):
    bot = Bot(name, seed="whims")
    for count in (3, 3, 2):
        seated = [seat_player(name, seat, "whims", shipped_model()) for seat in range(count)]
        arenas, ours = Game(count, seed=count), Game(count, seed=count)
        referee.play(arenas, seated, 60)
        play(ours, lambda table, seat: bot.decide(table.copy(), seat), 60)
        assert ours.save() == arenas.save()


@pytest.mark.parametrize("name", NAMES)
def test_its_move_is_legal_at_tables_in_any_order_and_when_it_is_ignored(name):
    tables, mover = [], Bot("random")

    def collect(table, seat):
        tables.append(table.copy())
        return mover.decide(table, seat)

    play(Game(4, {"preset": "rulebook"}, seed=1), collect, 25)
    play(Game(2, {"preset": "quick"}, seed=2), collect, 25)
    mover = Bot("hard")
    play(Game(4, {"preset": "quick"}, seed=3), collect, 70)
    bot = Bot(name)
    for table in [*tables[-400:], *random.Random(0).sample(tables, 200)]:
        before = table.copy()
        for _ in range(2):
            action = bot.decide(table, passgo.waiting(table).seats[0])
            assert (passgo.check(table, action), table) == (None, before)


def test_a_plan_is_dropped_when_the_table_no_longer_allows_it():
    game, bot = start(player(3000, owns="16 18 19"), player()), Bot("hard")
    first = bot.decide(game.table, 0)
    assert isinstance(first, passgo.Build)
    game.apply(first)
    game.table.players[0].cash = 1
    assert game.check(bot.decide(game.table, 0)) is None


@pytest.mark.parametrize("name", ["expert", "textbook"])
def test_looking_ahead_before_each_move_does_not_make_it_repeat_an_offer_for_ever(name):
    game, bot, ended = ready_to_swap(), Bot(name), []

    def decide(table, seat):
        if isinstance(passgo.waiting(table), passgo.ForTrade):
            return passgo.Reject(seat)
        action = bot.decide(table, seat)
        for seed in range(2):
            ahead = Game.from_table(table, seed=seed)
            while ahead.table.turns < table.turns + 2:
                ahead.apply(passgo.Timeout(ahead.waiting().seats[0]))
            play(ahead, bot.decide, table.turns + 4)
        ended.append(action)
        assert len(ended) < 40
        return action

    assert any(isinstance(action, passgo.Offer) for action in play(game, decide, 1))


def test_a_deep_copy_has_its_own_memory():
    table, bot = ready_to_swap().table, Bot("expert")
    assert bot.decide(table, 0) == Bot("expert").decide(table, 0)
    twin = copy.deepcopy(bot)
    assert [twin.decide(table, 0) for _ in range(3)] == [bot.decide(table, 0) for _ in range(3)]


def test_it_claims_rent_on_anothers_turn():
    game = start(player(), player(owns="3"), rent="ask", dice=[(1, 2)])
    game.apply(passgo.Roll(0))
    assert Bot("easy").decide(game.table, np.int64(1)) == passgo.Claim(1)


def test_it_says_when_there_is_no_move_to_make():
    game, bot = start(player(), player()), Bot("easy")
    for table, seat, cause in [
        (game.table, 1, "waits on seat 0, not on seat 1"),
        (game.table, -1, "not on seat -1"),
        (game.table, "0", "seat: expected a whole number"),
        (game, 0, "expected a Table, such as game.table, not"),
    ]:
        with pytest.raises(ValueError, match=cause):
            bot.decide(table, seat)
    game.apply(passgo.Resign(0))
    with pytest.raises(ValueError, match="game is over"):
        bot.decide(game.table, 1)


@pytest.mark.parametrize("name", ["genius", "", "examples.collector:Collector", "random:x", None])
def test_an_unknown_name_gets_the_list(name):
    with pytest.raises(ValueError, match=r"no built-in player .* easy, normal, .* hustler"):
        Bot(name)


def test_an_unknown_personality_gets_the_list():
    with pytest.raises(ValueError, match="no personality 'sly': choose from balanced"):
        Bot("easy:sly")


def test_chances_favour_the_leader_and_end_with_the_winner():
    game = start(player(100), player(owns="16=3 18=3 19=3"), OUT)
    poor, rich, out = passgo.win_chances(game.table)
    assert (poor + rich, rich > 0.8, out) == (pytest.approx(1), True, 0)
    game.apply(passgo.Resign(0))
    assert passgo.win_chances(game.table) == [0, 1, 0]
    with pytest.raises(passgo.Invalid, match="expected a Table"):
        passgo.win_chances(game)


def test_numpy_is_loaded_only_for_a_bot_or_its_model():
    loaded = "print('numpy' in sys.modules)"
    code = f"import sys, passgo; passgo.Game(2); {loaded}; from passgo import Bot; {loaded}"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False", b"True"]
    assert {"Bot", "win_chances"} <= set(dir(passgo))
    assert not hasattr(passgo, "Bots")
