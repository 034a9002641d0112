"""`make test` runs its steps side by side, so none may remake what another reads."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = [
    "pyproject.toml",
    *(f"requirements/{lock}.txt" for lock in ("run", "dev", "oldest")),
    "tools/wheels.py",
    "web/compat/browsers.ts",
]
#: What a checkout holds once it is built, in the order of its making.
BUILT = [
    ".venv/.made",
    ".venv/.run",
    ".venv/.dev",
    ".venv/oldest/.made",
    "web/node_modules/.installed",
    "src/passgo/server/static/index.html",
]

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")


def touch(file):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch()


@pytest.fixture
def checkout(tmp_path):
    for name in ("web/src", "web/public", "web/catalogues", "src/passgo/text/catalogues"):
        (tmp_path / name).mkdir(parents=True)
    for name in SOURCES:
        touch(tmp_path / name)
    shutil.copy(ROOT / "Makefile", tmp_path)
    return tmp_path


def builds(checkout):
    """The commands of `make test` that empty the client's folder and fill it again."""
    steps = ("lint", "prepare-tests", "test-oldest")
    commands = subprocess.check_output(
        ["make", "--dry-run", *steps], cwd=checkout, env={"PATH": os.environ["PATH"]}, text=True
    )
    return [
        command
        for command in commands.splitlines()
        if "client.py build" in command
        or ("--editable" in command and not command.startswith("HATCH_BUILD_NO_HOOKS=true "))
    ]


def test_a_new_checkout_builds_the_client_once(checkout):
    assert builds(checkout) == [".venv/bin/python tools/client.py build"]


def test_missing_node_modules_are_installed_by_the_build_and_not_by_two_checks_at_once(checkout):
    for name in BUILT:
        touch(checkout / name)
    assert builds(checkout) == []
    shutil.rmtree(checkout / "web/node_modules")
    assert len(builds(checkout)) == 1
