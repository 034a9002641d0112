"""The analysis board, by touch on a small phone."""

import json
import re

import pytest
from playwright.sync_api import expect

from passgo.bots.learned.model import SHIPPED, Model
from passgo.server.config import Config, Limits
from tests.browser.kit import anew, button, held, move, two_players
from tests.browser.looks import PHONE, assert_sound
from tools import showroom

#: A mid-game of four: each player's deeds, cash and space. The last is in jail.
DEEDS = (
    (1, 3, 5, 16, 18, 26),
    (6, 8, 9, 19, 25, 31),
    (11, 12, 13, 21, 37, 39),
    (14, 15, 23, 24, 28, 32),
)
CASH = (640, 215, 1130, 480)
SPACES = (7, 24, 35, 30)
MORTGAGED = (12, 28, 31)
#: At a slow two seconds a tap, this is two minutes.
MOST_TAPS = 60


@pytest.fixture(scope="module")
def url():
    config = Config(limits=Limits(loopback=True))
    with showroom.server(model=Model.load(SHIPPED), config=config) as url:
        yield url


class Finger:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, target):
        self.taps += 1
        target.tap()

    def press(self, name):
        anew(self.page)
        self.tap(button(self.page, name))

    def spaces(self, *spaces):
        for space in spaces:
            self.tap(self.page.locator(f".tile[data-space='{space}']"))

    def player(self, seat):
        self.tap(self.page.locator(".player").nth(seat))

    def key(self, name):
        self.tap(self.page.locator(".keypad").get_by_role("button", name=name, exact=True))


def opened(new_page, link):
    page = new_page(PHONE, has_touch=True)
    page.goto(link)
    expect(page.locator(".player").first).to_be_visible()
    return page, Finger(page)


def enter_the_game(finger):
    for seat, deeds in enumerate(DEEDS):
        if seat:
            finger.player(seat)
        finger.spaces(*deeds)
    finger.press("Houses")
    finger.spaces(6)
    finger.key("2 houses")
    finger.spaces(8, 1)
    finger.press("Mortgages")
    finger.spaces(*MORTGAGED)
    finger.press("Cash")
    for seat, cash in enumerate(CASH):
        if seat:
            finger.key("Next player")
        for digit in str(cash):
            finger.key(digit)
    finger.press("Tokens")
    finger.spaces(*SPACES)


