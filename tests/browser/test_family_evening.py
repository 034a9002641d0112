"""Sharing a device, stopping, and finishing in time."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.bots.kit import shipped
from tests.browser.kit import (
    abandon,
    add_players,
    button,
    choose,
    create_room,
    in_step,
    join,
    let_in,
    log,
    menu,
    move,
    offered,
    play_until,
    step,
)
from tests.browser.looks import LAPTOP, PHONE, assert_sound, place_of
from tests.browser.unseen_play import UNTHROTTLED, play_unseen
from tools import showroom


def mover(page):
    return page.locator(".mover").text_content()


def sofa(page, url, *names, preset=None):
    create_room(page, url, names[0])
    add_players(page, *names[1:])
    choose(page, "Turn timer", "Off")
    if preset:
        choose(page, "Preset", preset)
    button(page, f"Play with {len(names)}").click()
    return page


def test_five_people_on_three_devices_and_a_tv_finish_a_quick_game(new_page, tmp_path):
    laptop, tablet, phone = devices = new_page(LAPTOP), new_page((768, 1024)), new_page(PHONE)
    tv = new_page((1920, 1080))
    with showroom.server(data=tmp_path) as url:
        link = create_room(laptop, url, "Mum")
        choose(laptop, "Seats", "5")
        choose(laptop, "Preset", "Quick")
        choose(laptop, "Turn timer", "Off")
        for group in ("Length of the game", "Money"):
            laptop.get_by_text(group, exact=True).click()
        short = {"Starting cash": "200", "GO salary": "0", "Rents rise from turn": "1"}
        for setting, typed in short.items():
            laptop.get_by_label(setting).fill(typed)
            laptop.get_by_label(setting).press("Enter")
        add_players(laptop, "Gran")
        join(tablet, link, "Dad")
        add_players(tablet, "Tom")
        join(phone, link, "Sis")
        let_in(tv, laptop, url)
        expect(tv.locator(".tv-seats bdi")).to_have_text(["Mum", "Gran", "Dad", "Tom", "Sis"])
        button(laptop, "Start the game").click()
        button(phone, "Hand view").click()
        for _ in range(6):
            move(play_until(devices, "End turn"), "End turn")
        in_step(*devices, tv)
        before = tv.locator(".cash").all_text_contents()
        expect(laptop.locator(".cash")).to_have_text(before)
    expect(tv.get_by_text("Connection lost")).to_be_visible()

    with showroom.server(data=tmp_path, port=urlsplit(url).port, config=UNTHROTTLED):
        for page in (*devices, tv):
            expect(page.get_by_text("Connection lost")).to_be_hidden()
        expect(tv.locator(".cash")).to_have_text(before)
        move(play_until(devices, "End turn"), "End turn")
        play_unseen([*devices, tv], players_left=3)
        play_until(devices, "Rematch")
        winner = tv.locator(".podium h2")
        expect(winner).to_have_text(re.compile("(Mum|Gran|Dad|Tom|Sis) wins!"))
        expect(laptop.locator(".podium h2")).to_have_text(winner.text_content())
        expect(tv.locator(".player.out")).to_have_count(4)


def test_nobody_moves_for_the_next_player_by_accident(new_page, url):
    page = sofa(new_page(PHONE), url, "Mum", "Gran", "Tom")
    play_until([page], "End turn")
    first, before = mover(page), step(page)
    button(page, "End turn").dblclick()
    expect(page.locator(".main-action")).to_have_text(re.compile("I’m"))
    assert (step(page), mover(page) != first) == (before + 1, True)
    expect(page.locator(".main-action")).to_contain_text(mover(page))
    expect(button(page, "Trade")).to_be_disabled()
    assert_sound(page)


def test_with_eight_on_a_phone_the_mover_is_in_view_and_each_line_has_a_name(new_page, url):
    page = new_page(PHONE)
    create_room(page, url, "Mum")
    choose(page, "Seats", "8")
    add_players(page, "Gran", "Tom", "Dad", "Sis", "Aunt", "Uncle", "Cousin")
    button(page, "Start").click()
    play_until([page], "Roll")
    board, name = place_of(page.locator(".board")), place_of(page.locator(".mover"))
    assert name["y"] >= board["y"] + board["height"]
    expect(page.locator(".dock .status p")).to_have_text(re.compile(f"{mover(page)}.: Your turn"))
    button(page, "Who is holding").click()
    expect(page.get_by_role("button", name="Play as")).to_have_count(8)


def test_a_shared_phone_says_whose_bot_plays_and_who_went_out(new_page, url):
    page = new_page(PHONE)
    create_room(page, url, "Mum")
    add_players(page, "Gran")
    button(page, "Start").click()

    def wait_for_roll_of(name):
        while mover(play_until([page], "Roll")) != name:
            move(page, "Roll")

    def resign():
        menu(page, "End the game", "Resign")
        button(page.get_by_role("dialog", name="Resign for"), "Resign").click()

    wait_for_roll_of("Gran")
    button(page, "Play as Mum").click()
    menu(page, "Our seats")
    page.get_by_role("switch", name="Let a bot play").first.click()
    page.keyboard.press("Escape")
    expect(page.locator(".dock .status p")).to_have_text(re.compile("playing for .Mum"))
    expect(page.locator(".main-action")).to_contain_text("Gran")
    button(page, "Mum is back").click()
    expect(button(page, "Mum is back")).to_be_hidden()

    for name in ("Mum", "Gran"):
        wait_for_roll_of(name)
        resign()
        expect(page.locator(".player.out", has_text=name)).to_be_visible()
    expect(page.locator(".fallen")).to_contain_text(re.compile("Gran. resigns.*Place 3 of 4"))


def test_an_open_auction_asked_for_rent_and_a_trade_on_one_device(new_page, url):
    page = sofa(new_page(), url, "Mum", "Gran", "Tom", preset="Rulebook")
    move(play_until([page], "Decline"), "Decline")
    bidders = []
    for _ in range(3):
        move(play_until([page], "Pass"), "Bid")
        bidders.append(page.locator(".high-bid bdi").text_content())
    assert sorted(bidders) == ["Gran", "Mum", "Tom"]
    play_until([page], "End turn")
    expect(log(page)).to_contain_text(f"{bidders[-1]} won")

    seller, buyer = bidders[-1], bidders[0]
    button(page, f"Play as {seller}").click()
    button(page.locator(".tools"), "Trade").click()
    button(page, f"Trade with {buyer}").click()
    button(page.get_by_role("region", name="What you have"), "").click()
    button(page, "Send offer").click()
    expect(page.locator(".mover")).to_have_text(buyer)
    assert offered(page, ("Accept", "Reject")) is None
    move(page, "I’m")
    move(page, "Accept")
    expect(log(page)).to_contain_text(f"{buyer} accepted")

    claim = page.locator(".actions button", has_text=": ask for")
    while not claim.count():
        play_until([page], "End turn")
        if not claim.count():
            move(page, "End turn")
    payer = mover(page)
    claim.click()
    expect(log(page)).to_contain_text(re.compile(f"{payer} paid \\w+ \\$\\d+ rent"))
    expect(button(page.locator(".actions"), "End turn")).to_be_enabled()
    assert mover(page) == payer


def test_a_player_moves_to_a_phone_and_back(new_page, url):
    laptop, phone = sofa(new_page(), url, "Mum", "Gran"), new_page(PHONE)
    menu(laptop, "Our seats", "Move Gran to their own phone")
    code = laptop.get_by_role("img", name="QR code of the private link")
    expect(code).to_be_visible()
    assert_sound(laptop, sizes=[PHONE])
    phone.goto(laptop.get_by_label("Private link", exact=True).input_value())
    button(phone, "Take the seat").click()
    expect(phone.locator(".player.own")).to_contain_text("Gran")
    expect(code).to_be_hidden()
    laptop.keyboard.press("Escape")
    expect(laptop.locator(".player.own")).to_contain_text("Mum")
    move(play_until([laptop, phone], "End turn"), "End turn")

    menu(phone, "My seat", "Move back to the shared device")
    expect(phone.get_by_text("The seat has moved")).to_be_visible()
    expect(button(laptop, "Play as Gran")).to_be_visible()


def test_a_minute_a_pause_and_finishing_soon(new_page, url):
    host, guest = new_page(PHONE), new_page(PHONE)
    join(guest, create_room(host, url, "Host"), "Guest")
    button(host, "Play with 2").click()
    on_clock = play_until([host, guest], "Roll")
    other = guest if on_clock is host else host
    button(other, "Give a minute").click()
    expect(on_clock.locator(".dock .clock")).to_have_text(re.compile(r"^([6-9]\d|1\d\d)$"))
    expect(button(other, "Give a minute")).to_be_hidden()

    menu(guest, "End the game", "Finish soon")
    expect(guest.get_by_role("dialog").last).to_contain_text(re.compile(r"about \d+ more turns"))
    button(guest, "Propose it").click()
    expect(guest.locator(".request")).to_contain_text("Waiting for")
    assert_sound(host, sizes=[PHONE])
    button(host, "Agree").click()
    button(host.get_by_role("dialog"), "Agree").click()
    for page in (host, guest):
        expect(page.locator(".bank")).to_contain_text("110")

    button(guest, "Menu").click()
    button(guest, "Ask the host for a pause").click()
    button(host.locator(".request"), "Pause").click()
    expect(guest.locator(".status")).to_contain_text("paused")
    room = host.url
    host.goto(url)
    expect(host.locator(".listing")).to_contain_text(re.compile(r"Paused, .(Host|Guest). to move"))
    expect(host.locator(".listing time").first).to_have_text(re.compile(r"\d"))
    button(guest, "Resume the game").click()

    host.goto(room)
    button(host, "Pause").click()
    expect(guest.locator(".status")).to_contain_text("paused")


def test_an_abandoned_game_shows_who_was_ahead_and_each_chance(new_page):
    with showroom.server(model=shipped()) as url:
        page = sofa(new_page(PHONE), url, "Mum", "Gran", "Tom", preset="Quick")
        abandon(page)
        expect(page.locator(".podium")).to_contain_text(re.compile("No winner.*was ahead"))
        expect(page.locator(".results .tag")).to_have_text([re.compile(r"\d+%")] * 3)
        assert_sound(page)
