import re

import pytest
from playwright.sync_api import expect

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from tests.browser.kit import anew, button, by_touch, held, menu, move, play_until, two_players
from tests.browser.looks import (
    PHONE,
    axe_faults,
    language_faults,
    layout_faults,
    place_of,
    resize,
    settle,
)
from tests.browser.tournament_kit import NAMES, open_venue
from tools.showroom import open_record

PROJECTORS = ((1920, 1080), (1024, 768))
TYPED = (*NAMES, "Friday Spring Cup Zoe Yusuf")
_SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(".projector *")]
  .filter((part) => !part.closest("svg, .warning"))
  .filter((part) => [...part.childNodes].some((node) => node.data?.trim()))
  .map((part) => Number.parseFloat(getComputedStyle(part).fontSize)))"""
_OFF_SCREEN = """() => [...document.querySelectorAll(".projector :is(li, p, h1, .qr)")]
  .filter((part) => part.checkVisibility())
  .filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  }).map((part) => part.textContent)"""
_SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def venue(tmp_path):
    with open_venue(tmp_path) as opened:
        yield opened


def wake(*pages):
    """A page that wakes asks at once, which also spares the test its two seconds."""
    for page in pages:
        page.evaluate(_SET_HIDDEN, False)


def lock(page):
    page.evaluate(_SET_HIDDEN, True)


def press(page, *names):
    for name in names:
        anew(page)
        button(page.locator("body, dialog[open]").last, name).click()


def join(phone, address, name):
    phone.goto(address)
    phone.get_by_label("Your name").fill(name)
    press(phone, "Join")
    expect(phone.get_by_role("heading", name=re.compile(f"Hello.*{name}"))).to_be_visible()


def table_of(played, name):
    return next(table for table in played["tables"] if name in table["players"])


def expect_at_table(phone, played, name):
    table = table_of(played, name)
    expect(phone).to_have_url(re.compile(f"/room/{table['room']}$"))
    place = f"Round {played['number']} · Table {table['number']}"
    expect(phone.locator(".round-strip")).to_contain_text("Final" if played["final"] else place)


def take_a_turn(venue, hall, phone, name):
    """The others at its table move until it is this phone's turn, and it throws."""
    table = table_of(venue.run(hall.view())["rounds"][-1], name)
    seat = table["players"].index(name)
    for _ in range(40):
        live = venue.run(hall.ask("GET", "/live"))["tables"][table["number"] - 1]
        if live["seats"][seat]["waited_on"]:
            break
        venue.run(hall.site.wait(3))
        for other in hall.at(table):
            venue.run(other.move())
    move(play_until([phone], "Roll", by_touch(phone)), "Roll", by_touch(phone))


def make_last_standing(venue, hall, played, name, *, wins):
    """By a correction: that player is the only one left at their table, or the only one out."""
    table = table_of(played, name)
    seats = [{"assets": 9000, "out": (each == name) != wins} for each in table["players"]]
    route = f"/rounds/{played['number']}/tables/{table['number']}/result"
    venue.run(hall.ask("PUT", route, seats=seats))


