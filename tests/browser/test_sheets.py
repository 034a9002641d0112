"""Back, Escape and a reload, with each sheet open."""

import pytest
from playwright.sync_api import expect

from tests.browser.kit import anew, button, step
from tests.browser.looks import DESKTOP, PHONE
from tools.positions import HARD
from tools.showroom import open_record

#: The position, the screen, and the buttons that open the sheet.
SHEETS = {
    "manage": ("late", PHONE, ["Manage"]),
    "manage-desktop": ("late", DESKTOP, ["Manage"]),
    "trade": ("late", PHONE, ["Trade"]),
    "trade-desktop": ("late", DESKTOP, ["Trade"]),
    "counter": ("trade", PHONE, ["Counter"]),
    "mortgages": ("trade", PHONE, ["Mortgages"]),
    "details": ("late", PHONE, ["Trade", "Details"]),
    "space": ("late", PHONE, ["New York Avenue"]),
    "player": ("late", PHONE, ["Extraordinary"]),
    "log": ("late", PHONE, ["Log"]),
    "chat": ("late", PHONE, ["Chat"]),
    "hint": ("debt", PHONE, ["Hint"]),
    "zoom": ("late", PHONE, ["Zoom"]),
    "menu": ("late", PHONE, ["Menu"]),
    "people": ("late", DESKTOP, ["People"]),
    "resign": ("late", PHONE, ["Menu", "End the game", "Resign"]),
    "verify": ("results", PHONE, ["Verify"]),
}


@pytest.mark.parametrize(("position", "size", "names"), SHEETS.values(), ids=SHEETS)
def test_a_sheet_closes_and_the_game_stays(new_page, shared_url, position, size, names):
    page = new_page(size)
    open_record(page, shared_url, HARD[position])
    table, before = page.url, step(page)
    # A page of the menu takes the menu's place.
    depth = min(len(names), 2)
    layers = page.locator("dialog[open], .desk-panel, .zoom-out")

    def open_it():
        for at, name in enumerate(names):
            anew(page)
            button(layers.last if at else page, name).click()
        expect(layers).to_have_count(depth)

    for close in (page.go_back, lambda: page.keyboard.press("Escape")):
        open_it()
        for left in reversed(range(depth)):
            close()
            expect(layers).to_have_count(left)
        assert page.url == table
        expect(page.locator("body")).not_to_be_focused()

    open_it()
    page.reload()
    expect(page.locator(".main-action")).to_be_enabled()
    assert (page.url, step(page), layers.count()) == (table, before, 0)
    open_it()
    page.go_back()
    expect(layers).to_have_count(depth - 1)
    assert page.url == table


def test_back_leaves_the_table_in_one_press_when_nothing_is_open(new_page, shared_url):
    page = new_page(PHONE)
    page.goto(shared_url)
    button(page, "Play against bots").click()
    for _ in range(3):
        button(page, "Menu").click()
        button(page.get_by_role("dialog"), "Close").click()
    page.evaluate("history.back()")
    expect(button(page, "Play against bots")).to_be_visible()
