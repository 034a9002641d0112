"""The house rules and the Quick preset, from the lobby to the replay."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.kit import abandon, button, choose, create_room, unfold
from tests.browser.looks import assert_sound
from tools.positions import HARD
from tools.showroom import open_record

USE_LAST = "Use my last settings"


def open_groups(page):
    unfold(page)
    groups = page.locator(".rule-group summary")
    expect(groups.first).to_be_visible()
    for group in groups.all():
        group.click()


def set_number(page, setting, number):
    field = page.get_by_role("textbox", name=setting)
    field.fill(str(number))
    field.press("Enter")


def test_a_family_sets_its_rules_once_and_can_verify_the_deal(new_page, url):
    page = new_page()
    create_room(page, url, "Ada")
    expect(button(page, USE_LAST)).to_have_count(0)
    choose(page, "Preset", "Quick")
    choose(page, "Turn timer", "Off")
    open_groups(page)
    expect(page.get_by_role("textbox", name="Dealt deeds")).to_have_value("3")
    set_number(page, "Rents rise from turn", 0)
    set_number(page, "Snake-eyes bonus", 500)
    for switch in ("Rent in jail", "Buy on the first lap", "Build evenly"):
        page.get_by_role("switch", name=switch).click()
    expect(page.get_by_text("house rule", exact=True)).to_have_count(5)
    guide = new_page()
    expect(page.locator("summary .tag")).to_have_count(6)
    guide.goto(url + page.get_by_role("link", name="How to play").get_attribute("href"))
    for words in ("dealt 3 deeds", "pays you $500", "collect no rent", "any order", "first reach"):
        expect(guide.locator(".chapters")).to_contain_text(words)
    expect(guide.locator(".chapters")).not_to_contain_text("From turn")
    assert_sound(guide, one_screen=False)

    button(page, "Start").click()
    expect(page.locator(".tile[data-token]")).to_have_count(12)
    expect(page.locator(".player.own").get_by_label("On the first lap")).to_be_visible()
    abandon(page)
    button(page, "Verify").click()
    expect(page.locator(".verify")).to_contain_text("saw them dealt in that order")
    expect(page.locator(".verdict")).to_contain_text("The dice were fair")

    page.goto(url)
    button(page, "Create a room").click()
    expect(page.get_by_label("Standard", exact=True)).to_be_checked()
    button(page, USE_LAST).click()
    expect(page.get_by_label("Quick", exact=True)).to_be_checked()
    expect(page.locator("summary .tag")).to_have_count(6)
    open_groups(page)
    expect(page.get_by_role("group", name="Turn timer").get_by_label("Off")).to_be_checked()
    assert_sound(page, one_screen=False)


def lobby_with_stored(page, url, text):
    page.goto(url)
    page.evaluate("(text) => localStorage.setItem('passgo:settings', text)", text)
    # The page reads its storage only as it loads.
    page.reload()
    button(page, "Create a room").click()
    choose(page, "Preset", "Rulebook")


@pytest.mark.parametrize("value", ["[]", "7", '{"rules": null}', '{"rules": {"preset": "quick"'])
def test_damaged_last_settings_are_not_offered(new_page, shared_url, value):
    page = new_page()
    lobby_with_stored(page, shared_url, f'{{"version": 1, "value": {value}}}')
    expect(button(page, USE_LAST)).to_have_count(0)


def test_refused_last_settings_change_nothing_and_are_kept(new_page, shared_url):
    page, value = new_page(), {"rules": {"preset": "quick", "dealt_deeds": 99}, "room": {}}
    stored = json.dumps({"version": 1, "value": value})
    lobby_with_stored(page, shared_url, stored)
    button(page, USE_LAST).click()
    expect(page.locator(".toast")).to_contain_text("Dealt deeds")
    expect(page.get_by_label("Rulebook", exact=True)).to_be_checked()
    assert page.evaluate("localStorage.getItem('passgo:settings')") == stored


def test_the_true_rents_are_shown_and_carry_over_from_a_replay(new_page, shared_url):
    page = new_page()
    code = open_record(page, shared_url, HARD["inflated"])
    figures = {39: "$1.8M", 16: "$489k", 5: "$22k", 28: "3556×", 1: ""}
    for space, figure in figures.items():
        expect(page.locator(f"[data-space='{space}'] .figure")).to_have_text(figure)
    button(page, "Boardwalk").click()
    expect(page.locator(".deed-card .due")).to_contain_text("$1,777,760")
    page.keyboard.press("Escape")
    abandon(page)
    expect(button(page, "Verify")).to_be_visible()

    page.goto(f"{shared_url}/replay/{code}")
    button(page, "Play from here").click()
    expect(page.get_by_role("dialog")).to_contain_text("turn 120")
    button(page.get_by_role("dialog"), "The Marvellous").click()
    expect(page.locator(".main-action")).to_be_enabled()
    expect(page.locator(".bank")).to_contain_text("Rents 88,888%")
    expect(page.get_by_label("On the first lap")).to_have_count(2)
