"""A game over days, in browsers that are never open together."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.kit import anew, button, choose, create_room, join, menu, move, offered, tool
from tests.browser.looks import PHONE
from tests.browser.test_hosting import ALERTS
from tools import showroom

#: The server waits 20 seconds before orders take over.
_SKIPPED_SECONDS = 30
_HIDE = """(hidden) => {
  window.tabHidden = hidden;
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_SHORT_MINUTES = """
  const every = setInterval;
  window.setInterval = (work, ms) => every(work, ms === 60_000 ? 300 : ms);
"""


@pytest.fixture
def url():
    with showroom.server(pause_seconds=_SKIPPED_SECONDS) as url:
        yield url


def sheet(page):
    return page.get_by_role("dialog", name="Over days")


def press(scope, name):
    anew(scope.page)
    button(scope, name).click()


def listing(page, url):
    (game,) = page.request.get(f"{url}/api/rooms").json()["mine"]
    return game


def until_needed(pages, url):
    """The page of whoever the game stops for, or None once it is over."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        for page in pages:
            game = listing(page, url)
            if game["phase"] == "over":
                return None
            if game["needs_you"] == "move":
                return page
        pages[0].evaluate("new Promise((done) => setTimeout(done, 100))")
    raise AssertionError("the game needs nobody, and does not end")


def test_three_people_who_are_never_there_together_trade_and_finish_a_quick_game(new_page, url):
    pages = ada, bo, cy = [new_page(PHONE) for _ in range(3)]
    link = create_room(ada, url, "Ada")
    choose(ada, "Seats", "3")
    choose(ada, "Preset", "Quick")
    choose(ada, "Pace", "Over days")
    expect(ada.get_by_role("group", name="Time to answer")).to_be_visible()
    ada.get_by_text("Length of the game", exact=True).click()
    ada.get_by_label("Rents rise from turn").fill("5")
    ada.get_by_label("Rents rise from turn").press("Enter")
    ada.goto("about:blank")
    for page, name in ((bo, "Bo"), (cy, "Cy")):
        join(page, link, name)
        expect(page.get_by_text("Rents rise from turn: 5")).to_be_visible()
        expect(page.locator(".start")).to_contain_text("You need not wait here")
        expect(page.get_by_text("Alert me to my move")).to_be_visible()
        button(page, "Leave the room").click()
        press(page.get_by_role("dialog"), "Keep my seat")
        expect(page.locator(".room-list")).to_contain_text(name)
        page.goto("about:blank")
    ada.goto(link)
    button(ada, "Start").click()

    body = sheet(ada).locator(".sheet-body")
    sheet(ada).get_by_label("Cash to keep").select_option(label="$150")
    assert body.evaluate("(body) => body.scrollHeight <= body.clientHeight")
    press(sheet(ada), "Close")
    tool(ada, "Trade").click()
    button(ada, "Trade with Bo").click()
    deed = ada.locator(".shelf.take button").first
    deed.click()
    ada.get_by_label("Cash you give").fill("100")
    button(ada, "Send offer").click()
    expect(ada.locator(".editor")).to_be_hidden()
    expect(ada.locator(".toast")).to_contain_text("Your offer waits for")
    ada.goto("about:blank")

    bo.goto(url)
    expect(bo.locator(".room-list")).to_contain_text(re.compile("An offer for you|Your move"))
    bo.locator(".room-list .listing").click()
    expect(sheet(bo)).to_contain_text("offers you a deal")
    expect(sheet(bo).get_by_text("Alert me to my move")).to_be_attached()
    expect(button(sheet(bo), "Accept")).to_be_in_viewport(ratio=1)
    press(sheet(bo), "Accept")
    expect(bo.get_by_text("Deal agreed with").first).to_be_attached()
    expect(sheet(bo)).not_to_contain_text("offers you a deal")
    bo.goto("about:blank")

    for page in pages:
        page.add_locator_handler(sheet(page), lambda news: press(news, "Close"))
    while page := until_needed(pages, url):
        page.goto(link)
        expect(page.locator(".actions button").first).to_be_enabled()
        while name := offered(page, ("Raise and pay", "Go bankrupt")):
            move(page, name)
        page.goto("about:blank")

    record = ada.request.get(link.replace("/room/", "/api/rooms/") + "/record").json()
    verbs = {action["do"] for action in record["actions"]}
    assert ({"accept", "bankrupt"} <= verbs, "timeout" in verbs) == (True, False)
    # At most one of them was there at the end.
    away = next(page for page in pages if listing(page, url)["needs_you"])
    away.goto(url)
    away.locator(".room-list .listing", has_text="won").click()
    expect(away.locator(".results")).to_contain_text("win")
    away.goto(url)
    expect(button(away, "Create a room")).to_be_visible()
    expect(away.locator(".room-list")).to_be_hidden()


def test_a_live_game_goes_on_over_days_and_a_hidden_tab_is_no_look(new_page, url):
    ada, bo = new_page(PHONE), new_page(PHONE)
    for page in (ada, bo):
        page.add_init_script(
            f"{ALERTS}{_SHORT_MINUTES} window.answer = window.allowed = 'granted';"
        )
    link = create_room(ada, url, "Ada")
    choose(ada, "Seats", "2")
    join(bo, link, "Bo")
    button(ada, "Start").click()
    menu(ada, "End the game", "Go on over days", "Propose")
    press(bo.locator(".request"), "Agree")
    press(bo.get_by_role("dialog"), "Agree")
    for page in (ada, bo):
        expect(sheet(page).get_by_label("Cash to keep")).to_be_visible()
        press(sheet(page), "Time")
        sheet(page).get_by_label("Alert me to my move").click()
        expect(sheet(page).get_by_label("Alert me to my move")).to_be_checked()
        press(sheet(page), "Close")
    for page in (ada, bo):
        page.evaluate(_HIDE, True)
    page = until_needed([ada, bo], url)
    # As when a browser restores its tabs.
    page.add_init_script("window.tabHidden = true")
    page.reload()
    page.wait_for_function("() => alerts.includes('Your move')")
    page.evaluate(_HIDE, False)
    expect(sheet(page)).to_contain_text("Turns 1 to")
    sheet(page).get_by_text("Every move").click()
    expect(sheet(page)).to_contain_text("by order")
