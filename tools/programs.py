"""Finds the outside programs that the tests need, and installs them where it is allowed to.

What it cannot obtain it names. The tests that need it are then skipped, or fail under CI=true.
"""

import contextlib
import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

_APT = ("apt-get", "-qqy", "-o", "DPkg::Lock::Timeout=120")
_ROOT = Path(__file__).parents[1]
#: An environment of its own, since that Qt does not run on the newest Pythons.
_QT = _ROOT / ".venv/oldest-chromium"
_QT_LOCK = _ROOT / "requirements/oldest-chromium.txt"
_QT_LIBRARIES = (
    "libasound2 libdbus-1-3 libegl1 libfontconfig1 libgbm1 libgl1 libglib2.0-0"
    " libgssapi-krb5-2 libnss3 libxcomposite1 libxdamage1 libxi6 libxkbcommon0 libxkbfile1"
    " libxrandr2 libxshmfence1 libxtst6"
)
_UV = (sys.executable, "-m", "uv", "--quiet")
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


def oldest_chromium() -> str | None:
    """The Python that has Qt's, if the system has the libraries that it loads."""
    python = shutil.which("python", path=_QT / ("Scripts" if os.name == "nt" else "bin"))
    if not python:
        return None
    trial = [python, "-c", "import PySide6.QtWebEngineWidgets"]
    return None if subprocess.run(trial, capture_output=True, check=False).returncode else python


def firefox() -> str | None:
    """Only where the library that drives it is installed, which leaves out macOS."""
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    return found if importlib.util.find_spec("marionette_driver") else None


def webkit() -> str | None:
    """WebKitGTK's driver. Its browser has no headless mode, so it needs a virtual screen."""
    return shutil.which("WebKitWebDriver") if shutil.which("Xvfb") else None


def postgres() -> str | None:
    """The server, with initdb beside it. Debian keeps both off PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres"), reverse=True)
    found = shutil.which("postgres") or next(iter(debian), None)
    return str(Path(found).resolve()) if found else None


def redis() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


def pgbouncer() -> str | None:
    return shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")


def nginx() -> str | None:
    return shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


def caddy() -> str | None:
    return shutil.which("caddy")


def openssl() -> str | None:
    return shutil.which("openssl")


class Program(NamedTuple):
    find: Callable[[], str | None]
    #: Separated by spaces.
    debian_packages: str
    #: The commands that obtain it with no root.
    download: tuple[tuple[str, ...], ...] = ()


PROGRAMS = {
    "Chromium": Program(
        chromium,
        "chromium-headless-shell",
        ((sys.executable, "-m", "playwright", "install", "chromium"),),
    ),
    "Chromium 118": Program(
        oldest_chromium,
        _QT_LIBRARIES,
        (
            (*_UV, "venv", "--clear", "--python", "3.11", str(_QT)),
            (*_UV, "pip", "install", "--python", str(_QT), "-r", str(_QT_LOCK)),
        ),
    ),
    "Firefox": Program(firefox, "firefox-esr"),
    "WebKit": Program(webkit, "webkit2gtk-driver xvfb"),
    "PostgreSQL": Program(postgres, "postgresql"),
    "PgBouncer": Program(pgbouncer, "pgbouncer"),
    "Redis": Program(redis, "redis-server"),
    "nginx": Program(nginx, "nginx-light"),
    "Caddy": Program(caddy, "caddy"),
    "OpenSSL": Program(openssl, "openssl"),
}


def _try(*command: str) -> None:
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    with contextlib.suppress(OSError):
        subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=False)


def _missing() -> dict[str, Program]:
    return {name: program for name, program in PROGRAMS.items() if not program.find()}


def _install() -> None:
    missing = _missing()
    if missing and shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0:
        _try(*_APT, "update")
        # One at a time, so that a package which this system lacks does not hold up the rest.
        for name, program in missing.items():
            print(f"Installing {name}...", flush=True)
            _try(*_APT, "install", "--no-install-recommends", *program.debian_packages.split())
    for name, program in missing.items():
        if program.download and not program.find():
            print(f"Downloading {name}...", flush=True)
            for command in program.download:
                _try(*command)


def main() -> None:
    _install()
    advice = [
        f"{name} is missing. Install it (apt install {program.debian_packages})."
        for name, program in _missing().items()
    ]
    if advice and os.environ.get("CI") == "true":
        sys.exit("\n".join(advice))
    for line in advice:
        print(f"{line} The tests that need it will be skipped.")


if __name__ == "__main__":
    main()
