"""Finds the outside programs that the tests need, and installs them where it is allowed to.

What it cannot obtain it names. The tests that need it are then skipped, or fail under CI=true.
"""

import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

_CHROMES = (
    "chromium-headless-shell",  # Chromium without its window, which opens pages much faster.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def chromium() -> str | None:
    """PASSGO_CHROMIUM, or a system browser, or the one that Playwright downloads."""
    for name in (os.environ.get("PASSGO_CHROMIUM"), *_CHROMES):
        if name and (found := shutil.which(name)):
            return found
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


def postgres() -> str | None:
    """The server, with initdb beside it. Debian keeps both off PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres"), reverse=True)
    found = shutil.which("postgres") or next(iter(debian), None)
    return str(Path(found).resolve()) if found else None


def redis() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


def pgbouncer() -> str | None:
    return shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")


class Program(NamedTuple):
    find: Callable[[], str | None]
    debian_package: str
    #: A way to obtain it that needs no root.
    download: tuple[str, ...] = ()


PROGRAMS = {
    "Chromium": Program(
        chromium,
        "chromium-headless-shell",
        (sys.executable, "-m", "playwright", "install", "chromium"),
    ),
    "PostgreSQL": Program(postgres, "postgresql"),
    "PgBouncer": Program(pgbouncer, "pgbouncer"),
    "Redis": Program(redis, "redis-server"),
}


def _try(*command: str) -> None:
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    with contextlib.suppress(OSError):
        subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=False)


def _obtain(program: Program) -> bool:
    if shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0:
        _try("apt-get", "update", "-qq")
        _try("apt-get", "install", "-qqy", "--no-install-recommends", program.debian_package)
    if not program.find() and program.download:
        _try(*program.download)
    return bool(program.find())


def main() -> None:
    for name, program in PROGRAMS.items():
        if program.find():
            continue
        print(f"Installing {name}...", flush=True)
        if not _obtain(program):
            advice = f"{name} is missing. Install it (apt install {program.debian_package})."
            if os.environ.get("CI") == "true":
                sys.exit(advice)
            print(f"{advice} The tests that need it will be skipped.")


if __name__ == "__main__":
    main()
