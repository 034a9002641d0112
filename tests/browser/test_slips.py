"""Slips in the lobby, links, and people who go away, as a browser shows them."""

import re

from playwright.sync_api import expect

from passgo.rooms.clocks import deadlines
from tests.browser.kit import (
    MOVES,
    abandon,
    add_bot,
    button,
    choose,
    create_room,
    join,
    log,
    menu,
    move,
    offered,
    open_seat,
    play_until,
    rename,
    unfold,
    wait_until,
)
from tests.browser.lines import SlowLine
from tests.browser.looks import DESKTOP, LAPTOP, PHONE, assert_sound

SIZES = (PHONE, LAPTOP, DESKTOP)


def two_in_a_lobby(new_page, url):
    host, guest = new_page(), new_page()
    link = create_room(host, url, "Host")
    join(guest, link, "Guest")
    return host, guest, link


def test_quick_changes_on_a_slow_line_all_hold(new_page, shared_url):
    host, guest = new_page(), new_page()
    line = SlowLine(host)
    join(guest, create_room(host, shared_url, "Host"), "Guest")
    unfold(host)
    unfold(guest)
    add_bot(host)
    level = host.get_by_label("Level of Bolt")
    expect(level).to_be_visible()
    with line:
        level.select_option(label="Expert")
        host.get_by_label("Personality of Bolt").select_option(label="Tycoon")
        host.keyboard.press("Escape")
        for _ in range(2):
            host.get_by_role("switch", name="Spectators").click()
        host.get_by_role("switch", name="Stand-in").click()
    expect(guest.get_by_role("switch", name="Stand-in")).to_be_checked()
    expect(guest.get_by_role("switch", name="Spectators")).to_be_checked()
    expect(open_seat(guest, "Bolt")).to_contain_text("never sells you a monopoly. Wants dear")


def test_no_game_starts_with_an_amount_that_was_refused(new_page, shared_url):
    host = new_page()
    line = SlowLine(host)
    create_room(host, shared_url, "Host")
    choose(host, "Turn timer", "Off")
    host.get_by_text("Money", exact=True).click()
    cash = host.get_by_label("Starting cash")
    for typed, reason in (("20000", "from 100 to 10,000"), ("lots", "whole amount")):
        with line:
            cash.fill(typed)
            button(host, "Start with").click()
        expect(host.locator(".mistyped")).to_contain_text(reason)
        expect(cash).to_be_focused()
        expect(cash).to_have_value(typed)
    assert_sound(host, one_screen=False, sizes=SIZES)
    cash.fill("2000")
    # As on an iPhone, where a tap leaves the focus in the field.
    button(host, "Start with").dispatch_event("click")
    expect(host.locator(".player", has_text="Host").locator(".cash")).to_have_text("$2,000")


def test_start_asks_first_if_someone_is_away_or_nobody_is_seated(new_page, shared_url):
    host, guest, _ = two_in_a_lobby(new_page, shared_url)
    guest.close()
    expect(host.locator(".seat", has_text="Guest")).to_contain_text("away")
    button(host, "Start with").click()
    button(host.get_by_role("dialog", name=re.compile("Guest. is away")), "Cancel").click()
    button(open_seat(host, "Guest"), "Unseat").click()
    host.keyboard.press("Escape")
    button(open_seat(host, "Host"), "Stand up").click()
    button(host, "Start with 4").click()
    button(host.get_by_role("dialog", name="Nobody is seated"), "Start anyway").click()
    expect(host.locator(".cash")).to_have_count(4)


def test_a_friend_takes_a_bots_place_and_the_host_is_told(new_page, shared_url):
    host, guest = new_page(), new_page()
    link = create_room(host, shared_url, "Host")
    choose(host, "Seats", "2")
    add_bot(host)
    host.keyboard.press("Escape")
    guest.goto(shared_url)
    guest.get_by_label("Room code or link").fill(f"Join me: {link} see you")
    button(guest, "Join by code").click()
    expect(host.get_by_role("alert").filter(has_text="took the place of")).to_be_visible()
    guest.get_by_label("Your name").fill("H0ST")
    guest.keyboard.press("Enter")
    expect(guest.get_by_text("or one that looks like it")).to_be_visible()
    assert guest.request.get(f"{shared_url}/api/me").json()["name"] != "H0ST"


