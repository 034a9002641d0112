"""Try again on the whole table: each kind of decision, with no room behind it."""

import json

import pytest
from playwright.sync_api import expect

from passgo.bots.learned.model import SHIPPED, Model
from tests.browser.kit import anew, button, held, move, stepper, tool, two_players, verbs
from tests.browser.looks import DESKTOP, LAPTOP, PHONE, assert_sound
from tools import showroom

ROLL = {"seat": 0, "do": "roll"}
FOR_SALE = two_players(turn=0, players=[{"at": 16}, {}], deeds=held(0, 16, 18))


@pytest.fixture(scope="module")
def url():
    with showroom.server(seed=2, model=Model.load(SHIPPED)) as url:
        yield url


def try_again(page, url, record, *actions):
    """Open seat 0's decision after these actions. The first throw is a 3."""
    page.request.get(f"{url}/api/me")
    record = json.dumps(record | {"dice": [[1, 2]], "actions": actions})
    code = page.request.post(f"{url}/api/replays", data=record).json()["code"]
    page.goto(f"{url}/replay/{code}?try={len(actions)}&seat=0")
    expect(page.get_by_text("Find a better")).to_be_visible()
    return page


def press(page, name):
    anew(page)
    expect(button(page, name)).to_be_enabled()
    button(page, name).click()


def grade(page):
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("Your answer")
    return sheet


def play_on(page):
    anew(page)
    button(grade(page), "Play on").click()
    page.wait_for_url("**/room/*")


def test_an_auction_is_bid_by_hand_and_then_up_to_a_limit(new_page, url):
    page = try_again(new_page(PHONE), url, FOR_SALE, ROLL)
    assert_sound(page, sizes=[PHONE, LAPTOP, DESKTOP])
    move(page, "Decline")
    anew(page)
    move(page, "Bid")
    page.get_by_label("Your bid").fill("1400")
    press(page, "Auto-bid")
    play_on(page)
    assert verbs(page)[:3] == ["roll", "decline", "bid"]
    expect(page.locator(".player.own .progress .whole")).to_have_count(1)


def test_a_turn_has_a_deal_at_the_bot_s_terms(new_page, url):
    record = two_players(turn=0, players=[{"at": 7}, {}], deeds=held(0, 16, 18) | held(1, 19))
    record["position"]["players"][0]["cash"] = 5000
    page = try_again(new_page(), url, record, ROLL)
    tool(page, "Trade").click()
    press(page, "New York Avenue")
    press(page, "What would you take")
    expect(page.locator(".answer.said")).to_be_visible()
    press(page, "Send")
    expect(page.locator(".player.own .progress .whole")).to_have_count(1)
    play_on(page)
    assert verbs(page)[:2] == ["roll", "offer"]


def test_a_turn_has_a_plan_and_its_end(new_page, url):
    record = two_players(turn=0, players=[{"at": 7}, {}], deeds=held(0, 16, 18, 19))
    page = try_again(new_page(), url, record, ROLL)
    tool(page, "Manage").click()
    stepper(page, "Build", "New York").click()
    move(page, "Confirm")
    anew(page)
    move(page, "End turn")
    play_on(page)
    assert verbs(page)[:3] == ["roll", "build", "end_turn"]


def test_an_offer_is_answered_and_the_grade_can_be_read_again(new_page, url):
    record = two_players(turn=1, deeds=held(0, 19) | held(1, 16, 18))
    offer = {"seat": 1, "do": "offer", "to": 0, "give": {"cash": 10}, "take": {"deeds": [19]}}
    page = try_again(new_page(PHONE), url, record, offer)
    move(page, "Accept")
    expect(grade(page)).to_contain_text("There is a better move")
    press(page, "Close")
    assert_sound(page, sizes=[PHONE, LAPTOP, DESKTOP])
    press(page, "Grade")
    expect(grade(page)).to_be_visible()


def test_a_throw_from_jail_is_made_only_on_playing_on(new_page, url):
    page = try_again(new_page(), url, two_players(turn=0, players=[{"at": 10, "jail": 0}, {}]))
    press(page, "Roll")
    play_on(page)
    assert verbs(page)[0] == "roll"


def test_a_debt_is_paid_by_its_plan(new_page, url):
    deeds = held(0, 5) | held(0, 1, 3, level=1) | held(1, 37, 39)
    record = two_players(turn=0, players=[{"at": 36, "cash": 10}, {}], deeds=deeds)
    page = try_again(new_page(), url, record, ROLL)
    move(page, "Raise and pay")
    expect(grade(page)).to_contain_text("That’s the move")
    press(page, "Close")
    expect(page.locator(".cash").last).to_have_text("$1,600")


def test_a_move_that_does_not_reach_the_server_can_be_made_again(new_page, url):
    page = try_again(new_page(), url, FOR_SALE, ROLL)
    page.route("**/api/analysis?*", lambda route: route.abort(), times=1)
    press(page, "Buy")
    expect(page.locator(".toast")).to_contain_text("server")
    press(page, "Buy")
    expect(grade(page)).to_contain_text("That’s the move")
