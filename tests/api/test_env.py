"""The PettingZoo environment."""

import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import passgo
from passgo import Game, Goods

# PettingZoo advises against the dictionary that its own board games use for masks.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

TABLES = [
    {},
    {"agents": 3, "opponents": [], "max_turns": 20},
    {"agents": 2, "opponents": ["hard"], "settings": {"preset": "rulebook", "starting_cash": 100}},
    {"settings": {"preset": "quick", "buy_on_first_lap": False, "even_building": False}},
]


@pytest.mark.parametrize("table", TABLES)
def test_it_passes_pettingzoos_api_test(table):
    env = passgo.env(**table)
    env.reset(seed=0)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env, num_cycles=300)


@pytest.mark.parametrize("table", TABLES)
def test_it_passes_pettingzoos_seed_test(table):
    seed_test(lambda: passgo.env(**table), num_cycles=100)


@pytest.mark.parametrize(
    ("settings", "appended"),
    [
        ({"jail_rent": False, "snake_eyes": 500, "even_building": False}, []),
        ({"buy_on_first_lap": False}, [1, 1]),
        ({"inflation_from": 4}, [0.25, 0]),
    ],
)
def test_a_house_rule_only_appends_to_the_observation(settings, appended):
    plain, changed = (passgo.env(agents=2, opponents=[], settings=each) for each in ({}, settings))
    for env in (plain, changed):
        env.reset(seed=0)
    assert changed.moves == plain.moves
    assert list(changed.last()[0]["observation"]) == [*plain.last()[0]["observation"], *appended]


def open_moves(env):
    return [env.moves[n] for n in np.flatnonzero(env.last()[0]["action_mask"])]


def play(env, *moves):
    for move in moves:
        env.step(env.moves.index(move))


def at(monkeypatch, position, dice=(), agents=2, opponents=(), **settings):
    """An environment whose games start from a position."""

    def start(players, _settings, seed=""):
        return Game(players, settings, seed=seed, position=position, dice=dice)

    monkeypatch.setattr("passgo.lab.env.aec.Game", start)
    env = passgo.env(agents, opponents)
    env.reset(seed=0)
    return env


def test_the_mask_covers_bids(monkeypatch):
    env = at(monkeypatch, {"players": [{"cash": 60}]}, [(1, 2)])
    play(env, "roll", "decline")
    assert open_moves(env) == ["pass", "bid_up 0", "bid_up 10", "bid_up 25", "bid_up 50"]
    play(env, "bid_up 50")
    assert (env.agent_selection, env.game.waiting().high) == ("player_1", 55)


def test_agents_draft_send_counter_and_accept_a_deal(monkeypatch):
    held = {
        "players": [{"jail_cards": ["chest"]}],
        "deeds": {"5": {"owner": 0}, "39": {"owner": 1}},
    }
    env = at(monkeypatch, held)
    play(env, "deal_with 1", "give_cash 200")
    assert not {"send", "take_cash 10", "roll"} & set(open_moves(env))
    play(env, "give_cash 50", "add_deed 39", "add_card 1", "send")
    offer = env.game.waiting()
    assert (offer.give, offer.take) == (Goods(250, (), ("chest",)), Goods(deeds=(39,)))
    play(env, "deal_with 1", "add_deed 39", "add_deed 5", "send", "accept")
    assert (env.game.table.owner[5], env.game.table.owner[39]) == (1, 0)


def test_drafts_run_out_so_that_no_policy_can_stall(monkeypatch):
    env = at(monkeypatch, {})
    play(env, *["deal_with 1", "cancel"] * 3)
    assert open_moves(env) == ["roll"]


def test_each_agent_sees_itself_first_and_no_other_agents_draft(monkeypatch):
    env = at(monkeypatch, {"players": [{"cash": 1000}, {"cash": 3000}]})
    before = env.observe("player_1")["observation"]
    assert (env.observe("player_0")["observation"][2], before[2]) == (0.5, 0.75)
    own = env.observe("player_0")["observation"]
    play(env, "deal_with 1")
    assert (env.observe("player_1")["observation"] == before).all()
    assert (env.observe("player_0")["observation"] != own).any()


def test_a_masked_move_is_refused_and_changes_nothing(monkeypatch):
    env = at(monkeypatch, {})
    for move in (env.moves.index("buy"), -1, len(env.moves), None):
        with pytest.raises(ValueError, match="action mask"):
            env.step(move)
    assert env.game.table.dice is None


def endings(env, rng):
    ends = {}
    for agent in env.agent_iter(100_000):
        _, reward, terminated, truncated, _ = env.last(observe=False)
        if terminated or truncated:
            ends[agent] = (reward, terminated, truncated)
            env.step(None)
        else:
            play(env, rng.choice(open_moves(env)))
    assert not env.agents
    return ends


def test_the_winner_gets_one_and_the_bankrupt_minus_one(monkeypatch):
    poor = {"players": [{"cash": 0, "at": 36}], "deeds": {"39": {"owner": 1}}}
    env = at(monkeypatch, poor, [(1, 2)])
    play(env, "roll", "bankrupt")
    assert endings(env, None) == {"player_0": (-1, True, False), "player_1": (1, True, False)}


def test_the_turn_cap_truncates():
    env = passgo.env(2, ["easy"], max_turns=6)
    env.reset(seed=1)
    assert set(endings(env, random.Random(1)).values()) == {(0, False, True)}
    assert env.game.table.turns == 7


@pytest.mark.parametrize("preset", ["standard", "rulebook"])
def test_random_agents_lose_to_the_built_in_opponents(preset):
    env = passgo.env(2, ["normal", "expert"], settings={"preset": preset})
    env.reset(seed=2)
    assert list(endings(env, random.Random(2)).values()) == [(-1, True, False)] * 2


def test_each_reset_is_a_new_game():
    env, seeds = passgo.env(), set()
    for seed in (1, None, None, 2, 1):
        env.reset(seed=seed)
        seeds.add(env.game.luck.seed)
    assert len(seeds) == 4


@pytest.mark.parametrize(
    ("table", "why"),
    [
        ({"opponents": ["nobody"]}, "no player 'nobody'"),
        ({"opponents": "normal"}, r'a list of names, as in \["normal"\]'),
        ({"opponents": [7]}, "a list of names"),
        ({"opponents": []}, "2 to 8 players"),
        ({"agents": 0}, "at least 1"),
        ({"settings": {"rent": "free"}}, "settings.rent"),
    ],
)
def test_a_table_that_cannot_be_says_why(table, why):
    with pytest.raises(ValueError, match=why):
        passgo.env(**table)


def test_an_agent_can_bid_for_the_last_hotel(monkeypatch):
    hotels = (6, 8, 9, 11, 13, 14, 16, 18, 19, 37, 39)
    deeds = {str(deed): {"owner": 0, "level": 5} for deed in hotels}
    deeds |= {str(d): {"owner": int(d > 3), "level": 4} for d in (1, 3, 21, 23, 24)}
    env = at(monkeypatch, {"deeds": deeds}, last_building_auction=True)
    play(env, "build 1", "bid_to_build 24", "pass")
    assert (env.game.table.level[1], env.game.table.level[24]) == (4, 5)
