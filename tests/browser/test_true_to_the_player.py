"""Each figure and sentence is true of its reader, and no button is swapped under their finger."""

import re

from playwright.sync_api import expect

from passgo.bots.learned.model import SHIPPED, Model
from tests.browser.kit import (
    abandon,
    button,
    create_room,
    held,
    log,
    menu,
    move,
    stepper,
    tool,
    two_players,
    verbs,
)
from tests.browser.looks import LAPTOP, PHONE
from tools.showroom import open_record, server

ROLL = {"seat": 0, "do": "roll"}


def owing_600(cash, deeds):
    theirs = held(1, 37, level=1) | held(1, 39, level=2)
    record = two_players(players=[{"at": 36, "cash": cash}], deeds=deeds | theirs)
    return record | {"dice": [[1, 2]], "actions": [ROLL]}


def own_cash(page):
    return page.locator(".player.own .cash")


def test_only_a_host_who_would_lose_rating_by_abandoning_is_told_so(new_page, shared_url):
    rated, unrated = new_page(), new_page()
    create_room(rated, shared_url, "Ada")
    button(rated, "Start").click()
    open_record(unrated, shared_url, two_players())
    for page, warnings in ((rated, 1), (unrated, 0)):
        menu(page, "End the game", "Abandon")
        dialog = page.get_by_role("dialog", name="Abandon the game?")
        expect(dialog).to_contain_text("no winner")
        expect(dialog.get_by_text("a loss for your rating")).to_have_count(warnings)


def test_the_chances_of_an_abandoned_game_leave_room_for_names(new_page):
    page, players = new_page(PHONE), [{"name": "Dynamo"}, {"name": "Bo"}]
    with server(model=Model.load(SHIPPED)) as url:
        open_record(page, url, two_players() | {"players": players})
        abandon(page)
        expect(page.locator(".results").get_by_label(re.compile(r"\d+% to win"))).to_have_count(2)
        name = page.locator(".results li bdi", has_text="Dynamo")
        assert name.evaluate("name => name.scrollWidth <= name.clientWidth && name.clientWidth > 0")


def test_in_debt_a_plan_keeps_each_choice_and_says_what_is_left(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, owing_600(460, held(0, 1, 5) | held(0, 16, 18, 19, level=1)))
    tool(page, "Manage").click()
    for deed in ("Reading", "Medit"):
        stepper(page, "Mortgage", deed).click()
    expect(page.locator(".plan-summary")).to_contain_text("Still $10 short")
    expect(stepper(page, "Undo", "Reading")).not_to_contain_text("$")
    stepper(page, "Sell", "all orange").click()
    expect(page.locator(".dock .status")).to_have_text("Cash after $40, with $600 paid")
    expect(page.locator(".plan-summary")).to_contain_text("1 sold · 2 mortgaged")
    move(page, "Confirm")
    expect(own_cash(page)).to_have_text("$40")


def test_a_deal_in_debt_is_quoted_in_full_and_on_a_laptop_leaves_the_board(new_page, shared_url):
    page = new_page(LAPTOP)
    open_record(page, shared_url, owing_600(100, held(0, 5, mortgaged=True)))
    tool(page, "Trade").click()
    button(page.locator(".shelf.give"), "Reading").click()
    page.get_by_label("Cash you get").fill("505")
    mine = page.locator(".deal .side").first
    expect(mine.locator(".outcome")).to_have_text("Cash after $5, with $600 paid")
    expect(mine.locator(".fees")).to_have_text("Rival pays $10 in fees")
    button(page.locator(".tiles"), "Reading").click()
    expect(mine).to_contain_text("Nothing")


def test_a_waiting_offer_can_be_cancelled_after_a_rejection(new_page, shared_url):
    page = new_page()
    record = two_players(deeds=held(1, 6)) | {"dice": [[1, 2]], "actions": [ROLL]}
    open_record(page, shared_url, record)
    button(page, "Oriental").click()
    button(page, "Make an offer").click()
    page.get_by_label("Cash you give").fill("1")
    button(page, "Send offer").click()
    expect(button(page.locator(".request"), "Edit")).to_be_visible()
    move(page, "Decline")
    expect(button(page, "Pass")).to_be_visible()
    page.get_by_label("Your bid").fill("703")
    expect(button(page, "Auto-bid")).to_have_attribute("title", "Bids go in steps of $5.")
    tool(page, "Trade").click()
    page.get_by_label("Cash you give").fill("700")
    button(page, "Send when I can").click()
    button(page.locator(".request"), "Cancel").click()
    expect(page.locator(".request")).to_have_count(0)


