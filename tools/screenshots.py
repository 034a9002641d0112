"""Remakes the README's pictures, or opens the client on a position for a closer look.

usage: python -m tools.screenshots                  the README's two
       python -m tools.screenshots FOLDER [NAME]... each NAME, at desktop and phone size

A NAME is a record's file, or one of the hard positions in tools/positions.py (the default).
"""

import json
import sys
from pathlib import Path

from playwright.sync_api import Browser

from tools import positions, programs, showroom

DOCS = Path(__file__).resolve().parent.parent / "docs"
_SCREENS = {"desktop": (1440, 900, 1), "phone": (390, 844, 2)}


def _shoot(browser: Browser, url: str, record: positions.Record, screen: str, file: Path) -> None:
    width, height, scale = _SCREENS[screen]
    with browser.new_context(
        viewport={"width": width, "height": height},
        device_scale_factor=scale,
        reduced_motion="reduce",
    ) as profile:
        page = profile.new_page()
        showroom.open_record(page, url, record)
        page.locator(".main-action:not([aria-disabled])").wait_for()
        page.wait_for_load_state("networkidle")
        page.screenshot(path=file)
    print(file)


def main() -> None:
    folder, *names = sys.argv[1:] or [""]
    if folder:
        shots = [
            (_record(name), screen, Path(folder, f"{Path(name).stem}-{screen}.png"))
            for name in names or positions.HARD
            for screen in _SCREENS
        ]
    else:
        shots = [(positions.SHOWN, screen, DOCS / f"{screen}.png") for screen in _SCREENS]
    executable = programs.chromium() or sys.exit("Chromium is missing. `make test` obtains it.")
    with showroom.server() as url, showroom.browser(executable) as browser:
        for shot in shots:
            _shoot(browser, url, *shot)


def _record(name: str) -> positions.Record:
    return positions.HARD.get(name) or json.loads(Path(name).read_bytes())


if __name__ == "__main__":
    main()
