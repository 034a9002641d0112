from itertools import cycle

import pytest
from playwright.sync_api import expect

from passgo.text.boards import EDITIONS
from passgo.text.english import MESSAGES
from tests.browser.kit import add_bot, anew, button, stepper, tool, two_players
from tests.browser.lines import late_fonts
from tests.browser.looks import (
    DESKTOP,
    FITTED,
    LANGUAGES,
    ONE_OF_EACH_LAYOUT,
    PHONE,
    PSEUDO,
    SIZES,
    assert_sound,
    axe_faults,
    double_the_text,
    english_left,
    layout_faults,
    place_of,
    resize,
    set_browser_language,
    settle,
)
from tools.positions import HARD
from tools.showroom import open_record


@pytest.mark.parametrize("position", HARD)
def test_a_hard_position_fits_every_screen(new_page, shared_url, position):
    page = new_page(PHONE)
    open_record(page, shared_url, HARD[position])
    expect(page.locator(".main-action")).to_be_enabled()
    assert_sound(page)


@pytest.mark.parametrize(
    ("position", "names"),
    [
        ("late", ["Trade"]),
        ("trade", ["Counter"]),
        ("largest-deal", ["Counter"]),
        ("late", ["New York Avenue"]),
        ("late", ["Extraordinary"]),
        ("late", ["Menu"]),
        ("late", ["Menu", "People"]),
        ("late", ["Menu", "My seat"]),
        ("late", ["Menu", "This game"]),
        ("late", ["Menu", "End the game"]),
        ("late", ["Menu", "End the game", "Resign"]),
        ("auction", ["Log"]),
        ("late", ["Chat"]),
        ("debt", ["Hint"]),
        ("inflated", ["Boardwalk"]),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, list) else value,
)
def test_what_opens_over_the_table_fits_too(new_page, shared_url, position, names):
    page = new_page(PHONE)
    open_record(page, shared_url, HARD[position])
    scope = page
    for name in names:
        anew(page)
        button(scope, name).click()
        scope = page.get_by_role("dialog").last
        expect(scope).to_be_visible()
    expect(page.get_by_text(MESSAGES["hint.thinking"])).to_be_hidden()
    assert_sound(page, sizes=ONE_OF_EACH_LAYOUT)


@pytest.mark.parametrize("position", ["late", "debt", "inflated"])
def test_a_plan_fits_too(new_page, shared_url, position):
    page = new_page(PHONE)
    open_record(page, shared_url, HARD[position])
    tool(page, "Manage").click()
    stepper(page, "Sell", "all orange").click()
    stepper(page, "Mortgage", "Reading").click()
    expect(button(page, "Confirm")).to_be_enabled()
    assert_sound(page, sizes=ONE_OF_EACH_LAYOUT)


@pytest.mark.parametrize(
    ("position", "opened"),
    [
        *[(position, None) for position in ("late", "buy", "auction", "debt", "largest-deal")],
        ("largest-deal", "Counter"),
        ("late", "Manage"),
    ],
)
def test_every_deal_and_decision_is_in_view_with_text_at_twice_the_size(
    new_page, shared_url, position, opened
):
    page = new_page(PHONE)
    double_the_text(page)
    open_record(page, shared_url, HARD[position])
    expect(page.locator(".main-action")).to_be_enabled()
    if opened:
        button(page, opened).click()
    found = []
    for size in SIZES:
        resize(page, size)
        found += [f"{size}: {fault}" for fault in layout_faults(page, one_screen=True)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("board", "position"),
    list(zip(EDITIONS, cycle(["buy", "auction", "debt", "trade", "largest-deal"]))),
)
def test_fonts_that_come_late_leave_the_same_table(new_page, shared_url, board, position):
    page = new_page(PHONE)
    open_record(page, shared_url, HARD[position] | {"board": board})
    expect(page.locator(".main-action")).to_be_enabled()
    settle(page)
    fitted = page.evaluate(FITTED)
    with late_fonts(page):
        expect(page.locator(".main-action")).to_be_enabled()
    assert layout_faults(page, one_screen=True) == []
    assert page.evaluate(FITTED) == fitted


