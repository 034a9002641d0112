"""A private server, seat links, installing, alerts and upgrades, as players meet them."""

import shutil

import pytest
from playwright.sync_api import expect

from passgo.server.config import Config
from passgo.server.http import pages
from tests.browser.kit import (
    abandon,
    button,
    choose,
    create_room,
    join,
    menu,
    move,
    play_until,
    two_players,
)
from tools import servers, showroom

#: Headless Chromium hides no tab and shows no notification, so these stand in and take notes.
ALERTS = """
  window.alerts = [];
  Object.defineProperty(document, "hidden", { get: () => window.tabHidden ?? false });
  Object.defineProperty(Notification, "permission", { get: () => window.allowed ?? "default" });
  Notification.requestPermission = async () => (window.allowed = window.answer);
  navigator.vibrate = () => alerts.push("buzz");
  ServiceWorkerRegistration.prototype.showNotification = async (title) => alerts.push(title);
  ServiceWorkerRegistration.prototype.getNotifications = async () => [
    { close: () => alerts.push("closed") },
  ];
"""


def give_password(scope, password):
    scope.get_by_label("Password").fill(password)
    scope.get_by_label("Password").press("Enter")


def two_at_a_table(url, host, guest):
    link = create_room(host, url, "Ada")
    choose(host, "Seats", "2")
    join(guest, link, "Bo")
    button(host, "Start").click()
    expect(guest.locator(".piece")).to_have_count(2)


def test_the_host_gives_the_password_once_and_a_guest_only_to_start_a_game(new_page):
    host, guest = new_page(), new_page((360, 640))
    with showroom.server(config=Config(password="open sesame")) as url:
        host.goto(url)
        give_password(host, "open barley")
        expect(host.get_by_text("That is not the password.")).to_be_visible()
        expect(button(host, "Create a room")).to_be_hidden()
        give_password(host, "open sesame")
        expect(host.get_by_role("heading", name="Play with friends")).to_be_visible()
        two_at_a_table(url, host, guest)
        code = host.url.rsplit("/", 1)[1]
        abandon(host)
        expect(button(guest, "Rematch")).to_be_visible()

        guest.goto(f"{url}/replay/{code}")
        button(guest, "Play on").click()
        guest.get_by_role("dialog").get_by_role("button", name="assets").first.click()
        give_password(guest.get_by_role("dialog", name="This server is private"), "open sesame")
        guest.wait_for_url("**/room/*")
        assert code not in guest.url


def test_a_seat_link_and_an_identity_link_bring_a_player_back_at_a_new_address(url, new_page):
    host, guest = new_page(), new_page()
    two_at_a_table(url, host, guest)
    key = guest.request.post(f"{url}/api/me/link").json()["key"]
    guest.goto("about:blank")
    button(host, "People").click()
    button(host, "Seat link for Bo").click()
    link = host.get_by_label("Private link", exact=True).input_value()
    new_address = url.replace("127.0.0.1", showroom.LAN_NAME)

    guest.goto(link.replace(url, new_address))
    button(guest, "Take the seat").click()
    expect(guest.locator(".piece")).to_have_count(2)
    expect(host.get_by_label("Private link", exact=True)).to_be_hidden()

    phone = new_page()
    phone.goto(new_address)
    phone.get_by_label("Room code").fill(f"https://gone.example/me#key={key}")
    phone.keyboard.press("Enter")
    button(phone.get_by_role("dialog"), "Continue").click()
    expect(phone.get_by_role("heading", name="Bo")).to_be_visible()
    phone.goto(link.partition("#")[0].replace(url, new_address))
    expect(phone.locator(".piece")).to_have_count(2)
    expect(guest.get_by_text("has taken it back")).to_be_visible()


@pytest.mark.parametrize("base", ["", "/games"])
def test_the_browser_reads_the_manifest_and_its_icons(new_page, base):
    page = new_page()
    with showroom.server(config=Config(base=base)) as url:
        page.goto(f"{url}{base}/room/BCDFGH")
        found = page.context.new_cdp_session(page).send("Page.getAppManifest")
        manifest = found["manifest"]
        assert (found["errors"], manifest["display"]) == ([], "kStandalone")
        assert manifest["startUrl"] == manifest["scope"] == f"{url}{base}/"
        measure = """async (src) => {
          const image = Object.assign(new Image(), { src });
          await image.decode();
          return `${image.width}x${image.height}`;
        }"""
        sizes = [page.evaluate(measure, icon["url"]) for icon in manifest["icons"]]
        assert sizes == [icon["sizes"] for icon in manifest["icons"]]
        assert {"192x192", "512x512"} <= set(sizes)


def test_a_hidden_tab_alerts_only_a_player_who_asked(url, new_page):
    pages = new_page(), new_page()
    for page in pages:
        page.add_init_script(ALERTS)
    two_at_a_table(url, *pages)
    first = play_until(pages, "Roll")
    (second,) = set(pages) - {first}
    menu(second, "Preferences")
    switch = second.get_by_label("Alert me to my move")
    expect(second.get_by_text("can turn on ntfy on the host's page")).to_be_visible()
    second.evaluate("window.answer = 'denied'")
    switch.click()
    expect(second.get_by_text("blocks this site's notifications")).to_be_visible()
    expect(switch).not_to_be_checked()
    second.evaluate("window.answer = 'granted'")
    second.keyboard.press("Shift")
    switch.click()
    expect(switch).to_be_checked()
    second.keyboard.press("Escape")
    for page in pages:
        page.evaluate("window.tabHidden = true")

    move(play_until([first], "End turn"), "End turn")
    second.wait_for_function("() => alerts.length === 2")
    assert second.evaluate("alerts") == ["buzz", "Your move"]
    move(play_until([second], "End turn"), "End turn")
    second.wait_for_function("() => alerts.includes('closed')")
    play_until([first], "Roll")
    assert first.evaluate("alerts") == []


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Gives the client a new page, and removes the file of a screen that is loaded late."""
    static = shutil.copytree(pages.STATIC, tmp_path / "static")

    def replace_client():
        index = static / "index.html"
        index.write_text(index.read_text().replace("<body>", '<body data-new="yes">'))
        for file in static.glob("assets/MyPage*"):
            file.unlink()
        monkeypatch.setattr(pages, "STATIC", static)

    return replace_client


def test_after_an_upgrade_a_table_reloads_itself_and_plays_on(new_page, tmp_path, upgrade):
    page, place = new_page(), {"port": servers.free_port(), "data": tmp_path / "data"}
    with showroom.server(**place) as url:
        showroom.open_record(page, url, two_players())
    upgrade()
    with showroom.server(**place):
        expect(page.locator("[data-new] .piece")).to_have_count(2)
        move(page, "Roll")


def test_after_an_upgrade_a_screen_whose_file_is_gone_reloads_once(url, new_page, upgrade):
    page, loads = new_page(), []
    page.goto(url)
    page.get_by_label("Room code").focus()
    page.on("load", loads.append)
    upgrade()
    page.get_by_role("link", name="My page").click()
    expect(page.locator("[data-new]")).to_contain_text("This did not load")
    assert (len(loads), page.url) == (1, f"{url}/me")
