"""Each scenario is a record with the line that `passgo replay --json` must print for it."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from passgo.cli import app

SCENARIOS = sorted((Path(__file__).parent / "scenarios").rglob("*.json"))


def cut_to(expected, got):
    """`got` with only the keys that `expected` has."""
    if isinstance(expected, dict) and isinstance(got, dict):
        return {key: cut_to(value, got.get(key)) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(got, list) and len(expected) == len(got):
        return [cut_to(*pair) for pair in zip(expected, got, strict=True)]
    return got


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(path):
    expected = json.loads(path.read_bytes())["expect"]
    result = CliRunner().invoke(app, ["replay", str(path), "--json"])
    line = json.loads(result.stdout)
    if expected.get("error"):
        assert line["error"]
        assert result.exit_code == 2
    else:
        expected = {"error": None, "refused": None} | expected
        # As JSON, so that true is not taken for 1.
        assert json.dumps(cut_to(expected, line)) == json.dumps(expected)
        assert result.exit_code == (1 if expected["refused"] else 0)
