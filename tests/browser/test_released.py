"""What a release's client stored in a browser is still understood."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.kit import bots_options, button
from tests.browser.released.storage import CONFIG, FOLDER
from tests.browser.test_boards import STREETS, tile
from tools import showroom


@pytest.mark.parametrize("release", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_a_browser_keeps_its_choices_its_place_and_its_key(new_page, release):
    page = new_page()
    # With the seed that made the fixture, a new room would get a code that the browser knows.
    with showroom.server(seed=1, config=CONFIG) as url:
        page.goto(f"{url}/healthz")
        page.evaluate("kept => Object.assign(localStorage, kept)", json.loads(release.read_bytes()))

        page.goto(f"{url}/host")
        button(page, "Stop Pass Go").wait_for()
        page.goto(f"{url}/analysis")
        page.locator(".player", has_text="1,130").wait_for()
        button(page, "Menu").click()
        page.get_by_text("Your earlier positions").wait_for()
        page.goto(f"{url}/learn")
        tile(page, 39).filter(has_text=STREETS[-1]).wait_for()
        # The learner buys this street in the first turn.
        expect(tile(page, 16)).to_have_attribute("data-token", re.compile("."))

        page.goto(url)
        bots_options(page)
        expect(page.get_by_label("Hard", exact=True)).to_be_checked()
        page.keyboard.press("Escape")
        button(page, "Create a room").click()
        button(page, "Use my last settings").click()
        expect(page.get_by_label("Quick", exact=True)).to_be_checked()
