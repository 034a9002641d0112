import json
import re

import pytest
from playwright.sync_api import expect

from passgo.bots.learned.model import SHIPPED, Model
from tests.browser.kit import button, move, play_until
from tests.browser.looks import PHONE, assert_sound
from tools import positions, showroom


@pytest.fixture(scope="module")
def record():
    return positions.bots_game(positions.LONG_NAMES[:4], seed="replay")


@pytest.fixture(scope="module")
def modelled_url():
    with showroom.server(model=Model.load(SHIPPED)) as url:
        yield url


def drop(page, url, text):
    page.goto(url)
    expect(page.get_by_label("Your name")).not_to_have_value("")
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
    turn = re.search(r"turn (\d+)", moment.text_content())[1]
    moment.click()
    shown = page.get_by_text(re.compile(r"^Turn \d+ of")).text_content().split()[1]
    assert int(shown) - int(turn) in (0, 1)
    expect(page.locator(".player .tag").first).to_have_text(re.compile(r"\d+%"))

    button(page, "Share").click()
    friend = new_page()
    friend.goto(page.get_by_label("Link to this position", exact=True).input_value())
    expect(friend.get_by_role("slider")).to_have_value(page.get_by_role("slider").input_value())

    at = friend.get_by_role("slider").input_value()
    friend.keyboard.press("Space")
    expect(friend.get_by_role("slider")).not_to_have_value(at)
    button(friend, "Play from here").click()
    friend.get_by_role("dialog").get_by_role("button", name="assets").first.click()
    friend.wait_for_url("**/room/*")
    expect(friend.locator(".tile[data-token]").first).to_be_visible()
    move(play_until([friend], "Roll"), "Roll")


def test_the_replay_fits_every_screen(new_page, modelled_url, record):
    page = new_page(PHONE)
    drop(page, modelled_url, json.dumps(record))
    page.locator(".plot").click()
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
    expect(page.get_by_text("Turning points need the model")).to_be_visible()
    expect(page.get_by_role("img", name="Assets over the game")).to_be_visible()
    button(page, "Players").click()
    expect(page.get_by_text("Rent received")).to_have_count(4)


def test_a_damaged_record_is_told_with_its_place(new_page, shared_url, record):
    page = new_page()
    drop(page, shared_url, '{"format": 1,\n "players": [],}')
    expect(page.locator(".toast")).to_contain_text("line 2")
    drop(page, shared_url, json.dumps(record | {"actions": [{"seat": 0, "do": "buy"}]}))
    expect(page.locator(".toast")).to_contain_text(re.compile(r"action\D*[01]", re.IGNORECASE))
