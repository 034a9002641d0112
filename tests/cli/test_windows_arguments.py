"""Arguments as they arrive on Windows, where no shell has expanded them."""

import json
import ntpath
import os
import sys
import types

import pytest
import typer.core

from passgo import cli
from passgo.cli import paths
from passgo.client import join

RECORD = json.dumps({"format": 1, "players": [{"name": "Ada"}, {"name": "Bo"}], "actions": []})


@pytest.fixture
def on_windows(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(typer.core, "os", types.SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(os.path, "expandvars", ntpath.expandvars)
    monkeypatch.setattr(paths, "SHELL_EXPANDS", False)
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path), "GAMES": str(tmp_path)})
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.chdir(tmp_path)
    for name in ("a1.json", "a2.json", "a[1].json", "b$$.json"):
        (tmp_path / name).write_text(RECORD)

    def passgo(*arguments):
        monkeypatch.setattr(sys, "argv", ["passgo", *arguments])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, "".join(capsys.readouterr())

    return passgo


@pytest.mark.parametrize("text", ["pa$$word", "100%%", "%GAMES%", "$GAMES", "~", "a?.json", "*"])
def test_text_is_taken_as_typed(on_windows, monkeypatch, text):
    async def sign_in(origin, name, known, password):
        raise join.CannotJoin(f"{name} {password}")

    monkeypatch.setattr(join, "sign_in", sign_in)
    flags = ("--bot", "easy", "--name", text, "--password", text)
    said = on_windows("join", "http://127.0.0.1/room/BCDFGH", *flags)
    assert said == (1, f"passgo: {text} {text}\n")


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("a?.json", 2),
        ("~/*.json", 4),
        ("**/a1.json", 1),
        ("%GAMES%/a1.json", 1),
        ("$GAMES/a?.json", 2),
        ("b$$.json", 1),
    ],
)
def test_files_are_expanded(on_windows, pattern, count):
    status, said = on_windows("replay", "--json", pattern)
    assert (status, len(said.splitlines())) == (0, count)


def test_a_name_that_exists_is_no_pattern(on_windows):
    assert "== a[1].json" in on_windows("replay", "a[1].json", "a2.json")[1]


def test_one_file_is_expanded_if_that_leaves_one(on_windows):
    assert on_windows("review", "--no-model", "~/*2.json")[0] == 0
    status, said = on_windows("verify", "a?.json")
    assert (status, "matches 2 files" in said) == (2, True)
    assert "c*.json: cannot read" in on_windows("verify", "c*.json")[1]


@pytest.mark.parametrize("command", [("backup", "copy.sqlite3"), ("admin", "rooms")])
def test_a_folder_is_expanded(on_windows, tmp_path, command):
    assert str(tmp_path / "saved") in on_windows(*command, "--data", "%GAMES%/saved")[1]
