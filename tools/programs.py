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
    #: A way to obtain it that needs no root.
    download: tuple[str, ...] = ()


PROGRAMS = {
    "Chromium": Program(
        chromium,
        "chromium-headless-shell",
        (sys.executable, "-m", "playwright", "install", "chromium"),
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
            _try(*program.download)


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
