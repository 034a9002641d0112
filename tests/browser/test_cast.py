"""The bots' lines and the players' reactions."""

import pytest
from playwright.sync_api import expect

from tests.browser import kit
from tests.browser.kit import button, held, move, tool, two_players
from tests.browser.looks import (
    DESKTOP,
    LANGUAGES,
    PHONE,
    axe_faults,
    layout_faults,
    set_browser_language,
    settle,
)
from tests.browser.other_kit import prefer
from tools.showroom import open_record

#: The first throw lands on a rent of $600.
BIG_RENT = two_players(players=[{"at": 34}, {"at": 3}], deeds=held(1, 37, 39, level=2)) | {
    "dice": [[2, 3]]
}
_GAP = """(bubble, selector) => {
  const [a, b] = [bubble, document.querySelector(selector)].map((it) => it.getBoundingClientRect());
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
}"""


def assert_at_token(page, seat, words):
    bubble = page.locator("[aria-live=polite] > .bubble", has_text=words)
    expect(bubble).to_have_css("opacity", "1")
    expect(bubble).to_have_css("pointer-events", "none")
    assert 0 < bubble.evaluate(_GAP, f'.piece[data-seat="{seat}"]') < 20
    assert not page.locator(".main-action:visible").count() or (
        bubble.evaluate(_GAP, ".main-action") >= 0
    )
    assert bubble.locator("img").evaluate("(face) => face.decode().then(() => true)")


def stop_the_clock(page):
    """So that a bubble stays for as long as the test needs it."""
    page.evaluate(
        """() => {
          const real = setTimeout;
          window.held = [];
          window.setTimeout = (run, ms, said) =>
            said?.at ? held.push(() => run(said)) : real(run, ms, said);
        }"""
    )


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_bot_thanks_for_a_big_rent_and_hides_nothing(new_page, shared_url, size):
    page = new_page(size)
    open_record(page, shared_url, BIG_RENT)
    stop_the_clock(page)
    move(page, "Roll")
    bubble = page.locator("[aria-live=polite] > .bubble")
    expect(bubble).to_have_text("Rival Thank you! That is a lot of bamboo.")
    assert "balanced" in bubble.locator("img").get_attribute("src")
    for tag in (*LANGUAGES, "en"):
        set_browser_language(page, tag)
        assert layout_faults(page, one_screen=True) == []
    assert bubble.evaluate(_GAP, ".main-action") > 0
    assert axe_faults(page) == []
    page.evaluate("held.forEach((end) => end())")
    expect(page.locator(".bubble")).to_have_count(0)


def test_muted_bots_say_nothing(new_page, shared_url):
    page = new_page()
    prefer(page, botLines=False)
    open_record(page, shared_url, BIG_RENT)
    stop_the_clock(page)
    move(page, "Roll")
    tool(page, "Reactions").click()
    tool(page, "Oh no!").click()
    expect(page.locator(".bubble")).to_have_text(["Player Oh no!"])


def test_a_reaction_shows_on_every_screen_that_has_not_muted_it(new_page, url):
    host, phone, deaf, tv = new_page(), new_page(PHONE), new_page(), new_page((1920, 1080))
    prefer(deaf, reactions=False)
    link = kit.create_room(host, url, "Ada")
    kit.join(phone, link, "Bo")
    kit.join(deaf, link, "Cy")
    kit.let_in(tv, host, url)
    button(host, "Start").click()
    for page in (host, phone, deaf, tv):
        expect(page.locator(".piece").first).to_be_attached()
        stop_the_clock(page)
    expect(tool(deaf, "Reactions")).to_have_count(0)

    tool(phone, "Chat").click()
    assert layout_faults(phone, one_screen=True) == []
    button(phone.get_by_role("dialog"), "Wow!").click()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    for page in (host, phone, tv):
        assert_at_token(page, 1, "Bo Wow!")
    settle(deaf)
    expect(deaf.locator(".bubble")).to_have_count(0)

    button(host, "People").click()
    button(host, "Mute Bo").click()
    host.keyboard.press("Escape")
    button(phone, "Hand view").click()
    tool(phone, "Chat").click()
    button(phone.get_by_role("dialog"), "Thanks!").click()
    assert_at_token(tv, 1, "Bo Thanks!")
    tool(host, "Reactions").click()
    tool(host, "Nice!").click()
    expect(host.locator(".bubble")).to_have_text(["Bo Wow!", "Ada Nice!"])
    expect(phone.locator(".hand .bubble")).to_have_text(["Bo Thanks!", "Ada Nice!"])
    for bubble in phone.locator(".bubble").all():
        expect(bubble).to_be_in_viewport(ratio=1)


def test_a_bots_reply_names_whom_it_is_for(new_page, shared_url):
    page = new_page()
    record = two_players(turn=1, deeds=held(2, 39)) | {
        "players": [{"name": name} for name in ("Ada", "Bolt", "Cog")],
        "actions": [
            {"seat": 1, "do": "offer", "to": 2, "give": {"cash": 1}, "take": {"deeds": [39]}}
        ],
    }
    open_record(page, shared_url, record)
    expect(kit.log(page)).to_contain_text("To Bolt: That is less than the mortgage value")
