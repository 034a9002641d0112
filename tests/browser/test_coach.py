"""After a game: my review, Try again, and My page."""

import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from passgo.bots.learned.model import SHIPPED, Model
from tests.browser.kit import anew, button, held, move, play_until, rename, two_players, wait_until
from tests.browser.looks import DESKTOP, LAPTOP, PHONE, assert_sound, resize
from tests.browser.unseen_play import UNTHROTTLED, play_unseen
from tools import showroom

SIZES = [PHONE, LAPTOP, DESKTOP]


@pytest.fixture
def url():
    with showroom.server(seed=2, model=Model.load(SHIPPED), config=UNTHROTTLED) as url:
        yield url


def sheet(page):
    return page.get_by_role("dialog")


def press(scope, name):
    anew(getattr(scope, "page", scope))
    button(scope, name).click()


def lose_to_bots(page, url):
    """By buying all that comes, and never dealing or building."""
    page.goto(url)
    button(page, "Play against bots").click()
    play_unseen([play_until([page], "Roll")])
    expect(page.get_by_role("list", name="Standings")).to_be_visible()


def test_a_loss_opens_on_my_mistakes_and_is_on_my_page(new_page, url):
    page = new_page(PHONE)
    lose_to_bots(page, url)
    expect(page.locator(".results .next-time")).to_be_visible()
    assert_sound(page, sizes=[PHONE])
    press(page, "Review")
    expect(sheet(page).get_by_label("Whose review").locator(":checked")).to_contain_text("(you)")
    expect(sheet(page).get_by_role("heading", name="One thing to try next")).to_be_visible()
    expect(button(sheet(page), "Try again")).to_have_count(1)
    expect(sheet(page).locator(".loss")).to_have_count(0)
    expect(sheet(page).get_by_text("Accuracy")).to_be_hidden()
    sheet(page).get_by_text("The game in numbers").click()
    expect(sheet(page).get_by_text("Accuracy")).to_be_visible()
    assert_sound(page, sizes=[PHONE])
    press(sheet(page), "Show the position")
    expect(sheet(page)).to_be_hidden()
    resize(page, DESKTOP)
    expect(page.locator(".lesson[aria-current=true]")).to_have_count(1)
    page.keyboard.press("End")
    assert_sound(page, sizes=[LAPTOP, DESKTOP])
    page.get_by_role("link", name="My page").click()
    expect(page.locator(".listing")).to_contain_text("Place")
    expect(page.get_by_text(re.compile("accuracy", re.IGNORECASE))).to_have_count(0)
    expect(page.locator(".figures")).to_contain_text(re.compile(r"Rating14\d\d\?"))


def test_a_mistake_is_tried_again_graded_and_played_on(new_page, url):
    page = new_page(PHONE)
    record = two_players(turn=0, players=[{"at": 16}, {}], deeds=held(0, 16, 18))
    verbs = [(0, "roll"), (0, "decline"), (0, "pass"), (1, "pass"), (0, "end_turn")]
    record |= {"dice": [[1, 2]], "actions": [{"seat": seat, "do": do} for seat, do in verbs]}
    page.request.get(f"{url}/api/me")
    page.request.put(f"{url}/api/me", data={"name": "Player"})
    code = page.request.post(f"{url}/api/replays", data=json.dumps(record)).json()["code"]
    page.goto(f"{url}/replay/{code}")
    expect(sheet(page)).to_contain_text("One thing to try next")
    assert_sound(page, sizes=[PHONE])
    press(sheet(page), "Try again")
    expect(page.get_by_text("Find a better move.")).to_be_visible()
    move(page, "Pass")
    expect(sheet(page)).to_contain_text("There is a better move")
    expect(sheet(page)).not_to_contain_text("Bid")
    expect(sheet(page).get_by_text(re.compile(r"\d+% to win"))).to_have_count(2)
    expect(page.get_by_text("paused")).to_have_count(0)
    press(sheet(page), "Show the better move")
    expect(sheet(page)).to_contain_text("The orange set would earn you")
    assert_sound(page, sizes=SIZES)
    press(sheet(page), "Try again")
    expect(page.get_by_text("Find a better move.")).to_be_visible()
    press(page, "Hint")
    expect(sheet(page)).to_contain_text("and go on up to")
    press(sheet(page), "Play this move")
    expect(sheet(page)).to_contain_text("That’s the move")
    assert [room["code"] for room in page.request.get(f"{url}/api/rooms").json()["mine"]] == [code]
    press(sheet(page), "Play on")
    page.wait_for_url("**/room/*")
    press(page, "Hint")
    expect(sheet(page)).to_contain_text("buildings on the orange set")
    assert_sound(page, sizes=SIZES)
    press(sheet(page), "Play this move")
    play_until([page], "Roll")
    actions = page.request.get(f"{page.url.replace('/room/', '/api/rooms/')}/record").json()
    assert [each["do"] for each in actions["actions"]].count("build") > 5
    abandon(page)
    press(page, "Verify")
    expect(sheet(page)).to_contain_text("This game cannot be checked")


