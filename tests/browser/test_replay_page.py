import json
import re

import pytest
from playwright.sync_api import expect

from passgo.bots.learned.model import SHIPPED, Model
from tests.browser.kit import anew, button, log, move, play_until, wait_until
from tests.browser.looks import PHONE, assert_sound, settle
from tools import positions, showroom


@pytest.fixture(scope="module")
def record():
    return positions.bots_game(positions.LONG_NAMES[:4], seed="replay")


@pytest.fixture(scope="module")
def modelled_url():
    with showroom.server(model=Model.load(SHIPPED)) as url:
        yield url


def drop(page, url, text):
    page.goto(f"{url}/me")
    expect(button(page, "Open a record")).to_be_visible()
    settle(page)
    page.evaluate(
        """(text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "my game.json"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        text,
    )


def test_a_dropped_record_is_reviewed_and_played_on(new_page, modelled_url, record):
    page = new_page()
    drop(page, modelled_url, json.dumps(record))
    moment = page.locator(".landmark").first
    moment.click()
    expect(page.locator(".player .tag").first).to_have_text(re.compile(r"\d+%"))

    button(page, "Share").click()
    friend = new_page()
    friend.goto(page.get_by_label("Link to this position", exact=True).input_value())
    expect(friend.get_by_role("slider")).to_have_value(page.get_by_role("slider").input_value())

    at = friend.get_by_role("slider").input_value()
    settle(friend)
    friend.keyboard.press("Space")
    expect(friend.get_by_role("slider")).not_to_have_value(at)
    button(friend, "Play from here").click()
    friend.get_by_role("dialog").get_by_role("button", name="assets").first.click()
    friend.wait_for_url("**/room/*")
    expect(friend.locator(".tile[data-token]").first).to_be_visible()
    move(play_until([friend], "Roll"), "Roll")


def open_replay(page, url, record, link=""):
    page.request.get(f"{url}/api/me")
    code = page.request.post(f"{url}/api/replays", data=json.dumps(record)).json()["code"]
    page.goto(f"{url}/replay/{code}{link}")
    return page.get_by_role("slider")


def test_each_turning_point_is_shown_and_played_from_in_its_own_turn(
    new_page, modelled_url, record
):
    page = new_page()
    open_replay(page, modelled_url, record)
    expect(page.locator(".landmark", has_text="luck").first).to_be_visible()
    for moment in page.locator(".landmark").all():
        turn = re.search(r"turn (\d+)", moment.text_content())[1]
        moment.click()
        expect(page.locator(".scrubber")).to_contain_text(f"Turn {turn} of")
        expect(page.locator(".landmark[aria-current=true]")).to_have_text(moment.text_content())
        for swing in moment.locator(".gain, .loss").all_text_contents():
            if (after := swing.split(" to ")[1]) != "0%":
                expect(page.locator(".players")).to_contain_text(after)
        button(page, "Play from here").click()
        expect(page.get_by_role("dialog")).to_contain_text(f"start of turn {turn}.")
        page.keyboard.press("Escape")


def test_play_from_here_makes_one_game_on_a_bad_line(new_page, shared_url, record):
    page, held = new_page(), []
    slider = open_replay(page, shared_url, record, "#200")
    page.route("**/play", lambda route: held.append(route))  # noqa: PLW0108
    button(page, "Play from here").click()
    seats = page.get_by_role("dialog").locator(".spaced")
    for seat in (0, 0, 1):
        anew(page)
        seats.nth(seat).click()
    expect(seats.first).to_contain_text("Setting up…")
    (sent,) = wait_until(page, lambda: held)
    made = sent.fetch().json()["code"]
    sent.abort()
    expect(seats.first).to_contain_text("assets")
    page.unroute("**/play")
    seats.first.click()
    page.wait_for_url(f"**/room/{made}")
    page.go_back()
    expect(slider).to_have_value("200")


def test_the_place_outlasts_a_reload_and_a_visit_to_the_results(new_page, modelled_url, record):
    page = new_page(PHONE)
    slider = open_replay(page, modelled_url, record, "#3")
    expect(slider).to_have_value("3")
    button(page, "Review").click()
    page.locator(".landmark").last.click()
    expect(slider).not_to_have_value("3")
    step = slider.input_value()
    page.reload()
    expect(slider).to_have_value(step)
    button(page, "Review").click()
    page.get_by_role("button", name="Dice", exact=True).click()
    button(page, "Close").click()
    button(page, "Results").click()
    expect(page.get_by_role("list", name="Standings")).to_be_visible()
    page.go_back()
    expect(slider).to_have_value(step)
    button(page, "Review").click()
    expect(page.locator(".spread")).to_have_count(4)
    page.goto(f"{page.url}#7")
    expect(slider).to_have_value("7")


def test_the_arrow_keys_work_after_any_click_and_the_log_is_whole(new_page, modelled_url, record):
    page = new_page()
    slider = open_replay(page, modelled_url, record)
    for target in (
        page.locator(".landmark").first,
        page.get_by_label("Assets", exact=True),
        slider,
    ):
        target.click()
        step = int(slider.input_value())
        page.keyboard.press("ArrowLeft")
        expect(slider).to_have_value(str(step - 1))
    button(page, "Log").click()
    log(page).locator(".turn > p").last.click()
    page.keyboard.press("Home")
    expect(slider).to_have_value("0")
    page.keyboard.press("End")
    turns = int(page.locator(".scrubber").text_content().split()[-1])
    expect(log(page).locator(".turn[data-token]")).to_have_count(turns)

    # Whoever comes to a list with Tab scrolls it.
    button(page, "Log").click()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowUp")
    page.wait_for_function("document.querySelector('.feed').scrollTop < 0")
    expect(slider).to_have_value(str(len(record["actions"])))


def test_a_replay_or_review_that_failed_is_tried_again(new_page, shared_url, record):
    page = new_page(PHONE)
    for part in ("replay", "review"):
        page.route(f"**/api/rooms/*/{part}", lambda route: route.abort(), times=1)
    open_replay(page, shared_url, record)
    button(page, "Try again").click()
    expect(page.get_by_text("There is no review yet")).to_be_visible()
    # An error keeps the language in which it arose.
    assert_sound(page, sizes=[PHONE], typed=[page.locator(".no-review p").text_content()])
    button(page, "Try again").click()
    expect(page.get_by_role("img", name="Assets over the game")).to_be_visible()


def test_only_a_game_that_checks_out_is_headed_by_a_tick(new_page, shared_url, record):
    page = new_page()
    promised = {"fingerprint": "0" * 64, "secret": "1" * 64, "texts": [""] * len(record["players"])}
    for change, headline, icon in [
        ({"seed": "another", "fairness": promised}, "does not check out", "close"),
        ({"seed": "another"}, "cannot be checked", "chance"),
        ({"seed": ""}, "cannot be checked", "chance"),
    ]:
        open_replay(page, shared_url, record | change | {"actions": []})
        button(page, "Verify").click()
        expect(page.locator(".verdict")).to_contain_text(headline)
        expect(page.locator(".verdict .icon")).to_have_attribute("data-icon", icon)


def test_the_replay_fits_every_screen(new_page, modelled_url, record):
    page = new_page(PHONE)
    drop(page, modelled_url, json.dumps(record))
    page.locator(".graph").click()
    assert_sound(page)
    button(page, "Landings").click()
    assert_sound(page, sizes=[PHONE])
    for names in (["Review"], ["Players"], ["Deeds"], ["Dice"], ["Close", "Verify"]):
        for name in names:
            page.get_by_role("button", name=name, exact=True).click()
        expect(page.get_by_text("Checking…")).to_be_hidden()
        assert_sound(page, sizes=[PHONE])
    expect(page.get_by_role("dialog")).to_contain_text("The dice match the record's seed")


def test_without_a_model_the_rest_of_the_review_works(new_page, shared_url, record):
    page = new_page()
    drop(page, shared_url, json.dumps(record))
    expect(page.locator(".landmark").last).to_contain_text("and went out")
    button(page, "Coach").click()
    expect(page.get_by_text("The coach needs the model")).to_be_visible()
    expect(page.get_by_role("img", name="Assets over the game")).to_be_visible()
    button(page, "Players").click()
    expect(page.get_by_text("Rent received")).to_have_count(4)


def test_a_damaged_record_is_told_with_its_place(new_page, shared_url, record):
    page = new_page()
    drop(page, shared_url, '{"format": 1,\n "players": [],}')
    expect(page.get_by_role("dialog")).to_contain_text("line 2")
    drop(page, shared_url, json.dumps(record | {"actions": [{"seat": 0, "do": "buy"}]}))
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"action\D*[01]", re.IGNORECASE))
