"""The table in a browser that changes the page: translation, forced colours and forced dark."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.kit import button, held, in_step, move, play_until, tool, two_players
from tests.browser.looks import DESKTOP, PHONE, set_browser_language, settle
from tests.browser.other_kit import prefer, script
from tools import showroom
from tools.showroom import open_record

#: A rent of $4 for Baltic, and later the chance to buy Connecticut.
GAME = two_players(players=[{"at": 0}, {"at": 15}], deeds=held(1, 3) | held(0, 39)) | {
    "dice": [[1, 2], [2, 3], [2, 4], [4, 6]]
}
_WORDS = """(selector) => [...document.querySelectorAll(selector)]
  .map((part) => part.textContent.toUpperCase())"""
_LIVE = ".players, .dock, .scene, .talk, .tile"


@pytest.fixture(scope="module")
def browser(chromium):
    """One that paints its pages."""
    with showroom.browser(chromium) as painting:
        yield painting


def paint_faults(page, only=None):
    settle(page)
    return page.evaluate(script("paint"), [base64.b64encode(page.screenshot()).decode(), only])


def translate(page, *, backward=False):
    page.evaluate(script("translator"), backward)


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_translated_table_says_just_what_an_untranslated_one_does(new_page, shared_url, size):
    page = new_page(size)
    open_record(page, shared_url, GAME)
    twin = page.context.new_page()
    twin.goto(page.url)
    translate(page)
    for verb, cash, action in (
        ("ROLL", "$1,496", "END TURN"),
        ("END TURN", "$1,496", "ROLL"),
        ("ROLL", "$1,496", "BUY FOR $120"),
        ("BUY", "$1,376", "END TURN"),
    ):
        expect(page.locator(".main-action")).to_contain_text(verb)
        page.keyboard.press("Shift")
        move(page, verb)
        expect(page.locator(".main-action")).to_have_text(action)
        expect(page.locator(".cash").first).to_have_text(cash)
        expect(twin.locator(".main-action")).to_have_text(action, ignore_case=True)
        in_step(page, twin)
        assert page.evaluate(_WORDS, _LIVE) == twin.evaluate(_WORDS, _LIVE)
    tool(page, "MANAGE").click()
    expect(page.locator(".manage")).to_contain_text("BOARDWALK")


def test_names_that_a_translator_has_swapped_go_back_with_the_next_words(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, GAME)
    move(page, "Roll")
    paid = page.locator(".unseen[role=log] p").last
    expect(paid).to_contain_text("Player paid Rival")
    translate(page, backward=True)
    expect(paid).to_contain_text("RIVALPLAYER")
    expect(paid.locator("bdi")).to_have_text(["RIVAL", "PLAYER"])
    # The translator swaps them again, which would right them if they had been left swapped.
    set_browser_language(page, "de")
    expect(paid).to_contain_text("MIETE")
    expect(paid.locator("bdi")).to_have_text(["RIVAL", "PLAYER"])


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_forced_colours_leave_the_sets_tokens_and_words(new_page, shared_url, size, scheme):
    page = new_page(size, forced_colors="active", color_scheme=scheme)
    open_record(page, shared_url, GAME)
    move(page, "Roll")
    play_until([page], "End turn")
    assert paint_faults(page) == []
    page.locator(".tile[data-set=dark_blue]").last.click()
    expect(page.locator(".sheet .deed-head")).to_be_visible()
    assert paint_faults(page, ".sheet .deed-head") == []


@pytest.mark.parametrize(
    ("theme", "scheme"),
    [("system", "light"), ("dark", "light"), ("system", "dark"), ("light", "dark")],
)
def test_forced_dark_leaves_the_sets_tokens_and_words(new_page, shared_url, theme, scheme):
    page = new_page(PHONE, color_scheme=scheme)
    prefer(page, theme=theme)
    open_record(page, shared_url, GAME)
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    page.reload()
    expect(button(page, "Roll")).to_be_enabled()
    # With a light scheme preferred, no page can opt out, and a dark token comes out paler.
    excused = ("no --player",) if scheme == "light" else ()
    assert [fault for fault in paint_faults(page) if not fault.startswith(excused)] == []
