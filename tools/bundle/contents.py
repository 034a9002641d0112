"""What goes into the bundle: the same, whatever else is installed beside Pass Go."""

import pkgutil
import sys
import sysconfig
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "src"
#: The rest of Python's library goes in, for users' own bots. readline is under the GPL, and
#: dbm may be.
_UNWANTED = {
    "_curses", "_curses_panel", "_dbm", "_gdbm", "_tkinter", "antigravity", "crypt", "_crypt",
    "curses", "dbm", "distutils", "ensurepip", "idlelib", "lib2to3", "msilib", "nis", "pydoc_data",
    "readline", "test", "this", "tkinter", "turtle", "turtledemo", "venv",
}  # fmt: skip


def libraries() -> set[str]:
    """Pass Go, and all that it needs on this system with the `push` extra."""
    found: set[str] = set()
    waiting = ["passgo"]
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in found:
            found.add(name)
            needs = map(Requirement, metadata.requires(name) or [])
            extra = {"extra": "push" if name == "passgo" else ""}
            waiting += [n.name for n in needs if not n.marker or n.marker.evaluate(extra)]
    return found


def modules() -> list[str]:
    """Named outright, since many are imported only by name, or in a worker."""
    files = (file.relative_to(SOURCE) for file in (SOURCE / "passgo").rglob("*.py"))
    own = {".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files}
    standard = {name for name in sys.stdlib_module_names if name[0] != "_" and find_spec(name)}
    # A library that mypyc has compiled keeps its code in a module that only C code imports.
    shared = {
        file.name.partition(".")[0]
        for name in libraries()
        for file in metadata.files(name) or []
        if len(file.parts) == 1 and "__mypyc." in file.name
    }
    # Only `zoneinfo` imports tzdata.
    return sorted((own | standard | shared | {"tzdata"}) - _UNWANTED - {"passgo.__main__"})


def left_out() -> list[str]:
    """Libraries try to import others that they do not need, which would bring those along."""
    wanted, owners = libraries(), metadata.packages_distributions()
    # Not those inside setuptools, which PyInstaller fails on if they are left out.
    installed = pkgutil.iter_modules([sysconfig.get_path("purelib")])
    others = {
        module.name
        for module in installed
        if module.name in owners and wanted.isdisjoint(map(canonicalize_name, owners[module.name]))
    }
    return sorted(others - sys.stdlib_module_names - {"passgo"} | _UNWANTED)


def data_files() -> list[tuple[str, str]]:
    """Each file, with its folder in the bundle."""
    files = (file for file in (SOURCE / "passgo").rglob("*") if file.is_file())
    return [
        (str(file), str(file.parent.relative_to(SOURCE)))
        for file in files
        if file.suffix != ".py" and "__pycache__" not in file.parts
    ]
