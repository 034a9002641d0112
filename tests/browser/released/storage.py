"""What a browser has stored once it has been used for a while, for `tests.server.released.make`."""

import json
from pathlib import Path

from playwright.sync_api import expect

from passgo.server.config import Config
from tests.browser.kit import bots_options, button, choose, create_room, play_until
from tests.browser.test_boards import STREETS, open_editor, paste, tile
from tests.browser.test_learning import follow
from tools import programs, showroom

FOLDER = Path(__file__).parent
CONFIG = Config(host_key="this-key-is-only-for-the-tests-0123456789")
#: Four players, who have $640, $215, $1,130 and $480.
_CODE = "1.BAABAGQAB4AFAAEY1wEAAiPqCAADCuADCAUFARMRExkaGSUlAQENGSUlDQEAJgAOJQAAGRkDAQCAQAAAe318XvQ"


def make(name):
    with showroom.server(config=CONFIG) as url, showroom.browser(programs.chromium()) as browser:
        page = browser.new_page(reduced_motion="reduce", has_touch=True)
        page.set_default_timeout(60_000)
        page.goto(f"{url}/host#key={CONFIG.host_key}")
        button(page, "Stop Pass Go").wait_for()
        page.goto(f"{url}/analysis")
        tile(page, 39).click()
        page.goto(f"{url}/analysis#{_CODE}")
        page.locator(".player", has_text="1,130").wait_for()

        page.goto(f"{url}/learn")
        follow(page, "let’s trade")

        page.goto(url)
        bots_options(page)
        page.get_by_label("Hard", exact=True).click()
        editor = open_editor(page)
        editor.get_by_label("Town’s name").fill("Ambridge")
        paste(editor, STREETS)
        button(editor, "Use this board").click()
        expect(editor).to_have_count(0)

        create_room(page, url, "Ada")
        choose(page, "Preset", "Quick")
        button(page, "Start").click()
        play_until([page], "Roll")
        stored = page.evaluate("({...localStorage})")
    (FOLDER / f"{name}.json").write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")
