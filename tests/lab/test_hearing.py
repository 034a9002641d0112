"""A user's bot with a `hear` method."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from passgo import env, events, read_record
from tests.lab.kit import LISTENER, VANDAL, Listener, arena, passgo


def events_of(path):
    record = read_record(path.read_bytes())
    game = record.new_game()
    return [*game.opening, *(event for _, more in record.play(game) for event in more)]


def test_it_hears_the_whole_game_whatever_another_listener_does(tmp_path):
    line = f"{VANDAL} {LISTENER}('arena') easy --games 1 --set preset=quick --records"
    report = arena(line, tmp_path)
    heard = Listener.heard["arena"]
    assert heard == events_of(tmp_path / "game-00001.json")
    assert {events.Dealt, events.Traded, events.Won} <= set(map(type, heard))
    assert [player["faults"] > 0 for player in report["players"]] == [True, False, False]
    assert "its hear raised AttributeError" in report["stderr"]


def test_one_that_raises_plays_the_same_games():
    quiet, raising = (arena(f"{name} easy --games 2") for name in ("passgo:Bot('normal')", VANDAL))
    assert (quiet["stderr"], quiet["turns"]) == ("", raising["turns"])


def test_an_adviser_hears_the_records_past(tmp_path):
    arena("hard easy --games 1 --max-turns 20 --records", tmp_path)
    path = tmp_path / "game-00001.json"
    heard, raised = (passgo(f"advise --json --bot {n}", path) for n in (f"{LISTENER}(1)", VANDAL))
    assert Listener.heard[1] == events_of(path)
    assert json.loads(heard.stdout)["action"] == json.loads(raised.stdout)["action"]
    assert (heard.stderr, raised.exit_code) == ("", 0)
    assert "game-00001.json: its hear raised AttributeError" in raised.stderr


def test_an_opponent_in_the_environment_hears_the_agent_too():
    pytest.importorskip("pettingzoo")
    table = env(opponents=[f"{LISTENER}('env')"], max_turns=6)
    table.reset(seed=1)
    while not table.truncations["player_0"]:
        table.step(int(table.last()[0]["action_mask"].argmax()))
    heard = Listener.heard["env"]
    assert [e.number for e in heard if isinstance(e, events.TurnBegan)] == [*range(1, 8)]
    assert {e.seat for e in heard if isinstance(e, events.Moved)} == {0, 1}
    with pytest.warns(UserWarning, match="its hear raised AttributeError"):
        env(opponents=[VANDAL]).reset(seed=1)


@pytest.mark.parametrize("kind", get_args(events.Event), ids=lambda kind: kind.__name__)
def test_every_event_is_public_and_documented_with_its_fields(kind):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    assert getattr(events, kind.__name__) is kind
    assert re.findall(rf"`{kind.__name__}\((.*?)\)`", manual) == [", ".join(kind.__struct_fields__)]
