"""The site behind real proxies: as the manual sets them up, and as people get them wrong."""

import contextlib
import ipaddress
import json
import re

import pytest
from playwright.sync_api import expect

from passgo.server.config import Config
from tests.browser.kit import button, create_room, join, move, play_until
from tools import programs, proxies, servers, showroom

NGINX, CADDY = proxies.documented("nginx"), proxies.documented("caddyfile")
NGINX_UNDER = NGINX.replace("location /", "location /games/")
CADDY_UNDER = CADDY.replace("reverse_proxy", "redir /games /games/\nreverse_proxy /games/*")
CADDY_STRIPPING = re.sub(r"(reverse_proxy) (\S+) (.*)", r"handle_path \2 {\n\1 \3\n}", CADDY_UNDER)
SET_UPS = {
    "nginx": (proxies.Nginx, NGINX, ""),
    "nginx, path kept": (proxies.Nginx, NGINX_UNDER, "/games"),
    "nginx, path stripped": (proxies.Nginx, NGINX_UNDER.replace(":8000;", ":8000/;"), "/games"),
    "Caddy": (proxies.Caddy, CADDY, ""),
    "Caddy, path kept": (proxies.Caddy, CADDY_UNDER, "/games"),
    "Caddy, path stripped": (proxies.Caddy, CADDY_STRIPPING, "/games"),
}
PLAYERS = [{"name": "Ada"}, {"name": "Bo"}]
LARGE_RECORD = json.dumps({"format": 1, "players": PLAYERS, "seed": "s"}).encode().ljust(1_200_000)


@pytest.fixture
def behind():
    """With a `base`, the server has the manual's flags. Without one, it has none."""
    if not (programs.nginx() and programs.caddy() and programs.openssl()):
        pytest.skip("nginx, Caddy or OpenSSL is not installed")
    with contextlib.ExitStack() as stack:

        def start(kind, configuration, base=None):
            port, config = servers.free_port(), Config()
            proxy = stack.enter_context(kind(configuration, port))
            if base is not None:
                trusted = (ipaddress.ip_network("127.0.0.1"),)
                config = Config(origin=proxy.url, public=True, base=base, proxies=trusted)
            stack.enter_context(showroom.server(port=port, config=config))
            return proxy.url + (base or "")

        yield start


def without(*words):
    return "\n".join(line for line in NGINX.splitlines() if not any(w in line for w in words))


def upload(page):
    file = {"name": "game.json", "mimeType": "application/json", "buffer": LARGE_RECORD}
    page.get_by_role("link", name="My page").click()
    page.locator("input[type=file]").set_input_files(file)


@pytest.mark.parametrize("name", SET_UPS)
def test_all_works_behind_the_manuals_proxies(behind, new_page, caplog, name):
    site, failed = behind(*SET_UPS[name]), []
    host, guest = (new_page(ignore_https_errors=True) for _ in range(2))
    for page in (host, guest):
        page.on("response", lambda answer: answer.status >= 400 and failed.append(answer.url))

    def links_stay_on_the_site():
        links = host.locator("a[href], img, link").evaluate_all(
            "all => all.map(a => a.href ?? a.src)"
        )
        assert [link for link in links if not link.startswith(f"{site}/")] == []

    link = create_room(host, site, "Ada")
    assert re.fullmatch(rf"{site}/room/\w{{6}}", link)
    links_stay_on_the_site()
    join(guest, link, "Bo")
    button(host, "Start").click()
    move(play_until([host, guest], "Roll"), "Roll")
    guest.reload()
    expect(guest.locator(".piece")).to_have_count(4)
    (cookie,) = guest.context.cookies()
    assert (cookie["secure"], cookie["path"]) == (True, SET_UPS[name][2] or "/")

    host.goto(f"{site}/")
    expect(host.locator(".listing")).to_have_count(1)
    links_stay_on_the_site()
    host.get_by_role("link", name="How to play").click()
    expect(host).to_have_url(f"{site}/rules")
    host.go_back()
    upload(host)
    expect(host).to_have_url(re.compile(f"{site}/replay/"))
    expect(host.locator(".piece")).to_have_count(2)
    links_stay_on_the_site()
    assert (failed, caplog.messages, host.locator(".proxy-notice").count()) == ([], [], 0)


def test_a_bare_nginx_loads_the_page_which_names_host(behind, new_page, caplog):
    page = new_page(ignore_https_errors=True)
    page.goto(behind(proxies.Nginx, without("proxy_set_header", "proxy_http_version")))
    expect(page.locator(".proxy-notice")).to_contain_text("pass on a header: Host")
    button(page, "Create a room").click()
    expect(page.locator(".toast")).to_contain_text("Host header")
    assert caplog.text.count("pass on the Host header") == 1


@pytest.mark.parametrize("header", ["Upgrade", "Connection"])
def test_a_socket_that_loses_a_header_is_explained(behind, new_page, caplog, header):
    page = new_page(ignore_https_errors=True)
    page.goto(behind(proxies.Nginx, without(header), ""))
    button(page, "Create a room").click()
    expect(page.locator(".banner")).to_contain_text("Upgrade and Connection headers")
    assert caplog.text.count("without its Upgrade and Connection headers") == 1


def test_with_tls_and_no_flags_invites_say_https_and_a_413_is_explained(behind, new_page, caplog):
    site = behind(proxies.Nginx, without("X-Forwarded", "client_max_body_size"))
    page = new_page(ignore_https_errors=True)
    assert create_room(page, site, "Ada").startswith(f"{site}/room/")
    notice = page.locator(".proxy-notice")
    expect(notice).to_contain_text("X-Forwarded-Proto, X-Forwarded-For")
    assert all(f"an X-Forwarded-{each} header" in caplog.text for each in ("Proto", "For"))
    button(notice, "Close").click()
    page.goto(site)
    upload(page)
    expect(page.get_by_role("dialog")).to_contain_text("client_max_body_size")
    expect(notice).to_be_hidden()


def test_a_path_that_the_server_was_not_given_is_no_blank_page(behind, new_page):
    page = new_page(ignore_https_errors=True)
    page.goto(behind(*SET_UPS["nginx, path stripped"][:2]) + "/games/")
    expect(page.get_by_text("--public-url")).to_be_visible()
