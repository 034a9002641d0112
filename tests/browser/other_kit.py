"""Browsers other than the usual one, or set up otherwise. Their drivers wait for nothing."""

import base64
import json
import time
from pathlib import Path

from tests.browser.kit import MOVES, SEEDED_RANDOM

_PATIENCE_SECONDS = 90
_WATCH_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.blockedURI));
"""
# In Firefox, a transition inside closed <details> is "running" for ever.
_IS_AT_REST = """
const willEnd = ({ playState, effect }) => playState === "running" &&
  effect.getComputedTiming().endTime < Infinity && effect.target.checkVisibility();
return document.fonts.status === "loaded" && !document.getAnimations().some(willEnd);
"""
_READY = "button[not(@aria-disabled)]"
DOCK, SHEET = "//*[@class='actions']", "//dialog[@open]"


def script(name):
    """The function in a file beside this one."""
    return Path(__file__).with_name(f"{name}.js").read_text().rstrip().removesuffix(";")


def prefer(page, **prefs):
    """As if the page's reader had chosen these on an earlier visit."""
    stored = json.dumps({"version": 1, "value": prefs})
    page.add_init_script(f"localStorage['passgo:prefs'] = {stored!r}")


class Device:
    def __init__(self, window, size):
        self.window = window
        self.run = window.run
        window.resize(width=size[0], height=size[1])

    def open(self, url):
        self.window.go(url)
        self.run(f"{_WATCH_ERRORS}({SEEDED_RANDOM})(1)")

    def until(self, attempt):
        """Its first true result. An element may be missing, replaced or covered on the way."""
        give_up, failure = time.monotonic() + _PATIENCE_SECONDS, None
        while time.monotonic() < give_up:
            try:
                if result := attempt():
                    return result
            except Exception as error:
                failure = error
            time.sleep(0.05)
        raise AssertionError(f"Gave up on a page that says:\n{self.text()}") from failure

    def text(self):
        return self.run("return document.body.innerText")

    def texts(self, selector):
        return self.run(
            f"return [...document.querySelectorAll({selector!r})].map((one) => one.textContent)"
        )

    def sees(self, words):
        self.until(lambda: words in self.text())

    def click(self, path):
        self.until(lambda: self.window.find(path).click() or True)

    def press(self, name, within=""):
        named = f"starts-with(normalize-space(), '{name}') or @aria-label='{name}'"
        self.click(f"{within}//{_READY}[{named}]")

    def value(self, label):
        field = f"document.querySelector('input[aria-label=\"{label}\"]')"
        return self.until(lambda: self.run(f"return {field}?.value"))

    def settle(self):
        """Wait for the fonts, and for whatever is moving to come to rest."""
        self.until(lambda: self.run(_IS_AT_REST))

    def paint_faults(self):
        picture = base64.b64encode(self.window.screenshot()).decode()
        return self.run(f"return (\n{script('paint')}\n)([{picture!r}])")

    def step(self):
        return self.run("return document.querySelector('[data-step]').dataset.step")

    def offered(self, names):
        ready = [text.strip() for text in self.texts(".actions button:not([aria-disabled])")]
        return next((name for name in names if any(t.startswith(name) for t in ready)), None)

    def move(self, name):
        before = self.step()
        # Two quick clicks on one spot are a double click, whose second half the dock ignores.
        self.click("//*[@class='bank']")
        self.press(name, DOCK)
        self.until(lambda: self.step() != before)

    def play_until(self, goal):
        while (name := self.until(lambda: self.offered((goal, *MOVES)))) != goal:
            self.move(name)
