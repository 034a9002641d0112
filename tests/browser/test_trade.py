"""The trade editor: what is sent is what was seen."""

import pytest
from playwright.sync_api import expect

from tests.browser.kit import (
    button,
    held,
    move,
    played,
    stepper,
    tool,
    two_players,
    verbs,
    wait_until,
)
from tests.browser.looks import DESKTOP, LAPTOP, PHONE, assert_sound
from tools.showroom import open_record, server

FOR_BOARDWALK = {"seat": 1, "do": "offer", "to": 0, "give": {"cash": 50}, "take": {"deeds": [39]}}


def three_players(**position):
    record = two_players(deeds=held(0, 39) | held(1, 6) | held(2, 3), **position)
    record["players"].append({"name": "Third"})
    return record


def dealt(page):
    return page.locator(".editor .dealt:not(.gone) .mini-deed > b")


def trade_with(page, name):
    button(page.locator(".partners"), f"Trade with {name}").click()


def test_a_counter_leaves_nothing_in_the_next_offer(new_page, shared_url):
    page = new_page(PHONE)
    open_record(page, shared_url, three_players() | {"actions": [
        {"seat": 0, "do": "offer", "to": 1, "give": {"cash": 1}, "take": {"deeds": [6]}},
        {"seat": 1, "do": "counter", "give": {"cash": 50}, "take": {"deeds": [39]}},
    ]})  # fmt: skip
    button(page, "Counter").click()
    expect(dealt(page)).to_have_text(["Boardwalk"])
    page.keyboard.press("Escape")
    move(page, "Reject")
    tool(page, "Trade").click()
    trade_with(page, "Third")
    button(page.locator(".shelf.take"), "Baltic").click()
    page.get_by_label("Cash you give").fill("80")
    button(page, "Send offer").click()
    expect(page.locator(".editor")).to_be_hidden()
    (sent,) = wait_until(page, lambda: [each for each in played(page) if each.get("to") == 2])
    assert (sent["give"], sent["take"]) == ({"cash": 80}, {"deeds": [3]})


def test_each_partner_and_the_counter_keep_their_own_draft(new_page, shared_url):
    page = new_page(PHONE)
    open_record(page, shared_url, three_players(turn=1) | {"actions": [FOR_BOARDWALK]})
    cash = page.get_by_label("Cash you get")
    tool(page, "Trade").click()
    button(page.locator(".shelf.take"), "Oriental").click()
    trade_with(page, "Third")
    expect(dealt(page)).to_have_count(0)
    button(page.locator(".shelf.take"), "Baltic").click()
    page.keyboard.press("Escape")
    button(page, "Counter").click()
    cash.fill("777")
    page.keyboard.press("Escape")

    page.reload()
    button(page, "Counter").click()
    expect(cash).to_have_value("777")
    page.keyboard.press("Escape")
    tool(page, "Trade").click()
    expect(dealt(page)).to_contain_text(["Baltic"])
    trade_with(page, "Rival")
    expect(dealt(page)).to_contain_text(["Oriental"])
    expect(cash).to_have_value("")


def test_an_offer_written_while_waiting_is_sent_when_the_rules_allow(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, three_players(turn=1) | {"actions": [FOR_BOARDWALK]})
    tool(page, "Trade").click()
    button(page.locator(".shelf.take"), "Oriental").click()
    page.get_by_label("Cash you give").fill("900")
    button(page, "Send when I can").click()
    expect(page.locator(".request")).to_contain_text("as soon as the rules allow")
    assert verbs(page) == []
    move(page, "Reject")
    expect(button(page, "Oriental")).to_contain_text("owned by Player")


@pytest.mark.parametrize("at", [1, 35], ids=["purchase", "debt"])
def test_a_rejection_shows_above_any_decision(new_page, at):
    page = new_page(PHONE)
    deeds = held(0, 5) | held(1, 6) | held(1, 37, 39, level=1)
    record = two_players(players=[{"at": at, "cash": 150}], deeds=deeds)
    with server(hasty=False) as url:
        open_record(page, url, record | {"dice": [[1, 3 if at == 35 else 6]]})
        move(page, "Roll")
        tool(page, "Trade").click()
        button(page.locator(".shelf.give"), "Reading").click()
        page.get_by_label("Cash you get").fill("1400")
        button(page, "Send offer").click()
        expect(page.locator(".request")).to_contain_text("Rival")
        expect(button(page.locator(".request"), "Edit")).to_be_in_viewport()


def test_a_refused_offer_is_edited_and_sent_again(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, two_players(deeds={"6": {"owner": 1}}))
    button(page, "Oriental").click()
    button(page, "Make an offer").click()
    page.get_by_label("Cash you give").fill("1")
    button(page, "Send offer").click()
    expect(page.locator(".request")).to_contain_text("Rival")
    button(page, "Edit").click()
    expect(page.get_by_label("Cash you give")).to_have_value("1")
    page.get_by_label("Cash you give").fill("900")
    button(page, "Send offer").click()
    expect(button(page, "Oriental")).to_contain_text("owned by Player")


def test_a_bot_names_its_terms_and_keeps_to_them(new_page, shared_url):
    page = new_page()
    deeds = {"5": {"owner": 0}, "26": {"owner": 0}, "37": {"owner": 0}, "6": {"owner": 1}}
    open_record(page, shared_url, two_players(players=[{"cash": 0}], deeds=deeds))
    editor, answer = page.locator(".editor"), page.locator(".answer")
    tool(page, "Trade").click()
    button(editor, "Reading").click()
    expect(button(editor, "What would you pay?")).to_be_visible()
    button(editor, "Reading").click()
    expect(button(editor, "What would you")).to_be_disabled()

    button(editor, "Oriental").click()
    button(editor, "Send offer").click()
    button(page, "Edit").click()
    expect(answer).to_contain_text("more than you have")
    button(editor, "What would you take?").click()
    expect(answer).to_contain_text("Park Place")
    expect(editor.locator(".dealt[data-deed='37']")).to_contain_text("new")
    assert_sound(page, sizes=(PHONE, LAPTOP, DESKTOP), typed=("Player", "Rival"))

    page.get_by_label("Cash you get").fill("1499")
    expect(answer).to_have_text("You have changed the terms.")
    button(editor, "What would you take?").click()
    expect(answer.locator("q")).to_be_visible()
    button(page.locator(".trading"), "Close").click()
    tool(page, "Manage").click()
    stepper(page, "Mortgage", "Park Place").click()
    move(page, "Confirm")
    tool(page, "Trade").click()
    expect(answer).to_have_text("Those terms have lapsed.")
    button(editor, "What would you take?").click()
    expect(answer.locator("q")).to_be_visible()
    button(editor, "Send offer").click()
    expect(button(page, "Oriental")).to_contain_text("owned by Player")
