"""docs/api.md: its examples run, and it names all that `import passgo` offers."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import passgo
from passgo.lab.arena import Tournament, interval, run

ROOT = Path(__file__).parents[2]
MANUAL = ROOT / "docs" / "api.md"


def test_the_examples_run():
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, MANUAL.read_text(encoding="utf-8").count(">>> "))


@pytest.mark.parametrize("name", passgo.__all__)
def test_every_public_name_is_documented(name):
    assert hasattr(passgo, name)
    assert re.search(rf"`(passgo\.)?{name}\b", MANUAL.read_text(encoding="utf-8"))


def test_the_api_needs_no_extra_and_the_environment_names_its_own():
    blocked = "import sys; sys.modules.update(gymnasium=None, pettingzoo=None, aiohttp=None)"
    code = f"{blocked}; import passgo; print(passgo.Game(2).table.turns); passgo.env()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.stdout == "1\n"
    assert "passgo.env needs the gym extra" in done.stderr


def test_the_example_bot_plays_legally_and_beats_easy(monkeypatch):
    monkeypatch.chdir(ROOT)
    games = 48
    ours = run(Tournament(("examples.collector:Collector", "easy", "easy", "easy"), games, "0"))
    assert ours.standings[0].first_fault == ""
    assert interval(ours.standings[0].wins, games)[0] > 1 / 4