def test_two_phones_among_22_play_two_rounds_and_a_final(new_page, venue):
    hall = venue.event(20, rounds=2, final=4)
    no_show = hall.players[0]
    zoe, yusuf = (new_page(PHONE, has_touch=True) for _ in range(2))
    join(zoe, venue.address(hall), "Zoe")
    expect(zoe.get_by_text("21 players have joined")).to_be_visible()
    venue.run(hall.ask("PATCH", name="Summer Cup"))
    wake(zoe)
    expect(zoe.get_by_role("heading", name="Summer Cup")).to_be_visible()

    first = venue.run(hall.start(but=[no_show]))
    expect_at_table(zoe, first, "Zoe")
    expect(zoe.locator(".round-strip")).to_contain_text(re.compile(r"20:00|19:\d\d"))
    take_a_turn(venue, hall, zoe, "Zoe")
    assert layout_faults(zoe, one_screen=True) == []
    menu(zoe, "People")
    settle(zoe)
    assert zoe.get_by_role("dialog").locator("input, .qr").count() == 0
    zoe.keyboard.press("Escape")
    assert zoe.get_by_role("button", name=re.compile("Hint|Pause")).count() == 0

    # The latecomer types the code at home.
    yusuf.goto(venue.url)
    yusuf.get_by_label("Room code").fill(hall.code.lower())
    yusuf.keyboard.press("Enter")
    yusuf.get_by_label("Your name").fill("Yusuf")
    press(yusuf, "Join")
    expect(yusuf.get_by_text("You play in the next round")).to_be_visible()
    expect(yusuf.get_by_text("The standings begin when")).to_be_visible()

    venue.restart(hall)
    venue.run(hall.sit_down(but=[no_show]))
    zoe.locator(".round-strip a").click()
    # She is not sent back to a table that she has left.
    zoe.get_by_role("link", name="Go to your table").click()
    expect_at_table(zoe, first, "Zoe")
    venue.run(hall.ask("POST", "/clock", ring=True))
    venue.run(hall.wait(1))
    expect(zoe.locator(".round-strip")).to_contain_text("Last turns")
    venue.time_is_up(hall)
    expect(zoe.locator(".results")).to_contain_text("No winner")
    expect(zoe.locator(".results")).not_to_contain_text("Abandoned")
    expect(zoe.locator(".actions button")).to_have_text(["Review", "To the tournament"])
    make_last_standing(venue, hall, first, "Zoe", wins=True)

    # Zoe is still at the last round's table, and Yusuf's phone is locked.
    lock(yusuf)
    second = venue.run(hall.start(but=[no_show]))
    assert sorted(len(table["players"]) for table in second["tables"]) == [4, 4, 4, 5, 5]
    expect_at_table(zoe, second, "Zoe")
    expect(yusuf).to_have_url(venue.address(hall))
    wake(yusuf)
    expect_at_table(yusuf, second, "Yusuf")
    if table_of(second, "Yusuf") != table_of(second, "Zoe"):
        take_a_turn(venue, hall, yusuf, "Yusuf")
    venue.time_is_up(hall)
    make_last_standing(venue, hall, second, "Yusuf", wins=False)
    make_last_standing(venue, hall, second, "Zoe", wins=True)
    press(yusuf, "To the tournament")
    expect(yusuf.get_by_text("The best 4 play the final")).to_be_visible()
    expect(yusuf.get_by_role("row", name="Zoe")).to_contain_text(re.compile("corrected.*282856"))

    final = venue.run(hall.start(but=[no_show]))
    wake(zoe, yusuf)
    expect_at_table(zoe, final, "Zoe")
    yusuf.get_by_role("link", name="Watch the final").click()
    expect(yusuf.locator(".round-strip")).to_contain_text("Final")
    for rival in hall.at(final["tables"][0]):
        venue.run(rival.tab.do(c.GiveUp))
    view = venue.run(hall.finish_round())
    expect(zoe.locator(".results")).to_contain_text("You win!")
    press(zoe, "To the tournament")
    expect(zoe.locator(".rostrum [data-place='1'] bdi")).to_have_text("Zoe")
    expect(zoe.locator(".standings tbody bdi")).to_have_text([r["name"] for r in view["standings"]])
    expect(zoe.get_by_role("row", name=no_show.name).get_by_role("cell")).to_have_text(["0"] * 3)
    assert layout_faults(zoe, one_screen=False) + axe_faults(zoe, "dark") == []
    with zoe.expect_download() as download:
        zoe.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].startswith("1,Zoe,56,2,")
    press(zoe, "Tables", "Table 1")
    expect(zoe.get_by_role("link", name="Replay")).to_have_attribute(
        "href", f"/replay/{final['tables'][0]['room']}"
    )
    assert zoe.get_by_role("button", name="Correct the result").count() == 0


