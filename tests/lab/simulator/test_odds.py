"""`passgo odds`"""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from passgo.cli import app
from passgo.engine.formats.record import read_record
from passgo.lab.simulator.runtime import PlainRuntime
from passgo.lab.simulator.starts import among_equals
from tests.bots.kit import bot

HOTELS = {str(deed): {"owner": 1, "level": 5} for deed in (16, 18, 19, 37, 39)}
#: Records that end at each kind of decision.
ENDS = {
    "new": {"seed": "s", "settings": {"preset": "quick"}},
    "doubles": {"dice": [[5, 5]], "actions": ["roll"]},
    "manage": {"dice": [[4, 6]], "actions": ["roll"]},
    "buy": {"dice": [[1, 2]], "actions": ["roll"]},
    "bid": {"dice": [[1, 2]], "actions": ["roll", "decline"], "settings": {"preset": "rulebook"}},
    "card": {"dice": [[3, 4]], "chance": ["jail_card", "advance_39"], "actions": ["roll"]},
    "claim": {
        "settings": {"rent": "ask"},
        "position": {"deeds": {"3": {"owner": 1}}},
        "dice": [[1, 2]],
        "actions": ["roll"],
    },
    "debt": {
        "position": {"players": [{"cash": 10}], "deeds": {"39": {"owner": 0}}},
        "dice": [[1, 3]],
        "actions": ["roll"],
    },
    "fine before a card": {
        "position": {"players": [{"cash": 0, "at": 10, "jail": 2}], "deeds": {"39": {"owner": 0}}},
        "dice": [[3, 4]],
        "actions": ["roll"],
    },
    "trade": {
        "position": {"deeds": {"3": {"owner": 1}}},
        "actions": [{"do": "offer", "to": 1, "give": {"cash": 900}, "take": {"deeds": [3]}}],
    },
}


def write(folder, players=3, actions=(), **keys):
    if "seed" not in keys:
        keys.setdefault("position", {})
    listed = [{"seat": 0, **({"do": do} if isinstance(do, str) else do)} for do in actions]
    names = [{"name": f"[b]P{seat}"} for seat in range(players)]
    path = folder / "game.json"
    path.write_text(json.dumps({"format": 1, "players": names, "actions": listed, **keys}))
    return path


def odds(*words):
    return CliRunner().invoke(app, ["odds", *map(str, words)], catch_exceptions=False)


