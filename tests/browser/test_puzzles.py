"""Puzzles on a phone: solved, failed and met again, and each kind on the real table."""

import re
import time

import pytest
from playwright.sync_api import expect

from passgo.analysis.puzzles import collection
from passgo.analysis.puzzles.marking import choices_of
from passgo.engine import actions as a
from passgo.lab.shipped_model import shipped_model
from passgo.server.clock import Clock
from tests.browser.kit import anew, button, tool
from tests.browser.looks import PHONE, assert_sound
from tools import showroom

_MORNING = 1_800_000_000


@pytest.fixture
def url(monkeypatch):
    """On the same day whenever it is run, and so with the same puzzle of the day."""
    began = time.monotonic()
    monkeypatch.setattr(Clock, "date", lambda clock: _MORNING + clock.now() - began)
    with showroom.server(seed=2, model=shipped_model()) as url:
        yield url


def press(scope, name):
    anew(getattr(scope, "page", scope))
    expect(button(scope, name)).to_be_enabled()
    button(scope, name).click()


def opened(page, act):
    """The shipped puzzle that the page is given."""
    with page.expect_response("**/api/puzzles/next/*") as asked:
        act()
    expect(page.locator(".request")).to_be_visible()
    return collection.shipped()[asked.value.json()["puzzle"]["id"]]


def follow(page, name):
    return opened(page, page.get_by_role("link", name=name).click)


def play(page, puzzle, answer):
    """With the table's own controls."""
    moves = [move for move in answer.actions if move.seat == puzzle.seat]
    dock = page.locator(".actions")
    if puzzle.kind == "deal":
        expect(dock.get_by_role("button")).to_have_text(["See deals"])
        press(dock, "See deals")
        expect(page.locator(".tested-answer").first).to_be_visible()
        page.keyboard.press("Escape")
    managing = [move for move in moves if hasattr(move, "space") and type(move) is not a.Bid]
    if managing:
        tool(page, "Manage").click()
        for move in managing:
            verb = {a.Build: "Build", a.Sell: "Sell", a.Mortgage: "Mortgage", a.Unmortgage: "Lift"}
            button(page.locator(f'.manage [data-deed="{move.space}"]'), verb[type(move)]).click()
        press(page, "Confirm")
    match moves[len(managing) :]:
        case [a.Bid(amount=amount), *_]:
            page.get_by_label("Your bid").fill(str(amount))
            press(dock, "Bid")
        case [a.Offer() as offer]:
            press(page, "See deals")
            choices = [each.actions[0] for each in choices_of(puzzle)]
            page.locator(".tested-answer").nth(choices.index(offer)).click()
            press(page, "Send")
        case [last]:
            names = {a.EndTurn: "End turn", a.PayFine: "Pay", a.UseCard: "Use"}
            press(dock, names.get(type(last), type(last).__name__))
    return page.get_by_role("dialog").filter(has=page.locator(".ways-on"))


def test_a_puzzle_is_solved_and_another_is_failed_and_met_again(new_page, url):
    page = new_page(PHONE)
    page.goto(url)
    page.get_by_role("link", name="Puzzles").click()
    expect(page.get_by_text("These puzzles are model-made")).to_be_visible()
    assert_sound(page, one_screen=False, sizes=[PHONE])

    daily = follow(page, "Puzzle of the day")
    sheet = play(page, daily, daily.answers[0])
    expect(sheet.get_by_role("heading")).to_have_text("Solved")
    expect(sheet).to_contain_text(f"played on {daily.games:,} times")
    expect(sheet.get_by_label("Share your result").first).to_have_value(
        re.compile(r"^✅ Pass Go puzzle, \w+ \w+ http.*/puzzles/daily$")
    )
    assert_sound(page, sizes=[PHONE])

    failed = opened(page, lambda: press(sheet, "More puzzles"))
    expect(play(page, failed, failed.answers[-1])).to_contain_text("There is a better answer")
    page.goto(f"{url}/me")
    assert follow(page, "Put 1 mistake right") is failed
    expect(page.locator(".request")).to_contain_text("Once more.")
    expect(play(page, failed, failed.answers[0]).get_by_role("heading")).to_have_text("Solved")
    press(sheet, "Next puzzle")
    expect(page.get_by_text("No mistakes to put right")).to_be_visible()
    assert page.request.get(f"{url}/api/rooms").json()["mine"] == []


def test_each_kind_is_answered_on_the_table(new_page, url):
    page = new_page(PHONE)
    for kind in ("offer", "bid", "deal", "build", "jail", "debt"):
        puzzle = opened(page, lambda kind=kind: page.goto(f"{url}/puzzles/{kind}"))
        expect(page.locator(".plan")).to_have_count(0)
        sheet = play(page, puzzle, puzzle.answers[0])
        expect(sheet.get_by_role("heading")).to_have_text("Solved")