def test_an_organiser_runs_it_all_from_a_phone(new_page, venue):
    page = new_page(PHONE)
    page.goto(f"{venue.url}/events")
    page.get_by_text("Rounds, board and rules").click()
    page.get_by_role("group", name="Rounds").get_by_label("1").click()
    page.get_by_label("Length of a round").select_option(label="20 minutes")
    page.get_by_role("group", name="Preset").get_by_label("Quick").click()
    press(page, "Create the tournament")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    hall = venue.filled(venue.event_of(page), 22)
    settings = venue.run(hall.view())["settings"]
    assert (settings["rounds"], settings["minutes"], settings["final"]) == (1, 20, 4)
    assert settings["rules"]["preset"] == "quick"
    expect(page.get_by_role("heading", name="Friday Cup")).to_be_visible()

    wake(page)
    press(page, "Viktor")
    page.get_by_role("dialog").get_by_role("textbox").fill("<b>Vic")
    press(page, "Rename")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "<b>Vic", "Remove", "Remove")
    expect(page.get_by_role("heading", name="21 players")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "<b>Vic", "Let back in")
    expect(page.get_by_role("heading", name="22 players")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Uma")
    assert layout_faults(page, one_screen=False) == []
    press(page, "Has left")
    expect(page.get_by_role("heading", name="21 players")).to_be_visible()

    press(page, "Seating")
    expect(page.locator(".drawn")).to_have_count(5)
    one, other = (table["players"][0] for table in venue.run(hall.view())["draw"]["tables"][:2])
    press(page, one, other)
    expect(page.locator(".drawn button").first).to_have_text(other)
    press(page, "Start round 1")
    expect(page.locator(".next-step").get_by_role("timer")).to_be_visible()
    expect(page.locator(".table-card").last).to_contain_text("Away")
    venue.run(hall.sit_down())

    seated = hall.at(venue.run(hall.view())["rounds"][0]["tables"][0])
    _, to_move = seated[0].tab.waiting
    giver, taker = seated[to_move], seated[to_move - 1]
    venue.run(make_a_gift(giver, taker))
    venue.run(hall.wait(30))
    wake(page)
    expect(page.locator(".table-card.slow").first).to_be_visible()
    lowest, bar = (place_of(page.locator(part).last) for part in (".table-card", ".next-step"))
    assert lowest["y"] + lowest["height"] <= bar["y"]
    assert axe_faults(page) + language_faults(page, one_screen=False, typed=TYPED) == []
    press(page, "Table 1")
    expect(page.locator(".deal-list p")).to_have_text(
        [
            re.compile(rf"{giver.name}.? gave .+ and \$300"),
            re.compile(rf"{taker.name}.? gave nothing"),
        ]
    )
    page.keyboard.press("Escape")

    press(page, "Pause all")
    expect(button(page, "Resume")).to_be_visible()
    press(page, "+5 min")
    expect(page.get_by_role("timer")).to_contain_text(re.compile(r"24:\d\d"))
    venue.run(hall.wait())
    assert venue.run(giver.tab.sync()).room.paused
    press(page, "Resume", "Ring the bell now", "Ring the bell now")
    expect(page.get_by_role("timer")).to_contain_text("Last turns")
    venue.time_is_up(hall)
    wake(page)
    expect(page.get_by_text("After round 1 of 1")).to_be_visible()

    press(page, "Tables", "Table 1", "Correct the result")
    page.get_by_role("group", name=giver.name).get_by_label("Assets").fill("9,000")
    page.get_by_role("group", name=taker.name).get_by_role("combobox").select_option(label="Out")
    press(page, "Save")
    row = page.get_by_role("dialog").get_by_role("row", name=giver.name)
    expect(row.get_by_role("cell")).to_have_text(["$9,000", "22"])
    page.keyboard.press("Escape")

    # The rest is done from a laptop, by the private link.
    press(page, "More", "Make a link")
    laptop = new_page()
    laptop.goto(private_link(page))
    size = laptop.get_by_role("group", name="Players in the final")
    size.get_by_label("No final").click()
    press(laptop, "Cancel")
    expect(laptop).to_have_url(venue.address(hall))
    size.get_by_label("6").click()
    expect(size.get_by_label("6")).to_be_checked()
    press(laptop, "Start the final")
    expect(laptop.locator(".table-card").first.locator("bdi")).to_have_count(6)
    venue.run(hall.sit_down())
    venue.time_is_up(hall)
    wake(laptop)
    press(laptop, "Run it again")
    expect(laptop.get_by_text("1 round of 20 minutes, then a final of 6")).to_be_visible()
    press(laptop, "Standings")
    expect(laptop.get_by_role("row", name="1 title")).to_be_visible()


def test_a_player_whose_phone_is_lost_goes_on_from_another(new_page, venue):
    hall = venue.event(4)
    played = venue.run(hall.start())
    page, spare = new_page(PHONE), new_page(PHONE)
    page.context.add_cookies([{"name": "passgo", "value": hall.organiser.secret, "url": venue.url}])
    page.goto(venue.address(hall))
    press(page, "Players", "Chiara", "New device")
    spare.goto(private_link(page))
    expect_at_table(spare, played, "Chiara")
    expect(spare.locator(".player.own")).to_contain_text("Chiara")


def private_link(page):
    return page.get_by_role("textbox", name="Private link").input_value()


async def make_a_gift(giver, taker):
    """Of a deed that the Quick preset has dealt."""
    deeds = (await giver.tab.sync()).game.view.deeds
    deed = next(at for at, held in deeds.items() if held.owner == giver.tab.you.seat)
    await giver.tab.act(a.Offer, taker.tab.you.seat, a.Goods(cash=300, deeds=(deed,)))
    await taker.tab.act(a.Accept)


def assert_readable_across_a_hall(screen, stage):
    wake(screen)
    expect(screen.locator(f"[data-stage={stage}] li").first).to_be_visible()
    for size in PROJECTORS:
        resize(screen, size)
        assert layout_faults(screen, one_screen=True) + screen.evaluate(_OFF_SCREEN) == []
        assert screen.evaluate(_SMALLEST_TEXT) >= size[1] / 40


@pytest.mark.parametrize("people", [4, 22, 256])
def test_the_projector_follows_the_event_and_can_be_read(new_page, venue, people):
    hall = venue.event(people, final=4)
    screen = new_page(PROJECTORS[0])
    screen.goto(f"{venue.url}/tv")
    screen.get_by_label("Room code").fill(hall.code)
    screen.keyboard.press("Enter")
    expect(screen.get_by_role("img", name="QR code")).to_be_visible()
    assert_readable_across_a_hall(screen, "open")
    venue.run(hall.ask("POST", "/draw"))
    assert_readable_across_a_hall(screen, "drawn")
    expect(screen.get_by_text(re.compile(r"Page \d of \d"))).to_have_count(int(people == 256))
    if people != 22:
        return
    venue.run(hall.start())
    assert_readable_across_a_hall(screen, "playing")
    expect(screen.get_by_role("timer")).to_contain_text(re.compile(r"20:00|19:\d\d"))
    expect(screen.locator(".placard bdi")).to_have_count(people)
    venue.run(hall.ring())
    assert_readable_across_a_hall(screen, "between")
    venue.run(hall.start())
    wake(screen)
    expect(screen.locator(".table.tv .tv-code")).to_contain_text("Spring Cup · Final")
    assert layout_faults(screen, one_screen=True) == []
    champion = venue.run(hall.ring())["standings"][0]["name"]
    assert_readable_across_a_hall(screen, "over")
    expect(screen.locator(".rostrum bdi").first).to_have_text(champion)


def test_a_host_ends_the_game_after_this_round(new_page, shared_url):
    page = new_page(PHONE)
    open_record(page, shared_url, two_players(deeds=held(0, 37, 39)))
    menu(page, "End the game", "End after this round", "End after this round")
    expect(page.locator(".round-strip")).to_contain_text("Last turns")
    assert layout_faults(page, one_screen=True) + axe_faults(page) == []
    play_until([page], "Rematch")
    expect(page.locator(".results")).to_contain_text("No winner")
    expect(page.locator(".results")).not_to_contain_text("Abandoned")
    expect(page.locator(".round-strip")).to_have_count(0)
