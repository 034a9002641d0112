"""The smallest screens name every street, and tell every payment."""

import pytest
from playwright.sync_api import expect

from passgo.engine.board import DEEDS
from passgo.text.boards import EDITIONS
from tests.browser.kit import add_players, anew, button, held, move, play_until, two_players
from tests.browser.looks import (
    LANGUAGES,
    LAPTOP,
    PHONE,
    SIDEWAYS,
    layout_faults,
    resize,
    set_browser_language,
)
from tools.positions import past_go
from tools.showroom import open_record


def assert_told(page, *words, sizes=(PHONE, SIDEWAYS)):
    """Each is wholly in view on the stage, and nothing else is amiss."""
    for size in sizes:
        resize(page, size)
        for told in words:
            expect(page.locator(".stage .slip p", has_text=told).first).to_be_in_viewport(
                ratio=0.99
            )
        assert layout_faults(page, one_screen=True) == [], size


@pytest.mark.parametrize("board", EDITIONS)
def test_every_street_is_named_and_each_payment_told(new_page, shared_url, board):
    page = new_page(PHONE)
    for players in (2, 5, 8):
        # Over the five boards, a token stands on every space from the fifth on.
        shift = list(EDITIONS).index(board)
        open_record(page, shared_url, past_go(players, [1, 2], shift, board=board))
        move(page, "Roll")
        expect(page.locator(".band .tile-name")).to_have_count(len(DEEDS))
        expect(page.locator(".landing")).to_contain_text(EDITIONS[board].deeds[1][0])
        assert_told(page, "250 rent", "salary")


@pytest.mark.parametrize(
    ("dice", "keys", "told"),
    [
        ([2, 4], {}, ["salary", "Income Tax"]),
        ([1, 3], {"chest": ["pay_100"]}, ["$100 for the card"]),
        ([1, 3], {"chest": ["collect_each_10"]}, ["$70 in all from 7 players"]),
    ],
    ids=["tax", "card", "from-each"],
)
def test_other_payments_are_told_in_every_language(new_page, shared_url, dice, keys, told):
    page = new_page(PHONE)
    open_record(page, shared_url, past_go(8, dice, **keys))
    move(page, "Roll")
    assert_told(page, *told)
    for tag in LANGUAGES:
        set_browser_language(page, tag)
        for size in (PHONE, SIDEWAYS):
            resize(page, size)
            expect(page.locator(".slip p").first).to_be_in_viewport(ratio=0.99)
            assert layout_faults(page, one_screen=True) == [], (tag, size)


def test_the_salary_is_told_above_a_purchase(new_page, shared_url):
    page, record = new_page(PHONE), past_go(8, [1, 2])
    del record["position"]["deeds"]["1"], record["position"]["deeds"]["3"]
    open_record(page, shared_url, record)
    move(page, "Roll")
    expect(button(page, "Buy")).to_be_enabled()
    assert_told(page, "salary", sizes=(PHONE, SIDEWAYS, LAPTOP))


def test_a_bots_payment_stays_until_i_have_rolled(new_page, shared_url):
    page = new_page(PHONE)
    record = two_players(deeds=held(0, 5, 8)) | {"dice": [[2, 3], [3, 5]]}
    open_record(page, shared_url, record)
    move(page, "Roll")
    move(page, "End turn")
    expect(button(page, "Roll")).to_be_enabled()
    expect(page.locator(".tray")).to_contain_text("Rival threw 8")
    expect(page.locator(".recap")).to_be_in_viewport(ratio=0.99)
    assert_told(page, "$6 rent")


def test_a_shared_phone_that_came_through_the_lobby_tells_a_purchase(new_page, url):
    page = new_page(PHONE)
    page.goto(url)
    button(page, "Play on this device").click()
    expect(page.get_by_label("Another player on this device")).to_be_focused()
    page.get_by_role("group", name="Seats").get_by_label("5", exact=True).click()
    add_players(page, "Ada", "Ben", "Cleo", "Dan")
    anew(page)
    button(page, "Start").click()
    move(play_until([page], "Buy"), "Buy")
    assert_told(page, "bought")


def test_going_to_jail_is_not_nothing(new_page, shared_url):
    page = new_page(PHONE)
    open_record(page, shared_url, two_players(players=[{"at": 27}]) | {"dice": [[1, 2], [4, 6]]})
    move(page, "Roll")
    expect(page.locator(".recap")).to_contain_text("jail")


def test_dice_that_were_not_thrown_show_no_number(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, two_players())
    expect(page.locator(".die")).to_have_count(2)
    expect(page.locator(".die circle")).to_have_count(0)


def test_the_road_ahead_opens_on_request(new_page, shared_url):
    page = new_page(PHONE)
    open_record(page, shared_url, two_players(players=[{"at": 5}], deeds=held(1, 12)))
    expect(page.locator(".stage")).not_to_contain_text("%")
    button(page, "The road ahead").click()
    expect(page.locator(".road li")).to_have_count(12)
    expect(page.locator(".road li").nth(6)).to_contain_text("Electric")
    expect(page.locator(".road li").nth(6)).to_contain_text("17%")
    assert layout_faults(page, one_screen=True) == []