def report(*words):
    result = odds(*words, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def chances(*words):
    return [player["chance"] for player in report(*words)["players"]]


@pytest.mark.parametrize("end", ENDS)
def test_compiled_records_go_on_from_any_decision_and_replay_to_the_reported_result(tmp_path, end):
    path = write(tmp_path, **ENDS[end])
    found = report(path, "--games", 12, "--records", tmp_path / "out")
    first, wins, turns, lucks = read_record(path.read_bytes()), [0] * 3, 0, set()
    before = first.new_game()
    actions = [action for action, _ in first.play(before)]
    for each in sorted((tmp_path / "out").iterdir()):
        record = read_record(each.read_bytes())
        game = record.new_game()
        assert [action for action, _ in record.play(game)][: len(actions)] == actions
        wins[game.table.winner] += 1
        turns += game.table.turns - before.table.turns + 1
        lucks.add((*record.dice[:20], *record.chest))
    assert wins == [player["wins"] for player in found["players"]]
    assert (turns, len(lucks), found["games"]) == (found["turns"], 12, 12)
    assert found["players"] == report(path, "--games", 12)["players"]


def test_compiled_chances_follow_the_position(tmp_path):
    even = report(write(tmp_path), "--games", 3000)
    for player in even["players"]:
        low, high = player["interval"]
        assert 0.28 < low < player["chance"] < high < 0.39
    position = {"players": [{}, {}, {"out": True}], "deeds": HOTELS}
    found = report(write(tmp_path, position=position), "--games", 500)["players"]
    assert found[1]["chance"] > 0.98
    assert (found[2]["chance"], found[2]["interval"]) == (0, [0, 0])


def test_compiled_results_depend_on_the_seed_and_not_on_the_jobs_or_the_games_secrets(tmp_path):
    def run(*words, **keys):
        return chances(write(tmp_path, position={}, **keys), "--games", 800, *words)

    secrets = {"seed": "other", "dice": [[6, 6]] * 9, "chance": ["advance_39"]}
    assert run("--jobs", 1) == run("--jobs", 3) == run(**secrets) != run("--seed", "b")


def test_compiled_games_end_even_when_nobody_could_go_broke(tmp_path):
    found = report(write(tmp_path, settings={"go_salary": 10_000}), "--games", 20)
    assert (found["unfinished"], found["turns"] > 20_000) == (0, True)


def test_compiled_odds_of_a_finished_game_are_its_result(tmp_path):
    found = report(write(tmp_path, players=2, actions=["resign"]), "--games", 5)
    assert [(p["chance"], p["interval"]) for p in found["players"]] == [(0, [0, 0]), (1, [1, 1])]
    assert found["turns"] == 0


@pytest.mark.parametrize("level", ["easy", "smartest"])
def test_the_chosen_level_plays_on(tmp_path, monkeypatch, level):
    monkeypatch.setattr("passgo.lab.simulator.runtime.best_runtime", PlainRuntime)
    short = {"players": [{"cash": 320, "at": 36}, {}], "deeds": {"6": {"owner": 0}}}
    short["deeds"] |= {str(deed): {"owner": 1, "level": 5} for deed in (11, 13, 14, 16, 18, 19)}
    path = write(tmp_path, 2, ["roll"], position=short, dice=[[4, 5]])
    report(path, "--games", 2, "--bot", level, "--records", tmp_path / "out")
    for each in (tmp_path / "out").iterdir():
        record = read_record(each.read_bytes())
        game, bots = record.new_game(), [bot(seat, level) for seat in range(2)]
        for live in bots:
            live.context.style = among_equals(0, level, judged=True).style
        first, *played = (action for action, _ in record.play(record.new_game()))
        game.apply(first)
        for action in played[:60]:
            assert action == bots[action.seat].decide(game.table).action
            game.apply(action)


def test_an_unknown_level_is_refused_with_the_known_ones(tmp_path):
    result = odds(write(tmp_path), "--bot", "genius")
    assert (result.exit_code, "smartest" in result.stderr) == (2, True)


def test_without_numba_it_says_so_and_plays_slowly(tmp_path):
    block = "import sys; sys.modules['numba'] = None; from passgo.cli import main; main()"
    command = [sys.executable, "-c", block, "odds", write(tmp_path), "--games", "3"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert 'pip install ".[lab]"' in done.stderr
    assert "[b]P0" in done.stdout
    assert "3 games, 0 unfinished" in done.stdout


@pytest.mark.parametrize(
    ("keys", "status", "cause"),
    [
        ({"actions": ["buy"]}, 1, "actions[0]"),
        ({"players": 9}, 2, "players"),
        ({"position": {"players": [{"cash": 10**30}]}}, 2, "no number over"),
    ],
)
def test_a_record_that_cannot_be_played_out_is_named_with_its_fault(tmp_path, keys, status, cause):
    result = odds(write(tmp_path, **keys))
    assert (result.exit_code, result.stdout) == (status, "")
    assert "game.json" in result.stderr
    assert cause in result.stderr


def test_a_missing_file_or_a_folder_that_cannot_be_written_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr("passgo.lab.simulator.runtime.best_runtime", PlainRuntime)
    assert "cannot read the file" in odds(tmp_path / "none").stderr
    path = write(tmp_path)
    result = odds(path, "--records", path / "out")
    assert (result.exit_code, "cannot write records" in result.stderr) == (1, True)