def abandon(page):
    press(page, "Menu")
    press(sheet(page), "End the game")
    press(sheet(page), "Abandon")
    press(sheet(page).last, "Abandon")
    expect(page.get_by_role("list", name="Standings")).to_be_visible()


def test_a_hint_warns_of_the_rating_and_rematches_keep_a_score(new_page, url):
    page = new_page()
    page.goto(url)
    button(page, "Play against bots").click()
    play_until([page], "Roll")
    press(page, "Hint")
    expect(sheet(page)).to_contain_text("adds nothing to your rating")
    press(sheet(page), "Close")
    abandon(page)
    press(page, "Rematch")
    expect(page.locator(".seat.own")).to_contain_text(re.compile(r"14\d\d\?"))
    press(page, "Start")
    play_until([page], "Roll")
    press(page, "Hint")
    press(sheet(page), "Show the hint")
    expect(sheet(page)).to_contain_text("to win")
    press(sheet(page), "Close")
    abandon(page)
    expect(page.locator(".series")).to_contain_text("Wins in 2 games")
    assert_sound(page, sizes=SIZES)
    page.goto(f"{url}/me")
    expect(page.locator(".listing").first).to_contain_text("Place 4 of 4")
    expect(page.locator(".listing")).to_have_count(2)
    # Both were rated losses, though a newcomer's list does not show by how much.
    games = page.request.get(f"{url}/api/me/page").json()["games"]
    assert [game["change"] < 0 for game in games] == [True, True]


def test_my_link_brings_my_page_until_it_is_revoked_and_my_data_is_mine(new_page, url):
    page, phone = new_page(), new_page(PHONE)
    page.goto(url)
    rename(page, "<i>Zoë</i>")
    for _ in range(2):
        page.goto(url)
        button(page, "Play against bots").click()
        play_until([page], "Roll")
        abandon(page)
    page.goto(url)
    page.get_by_role("link", name="My page").click()
    button(page, "Make my link").click()
    link = page.get_by_role("textbox", name="Your private link").input_value()
    assert_sound(page, one_screen=False, typed=["<i>Zoë</i>"])

    phone.goto(link)
    expect(sheet(phone)).to_contain_text("2 games")
    assert "key" not in phone.url
    press(sheet(phone), "Continue")
    expect(phone.get_by_role("heading", level=1)).to_have_text("<i>Zoë</i>")
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download everything").click()
    assert len(zipfile.ZipFile(download.value.path()).namelist()) == 3

    press(page, "Revoke")
    press(sheet(page), "Revoke")
    expect(button(page, "Make my link")).to_be_visible()
    phone.reload()
    phone.get_by_label("Paste a link").fill(link)
    press(phone, "Use it")
    expect(phone.get_by_text("has been revoked")).to_be_visible()
    expect(phone.locator(".listing")).to_have_count(0)

    press(page, "Delete everything")
    press(sheet(page), "Delete everything")
    expect(page.get_by_text("Your finished games will appear here.")).to_be_visible()


def test_a_slow_upload_shows_and_its_error_stays(new_page, url):
    page, held_up = new_page(PHONE), []
    page.goto(f"{url}/me")
    page.route("**/api/replays?*", lambda route: held_up.append(route))  # noqa: PLW0108
    file = {"name": "game.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7"}
    page.locator("input[type=file]").last.set_input_files(file)
    expect(page.get_by_text("Opening…")).to_be_visible()
    wait_until(page, lambda: held_up)[0].continue_()
    expect(sheet(page)).to_contain_text("not valid JSON")
