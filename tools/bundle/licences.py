"""The licences of all that the bundle carries, as one text."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from tools.bundle.contents import ROOT, SOURCE, libraries

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON = Path("/usr/share/common-licenses")


def of_library(name: str) -> str:
    library = metadata.distribution(name)
    files = [
        file
        for file in library.files or []
        if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search("/".join(file.parts[1:]))
    ]
    if not files:
        sys.exit(f"{name} comes with no licence file, so it cannot be bundled.")
    return "\n\n".join(_read(Path(file.locate())) for file in files)


def _of_python() -> str:
    home = Path(sys.base_prefix)
    places = [
        Path(sysconfig.get_path("stdlib")) / "LICENSE.txt",
        *home.glob("LICENSE*.txt"),
        # On macOS, only the manual has those of OpenSSL and Python's other parts.
        *home.glob("Resources/*/Documentation/_sources/license.rst.txt"),
    ]
    texts = [_read(place) for place in places if place.is_file()]
    return "\n\n".join(texts) or sys.exit(f"Python's licence is not in {home}.")


def _of_system(binaries: Iterable[str]) -> Iterator[tuple[str, str]]:
    """On Linux, Python links to the system's libraries, which are copied in."""
    taken = [file for file in binaries if file.startswith(("/lib", "/usr/lib"))]
    taken = [file for file in taken if not file.startswith(sys.prefix)]
    if not taken:
        return
    if not shutil.which("dpkg-query"):
        sys.exit("Build the bundle on Debian or Ubuntu, whose libraries' licences it can find.")
    # By name, since dpkg may know /usr/lib's files as /lib's.
    patterns = [f"*/{Path(file).name}" for file in taken]
    listed = subprocess.check_output(["dpkg-query", "--search", *patterns], text=True)
    owners = (line.rpartition(": ") for line in listed.splitlines())
    real = {Path(file).resolve() for file in taken}
    packages = {
        owner.partition(":")[0] for owner, _, file in owners if Path(file).resolve() in real
    }
    common: set[str] = set()
    for package in sorted(packages):
        text = _read(Path("/usr/share/doc") / package / "copyright")
        common.update(re.findall(rf"{_COMMON}/([\w.-]*\w)", text))
        yield package, text
    for name in sorted(common):
        if (_COMMON / name).is_file():
            yield str(_COMMON / name), _read(_COMMON / name)


def text(binaries: Iterable[str]) -> str:
    """`binaries` are the paths that compiled files were taken from."""
    names = sorted(libraries() - {"passgo"} | {"pyinstaller"})
    parts = [
        ("Pass Go", _read(ROOT / "LICENSE")),
        ("The web client", _read(SOURCE / "passgo/server/static/licences.txt")),
        (f"Python {sys.version.split()[0]}", _of_python()),
        *((f"{name} {metadata.version(name)}", of_library(name)) for name in names),
        *_of_system(binaries),
    ]
    return "\n\n".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{body}" for title, body in parts)


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")
