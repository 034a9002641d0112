"""Keeping a game against bots moving."""

from playwright.sync_api import expect

from tests.browser.kit import bots_options, button, choose, held, move, two_players, verbs
from tests.browser.looks import PHONE
from tools.showroom import open_record, server


def test_the_home_page_remembers_the_level(new_page, shared_url):
    page = new_page()
    page.goto(shared_url)
    bots_options(page)
    choose(page, "The bots’ level", "Expert")
    page.reload()
    button(page, "Play against bots").click()
    button(page.locator(".players"), "Bolt").click()
    expect(page.get_by_role("dialog")).to_contain_text("Expert")


def test_a_tap_skips_the_bots_and_the_recap_says_what_happened(new_page):
    page = new_page(PHONE, reduced_motion="no-preference")
    record = two_players(deeds=held(0, 5, 8) | held(1, 12), players=[{"at": 2}, {}, {"at": 4}])
    record["players"].append({"name": "Third"})
    record |= {"dice": [[1, 2], [2, 3], [1, 2]], "chance": ["collect_50"]}
    with server(hasty=False) as url:
        open_record(page, url, record)
        move(page, "Roll")
        move(page, "End turn")
        button(page, "Skip ahead").click()
        expect(button(page, "Roll")).to_be_visible()
        expect(page.locator(".recap")).to_contain_text("Rent from")
        expect(page.locator(".recap h2")).to_contain_text("+$25")
        # The last bot drew a card, which is not this player's.
        expect(page.locator(".drawn-card")).to_have_count(0)


def test_turns_end_by_themselves_but_not_with_something_to_build(new_page, shared_url):
    page = new_page()
    dice = [[2, 3], [4, 6], [1, 2], [4, 6], [1, 2]]
    record = two_players(deeds=held(0, 5, 8, 13, 14)) | {"dice": dice}
    open_record(page, shared_url, record)
    move(page, "Roll")
    move(page, "Auto-end")
    move(page, "Roll")
    move(page, "Roll")
    move(page, "Buy")
    expect(page.locator(".dock .status")).to_contain_text("You can build now")
    assert verbs(page) == ["roll", "end_turn", "roll", "end_turn", "roll", "buy"]