def chances(page):
    """For each player, the percentages under their name."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    texts = page.locator(".win-chance").all_inner_texts()
    return [[int(found) for found in re.findall(r"(\d+)%", text)] for text in texts]


def link_of(finger):
    finger.press("Menu")
    link = finger.page.get_by_role("textbox", name="Link to this position").input_value()
    finger.press("Close")
    return link


def board_of(page):
    return page.locator(".tile .unseen, .player").all_text_contents()


def test_a_deal_is_checked_on_a_position_entered_by_touch(new_page, url):
    page, finger = opened(new_page, f"{url}/analysis")
    answers = []
    page.on("response", lambda got: "/api/analysis" in got.url and answers.append(got))
    enter_the_game(finger)
    assert finger.taps <= MOST_TAPS
    assert sum(now for (now,) in chances(page)) == pytest.approx(100, abs=2)
    assert {answer.status for answer in answers} == {200}
    seen = answers[-1].json()["view"]
    assert [(one["cash"], one["at"], one["jail"]) for one in seen["players"]] == [
        (640, 7, None), (215, 24, None), (1130, 35, None), (480, 10, 0)
    ]  # fmt: skip
    levels = {1: 2, 3: 2, 6: 3, 8: 2, 9: 3}
    assert {
        int(at): (d["owner"], d["level"], d["mortgaged"]) for at, d in seen["deeds"].items()
    } == {
        deed: (owner, levels.get(deed, 0), deed in MORTGAGED)
        for owner, deeds in enumerate(DEEDS)
        for deed in deeds
    }

    finger.press("Check a deal")
    finger.spaces(19)
    finger.player(0)
    verdict = page.locator(".deal-verdict")
    expect(verdict).to_contain_text("Rocket gains most")
    (before, after), (giver_before, giver_after), *_ = chances(page)
    assert after > before
    assert giver_after < giver_before
    assert_sound(page, sizes=[PHONE])
    price = int(re.search(r"even if \W?Rocket\W? pays \$(\d+)", verdict.inner_text())[1])
    finger.press("Use this price")
    expect(verdict).to_contain_text("An even deal")

    link = link_of(finger)
    assert len(link.partition("#")[2]) < 120
    friend, _ = opened(new_page, link)
    expect(friend.locator(".deal-verdict")).to_contain_text("An even deal")
    assert (board_of(friend), chances(friend)) == (board_of(page), chances(page))

    finger.press("Make the deal")
    expect(page.locator(".cash").first).to_have_text(f"${CASH[0] - price}")
    expect(page.locator(".tile[data-space='19']")).to_have_attribute("data-token", "rocket")
    finger.press("Undo")
    expect(page.locator(".tile[data-space='19']")).to_have_attribute("data-token", "cat")

    page.get_by_label("Cash in the deal").fill(str(CASH[0] + 10))
    expect(verdict).to_contain_text(re.compile("Rocket.? first mortgages .?Atlantic"))
    finger.press("Make the deal")
    expect(page.locator(".cash").first).to_have_text("$120")
    expect(page.locator(".tile[data-space='26']")).to_contain_text("mortgaged")


def test_what_is_wrong_is_said_and_nothing_entered_is_lost(new_page, url):
    page, finger = opened(new_page, f"{url}/analysis")
    finger.press("Players")
    page.get_by_label("Name of player 1").fill("<b>Ада</b> #1")
    finger.press("Close")
    finger.spaces(16, 18)
    finger.press("Houses")
    finger.spaces(16)
    expect(page.get_by_role("alert").first).to_contain_text(
        "St. James Place: buildings need the whole set"
    )
    entered, link = board_of(page), link_of(finger)
    assert "owned by <b>Ада</b> #1, 3 houses" in entered[16]

    page.reload()
    expect(page.locator(".tile.lit")).to_have_attribute("data-space", "16")
    assert board_of(page) == entered
    for bad, said in [
        (link[:-4], "missing or has been changed"),
        (link.replace("#1.", "#2."), "newer"),
    ]:
        page.goto(bad)
        expect(page.get_by_role("dialog")).to_contain_text(said)
        finger.press("Close")
        assert board_of(page) == entered
    finger.spaces(19)
    expect(page.locator(".warning")).to_contain_text("buildings are uneven")
    finger.press("Houses")
    finger.spaces(19)
    assert all(chances(page))
    expect(page.locator(".warning")).to_have_count(0)

    german = new_page(PHONE, locale="de")
    german.goto(link)
    expect(german.locator(".warning")).to_contain_text("So kann kein Spiel aussehen. St. James")
    assert "<b>Ада</b> #1" in german.locator(".player").first.inner_text()


def test_moves_are_tried_and_taken_back_and_bots_play_on(new_page, url):
    page, finger = opened(new_page, f"{url}/analysis")
    finger.spaces(1)
    finger.press("Try moves")
    cash = page.locator(".cash")

    def roll(choice):
        page.get_by_label("The next roll").select_option(label=choice)
        anew(page)
        move(page, "Roll")

    roll("5 (2+3)")
    anew(page)
    move(page, "Buy")
    expect(cash.first).to_have_text("$1,300")
    for _ in range(2):
        finger.press("Take back a move")
    expect(page.locator(".table")).to_have_attribute("data-step", "0")
    expect(cash.first).to_have_text("$1,500")
    roll("3 (1+2)")
    for name in ("Buy", "End turn"):
        anew(page)
        move(page, name)
    roll("3 (1+2)")
    expect(cash.nth(1)).to_have_text("$1,492")
    expect(page.locator(".player .tag").filter(has_text="%")).to_have_count(4)

    for name in ("Back to the position", "Keep the moves", "Menu", "Play on against bots"):
        finger.press(name)
    anew(page)
    button(page.get_by_role("dialog"), "Crown").tap()
    page.wait_for_url("**/room/*")
    expect(cash).to_have_text(["$1,448", "$1,492", "$1,500", "$1,500"])
    expect(button(page.locator(".actions"), "Roll")).to_be_visible()


def test_a_replay_opens_at_its_step_with_the_offer_as_the_deal(new_page, url):
    record = two_players(turn=0, deeds=held(0, 16, 18) | held(1, 19)) | {"board": "uk"}
    offer = {"seat": 0, "do": "offer", "to": 1, "give": {"cash": 300}, "take": {"deeds": [19]}}
    actions = [offer, {"seat": 1, "do": "accept"}, {"seat": 0, "do": "roll"}]
    record |= {"actions": actions, "dice": [[1, 2]]}
    page = new_page(PHONE, has_touch=True)
    page.request.get(f"{url}/api/me")
    code = page.request.post(f"{url}/api/replays", data=json.dumps(record)).json()["code"]
    page.goto(f"{url}/replay/{code}#1")
    for name in ("Play on", "Open in the analysis board"):
        Finger(page).press(name)
    expect(page.locator(".deal-verdict")).to_contain_text(record["players"][0]["name"])
    expect(page.locator(".tile.lit")).to_contain_text("Vine Street")
    expect(page.get_by_label("Cash in the deal")).to_have_value("300")
    expect(page.locator(".entry-stage")).not_to_contain_text("just before")

    page.goto(f"{url}/replay/{code}#3")
    for name in ("Play on", "Open in the analysis board"):
        Finger(page).press(name)
    expect(page.locator(".entry-stage")).to_contain_text("just before the sale")
    assert_sound(page, sizes=[PHONE])


def test_with_no_model_it_says_what_it_cannot_give(new_page, shared_url):
    page, finger = opened(new_page, f"{shared_url}/analysis")
    finger.spaces(16, 18)
    finger.player(1)
    finger.spaces(19)
    finger.press("Check a deal")
    finger.spaces(19)
    finger.player(0)
    expect(page.locator(".deal-verdict")).to_contain_text(re.compile("Completes orange.*build for"))
    expect(page.locator(".entry-stage")).to_contain_text("cannot give chances or a fair price")
    assert chances(page) == [[]] * 4
