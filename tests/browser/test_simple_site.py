"""The home page, the lobby and the menu stay plain, on a small phone too."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.kit import (
    abandon,
    add_bot,
    add_players,
    anew,
    button,
    choose,
    create_room,
    join,
    log,
    menu,
    move,
    open_seat,
    play_until,
    rename,
    unfold,
)
from tests.browser.looks import (
    DESKTOP,
    LANGUAGES,
    PHONE,
    assert_sound,
    layout_faults,
    place_of,
    resize,
    set_browser_language,
)

SMALL_PHONE = (360, 550)
CONTROLS = "a, button, input, select, textarea, summary, [role=switch], [tabindex]"


def bottom_of(target):
    box = place_of(target)
    return box["y"] + box["height"]


def test_home_has_my_unfinished_games_then_bots_then_friends_and_no_empty_list(new_page, url):
    page = new_page(SMALL_PHONE)
    page.goto(url)
    expect(page.locator("h2")).to_have_text(["Play with friends"])
    for name in ("Play against bots", "Create a room", "Join by code"):
        assert bottom_of(button(page, name)) <= SMALL_PHONE[1]
    button(page, "Play against bots").click()
    move(play_until([page], "Roll"), "Roll")
    abandon(page)
    expect(button(page, "Rematch")).to_be_visible()
    page.goto(url)
    expect(page.locator("h2")).to_have_text(["Play with friends"])

    for _ in range(3):
        page.request.post(f"{url}/api/rooms", data={"kind": "bots"})
    page.reload()
    expect(page.get_by_role("link", name="Resume")).to_have_count(2)
    parts = page.locator(".room-list"), button(page, "Play against bots"), button(page, "Create a")
    games, bots, friends = map(bottom_of, parts)
    assert games < bots <= SMALL_PHONE[1]
    assert bots < friends
    button(page, "Show all 3").click()
    expect(page.get_by_role("link", name="Resume")).to_have_count(3)


def test_a_made_up_name_follows_the_language(new_page, shared_url):
    page = new_page(locale="de-DE")
    page.goto(shared_url)
    expect(page.get_by_label("Dein Name")).to_have_value(re.compile(r"^\S+e[rs]? \S+$"))
    german = page.get_by_label("Dein Name").input_value()
    button(page, "Einstellungen").click()
    page.get_by_label("Sprache").select_option(label="Français")
    page.keyboard.press("Escape")
    expect(field := page.locator(".name-field input")).not_to_have_value(german)
    french, other = field.input_value(), new_page()
    page.goto(create_room(other, shared_url, "Host"))
    expect(other.locator(".seat").nth(1)).to_contain_text(french)


@pytest.mark.parametrize("seats", [2, 4, 8])
def test_the_invite_seats_preset_and_start_fit_a_small_phone(new_page, shared_url, seats):
    host, guest = new_page(SMALL_PHONE), new_page(SMALL_PHONE)
    join(guest, create_room(host, shared_url, "W" * 24), "Guest")
    for page, part in ((host, ".more-settings"), (guest, ".name-field")):
        page.evaluate("scrollTo(0, 0)")
        assert bottom_of(page.locator(part)) <= place_of(page.locator(".start"))["y"]
    choose(host, "Seats", str(seats))
    choose(host, "Preset", "Quick")
    if seats > 2:
        add_bot(host)
        host.keyboard.press("Escape")
        expect(guest.locator(".seat:not(.empty)")).to_have_count(3)
    for page in (host, guest):
        expect(page.locator(".seat")).to_have_count(seats)
        expect(page.locator(".hash")).to_be_hidden()
        for tag in ("en", *LANGUAGES):
            set_browser_language(page, tag)
            page.evaluate("scrollTo(0, 0)")
            start = place_of(page.locator(".start"))["y"]
            for part in (".invite", ".seats", ".preset"):
                assert bottom_of(page.locator(part)) <= start, (tag, part)
            assert layout_faults(page, one_screen=False) == []
    expect(host.locator(".start .main")).to_be_in_viewport(ratio=1)


def test_the_fold_says_what_differs_and_holds_the_fingerprint(new_page, shared_url):
    host, guest = new_page(locale="en-GB"), new_page(SMALL_PHONE)
    join(guest, create_room(host, shared_url, "Host"), "Guest")
    summary = guest.locator(".more-settings > summary")
    expect(summary).to_contain_text("All as usual")
    button(host, "Switch to London").click()
    choose(host, "Preset", "Quick")
    choose(host, "Turn timer", "Off")
    host.get_by_text("Money", exact=True).click()
    host.get_by_role("switch", name="Double GO").click()
    expect(summary.locator(".tag")).to_have_text(
        ["Board: \u2068London\u2069", "Turn timer: Off", "Double GO: on"]
    )
    unfold(guest)
    expect(guest.locator(".hash")).to_have_text(re.compile("[0-9a-f]{64}"))


def test_a_host_on_a_small_phone_is_led_to_a_game_over_days(new_page, shared_url):
    host = new_page(SMALL_PHONE)
    create_room(host, shared_url, "Host")
    host.evaluate("scrollTo(0, 0)")
    host.locator(".more-settings > summary").get_by_text("over days").click()
    pace = host.locator(".setting", has_text="Pace")
    expect(pace).to_be_in_viewport(ratio=1)
    assert bottom_of(pace) <= place_of(host.locator(".start"))["y"]
    host.goto(f"{shared_url}/rules")
    for words in ("your next 4 turns", "waits 2 days"):
        expect(host.locator(".chapters")).to_contain_text(words)


@pytest.mark.parametrize("origin", [None, "http://192.168.1.20:8000"])
def test_a_tv_is_given_only_an_address_that_it_can_reach(new_page, shared_url, origin):
    def as_if_at_origin(route):
        route.fulfill(json=route.fetch().json() | {"origin": origin})

    host = new_page()
    host.route("**/api/me", as_if_at_origin)
    addresses = ["192.168.1.20:8000/tv"] if origin else []
    create_room(host, shared_url, "Host")
    unfold(host)
    expect(host.locator(".screens")).to_be_visible()
    expect(host.get_by_text(re.compile("/tv$"))).to_have_text(addresses)
    host.goto(f"{shared_url}/events")
    button(host, "Create the tournament").click()
    expect(host.locator(".invite")).to_be_visible()
    expect(host.get_by_text(re.compile("/tv$"))).to_have_text(addresses)


def test_nobody_on_a_shared_device_is_dropped_unasked(new_page, shared_url):
    host, sofa = new_page(), new_page(SMALL_PHONE)
    join(sofa, create_room(host, shared_url, "Host"), "Mum")
    add_players(sofa, "Tom")
    button(open_seat(host, "Mum"), "Remove").click()
    expect(host.get_by_role("dialog").last).to_contain_text(re.compile("Mum. and .Tom. share"))
    button(sofa, "Leave the room").click()
    expect(sofa.get_by_role("dialog")).to_contain_text(re.compile("Mum. and .Tom"))
    expect(host.locator(".seat:not(.empty)")).to_have_count(3)
    button(sofa.get_by_role("dialog"), "Leave the room").click()
    expect(host.locator(".seat:not(.empty)")).to_have_count(1)


def entries(page):
    """Every control of the menu, which must need no scrolling."""
    menu(page)
    controls = page.locator(".sheet-body").locator(CONTROLS)
    expect(controls.last).to_be_in_viewport(ratio=1)
    found = [text.strip() for text in controls.all_text_contents()]
    page.keyboard.press("Escape")
    return found


def test_the_menu_has_at_most_eight_entries_for_anyone(new_page, url):
    host, guest, sofa, watcher = pages = [new_page(SMALL_PHONE) for _ in range(4)]
    link = create_room(host, url, "Host")
    choose(host, "Preset", "Rulebook")
    choose(host, "Seats", "6")
    choose(host, "Turn timer", "Off")
    join(guest, link, "Guest")
    join(sofa, link, "Mum")
    add_players(sofa, "Tom", "Gran")
    button(host, "Start with").click()
    watcher.goto(link)
    button(watcher, "Watch").click()
    tv = host.context.new_page()
    resize(tv, DESKTOP)
    tv.goto(link.replace("/room/", "/tv/"))

    shared = ["This game", "How to play", "Preferences"]
    player = ["People, invite", "My seat", *shared, "End the game"]
    assert entries(host) == ["Pause", *player, "Home"]
    assert entries(tv) == ["Pause", *player, "Leave the TV view"]
    assert entries(guest) == ["Ask the host for a pause", *player, "Home"]
    assert entries(watcher) == ["People, invite", "Ask to play", *shared, "Home"]
    assert "Our seats" in (found := entries(sofa))
    assert len(found) <= 8

    menu(host, "This game")
    for part in ("Turn timer", "Save record", "Fair dice"):
        expect(host.get_by_role("dialog")).to_contain_text(part)
    for name in ("Back to the menu", "My seat"):
        anew(host)
        button(host, name).click()
    expect(host.get_by_role("switch")).to_have_count(4)
    host.keyboard.press("Escape")
    abandon(host)
    for page in pages:
        expect(button(page, "Review")).to_be_visible()
        assert len(entries(page)) <= 6


def test_a_latecomer_asks_and_the_host_gives_them_a_bots_seat(new_page, url):
    host, late, other = new_page(PHONE), new_page(PHONE), new_page()
    link = create_room(host, url, "Host")
    choose(host, "Turn timer", "Off")
    button(host, "Start with").click()
    late.goto(url)
    rename(late, "Cy")
    late.goto(link)
    button(late, "Ask to play").click()
    expect(late.locator(".request")).to_contain_text("You have asked")
    expect(host.locator(".request")).to_contain_text("Cy asks to play")
    assert_sound(host, sizes=[PHONE])
    button(host.locator(".request"), "Yes").click()
    expect(host.get_by_role("dialog")).to_contain_text("adds nothing to anyone’s rating")
    host.get_by_role("button", name=re.compile("Give .Cog")).click()
    expect(late.locator(".player.own")).to_contain_text("Cy")
    while play_until([host, late], "Roll") is host:
        move(host, "Roll")
    move(late, "Roll")

    other.goto(link)
    button(other, "Watch").click()
    expect(log(other)).to_contain_text(re.compile("Cy.? took the place of .?Cog"))
    menu(other, "Ask to play")
    button(host.locator(".request"), "No").click()
    expect(other.locator(".request")).to_contain_text("The host has said no")
    expect(host.locator(".request")).to_have_count(0)


def test_a_wrong_code_or_a_dead_link_says_so_and_leads_on(new_page, shared_url):
    host, page = new_page(), new_page()
    link = create_room(host, shared_url, "Host")
    for kind, landmark in (("tv", "Waiting for the host"), ("room", "Invite your friends")):
        page.goto(f"{shared_url}/{kind}/BCDFGH")
        expect(page.get_by_label("Room code")).to_have_value("BCDFGH")
        page.get_by_label("Room code").fill(link[-6:])
        page.keyboard.press("Enter")
        expect(page.get_by_text(landmark)).to_be_visible()

    stranger = new_page()
    stranger.goto(f"{link}#move={'0' * 32}")
    button(stranger, "Take the seat").click()
    expect(stranger.get_by_role("heading")).to_have_text("This link is used up")
    anew(stranger)
    button(stranger, "Go to the room").click()
    expect(stranger.locator(".seat.own")).to_be_visible()


def test_a_phone_is_not_offered_as_the_tv_and_keeps_its_table_if_it_goes_there(new_page, url):
    host, phone = new_page(), new_page(PHONE)
    join(phone, link := create_room(host, url, "Host"), "Guest")
    unfold(phone)
    expect(phone.get_by_text("On the TV")).to_be_visible()
    expect(phone.get_by_role("link", name="Use this device")).to_have_count(0)
    button(host, "Play with 2").click()
    width = place_of(phone.locator(".board"))["width"]
    phone.goto(link.replace("/room/", "/tv/"))
    assert place_of(phone.locator(".board"))["width"] == width > 300
    while play_until([host, phone], "Roll") is host:
        move(host, "Roll")
    move(phone, "Roll")
    expect(host.get_by_label("Away")).to_have_count(0)
