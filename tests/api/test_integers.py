"""The API takes any integer where it takes one, and names the type of anything else."""

import json
import random
from decimal import Decimal

import msgspec
import numpy as np
import pytest

import passgo
from passgo import Bid, Game, Goods, Invalid, Offer, Refused, Roll
from passgo.engine.formats.record import write_record
from passgo.lab.user_bot import UserBot
from passgo.text.english import english
from tests.engine.random_play import random_action

NOT_INTEGERS = [
    (True, "bool"),
    (1.0, "float"),
    ("1", "str"),
    (np.float64(1), "numpy.float64"),
    (np.float32(1), "numpy.float32"),
    (np.True_, "numpy.bool"),
    (np.array(1.0), "numpy.ndarray"),
    (Decimal(1), "decimal.Decimal"),
]


class Index:
    """An integer with no arithmetic, order or equality."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def as_kind(kind, value):
    if type(value) is int:
        return kind(value)
    if isinstance(value, msgspec.Struct):
        return type(value)(*as_kind(kind, msgspec.structs.astuple(value)))
    if isinstance(value, dict):
        return {key: as_kind(kind, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(as_kind(kind, item) for item in value)
    return value


START = {
    "players": 3,
    "settings": {"starting_cash": 900, "auctions": True},
    "seed": 7,
    "position": {"turn": 1, "players": [{"cash": 800, "at": 3}], "deeds": {"39": {"owner": 0}}},
    "dice": [(1, 2), [2, 3]],
}


@pytest.mark.parametrize("kind", [np.int64, np.uint16, np.array, Index])
def test_a_game_of_other_integers_is_the_same_game(kind):
    plain, other = Game(**START | {"seed": "7"}), Game(**as_kind(kind, START))
    rng, actions = random.Random(3), []
    while plain.waiting() and len(actions) < 600:
        action = random_action(rng, plain)
        given = as_kind(kind, action)
        assert other.options(given.seat) == plain.options(action.seat)
        assert (other.check(given), passgo.check(other.table, given)) == (None, None)
        if isinstance(action, Offer):
            assert other.quote(given) == plain.quote(action)
        assert msgspec.json.encode(other.apply(given)) == msgspec.json.encode(plain.apply(action))
        actions.append(action)
    assert {Bid, Offer, passgo.Mortgage} <= set(map(type, actions))
    assert other.save() == plain.save()
    written = write_record(other, [], as_kind(kind, actions), secrets=True).to_json()
    assert written == write_record(plain, [], actions, secrets=True).to_json()


def test_arrays_serve_as_lists():
    game = Game(2, position={"deeds": {np.int64(39): {"owner": 1}}}, dice=np.array([[1, 2]]))
    game.apply(Offer(0, 1, Goods(cash=np.int8(100)), Goods(deeds=np.array([39])), np.arange(0)))
    assert Game.load(game.save()).waiting().take == Goods(deeds=(39,))
    assert game.options(1)[-1].action(np.int64(1)) == passgo.Accept(1)


@pytest.mark.parametrize(("value", "name"), NOT_INTEGERS)
def test_an_action_with_anything_else_is_refused_by_type(value, name):
    game = Game(2, position={"turn": 1, "deeds": {"1": {"owner": 1}}})
    before = game.save()
    for action in (
        Roll(value),
        Bid(1, value),
        Bid(1, 5, value),
        passgo.Mortgage(1, value),
        passgo.Accept(1, (value,)),
        Offer(1, value),
        Offer(1, 0, Goods(cash=value)),
        Offer(1, 0, Goods(deeds=(value,))),
        Offer(1, 0, value),
        value,
    ):
        with pytest.raises(Refused, match=rf"\({name}") as raised:
            game.apply(action)
        assert game.check(action).reason == game.quote(action).refusal == raised.value.reason
    assert game.save() == before


@pytest.mark.parametrize(("value", "name"), NOT_INTEGERS)
def test_a_start_with_anything_else_is_invalid_by_type(value, name):
    for place, call in {
        "players": lambda: Game(value),
        "settings.go_salary": lambda: Game(2, {"go_salary": value}),
        "position.turn": lambda: Game(2, position={"turn": value}),
        "dice[0][1]": lambda: Game(2, dice=[(1, value)]),
        "seat": lambda: Game(2).options(value),
        "agents": lambda: passgo.env(value),
        "max_turns": lambda: passgo.env(max_turns=value),
        "seed": lambda: passgo.env().reset(seed=value),
    }.items():
        with pytest.raises(Invalid, match=rf"\({name}") as raised:
            call()
        assert raised.value.place == place


def test_the_environment_takes_any_integer():
    def played(kind):
        env = passgo.env(kind(1), ["easy"], settings={"go_salary": kind(50)}, max_turns=kind(9))
        env.reset(seed=kind(4))
        with pytest.raises(ValueError, match=r"\(float\)"):
            env.step(0.0)
        while not env.truncations["player_0"]:
            env.step(kind(int(env.last()[0]["action_mask"].argmax())))
        return json.loads(env.game.save())

    assert played(np.int64) == played(Index) == played(int)


class Bidder:
    amount = None

    def decide(self, _table, seat):
        return Bid(np.intp(seat), self.amount)


def test_a_bot_of_the_arena_or_of_a_room_may_bid_numpy_integers(monkeypatch):
    game, guest = Game(2, position={}, dice=[(1, 2)]), UserBot(Bidder(), 0)
    game.apply(Roll(0))
    game.apply(passgo.Decline(0))
    monkeypatch.setattr(Bidder, "amount", np.int64(50))
    assert msgspec.json.encode(guest.decide(game.table).action) == msgspec.json.encode(Bid(0, 50))
    monkeypatch.setattr(Bidder, "amount", np.float64(50))
    assert "amount: expected a whole number, not 50.0 (numpy.f" in english(
        guest.decide(game.table).why
    )
