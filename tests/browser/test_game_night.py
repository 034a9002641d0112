import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.kit import (
    abandon,
    add_bot,
    button,
    choose,
    create_room,
    in_step,
    join,
    log,
    menu,
    move,
    offered,
    open_seat,
    play_until,
    unfold,
)
from tests.browser.looks import PHONE, layout_faults
from tools import showroom


def test_three_friends_a_bot_and_a_watcher(new_page, url):
    players = host, second, third = [new_page() for _ in range(3)]
    names = dict(zip(players, ("Host", "Second", "Third"), strict=True))
    link = create_room(host, url, "Host")
    join(second, link, "Second")
    join(third, link.lower(), "Third")

    choose(host, "Turn timer", "Off")
    host.get_by_text("Money", exact=True).click()
    for setting, typed in (("Starting cash", " $200 "), ("GO salary", "0")):
        host.get_by_label(setting).fill(typed)
        host.get_by_label(setting).press("Enter")
    expect(second.get_by_text("Starting cash: $200")).to_be_visible()
    expect(second.get_by_text("GO salary: $0")).to_be_visible()
    unfold(second)
    expect(second.get_by_role("switch", name="Spectators")).to_be_disabled()
    add_bot(host)
    host.get_by_label("Level of Bolt").select_option(label="Easy")
    expect(open_seat(third, "Easy bot")).to_contain_text("Timid")
    for page in (host, third):
        page.keyboard.press("Escape")
    button(host, "Start the game").click()

    watcher = new_page(PHONE)
    watcher.goto(link)
    button(watcher, "Watch").click()
    expect(watcher.locator(".cash")).to_have_count(4)

    move(play_until(players, "Decline"), "Decline")
    move(play_until(players, "Bid"), "Bid")
    reloader = play_until(players, "Bid")
    high = reloader.locator(".high-bid").text_content()
    reloader.reload()
    for page in (reloader, watcher):
        expect(page.locator(".high-bid")).to_have_text(high)
    expect(log(reloader)).to_contain_text("is up for auction")
    assert offered(watcher, ("Bid", "Pass")) is None
    move(reloader, "Pass")

    maker = play_until(players, "End turn")
    while not maker.locator(".tile", has_text=f"owned by {names[maker]}").count():
        move(maker, "End turn")
        maker = play_until(players, "End turn")
    taker = next(page for page in players if page is not maker)
    button(maker.locator(".tools"), "Trade").click()
    button(maker, f"Trade with {names[taker]}").click()
    button(maker.get_by_role("region", name="What you have"), "").click()
    maker.get_by_label("Cash you get").fill("9")
    button(maker, "Send offer").click()
    expect(watcher.get_by_role("region", name="Offer")).to_contain_text("$9")
    button(taker, "Counter").click()
    taker.get_by_label("Cash you give").fill("4")
    button(taker, "Counter with this").click()
    expect(maker.locator(".cash-goods")).to_have_text("$9→$4")
    move(maker, "Accept")
    expect(log(taker)).to_contain_text(re.compile(f"{names[maker]} accepted \\$4"))

    loser = play_until(players, "Go bankrupt")
    move(loser, "Go bankrupt")
    expect(watcher.locator(".player.out", has_text=names[loser])).to_be_visible()
    cash = host.locator(".cash")
    play_until(players, "Roll")
    in_step(host)
    expect(watcher.locator(".cash")).to_have_text(cash.all_text_contents())


def test_an_open_page_mends_itself_after_a_restart(new_page, tmp_path):
    page = new_page()
    with showroom.server(data=tmp_path) as url:
        create_room(page, url, "Host")
        choose(page, "Turn timer", "120 s")
        button(page, "Start with").click()
        move(play_until([page], "Roll"), "Roll")
        expect(page.locator(".mine .main-action")).to_be_enabled()
        shown = page.locator(".cash, .tile, .actions")
        before = shown.all_text_contents()
    expect(page.get_by_text("Connection lost")).to_be_visible()
    with showroom.server(data=tmp_path, port=urlsplit(url).port):
        expect(page.get_by_text("Connection lost")).to_be_hidden()
        expect(shown).to_have_text(before)
        assert 60 < int(page.locator(".dock .clock").text_content()) <= 120
        expect(log(page)).to_contain_text("Host threw")
        move(play_until([page], "End turn"), "End turn")


def test_names_and_chat_show_as_typed(new_page, url):
    host, guest = new_page(), new_page(PHONE)
    name, said = "<img src=x> {1} $5 🎲", "<script>1</script> שלום עולם! 🏨 $& " + "W" * 200
    link = create_room(host, url, name)
    join(guest, link, "مرحبا بالعالم")
    host.get_by_label("Chat message", exact=True).fill(said)
    button(host, "Send").click()
    expect(guest.get_by_role("log")).to_have_text(f"{name} {said}")
    assert layout_faults(guest, one_screen=False) == []

    button(host, "Play with 2").click()
    expect(log(host)).to_contain_text(f"{name} threw")
    button(guest, "Chat").click()
    expect(guest.get_by_role("dialog")).to_contain_text(said)
    for page in (host, guest):
        assert layout_faults(page, one_screen=True) == []
        assert page.locator("main img:not([src*='/assets/']), main script").count() == 0

    button(guest, "Close").click()
    button(guest, "Menu").click()
    button(guest, "People").click()
    button(guest, "Mute").click()
    button(guest, "Close").click()
    button(guest, "Chat").click()
    expect(guest.get_by_role("dialog")).not_to_contain_text(said)


def test_a_private_link_moves_the_seat(new_page, url):
    desktop, phone = new_page(), new_page(PHONE)
    desktop.goto(url)
    button(desktop, "Play against bots").click()
    menu(desktop, "My seat", "Move to another device")
    phone.goto(desktop.get_by_label("Private link", exact=True).input_value())
    button(phone, "Take the seat").click()
    expect(desktop.get_by_role("heading", name="The seat has moved")).to_be_visible()
    move(play_until([phone], "Roll"), "Roll")
    assert "move" not in phone.url


def test_the_host_pauses_abandons_and_calls_a_rematch(new_page, url):
    host, guest = new_page(), new_page()
    join(guest, link := create_room(host, url, "Host"), "Guest")
    button(host, "Start with 2 bots").click()
    button(host, "Pause").click()
    expect(guest.get_by_text("The host has paused the game")).to_be_visible()
    button(host, "Resume").click()
    abandon(host)
    expect(guest.get_by_role("heading", name="No winner")).to_be_visible()

    button(host, "Rematch").click()
    button(guest, "Join the rematch").click()
    expect(guest.locator(".seat")).to_contain_text(["Host", "Guest", "Bolt", "Cog"])
    assert guest.url == host.url != link


def test_strangers_meet_by_quick_play_and_a_typed_code(new_page, url):
    first, second, third = (new_page() for _ in range(3))
    for page in (first, second, third):
        page.goto(url)
    button(first, "Find players").click()
    code = first.locator(".code").text_content()
    button(second, "Find players").click()
    third.get_by_label("Room code or link").fill(f" {code.lower()} ")
    button(third, "Join by code").click()
    expect(first.locator(".seat:not(.empty)")).to_have_count(3)
    button(third, "Leave the room").click()
    expect(first.locator(".seat:not(.empty)")).to_have_count(2)
    expect(third.get_by_role("link", name=re.compile("seats taken"))).to_be_visible()
