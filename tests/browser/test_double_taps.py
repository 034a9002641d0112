"""Every control that spends, pressed twice, on a quick line and on a slow one."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.kit import button, held, move, played, step, stepper, tool, two_players, verbs
from tests.browser.lines import SlowLine, lag
from tests.browser.looks import PHONE, place_of
from tools.showroom import open_record, server

ROLL = {"seat": 0, "do": "roll"}
OFFER = {"seat": 1, "do": "counter", "give": {"deeds": [6]}, "take": {"cash": 90}}
ASKED = {"seat": 0, "do": "offer", "to": 1, "give": {"cash": 1}, "take": {"deeds": [6]}}
DEEDS = held(0, 5) | held(0, 1, 3, level=4) | held(0, 12, mortgaged=True) | held(1, 6, 25)


def at(player, *actions, dice=(3, 5), settings=None):
    record = two_players(settings, players=[player], deeds=DEEDS)
    return record | {"dice": [list(dice)], "actions": list(actions)}


def plan(verb, what):
    def prepare(page):
        tool(page, "Manage").click()
        stepper(page, verb, what).click()

    return prepare


def draft(page):
    tool(page, "Trade").click()
    button(page.locator(".shelf.take"), "Oriental").click()
    page.get_by_label("Cash you give").fill("900")


def counter(page):
    button(page, "Counter").click()
    page.get_by_label("Cash you give").fill("1")


#: The record, what is done first, the control, and all that it should play.
CONTROLS = {
    "roll": (at({}), None, "Roll", ["roll"]),
    "buy": (at({}, ROLL), None, "Buy", ["buy"]),
    "decline": (at({}, ROLL), None, "Decline", ["decline"]),
    "bid": (at({}, ROLL, {"seat": 0, "do": "decline"}), None, "Bid", ["bid"]),
    "fine": (at({"at": 10, "jail": 0}), None, "Pay $50", ["pay_fine"]),
    "card": (at({"at": 10, "jail": 0, "jail_cards": ["chance"]}), None, "Use card", ["use_card"]),
    "debt": (at({"at": 17, "cash": 0}, ROLL), None, "Raise and pay", ["mortgage"]),
    "accept": (at({}, ASKED, OFFER), None, "Accept", ["accept"]),
    "counter": (at({}, ASKED, OFFER), counter, "Counter with this", ["counter"]),
    "offer": (at({}), draft, "Send offer", ["offer"]),
    "hotel": (at({}), plan("Build", "Baltic"), "Confirm", ["build"]),
    "sell": (at({}), plan("Sell", "Baltic"), "Confirm", ["sell"]),
    "mortgage": (at({}), plan("Mortgage", "Reading"), "Confirm", ["mortgage"]),
    "lift": (at({}), plan("Lift", "Electric"), "Confirm", ["unmortgage"]),
}


class Finger:
    """Taps one spot. Each tap says when it was made, so a slow machine changes nothing."""

    def __init__(self, page, target):
        expect(target).to_be_enabled()
        box = place_of(target)
        self._spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self._session, self._began = page.context.new_cdp_session(page), time.time()

    def tap(self, seconds):
        for kind, points in (("touchStart", [self._spot]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": self._began + seconds}
            self._session.send("Input.dispatchTouchEvent", touch)


def ready(page, url, record, prepare, name):
    open_record(page, url, record)
    if prepare:
        prepare(page)
    return Finger(page, button(page, name)), len(played(page)), step(page)


def moved_on(page, before):
    expect(page.locator("[data-step]")).not_to_have_attribute("data-step", str(before))
    expect(page.locator(".mine .main-action")).to_be_enabled()


def verbs_after_reload(page):
    page.reload()
    expect(page.locator(".mine .main-action")).to_be_enabled()
    return verbs(page)


@pytest.mark.parametrize(("record", "prepare", "name", "plays"), CONTROLS.values(), ids=CONTROLS)
def test_a_double_tap_counts_once(new_page, shared_url, record, prepare, name, plays):
    page = new_page(PHONE, has_touch=True)
    finger, earlier, before = ready(page, shared_url, record, prepare, name)
    finger.tap(0)
    # The worst case: the next control is already under the finger.
    moved_on(page, before)
    finger.tap(0.25)
    expect(page.locator("dialog[open], .desk-panel")).to_have_count(0)
    assert verbs_after_reload(page)[earlier:] == plays


@pytest.mark.parametrize(("record", "prepare", "name", "plays"), CONTROLS.values(), ids=CONTROLS)
def test_a_second_tap_before_the_answer_does_too(
    new_page, shared_url, record, prepare, name, plays
):
    page = new_page(PHONE, has_touch=True)
    line = SlowLine(page)
    finger, earlier, before = ready(page, shared_url, record, prepare, name)
    with line:
        finger.tap(0)
        finger.tap(0.55)
    moved_on(page, before)
    expect(page.locator(".toast p")).to_have_count(0)
    assert verbs_after_reload(page)[earlier:] == plays


def test_a_double_click_buys_and_does_not_end_the_turn(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, at({}, ROLL) | {"position": {}})
    button(page, "Buy").hover()
    session, began = page.context.new_cdp_session(page), time.time()
    box = place_of(page.locator(".main-action"))
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            click = {"type": kind, "x": box["x"] + 20, "y": box["y"] + 10, "button": "left"}
            click |= {"clickCount": count, "timestamp": began + count / 5}
            session.send("Input.dispatchMouseEvent", click)
        expect(button(page, "End turn")).to_be_enabled()
    assert verbs_after_reload(page) == ["roll", "buy"]


def a_busy_turn(page):
    """Each step follows as soon as the page lets it."""
    move(page, "Roll")
    move(page, "Buy")
    tool(page, "Trade").click()
    button(page.locator(".shelf.take"), "Oriental").click()
    button(page, "What would you take?").click()
    expect(page.locator(".answer q")).to_be_visible()
    button(page, "Send offer").click()
    expect(button(page.locator(".tiles"), "Oriental")).to_contain_text("owned by Player")
    tool(page, "Manage").click()
    for verb, what in [("Build", "all light blue")] * 3 + [("Undo", "all light blue")]:
        stepper(page, verb, what).click()
    stepper(page, "Mortgage", "Reading").click()
    move(page, "Confirm")
    return played(page)


def test_a_round_trip_of_600_ms_changes_no_outcome(new_page):
    record = at({"cash": 3000})
    record["position"]["deeds"] = DEEDS | held(0, 9)
    outcomes = []
    for round_trip_ms in (0, 600):
        page = new_page(PHONE)
        lag(page, round_trip_ms)
        with server() as url:
            open_record(page, url, record)
            outcomes.append(a_busy_turn(page))
    assert outcomes[0] == outcomes[1]
    assert [action["do"] for action in outcomes[0]] == [
        *["roll", "buy", "offer", "mortgage"],
        *["build"] * 6,
    ]
