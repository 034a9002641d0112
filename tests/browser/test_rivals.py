"""What another person does while one is in the middle of something."""

import pytest
from playwright.sync_api import expect

from tests.browser.kit import (
    add_players,
    button,
    choose,
    create_room,
    in_step,
    join,
    move,
    play_until,
    stepper,
    tool,
)
from tests.browser.looks import PHONE


def dealt_lobby(page, url):
    link = create_room(page, url, "Host")
    choose(page, "Preset", "Quick")
    choose(page, "Turn timer", "Off")
    return link


def offer_a_dollar(page, send):
    tool(page, "Trade").click()
    page.locator(".shelf.take .pick").first.click()
    page.get_by_label("Cash you give").fill("1")
    button(page, send).click()
    expect(page.locator(".editor")).to_be_hidden()


@pytest.fixture
def mover_and_waiter(new_page, url):
    pages = host, guest = new_page(PHONE), new_page(PHONE)
    join(guest, dealt_lobby(host, url), "Guest")
    button(host, "Play with 2").click()
    mover = play_until(pages, "Roll")
    return mover, guest if mover is host else host


def test_a_plan_outlives_an_offer(mover_and_waiter):
    mover, waiter = mover_and_waiter
    tool(waiter, "Manage").click()
    stepper(waiter, "Mortgage", "").first.click()
    offer_a_dollar(mover, "Send offer")
    move(waiter, "Reject")
    tool(waiter, "Manage").click()
    expect(waiter.locator(".plan-summary")).to_have_text("1 mortgaged")


def test_deeds_keep_their_places_while_one_is_picking(mover_and_waiter):
    mover, waiter = mover_and_waiter
    while play_until([mover, waiter], "Buy") is not mover:
        move(waiter, "Decline")
    in_step(mover, waiter)
    tool(waiter, "Trade").click()
    deeds = waiter.locator(".shelf.take .mini-deed > b")
    expect(deeds.first).to_be_visible()
    before = deeds.all_text_contents()
    move(mover, "Buy")
    expect(deeds).to_have_count(len(before) + 1)
    assert deeds.all_text_contents()[:-1] == before


def test_an_edit_calls_a_waiting_offer_off_and_says_so(mover_and_waiter):
    _, waiter = mover_and_waiter
    offer_a_dollar(waiter, "Send when I can")
    tool(waiter, "Trade").click()
    waiter.get_by_label("Cash you give").fill("2")
    expect(waiter.locator(".toast p")).to_contain_text("no longer waiting")
    waiter.keyboard.press("Escape")
    expect(waiter.locator(".request")).to_have_count(0)


def test_a_waiting_offer_on_a_shared_device_is_handed_over_first(new_page, url):
    page = new_page(PHONE)
    dealt_lobby(page, url)
    add_players(page, "Gran")
    button(page, "Play with 2").click()
    play_until([page], "End turn")
    button(page, "Play as").click()
    offer_a_dollar(page, "Send when I can")
    move(play_until([page], "End turn"), "End turn")
    expect(page.locator(".offer")).to_be_visible()
    expect(page.locator(".main-action")).to_contain_text("I’m")