def test_the_rows_of_a_recap_add_up_however_many_are_left_out(new_page, shared_url):
    page = new_page(PHONE)
    players = [{}, {"at": 2}, {"at": 9}, {"at": 32}, {"at": 36}]
    record = two_players(players=players, deeds=held(0, 5, 12, 35, 39))
    record["players"] += [{"name": "Third"}, {"name": "Fourth"}, {"name": "Fifth"}]
    open_record(page, shared_url, record | {"dice": [[4, 6], [1, 2], [1, 2], [1, 2], [1, 2]]})
    move(page, "Roll")
    move(page, "End turn")
    expect(page.locator(".recap h2")).to_have_text(re.compile(r"Since your last turn\+\$162"))
    expect(page.locator(".recap li b:visible")).to_have_text(["+$50", "+$112"])
    button(page.locator(".recap"), "Since").click()
    expect(page.locator(".whole-recap li b")).to_have_text(["+$50", "+$50", "+$50", "+$12"])


def test_auto_end_tells_of_jail_and_holds_for_this_game_only(new_page, shared_url):
    page = new_page(PHONE)
    record = two_players(players=[{"at": 10}]) | {"dice": [[4, 6]] * 4}
    open_record(page, shared_url, record)
    for name in ("Roll", "Auto-end", "Roll"):
        move(page, name)
    expect(page.locator(".recap")).to_contain_text("Since your last rollSent to jail")
    open_record(page, shared_url, record)
    move(page, "Roll")
    expect(button(page, "Auto-end")).to_be_enabled()


def test_auto_end_waits_for_a_player_who_is_writing_an_offer(new_page, shared_url):
    page = new_page()
    record = two_players(deeds=held(0, 5)) | {"dice": [[4, 6]] * 3}
    open_record(page, shared_url, record)
    move(page, "Roll")
    move(page, "Auto-end")
    expect(button(page, "Roll")).to_be_enabled()
    tool(page, "Trade").click()
    expect(page.locator(".editor")).to_be_visible()
    # A second tab of the same player rolls, since the editor covers this one's button.
    other = page.context.new_page()
    other.goto(page.url)
    move(other, "Roll")
    button(page.locator(".trading"), "Close").click()
    move(page, "End turn")
    assert verbs(page)[:4] == ["roll", "end_turn", "roll", "end_turn"]


_PRESS_WHAT_REPLACES = """(old) => {
  let seen = false;
  new MutationObserver((_, observer) => {
    const main = document.querySelector(".main-action");
    seen ||= main?.textContent === old;
    if (!seen || !main || main.textContent === old) return;
    observer.disconnect();
    main.click();
    window.pressed = main.textContent;
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


def test_a_tap_meant_for_skip_ahead_throws_no_dice(new_page):
    page = new_page(PHONE)
    with server(hasty=False) as url:
        open_record(page, url, two_players() | {"dice": [[4, 6]] * 3})
        move(page, "Roll")
        page.evaluate(_PRESS_WHAT_REPLACES, "Skip ahead")
        move(page, "End turn")
        assert page.wait_for_function("() => window.pressed").json_value() == "Roll"
        expect(page.locator(".toast")).to_contain_text("just changed")
        expect(button(page, "Roll")).to_be_enabled()
        assert verbs(page) == ["roll", "end_turn"]


def test_the_log_tells_a_run_of_buildings_in_one_sentence_that_opens(new_page, shared_url):
    page = new_page()
    builds = [{"seat": 0, "do": "build", "space": space} for space in (1, 3, 1)]
    record = two_players(deeds=held(0, 1, 3)) | {"dice": [[1, 3]]}
    open_record(page, shared_url, record | {"actions": [*builds, ROLL]})
    expect(log(page).get_by_text("paid $200 Income Tax to the bank.")).to_be_visible()
    log(page).get_by_text("put up 3 buildings for $150.").click()
    expect(log(page).get_by_text("built a house on Baltic Avenue for $50.")).to_be_visible()