def test_names_that_were_narrowed_do_not_widen_the_page(new_page, shared_url):
    page = new_page()
    page.goto(f"{shared_url}/rules")
    # So that no font event has them fitted a second time, which would hide the fault.
    with late_fonts(page):
        expect(page.locator(".tiles")).to_be_visible()
    settle(page)
    resize(page, PHONE)
    assert layout_faults(page, one_screen=False) == []


def test_a_longer_sum_of_assets_does_not_move_the_board(new_page, shared_url):
    page, places = new_page(PHONE), []
    for cash in (5, 15_000):
        open_record(page, shared_url, two_players(players=[{"cash": cash}]))
        for tag in ("en", *LANGUAGES):
            set_browser_language(page, tag)
            places.append(place_of(page.locator(".board"))["y"])
    assert len(set(places)) == 1, places


def test_a_crowd_on_a_narrow_tile_leaves_its_rent_in_view(new_page, shared_url):
    page = new_page((412, 915))
    open_record(page, shared_url, HARD["late"])
    assert layout_faults(page, one_screen=True) == []


def test_the_home_page_the_rules_and_a_missing_room_are_sound(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, HARD["late"])
    for path, landmark in (("/", "Resume"), ("/rules", "Prices and rents"), ("/room/B", "No such")):
        page.goto(shared_url + path)
        expect(page.get_by_text(landmark).first).to_be_visible()
        assert_sound(page, one_screen=False)


def test_the_lobby_is_sound_for_its_host_and_a_guest(new_page, shared_url):
    host, guest = new_page(), new_page()
    host.goto(shared_url)
    host.get_by_label("Your name").fill("W" * 24)
    button(host, "Create a room").click()
    add_bot(host)
    assert_sound(host, one_screen=False, sizes=[PHONE])
    host.keyboard.press("Escape")
    guest.goto(host.url)
    expect(host.locator(".seat:not(.empty)")).to_have_count(3)
    for group in host.locator("summary").all():
        group.click()
    expect(button(host, "Shuffle")).to_be_visible()
    assert_sound(host, one_screen=False)
    expect(guest.locator(".seat.own")).to_be_visible()
    assert_sound(guest, one_screen=False)


def test_the_checks_find_what_they_look_for(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, HARD["late"])
    settle(page)
    page.evaluate("""() => {
      const style = (query, css) => { document.querySelector(query).style.cssText += css; };
      style(".status p", "font-size: 9px; color: var(--felt)");
      style(".main-action", "translate: 0 100vh");
      style(".bank", "width: 3em; overflow: hidden; justify-content: start");
      style(".assets", "translate: 0 -1.5em");
      const figure = document.querySelector("[data-space='3'] .figure").getBoundingClientRect();
      const pawn = document.querySelector(".piece .pawn").getBoundingClientRect();
      style(".piece .pawn", `translate: ${figure.x - pawn.x}px ${figure.y - pawn.y}px`);
      document.querySelector("[data-space='39'] .tile-name").style.visibility = "hidden";
      document.querySelector(".tabs").append(document.createElement("button"));
      document.querySelector(".tiles").title = "Left in English";
    }""")
    resize(page, DESKTOP)
    kinds = {fault.split(":")[0] for fault in layout_faults(page, one_screen=True)}
    assert kinds >= {"9px", "off screen", "clipped", "overlap", "token on", "no name"}
    assert any("button-name" in fault for fault in axe_faults(page))
    set_browser_language(page, PSEUDO)
    assert english_left(page) == ["Left in English"]


def test_the_checks_find_a_deed_that_is_out_of_view(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, HARD["trade"])
    expect(page.locator(".main-action")).to_be_enabled()
    page.locator(".pile").first.evaluate("""(pile) => {
      pile.classList.remove("fits");
      pile.style.cssText = "max-height: 1em; min-height: 0; overflow: auto";
    }""")
    assert any(fault.startswith("out of view") for fault in layout_faults(page, one_screen=True))
