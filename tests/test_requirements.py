"""pyproject.toml, the lock files and the imports agree."""

import ast
import json
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parent.parent
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DECLARED = [
    Requirement(line)
    for lines in (_PROJECT["dependencies"], *_PROJECT["optional-dependencies"].values())
    for line in lines
]


def pinned(lock, name):
    """More than one version, if they differ by Python's."""
    pins = map(Requirement, (ROOT / "requirements" / lock).read_text().splitlines())
    return [Version(one.version) for pin in pins if pin.name == name for one in pin.specifier]


def imported(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("wanted", DECLARED, ids=lambda wanted: wanted.name)
def test_the_oldest_lock_has_the_floor_of_each_dependency(wanted):
    floors = [Version(one.version) for one in wanted.specifier if one.operator == ">="]
    assert floors, "Give it a floor in pyproject.toml."
    assert pinned("oldest.txt", wanted.name) == floors, "Run `make lock`."


def test_whatever_is_imported_is_declared_and_so_has_a_floor():
    modules = {module for file in (ROOT / "src").rglob("*.py") for module in imported(file)}
    owners = packages_distributions()
    outside = modules - sys.stdlib_module_names - {"passgo"}
    used = {canonicalize_name(owners.get(module, [module])[0]) for module in outside}
    assert used - {wanted.name for wanted in DECLARED} == set()


def test_no_lock_file_has_a_download_address():
    locks = (ROOT / "requirements").iterdir()
    assert [lock.name for lock in locks if "://" in lock.read_text()] == []
    packages = json.loads((ROOT / "web/package-lock.json").read_bytes())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
