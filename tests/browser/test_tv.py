import pytest
from playwright.sync_api import expect

from tests.browser.kit import add_players, button, create_room, let_in, move, play_until, unfold
from tests.browser.looks import PHONE, assert_sound, language_faults, layout_faults, resize
from tools.positions import HARD
from tools.showroom import open_record

TV = (1920, 1080)
_SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("#app *")]
  .filter((part) => part.checkVisibility() && !part.closest(".unseen, svg"))
  .filter((part) => [...part.childNodes].some((node) => node.data?.trim()))
  .map((part) => Number.parseFloat(getComputedStyle(part).fontSize)))"""


def assert_readable_from_the_sofa(tv, *, one_screen=True):
    resize(tv, (1280, 720))
    assert language_faults(tv, one_screen=one_screen) == []
    resize(tv, TV)
    assert layout_faults(tv, one_screen=one_screen) == []
    assert tv.evaluate(_SMALLEST_TEXT) >= 20


@pytest.mark.parametrize("position", HARD)
def test_a_hard_position_can_be_read_from_the_sofa(new_page, shared_url, position):
    tv = new_page(TV)
    if position == "results":
        open_record(tv, shared_url, HARD[position])
        tv.goto(tv.url.replace("/room/", "/tv/"))
    else:
        host = new_page(PHONE)
        open_record(host, shared_url, HARD[position])
        let_in(tv, host, shared_url)
        assert tv.locator("button:not([inert] *), a, input").count() == 0
    expect(tv.locator(".piece").first).to_be_visible()
    assert_readable_from_the_sofa(tv)


def test_the_lobby_shows_the_way_in_and_the_host_can_remove_the_screen(new_page, shared_url):
    host, tv = new_page(), new_page(TV)
    create_room(host, shared_url, "Host")
    add_players(host, *(f"{letter * 20} {letter}" for letter in "BCDEFGH"))
    let_in(tv, host, shared_url)
    expect(tv.get_by_role("img", name="QR code")).to_be_visible()
    expect(tv.locator(".tv-seats bdi")).to_have_count(8)
    assert_readable_from_the_sofa(tv)
    assert_sound(host, one_screen=False, sizes=[PHONE])
    unfold(host)
    button(host.locator(".screens"), "Remove").click()
    expect(tv.get_by_text("has removed it")).to_be_visible()


def test_the_host_s_laptop_is_the_tv_and_still_holds_its_players(new_page, url):
    laptop = new_page(TV)
    laptop.goto(url)
    button(laptop, "Play on this device").click()
    add_players(laptop, "Gran")
    unfold(laptop)
    laptop.get_by_role("link", name="Use this device as the TV").click()
    expect(laptop.locator(".tv-lobby")).to_be_visible()
    button(laptop, "Play with 2").click()
    move(play_until([laptop], "Decline"), "Decline")
    play_until([laptop], "Pass")
    assert_readable_from_the_sofa(laptop)
    expect(button(laptop, "Chat")).to_be_hidden()


@pytest.mark.parametrize("position", ["late", "auction", "trade", "debt"])
def test_a_phone_beside_a_tv_has_a_hand_view(new_page, shared_url, position):
    phone, tv = new_page(PHONE), new_page(TV)
    open_record(phone, shared_url, HARD[position])
    let_in(tv, phone, shared_url)
    button(phone, "Hand view").click()
    phone.reload()
    expect(phone.locator(".cash")).to_have_text("$1,240")
    expect(phone.locator(".board")).to_be_hidden()
    expect(phone.locator(".hand")).to_be_visible()
    expect(phone.locator(".main-action")).to_be_enabled()
    assert_sound(phone, sizes=[PHONE])
    button(phone, "Board").click()
    expect(phone.locator(".board")).to_be_visible()
