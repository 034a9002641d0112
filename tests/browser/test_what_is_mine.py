"""Seats, ratings, moves and choices that a browser must not lose without a word."""

import shutil

from playwright.sync_api import expect

from passgo.server.config import Config
from tests.browser.kit import abandon, button, menu, move, play_until
from tests.browser.looks import PHONE, assert_sound
from tools import servers, showroom


def against_bots(page, url):
    page.goto(url)
    button(page, "Play against bots").click()
    play_until([page], "Roll")
    return page.url


def test_a_link_asks_first_and_the_old_device_can_take_the_seat_back(new_page, url):
    laptop, chat_app, phone = new_page(), new_page(PHONE), new_page(PHONE)
    room = against_bots(laptop, url)
    menu(laptop, "My seat", "Move to another device")
    chat_app.goto(link := laptop.get_by_label("Private link", exact=True).input_value())
    expect(button(chat_app, "Take the seat")).to_be_visible()
    assert_sound(chat_app, sizes=[PHONE])
    assert (chat_app.url, laptop.locator(".table").is_visible()) == (link, True)
    button(chat_app, "Take the seat").click()
    expect(chat_app.locator(".table")).to_be_visible()
    chat_app.close()

    phone.goto(link)
    button(phone, "Take the seat").click()
    expect(phone.get_by_text("it can take the seat back")).to_be_visible()
    laptop.goto(url)
    laptop.get_by_role("link", name="Resume").click()
    button(laptop, "Take my seat back").click()
    move(laptop, "Roll")
    assert laptop.url == room


def test_a_second_game_against_bots_offers_to_resume_resign_or_go_unrated(new_page, url):
    page = new_page(PHONE)
    first = against_bots(page, url)

    def answer(verb):
        page.goto(url)
        button(page, "Play against bots").click()
        expect(page.get_by_role("dialog")).to_contain_text("You have a game open")
        assert_sound(page, one_screen=False, sizes=[PHONE])
        button(page.get_by_role("dialog"), verb).click()
        play_until([page], "Roll")
        return page.url, page.request.get(f"{url}/api/me/rated-game").json()["code"]

    assert answer("Resume it") == (first, first[-6:])
    unrated, still_open = answer("Play a new one unrated")
    assert (unrated != first, still_open) == (True, first[-6:])
    anew, now_open = answer("Resign it")
    assert now_open == anew[-6:] != first[-6:]
    assert page.request.get(f"{url}/api/me/page").json()["totals"]["losses"] == 1
    page.goto(url)
    expect(page.get_by_text("Kept until")).to_have_count(2)


def test_a_browser_that_saw_moves_which_the_server_lost_says_so(new_page, tmp_path):
    page, port, data = new_page(PHONE), servers.free_port(), tmp_path / "data"
    with showroom.server(port=port, data=data) as url:
        room = against_bots(page, url)
    earlier = shutil.copytree(data, tmp_path / "earlier")
    with showroom.server(port=port, data=data):
        page.reload()
        move(page, "Roll")
    with showroom.server(port=port, data=earlier):
        expect(page.get_by_role("dialog")).to_contain_text("The server has lost the last")
        assert_sound(page, sizes=[PHONE])
        page.reload()
        move(page, "Roll")
    with showroom.server(port=port, data=tmp_path / "empty"):
        page.goto(room)
        expect(page.get_by_text("the server no longer has it")).to_be_visible()


def test_a_town_outlives_the_browsers_storage_until_everything_is_deleted(new_page, tmp_path):
    page = new_page()
    with showroom.server(config=Config(backups=tmp_path)) as url:
        page.goto(url)
        town = {"name": "Bad Übel", "currency": "EUR", "spaces": {"39": "Am Schloß"}}
        keep = "town => localStorage['passgo:board'] = JSON.stringify({version: 1, value: town})"
        page.evaluate(keep, town)
        with page.expect_response("**/api/me/kept"):
            page.reload()
        page.evaluate("localStorage.clear()")
        against_bots(page, url)
        assert page.request.get(f"{page.url}/record".replace("/room/", "/api/rooms/")).json()[
            "board"
        ]["spaces"] == {"39": "Am Schloß"}

        table, page = page, page.context.new_page()
        page.goto(f"{url}/me")
        button(page, "Delete everything").click()
        expect(dialog := page.get_by_role("dialog")).to_contain_text("for 7 more days")
        button(dialog, "Delete everything").click()
        expect(dialog).to_be_hidden()
        assert page.request.get(table.url.replace("/room/", "/api/rooms/")).status == 404
        expect(table.get_by_role("heading", name="You were signed out")).to_be_visible()
        page.reload()
        assert page.request.get(f"{url}/api/me").json()["kept"] is None


def test_a_review_that_a_proxy_gives_up_on_is_asked_for_again(new_page, url):
    page = new_page()
    room = against_bots(page, url)
    abandon(page)
    expect(button(page, "Review")).to_be_visible()
    page.route("**/replay", lambda route: route.fulfill(status=524), times=2)
    page.goto(room.replace("/room/", "/replay/"))
    expect(page.locator(".board")).to_be_visible()
