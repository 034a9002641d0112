"""The host's page, from the first start to a guest in the lobby, with no terminal."""

import shlex

import pytest
from playwright.sync_api import expect

from passgo.server import cloudflared
from passgo.server.config import Config
from passgo.server.hosting import files
from tests.browser.kit import anew, button, create_room, join
from tests.browser.looks import DESKTOP, LAPTOP, PHONE, assert_sound
from tests.cli.desktop import Desktop
from tests.own_network import HERE, in_own_network, wifi
from tests.server.kit import PATIENCE
from tests.server.tunnel_kit import edge, install_stand_in
from tools import showroom


def switch(page, name):
    return page.get_by_role("switch", name=name)


def agree(page, verb):
    anew(page)
    button(page.get_by_role("dialog").last, verb).click()


@pytest.fixture
def hosted(tmp_path):
    """A site's address, and its secret link."""
    data = tmp_path / "data"
    with showroom.server(data=data, hasty=False, config=Config(backups=data / "backups")) as url:
        yield url, f"{url}/host#key={files.read_key(data)}"


@in_own_network
def test_from_the_first_start_to_a_guest_in_the_lobby_and_to_stop(
    browser, chromium, new_page, tmp_path
):
    with wifi() as on_the_phone, Desktop(tmp_path) as desktop:
        server, host = desktop.launch(), new_page()
        host.goto(desktop.wait_for_browser())
        expect(host.get_by_text("Only this computer can get in now.")).to_be_visible()
        host.get_by_role("link", name="Play").click()
        button(host, "Create a room").click()
        host.get_by_role("link", name="Let friends in").click()
        switch(host, "My network").click()
        address = f"http://{HERE}:{desktop.port}"
        expect(host.get_by_role("textbox", name="Address on your network")).to_have_value(address)
        expect(host.get_by_text("Friends scan this to join your room")).to_be_visible()
        host.get_by_text("Nobody has come yet").click()
        expect(host.get_by_text(f"Allow TCP port {desktop.port}")).to_be_visible()
        host.get_by_role("link", name="Back to the room").click()
        invite = host.get_by_role("textbox", name="Invite link")
        expect(invite).to_have_value(f"{address}/room/{host.url.rpartition('/')[2]}")
        expect(host.get_by_text("cannot join yet")).to_have_count(0)

        launcher = tmp_path / "phone"
        launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*on_the_phone, chromium])} "$@"')
        launcher.chmod(0o755)
        with browser.browser_type.launch(
            executable_path=launcher, args=["--no-proxy-server"]
        ) as phone:
            guest = phone.new_page()
            join(guest, invite.input_value(), "Bo")
            expect(host.locator(".seats")).to_contain_text("Bo")
            host.go_back()
            expect(host.get_by_text("A visitor has come this way")).to_be_visible()
            switch(host, "My network").click()
            agree(host, "Switch off")
            expect(guest.get_by_text("Connection lost")).to_be_visible()
        button(host, "Stop Pass Go").click()
        agree(host, "Stop Pass Go")
        expect(host.get_by_role("heading", name="Pass Go has stopped")).to_be_visible()
        assert server.wait(PATIENCE) == 0


def test_only_the_link_opens_it_and_no_address_or_referer_has_the_key(hosted, new_page):
    (url, link), host, other, sent = hosted, new_page(), new_page(), []
    locked = other.get_by_role("heading", name="For whoever runs this server")
    create_room(other, url, "Bo")
    expect(other.get_by_text("Other devices cannot join yet")).to_be_visible()
    expect(other.locator("a[href*='/host']")).to_have_count(0)
    other.goto(f"{url}/host")
    expect(locked).to_be_visible()

    host.on("request", lambda asked: sent.append(f"{asked.url} {asked.headers.get('referer')}"))
    for page in (host, other):
        page.goto(link)
        expect(switch(page, "My network")).to_be_visible()
    assert (host.url, link.partition("=")[2] in " ".join(sent)) == (f"{url}/host", False)
    button(host, "Replace").click()
    agree(host, "Replace")
    expect(locked).to_be_visible()
    # The old link, from a bookmark, does not cost this browser the new one.
    with host.expect_response(lambda answer: answer.status == 403):
        host.goto(link)
    expect(switch(host, "My network")).to_be_visible()
    host.get_by_role("link", name="Play").click()
    host.get_by_role("link", name="Host's page").click()
    button(host, "Show").click()
    other.goto(host.get_by_role("textbox", name="Secret link").input_value())
    expect(switch(other, "My network")).to_be_visible()


