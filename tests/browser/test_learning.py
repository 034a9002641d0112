"""On a small phone: the guided game, tips, and hints for a named player."""

import json
import re

import pytest
from playwright.sync_api import expect

from passgo.server.config import Config, Limits
from tests.browser.kit import anew, button, create_room, held, join, move, open_seat, two_players
from tests.browser.looks import PHONE, axe_faults, layout_faults
from tests.text.test_glossary import catalogue
from tools import showroom

#: The teacher's pauses are the page's own timers.
_NO_PAUSES = """{
  const wait = setTimeout;
  window.setTimeout = (run, ms) => wait(run, ms === 500 || ms === 1200 ? 0 : ms);
}"""
_TIPS_ON = json.dumps({"version": 1, "value": {"tips": True}})
#: A new sentence, once the control that it points at can be tapped.
_NEXT_CUE = """(last) => {
  const said = [...document.querySelectorAll(".speech")].at(-1)?.textContent;
  const control = document.querySelector("[data-pointed]:not([aria-disabled])");
  // Build is tapped several times under one sentence.
  if (!control || (said === last && !control.matches(".stepper"))) return null;
  const box = control.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return control.contains(document.elementFromPoint(x, y)) && { said, x, y };
}"""


@pytest.fixture(scope="module")
def url():
    with showroom.server(config=Config(limits=Limits(changes_per_minute=10_000))) as url:
        yield url


def open_lesson(new_page, url, tag="en"):
    page = new_page(PHONE, has_touch=True, locale=tag)
    page.add_init_script(_NO_PAUSES)
    page.goto(url)
    page.get_by_role("link", name=catalogue(tag)["home.learn"]).tap()
    return page


def tap(target):
    anew(target.page)
    target.tap()


def follow(page, until, check=lambda: None):
    """Tap only what is pointed at, up to a sentence. Gives those on the way."""
    heard, said = [], ""
    while True:
        cue = page.wait_for_function(_NEXT_CUE, arg=said).json_value()
        said = cue["said"]
        if until in said:
            return heard
        check()
        heard.append(said)
        assert len(heard) < 80, heard
        anew(page)
        page.touchscreen.tap(cue["x"], cue["y"])


@pytest.mark.parametrize("tag", ["en", "de", "fr", "es"])
def test_the_guided_game_leads_from_the_home_page_to_a_win(new_page, url, tag):
    page, words = open_lesson(new_page, url, tag), catalogue(tag)

    def fits():
        # German has the longest words, and the check is slow.
        assert tag != "de" or layout_faults(page, one_screen=True) == []

    heard = follow(page, words["learn.do.won"], fits)
    assert heard[0] == words["learn.news.aim"]
    assert {words[f"learn.{key}"] for key in ("news.set", "do.build", "do.mortgage")} < {*heard}
    expect(page.locator(".results")).to_contain_text(words["results.you_win"])
    expect(page.locator(".confetti")).to_be_attached()
    assert page.request.get(f"{url}/api/rooms").json()["mine"] == []
    if tag != "en":
        return

    tap(button(page, words["learn.play"]))
    page.wait_for_url("**/room/*")
    expect(page.locator(".player")).to_have_count(2)
    expect(page.locator(".player.own").get_by_label(words["seat.hinted"])).to_be_attached()
    assert json.loads(page.evaluate("localStorage['passgo:prefs']"))["value"]["tips"]


