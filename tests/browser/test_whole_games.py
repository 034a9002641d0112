import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.kit import button, by_keyboard, by_touch, log, move, play_until, stepper
from tests.browser.looks import settle
from tools import showroom

#: Seat 0 stops on an unsold street, and then on each of the bot's two hotels.
SHORT_GAME = {
    "format": 1,
    "players": [{"name": "Player"}, {"name": "Rival"}],
    "position": {
        "players": [{"cash": 1300, "at": 28}, {"cash": 1000, "at": 5}],
        "deeds": {str(deed): {"owner": 0} for deed in (5, 12, 15, 16, 18, 19, 25, 28)}
        | {"3": {"owner": 1}, "37": {"owner": 1, "level": 5}, "39": {"owner": 1, "level": 5}},
    },
    "dice": [[1, 2], [2, 3], [2, 4], [4, 6], [1, 1]],
}


@pytest.mark.parametrize("hands", ["keyboard", "touch"])
def test_an_auction_a_trade_building_and_a_debt(new_page, url, hands):
    if hands == "touch":
        page = new_page((390, 844), has_touch=True, is_mobile=True, sound=True)
        press = by_touch(page)
    else:
        page = new_page(sound=True)
        press = by_keyboard(page)
    showroom.open_record(page, url, SHORT_GAME)
    panel = page.locator(".desk-panel, dialog")

    move(page, "Roll", press)
    move(page, "Decline", press)
    press(button(page, "+50"))
    move(page, "Bid $50", press)
    play_until([page], "End turn", press)

    press(button(page.locator(".tools"), "Trade"))
    press(button(panel, "Reading"))
    press(button(panel, "Baltic"))
    press(panel.get_by_label("Cash you give"))
    page.keyboard.type("$100")
    expect(page.locator(".tile.lit")).to_have_count(2)
    press(button(panel, "Send offer"))
    expect(button(page.locator(".board"), "Baltic")).to_contain_text("owned by Player")

    press(button(page.locator(".actions"), "Build"))
    for street in ("St. James", "Tennessee", "New York"):
        press(stepper(page, "Build", street))
        expect(page.locator(".tile", has_text=street)).to_contain_text("1 house")
    move(page, "Confirm", press)

    play_until([page], "Raise and pay", press)
    expect(page.get_by_role("region", name="Debt")).to_contain_text("You owe $1,500")
    play_until([page], "Rematch", press)
    expect(page.get_by_role("heading", name="Rival wins!")).to_be_visible()


@pytest.fixture
def lan_url():
    """Any seed would do. This one's first game is short."""
    with showroom.server(seed=2) as url:
        yield url.replace("127.0.0.1", showroom.LAN_NAME)


def test_a_seeded_game_is_played_verified_and_replayed(new_page, lan_url, tmp_path):
    page = new_page()
    page.goto(lan_url)
    assert page.evaluate("[isSecureContext, !!crypto.subtle, !!navigator.clipboard]") == [False] * 3
    button(page, "Play against bots").click()
    move(page, "Roll")
    expect(log(page)).to_contain_text("moved to")

    seen = set()
    play_until([page], "Rematch", seen=seen)
    assert seen >= {"Roll", "Buy", "End turn"}
    expect(page.get_by_role("region", name="Results")).to_contain_text(re.compile("wins?!"))
    page.reload()
    expect(log(page)).to_contain_text("won the game")

    button(page, "Verify").click()
    report = page.get_by_role("dialog")
    expect(report).to_contain_text("The dice were fair")
    expect(report).to_contain_text("yours included")
    with page.expect_download() as download:
        report.get_by_role("link", name="download the record").click()
    record = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert verify(record, tmp_path) == 0
    button(report, "Close").click()

    for tamper, cause in TAMPERINGS:
        forged = json.loads(json.dumps(record))
        tamper(forged)
        page.route("**/record", lambda route, _, forged=forged: route.fulfill(json=forged), times=1)
        button(page, "Verify").click()
        expect(report).to_contain_text("This game does not check out")
        expect(report).to_contain_text(cause)
        button(report, "Close").click()
        assert verify(forged, tmp_path) == 1

    button(page, "Review").click()
    scrubber = page.get_by_role("slider")
    last = len(record["actions"])
    expect(scrubber).to_have_value(str(last))
    settle(page)
    page.keyboard.press("Home")
    expect(page.locator(".cash")).to_have_text(["$1,500"] * 4)
    page.keyboard.press("ArrowRight")
    expect(scrubber).to_have_value("1")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_text(re.compile("^Turn 2 of"))).to_be_visible()
    scrubber.fill(str(last))
    expect(page.locator(".cash", has_text="Out")).to_have_count(3)
    page.locator(".graph").click()
    assert 0.45 * last < int(scrubber.input_value()) < 0.55 * last


def change_a_throw(record):
    record["dice"][9][0] = record["dice"][9][0] % 6 + 1


def change_a_card(record):
    deck = record["chance"]
    other = next(at for at, card in enumerate(deck) if card != deck[0])
    deck[0], deck[other] = deck[other], deck[0]


def change_the_secret(record):
    record["fairness"]["secret"] += "0"


TAMPERINGS = (
    (change_a_throw, "Throw 10 was"),
    (change_a_card, "Card 1 of Chance"),
    (change_the_secret, "The secret does not match"),
)


def verify(record, folder):
    file = folder / "record.json"
    file.write_text(json.dumps(record), encoding="utf-8")
    command = [sys.executable, "-m", "passgo", "verify", str(file)]
    return subprocess.run(command, capture_output=True, check=False).returncode