def test_the_tunnel_the_password_a_ban_and_a_backup(hosted, new_page, tmp_path, monkeypatch):
    (url, link), host, guest = hosted, new_page(), new_page()
    for name in ("PATH", "STAND_IN"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(cloudflared, "INSTALLED_IN", ())
    monkeypatch.setattr(cloudflared, "DNS_SECONDS", 0)
    create_room(guest, url, "Bo")
    host.goto(link)
    switch(host, "Anyone with the link").click()
    expect(host.get_by_role("link", name="Get cloudflared")).to_be_visible()
    install_stand_in(tmp_path)
    button(host, "Try again").click()
    expect(host.get_by_role("img", name="QR code: Public link")).to_be_visible()
    expect(host.get_by_role("textbox", name="Public link")).to_have_value(edge(tmp_path).link)

    switch(host, "Password").click()
    host.get_by_role("textbox", name="New password").fill("our own words")
    button(host, "Save").click()
    expect(button(host, "Change password")).to_be_visible()
    assert [page.request.get(f"{url}/api/me").json()["locked"] for page in (host, guest)] == [
        False,
        True,
    ]

    host.locator(".listing").click()
    button(host, "Ban: Bo").click()
    agree(host, "Ban")
    expect(guest.get_by_text("has banned you")).to_be_visible()
    expect(host.get_by_role("dialog")).to_have_count(1)
    anew(host)
    button(host, "Delete room").click()
    agree(host, "Delete room")
    expect(host.get_by_text("No rooms.")).to_be_visible()

    button(host, "Back up now").click()
    expect(host.get_by_text("The backup is made.")).to_be_visible()
    with host.expect_download() as download:
        button(host, "Download").click()
    kept = tmp_path / "data" / "backups" / download.value.suggested_filename
    assert download.value.path().read_bytes() == kept.read_bytes()

    host.reload()
    host.get_by_text("Nobody has come yet").click()
    typed = [
        "Bo",
        str(kept.parent),
        str(kept.parents[1]),
        "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
    ]
    assert_sound(host, one_screen=False, sizes=(PHONE, LAPTOP, DESKTOP), typed=typed)
    button(host, "Lift ban: Bo").click()
    expect(host.get_by_text("To ban someone")).to_be_visible()


def test_the_host_cannot_ban_themselves_and_is_told_when_a_seat_link_is_of_no_use(hosted, new_page):
    (url, link), host = hosted, new_page()
    create_room(host, url, "Ada")
    host.goto(link)
    host.locator(".listing").click()
    sheet = host.get_by_role("dialog")
    expect(sheet.get_by_text("you", exact=True)).to_be_visible()
    expect(button(sheet, "Ban: Ada")).to_have_count(0)
    anew(host)
    button(sheet, "Seat links").click()
    expect(sheet.get_by_text("Other devices cannot join yet")).to_be_visible()


def test_while_the_tunnel_is_down_the_page_does_not_say_that_anyone_can_get_in(hosted, new_page):
    (url, link), host = hosted, new_page()

    def as_if_down(route):
        tunnel = {"on": True, "address": "https://stand-in.trycloudflare.com", "arrived": False}
        route.fulfill(json=route.fetch().json() | {"tunnel": tunnel, "tunnel_state": "down"})

    host.route(f"{url}/api/host", as_if_down)
    host.goto(link)
    expect(host.get_by_text("nobody gets in this way")).to_be_visible()
    expect(host.get_by_text("Only this computer can get in now.")).to_be_visible()
    button(host, "Stop Pass Go").click()
    expect(host.get_by_role("dialog")).to_contain_text("The public link never works again.")
    host.unroute_all(behavior="ignoreErrors")
