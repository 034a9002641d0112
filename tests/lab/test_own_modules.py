"""A user's module may have the name of a built-in player."""

import importlib
import json
import random
import sys

import pytest

import passgo as api
from passgo.bots.profiles import LEVELS
from passgo.client import join
from passgo.lab.players import is_smartest, seat_player
from passgo.lab.user_bot import UserBot
from tests.lab.kit import arena, passgo

MODULES = [*LEVELS, "haggler", "random", "textbook", "hustler", "rich"]
BOT = """
import passgo

class {}:
    def __init__(self, name="easy"):
        self.decide = passgo.Bot(name).decide

    def decide(self, table, seat): ...
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    before = set(sys.modules)

    def write(module, source):
        (tmp_path / f"{module}.py").write_text(source)
        importlib.invalidate_caches()

    yield write
    for module in set(MODULES) - before - {"rich"}:
        sys.modules.pop(module, None)


@pytest.mark.parametrize("module", MODULES)
def test_a_built_in_name_hides_no_class(write, module):
    write(module, BOT.format("Mine"))
    for name in (f"{module}:Mine", f"{module}:Mine('hard')"):
        assert (type(seat_player(name, 0)), is_smartest(name)) == (UserBot, False)
    assert sys.modules["random"] is random


@pytest.mark.parametrize("name", ["haggler:expert", "easy:trader", "random:Random"])
def test_nor_does_a_whole_name(write, name):
    module, kind = name.split(":")
    write(module, BOT.format(kind))
    assert type(seat_player(name, 0)) is UserBot


@pytest.mark.parametrize("source", ["raise SystemExit('a script was run')", "not Python at all"])
@pytest.mark.parametrize("name", ["haggler:expert", "easy:trader", "easy", "random"])
def test_a_file_hides_no_built_in_player(write, name, source):
    write(name.partition(":")[0], source)
    assert type(seat_player(name, 0)) is not UserBot


def test_every_command_takes_it(write, tmp_path, monkeypatch):
    write("haggler", BOT.format("Mine"))
    played = arena("haggler:Mine haggler:normal --games 26 --max-turns 4 --jobs 2")
    assert [player["faults"] for player in played["players"]] == [0, 0]

    record = {"format": 1, "players": [{"name": "Ada"}, {"name": "Bo"}], "actions": []}
    (tmp_path / "game.json").write_text(json.dumps(record))
    assert "Its own code chose this" in passgo("advise game.json --bot haggler:Mine").stdout

    async def sign_in(origin, name, known, password):
        raise join.CannotJoin(f"{name} got as far as the door")

    monkeypatch.setattr(join, "sign_in", sign_in)
    assert (
        "Mine got as far" in passgo("join http://127.0.0.1/room/BCDFGH --bot haggler:Mine").stderr
    )
    api.env(opponents=["haggler:Mine"]).reset(seed=1)


def test_a_slip_is_named_for_what_it_is(write):
    assert "there is no personality 'tradr'" in passgo("arena easy easy:tradr").stderr
    assert "choose from haggler:normal" in passgo("arena easy haggler:hard").stderr
    write("haggler", BOT.format("Mine"))
    assert "has no attribute 'Mien'" in passgo("arena easy haggler:Mien").stderr
