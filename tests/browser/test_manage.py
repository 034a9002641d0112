"""Building and mortgaging by a plan."""

from playwright.sync_api import expect

from tests.browser.kit import anew, button, held, move, stepper, tool, two_players, verbs
from tests.browser.looks import PHONE, place_of
from tools.showroom import open_record

ORANGE = (16, 18, 19)


def test_three_houses_on_each_orange_take_four_taps(new_page, shared_url):
    page = new_page(PHONE, has_touch=True)
    open_record(page, shared_url, two_players(deeds=held(0, *ORANGE)))
    tool(page, "Manage").tap()
    plus = stepper(page, "Build", "all orange")
    place = place_of(plus)
    for _ in range(3):
        plus.tap()
        assert place_of(plus) == place
    expect(page.locator(".plan-summary")).to_have_text("9 new buildings")
    expect(button(page.locator(".tiles"), "New York")).to_contain_text("$600")
    assert verbs(page) == []
    expect(page.locator(".main-action")).to_contain_text("$900")
    move(page, "Confirm", lambda confirm: confirm.tap())
    assert verbs(page) == ["build"] * 9


def test_a_plan_that_cannot_be_paid_for_plays_nothing(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, two_players(players=[{"cash": 250}], deeds=held(0, *ORANGE)))
    tool(page, "Manage").click()
    stepper(page, "Build", "all orange").click()
    # Until the server has added the plan up, Confirm waits for another reason.
    expect(page.locator(".plan-summary")).to_contain_text("new building")
    expect(page.locator(".main-action.settling")).to_have_count(0)
    expect(button(page, "Confirm")).to_be_disabled()
    button(page, "Confirm").click(force=True)
    expect(page.locator(".toast")).to_contain_text("$")
    assert verbs(page) == []


def test_a_plan_stops_short_of_a_building_that_would_be_auctioned(new_page, shared_url):
    page = new_page()
    deeds = held(1, 21, 23, 24, 26, 27, 29, level=4) | held(1, 6, 8, 9, level=2)
    settings = {"last_building_auction": True}
    open_record(page, shared_url, two_players(settings, deeds=deeds | held(0, *ORANGE)))
    tool(page, "Manage").click()
    stepper(page, "Build", "all orange").click()
    expect(page.locator(".plan-summary")).to_contain_text("stops short")
    expect(page.locator(".plan-summary")).to_contain_text("1 new building")
    move(page, "Confirm")
    assert verbs(page) == ["build"]


def test_space_on_mortgage_keeps_the_focus_and_never_ends_the_turn(new_page, shared_url):
    page = new_page()
    record = two_players(deeds=held(0, 5)) | {"dice": [[2, 3]]}
    open_record(page, shared_url, record)
    move(page, "Roll")
    tool(page, "Manage").click()
    mortgage = stepper(page, "Mortgage", "Reading")
    mortgage.focus()
    for _ in range(2):
        anew(page)
        page.keyboard.press("Space")
        expect(mortgage).to_be_focused()
    expect(page.locator(".plan-summary")).to_have_text("1 mortgaged")
    page.keyboard.press("Escape")
    expect(tool(page, "Manage")).to_be_focused()
    assert verbs(page) == ["roll"]