def test_a_private_link_moves_the_seat_however_it_is_opened(new_page, shared_url):
    first, phone = new_page(), new_page()
    link = create_room(first, shared_url, "Host")
    choose(first, "Turn timer", "Off")
    button(first, "Start with").click()

    def private_link(page):
        menu(page, "My seat", "Move to another device")
        return page.get_by_label("Private link", exact=True).input_value()

    phone.goto(shared_url)
    phone.get_by_label("Room code or link").fill(private_link(first))
    button(phone, "Join by code").click()
    button(phone, "Take the seat").click()
    expect(first.get_by_role("heading", name="The seat has moved")).to_be_visible()
    first.goto(link)
    button(first, "Watch").click()
    first.goto(link)
    first.goto(private_link(phone))
    button(first, "Take the seat").click()
    expect(phone.get_by_role("heading", name="The seat has moved")).to_be_visible()
    expect(button(first.locator(".tools"), "Trade")).to_be_visible()


def test_blocked_cookies_are_named(new_page, shared_url):
    host, guest = new_page(), new_page()
    link = create_room(host, shared_url, "Host")
    guest.route_web_socket(
        "**/socket", lambda socket: (guest.context.clear_cookies(), socket.connect_to_server())
    )
    guest.route("**/api/me", lambda route: route.fulfill(json={"name": "Guest", "origin": None}))
    guest.goto(link)
    expect(guest.get_by_role("heading", name="Cookies are blocked")).to_be_visible()


def test_how_to_play_keeps_the_rooms_settings_one_tap_away(new_page, shared_url):
    page = new_page(PHONE)
    page.goto(f"{shared_url}/rules?preset=standard&starting_cash=500")
    for choice, cash in (("Rulebook", "$1,500"), ("Standard", "$1,500"), ("Your room", "$500")):
        choose(page, "Preset", choice)
        expect(page.locator(".chapters")).to_contain_text(cash)
    assert_sound(page, one_screen=False, sizes=[PHONE])


def test_the_log_keeps_the_name_of_the_time(new_page, shared_url):
    host = new_page()
    create_room(host, shared_url, "Before")
    choose(host, "Turn timer", "Off")
    button(host, "Start with").click()
    move(play_until([host], "Roll"), "Roll")
    button(host, "People and invite").click()
    rename(host, "After")
    host.reload()
    expect(log(host)).to_contain_text(re.compile("Before threw.*is now called"))
    expect(log(host)).not_to_contain_text("After threw")
    abandon(host)
    button(host, "Review").click()
    button(host.locator(".tabs"), "Log").click()
    expect(host.locator(".talk")).to_contain_text("Before threw")


def test_results_tell_the_truth_about_the_rematch_and_nothing_to_a_stranger(new_page, shared_url):
    host, guest, link = two_in_a_lobby(new_page, shared_url)
    guest.get_by_role("textbox", name="Chat message").fill("A private word")
    button(guest, "Send").click()
    button(host, "Play with 2").click()
    abandon(host)
    button(host, "Rematch").click()
    expect(guest.get_by_text("A rematch is waiting for you")).to_be_visible()
    button(host, "Start the game").click()
    button(host, "Start anyway").click()
    expect(guest.get_by_text("The rematch has begun")).to_be_visible()
    abandon(host)
    guest.reload()
    expect(guest.get_by_text("The rematch is over too")).to_be_visible()

    stranger = new_page()
    stranger.goto(link)
    expect(log(stranger)).to_contain_text("abandoned")
    expect(stranger.locator(".actions button")).to_have_text(["Review"])
    expect(stranger.locator(".tabs button")).to_have_text(["Log"])
    assert_sound(stranger, sizes=SIZES)


def test_the_host_is_offered_a_bot_for_a_friend_who_has_gone(new_page, url, monkeypatch):
    # The showroom's clock skips any wait as short as this.
    monkeypatch.setattr(deadlines, "STALL_SECONDS", 5)
    host, guest, _ = two_in_a_lobby(new_page, url)
    choose(host, "Turn timer", "Off")
    button(host, "Play with 2").click()
    expect(guest.locator(".cash")).to_have_count(2)
    guest.close()
    offer = button(host, "Let a bot play for them")
    while (name := wait_until(host, lambda: offer.is_visible() or offered(host, MOVES))) in MOVES:
        move(host, name)
    assert_sound(host, sizes=SIZES)
    offer.click()
    expect(log(host)).to_contain_text("A bot is playing for")
    expect(offer).to_be_hidden()