def test_the_guided_game_recovers_from_whatever_else_is_done(new_page, url):
    page = open_lesson(new_page, url)
    follow(page, "so buy it")
    assert axe_faults(page) == []
    tap(page.locator(".tile[data-space='39']"))
    tap(page.get_by_role("dialog").locator("[data-pointed]"))
    expect(page.get_by_role("dialog")).to_have_count(0)
    tap(button(page, "Decline"))
    follow(page, "make a bid")
    page.get_by_label("Your bid").fill("1400")
    tap(button(page, "Bid"))
    expect(page.locator(".speech")).to_contain_text("bid less")
    follow(page, "make a bid")
    page.get_by_label("Your bid").fill("150")
    tap(button(page, "Auto-bid"))

    follow(page, "end your turn")
    page.route(
        "**/api/analysis*",
        lambda route: (
            route.abort()
            if route.request.post_data_json["actions"][-1]["seat"]
            else route.continue_()
        ),
    )
    tap(button(page, "End turn"))
    expect(page.locator(".speech")).to_contain_text("cannot be reached")
    page.unroute("**/api/analysis*")
    follow(page, "bid more")
    move(page, "Pass", tap)
    expect(page.locator(".speech")).to_contain_text("You passed, so I get New York")
    follow(page, "let’s trade")
    page.reload()
    follow(page, "a street that you need")
    tap(page.locator(".pick-24"))
    expect(page.locator(".sheet .speech")).to_contain_text("another idea")
    page.go_back()
    expect(page.locator(".speech")).to_contain_text("let’s trade")

    follow(page, "you can build")
    tap(button(page, "Build"))
    tap(page.locator("[data-deed='16'] .stepper").first)
    move(page, "Confirm", tap)
    follow(page, "pay the bank back for St. James")
    follow(page, "out of jail")
    move(page, "Roll", tap)
    follow(page, "you win")

    tap(button(page, "Menu"))
    tap(button(page, "Start the lesson again"))
    expect(page.locator(".speech")).to_contain_text("To win")
    page.evaluate("""localStorage["passgo:lesson"] = '{"version":1,"value":[{"do":"fly"}]}'""")
    page.reload()
    expect(page.locator(".speech")).to_contain_text("To win")


def with_tips(new_page):
    page = new_page(PHONE, has_touch=True)
    page.add_init_script(f"localStorage['passgo:prefs'] ??= {json.dumps(_TIPS_ON)}")
    return page


def test_a_tip_is_given_once_and_tips_can_be_turned_off(new_page, url):
    page = with_tips(new_page)
    deeds = held(0, 1, 3, 16, 18) | held(1, 19)
    # Nobody lands on a deed, and the bot has nothing to offer.
    record = two_players(turn=0, players=[{}, {"cash": 0, "at": 10, "jail": 0}], deeds=deeds)
    showroom.open_record(page, url, record | {"dice": [[4, 6], [1, 2]]})
    tip = page.locator(".table-tip")
    expect(tip).to_contain_text("A house on Baltic would raise its rent to $20.")
    assert layout_faults(page, one_screen=True) + axe_faults(page) == []
    tap(button(tip, "Build"))
    expect(page.locator(".manage")).to_be_visible()
    page.reload()
    move(page, "Roll", tap)
    expect(button(page, "End turn")).to_be_visible()
    expect(tip).to_have_count(0)

    move(page, "End turn", tap)
    page.locator(".table-tip, .actions .to-reject").first.wait_for()
    if not tip.count():
        move(page, "Reject", tap)
    expect(tip).to_contain_text("has New York, the last street of your orange set.")
    tap(button(tip, "No more tips"))
    expect(tip).to_have_count(0)
    assert not json.loads(page.evaluate("localStorage['passgo:prefs']"))["value"]["tips"]


def test_tips_come_to_a_game_only_once_the_host_has_allowed_hints(new_page, url):
    host, child = with_tips(new_page), with_tips(new_page)
    fetched = []
    for page in (host, child):
        page.on("request", lambda request: fetched.append(request.url))
    join(child, create_room(host, url, "Ada"), "Mia")
    switch = open_seat(host, "Mia").get_by_role("switch", name="Allow hints for")
    tap(switch)
    expect(child.locator(".seat", has_text="Mia")).to_contain_text("has hints")
    tap(switch)
    expect(child.locator(".seat", has_text="Mia")).not_to_contain_text("has hints")
    tap(button(host, "Done"))
    tap(button(host, "Start"))

    expect(child.locator(".tools")).to_contain_text("Trade")
    expect(button(child, "Hint")).to_have_count(0)
    assert not [each for each in fetched if "Tips" in each]
    tap(host.locator(".player", has_text="Mia"))
    with child.expect_request("**/Tips*.js"):
        tap(host.get_by_role("switch", name="Allow hints for"))
    expect(button(child, "Hint")).to_be_visible()
    expect(button(host, "Hint")).to_have_count(0)
    for page in (host, child):
        expect(page.locator(".player", has_text="Mia").get_by_label("has hints")).to_be_attached()
    # The host's loss is still rated.
    assert len([each for each in fetched if re.search(r"/Tips[^/]*\.js", each)]) == 1
