"""Builds dist/passgo, and an archive of it, for the system that this runs on.

usage: python -m tools.bundle    (or `make bundle`, which first installs what it needs)
"""

import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

from tools.bundle.contents import ROOT, SOURCE

HERE, DIST = Path(__file__).parent, ROOT / "dist"
_SYSTEMS = {"linux": "linux", "darwin": "macos", "win32": "windows"}
_MACHINES = {"x86_64": "x64", "AMD64": "x64", "aarch64": "arm64", "arm64": "arm64"}


def target() -> str:
    system, machine = _SYSTEMS.get(sys.platform), _MACHINES.get(platform.machine())
    lacks_glibc = system == "linux" and platform.libc_ver()[0] != "glibc"
    if not system or not machine or lacks_glibc or sys.maxsize < 2**32:
        sys.exit(
            "The bundle is for 64-bit Windows, macOS, and Linux with glibc, on Intel, AMD or ARM."
            f" On this system ({platform.platform()}), use `make run`."
        )
    return f"{system}-{machine}"


def strip(folder: Path) -> None:
    """Debugging data is a third of the size. NumPy's own libraries break if they are stripped."""
    files = (file for file in folder.rglob("*.so*") if not file.is_symlink())
    kept = [file for file in files if not file.parent.name.endswith(".libs")]
    subprocess.run(["strip", "--strip-debug", *kept], check=True)


def add_notes(folder: Path) -> None:
    glibc, machine = platform.libc_ver()[1], platform.machine()
    system, start = {
        "linux": (f"Linux on {machine}, with glibc {glibc} or newer", "start.sh"),
        "darwin": (
            f"macOS {platform.mac_ver()[0].partition('.')[0]} or newer, on {machine}",
            "passgo",
        ),
        "win32": ("64-bit Windows 10 or newer", "passgo.exe"),
    }[sys.platform]
    facts = {"VERSION": version("passgo"), "SYSTEM": system, "START": start}
    fill_in("READ-ME.txt", folder, facts)
    if sys.platform == "linux":
        fill_in("start.sh", folder, {"MACHINE": machine, "GLIBC": glibc}).chmod(0o755)
    # With no version in its name, so that unpacking a newer bundle over this one replaces it.
    about = folder / "_internal" / "passgo.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(f"Name: passgo\nVersion: {version('passgo')}\n")


def fill_in(name: str, folder: Path, facts: dict[str, str]) -> Path:
    text = (HERE / name).read_text(encoding="utf-8")
    for key, value in facts.items():
        text = text.replace(f"@{key}@", value)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def archive(folder: Path, name: str) -> Path:
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(DIST / name), "zip", folder.parent, folder.name))

    def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    # A ZIP file would lose the links between libraries.
    file = DIST / f"{name}.tar.gz"
    with tarfile.open(file, "w:gz", compresslevel=6) as packed:
        packed.add(folder, folder.name, filter=without_owner)
    return file


def main() -> None:
    name = f"passgo-{version('passgo')}-{target()}"
    if not (SOURCE / "passgo/server/static/index.html").is_file():
        sys.exit("The web client has not been built: run `python tools/client.py build`.")
    from PyInstaller.__main__ import run

    with tempfile.TemporaryDirectory() as work:
        places = ("--distpath", str(DIST), "--workpath", work)
        run([str(HERE / "passgo.spec"), "--noconfirm", "--log-level=ERROR", *places])
    if sys.platform == "linux":
        strip(DIST / "passgo")
    add_notes(DIST / "passgo")
    file = archive(DIST / "passgo", name)
    print(f"Made {DIST / 'passgo'} and {file} ({file.stat().st_size / 1e6:.0f} MB).")


if __name__ == "__main__":
    main()
