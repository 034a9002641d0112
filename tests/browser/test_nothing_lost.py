"""On a small phone: nothing that was entered, built, said or missed goes out of sight."""

import re

import pytest
from playwright.sync_api import expect

from passgo.rooms.protocol import commands as c
from tests.browser.kit import anew, button, tool
from tests.browser.looks import PHONE, layout_faults, settle
from tests.browser.tournament_kit import open_venue
from tests.server.test_puzzles import blunder
from tools.showroom import open_record

#: By piece, the largest share of one of its street's buildings that it covers.
_COVERED = """() => [...document.querySelectorAll(".piece")].map((piece) => {
  const pawn = piece.querySelector(".pawn").getBoundingClientRect();
  const built = `.tile[data-space="${piece.dataset.at}"] :is(.house, .hotel)`;
  return Math.max(...[...document.querySelectorAll(built)].map((building) => {
    const { left, top, right, bottom, width, height } = building.getBoundingClientRect();
    const across = Math.max(0, Math.min(right, pawn.right) - Math.max(left, pawn.left));
    const down = Math.max(0, Math.min(bottom, pawn.bottom) - Math.max(top, pawn.top));
    return (across * down) / (width * height);
  }));
})"""


@pytest.fixture(scope="module")
def venue(tmp_path_factory):
    with open_venue(tmp_path_factory.mktemp("site"), model=True) as opened:
        yield opened


def press(scope, name):
    anew(getattr(scope, "page", scope))
    button(scope, name).click()


def page_of(new_page, venue, browser):
    page = new_page(PHONE)
    page.context.add_cookies([{"name": "passgo", "value": browser.secret, "url": venue.url}])
    return page


def test_a_mistake_from_a_game_is_answered_on_the_table_until_it_is_right(new_page, venue):
    maker, _ = venue.run(blunder(venue.site, venue.site.browser()))
    page = page_of(new_page, venue, maker)
    page.goto(f"{venue.url}/puzzles")
    page.get_by_role("link", name="Put 1 mistake right").click()
    sheet = page.get_by_role("dialog")
    for answer, verdict in (("Accept", "There is a better answer"), ("Reject", "Solved")):
        expect(page.locator(".request")).to_contain_text("From your game")
        assert layout_faults(page, one_screen=True) == []
        press(page.locator(".actions"), answer)
        expect(sheet.get_by_role("heading")).to_have_text(verdict)
        expect(sheet).to_contain_text(re.compile("Your answer.*the coach’s estimates"))
        press(sheet, "Next puzzle")
    expect(page.get_by_text("No mistakes to put right")).to_be_visible()

    page.goto(f"{venue.url}/puzzles/bid")
    expect(page.get_by_label("Your bid")).to_be_visible()
    expect(button(page, "Auto-bid")).to_have_count(0)


def test_links_set_aside_the_position_that_was_entered(new_page, venue):
    page, owned = new_page(PHONE), ".tile[data-token]"

    def link_with(deed):
        page.locator(f'.tile[data-space="{deed}"]').click()
        press(page, "Menu")
        link = page.get_by_role("textbox", name="Link to this position").input_value()
        press(page, "Clear the board")
        return link

    page.goto(f"{venue.url}/analysis")
    links = {deed: link_with(deed) for deed in (1, 3)}
    for deed in (16, 18):
        page.locator(f'.tile[data-space="{deed}"]').click()
    for deed, link in links.items():
        page.goto(link)
        expect(page.locator(owned)).to_have_attribute("data-space", str(deed))
        # The first link's position needs no keeping.
        expect(page.get_by_text("Your earlier position is kept")).to_have_count(int(deed == 1))
    page.reload()
    press(page, "Menu")
    expect(page.locator(".set-aside button")).to_have_text([re.compile("2 deeds$")])
    page.locator(".set-aside button").click()
    expect(page.locator(owned)).to_have_count(2)


def test_a_token_leaves_its_street_s_buildings_in_view(new_page, venue):
    levels = {1: 5, 3: 5, 11: 2, 13: 2, 14: 2, 21: 4, 23: 4, 24: 5, 37: 1, 39: 1}
    standing = (1, 3, 11, 13, 21, 24, 37, 39)
    position = {
        "turn": 0,
        "players": [{"at": at} for at in standing],
        "deeds": {str(deed): {"owner": 0, "level": level} for deed, level in levels.items()},
    }
    page, players = new_page(PHONE), [{"name": f"P{at}"} for at in standing]
    open_record(page, venue.url, {"format": 1, "players": players, "position": position})
    settle(page)
    covered = page.evaluate(_COVERED)
    assert len(covered) == len(standing)
    assert max(covered) < 0.25, covered


def test_a_teacher_sees_who_is_away_and_reads_and_stops_the_chat(new_page, venue):
    hall = venue.event(4)
    ada, *_, dmitri = hall.players
    venue.run(hall.wait(11))
    for player in hall.players[:-1]:
        venue.run(player.you())
    page = page_of(new_page, venue, hall.organiser)
    page.goto(venue.address(hall))
    expect(page.get_by_text("1 player does not have the page open.")).to_be_visible()
    expect(page.locator(".entrants bdi:has(+ [data-icon=away])")).to_have_text([dmitri.name])

    press(page, "Start round 1")
    expect(page.locator("button.table-card")).to_be_visible()
    venue.run(ada.sit_down())
    venue.run(ada.tab.do(c.Say, "<i>Psst</i>"))
    pupil = page_of(new_page, venue, dmitri.browser)
    pupil.goto(venue.address(hall))
    tool(pupil, "Chat").click()
    expect(pupil.get_by_text("The organiser can read this chat.")).to_be_visible()
    page.locator("button.table-card").click()
    expect(page.locator(".chat-lines")).to_have_text("Ada <i>Psst</i>")
    page.get_by_role("dialog").get_by_label("Let players chat").click()
    expect(pupil.get_by_text("This table’s chat is closed.")).to_be_visible()
    expect(pupil.get_by_label("Chat message", exact=True)).to_have_count(0)
