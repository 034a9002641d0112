"""Records as people save them, and users' names, in each command that reads a record."""

import json

import pytest
from typer.testing import CliRunner

from passgo.cli import app
from tests.records.kit import FINISHED, NEAR_MISSES, SAVED, changed

COMMANDS = [["replay"], ["verify"], ["review", "--no-model"]]


def passgo(command, path):
    return CliRunner().invoke(app, [*command, str(path)], catch_exceptions=False)


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_however_it_was_saved_the_result_is_that_of_the_clean_file(tmp_path, command):
    clean, path = passgo(command, FINISHED), tmp_path / "Mes parties" / "jeu (1) 明.json"
    assert (clean.exit_code, "明" in clean.stdout) == (0, True)
    path.parent.mkdir()
    for how, data in SAVED.items():
        path.write_bytes(data)
        result = passgo(command, path)
        assert (result.exit_code, result.output) == (0, clean.output), how


@pytest.mark.parametrize("miss", NEAR_MISSES)
def test_a_near_miss_gets_its_place_and_cause(tmp_path, miss):
    text, words = NEAR_MISSES[miss]
    (tmp_path / "game.json").write_text(text, encoding="utf-8")
    result = passgo(["review", "--no-model"], tmp_path / "game.json")
    assert (result.exit_code, result.stdout) == (1 if miss == "seat in quotes" else 2, "")
    assert [word for word in words if word not in result.stderr] == []


@pytest.mark.parametrize("command", [*COMMANDS, ["review"]], ids=" ".join)
def test_a_name_cannot_steer_the_terminal(tmp_path, command):
    record = changed()
    record["players"][0]["name"] = "\x1b[2J[bold]{1}\u202e\n"
    (tmp_path / "game.json").write_text(json.dumps(record))
    output = passgo(command, tmp_path / "game.json").output
    assert r"\x1b[2J[bold]{1}\u202e\n" in output
    assert not {"\x1b", "\u202e"} & set(output)


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_a_huge_name_is_cut_short(tmp_path, command):
    record = changed()
    record["players"][0]["name"] = "a" * 100_000
    (tmp_path / "game.json").write_text(json.dumps(record))
    output = passgo(command, tmp_path / "game.json").output
    assert ("a" * 200 + "..." in output, "a" * 201 in output) == (True, False)
