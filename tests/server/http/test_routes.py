"""Identity, origins, headers, static files, invites and proxies."""

import gzip
import ipaddress
import re

import aiohttp
import pytest
import segno

from passgo.server.http.pages import STATIC

LOOPBACK = (ipaddress.ip_network("127.0.0.0/8"),)
PUBLIC = {"origin": "https://games.example.org", "public": True}


async def first_visit(site, path="/", **headers):
    return (await site.http.get(site.next_url() + path, headers=headers)).cookies["passgo"]


async def test_a_first_visit_gets_a_secret_that_scripts_and_other_sites_cannot_use(site):
    first, second = await first_visit(site), await first_visit(site, "/room/ABCDEF")
    assert (first["httponly"], first["samesite"], first["secure"]) == (True, "Lax", "")
    assert len(first.value) == 43
    assert first.value != second.value
    assert (await first_visit(site, Cookie=f"passgo={first.value}")).value == first.value
    assert len((await first_visit(site, Cookie="passgo=short")).value) == 43


async def test_the_secret_is_stored_only_as_a_hash(site):
    ada = site.browser()
    await ada.request("PUT", "/api/me", json={"name": "Ada"})
    await site.stop(await ada.join(await ada.create("bots")))
    stored = b"".join(path.read_bytes() for path in site.data.iterdir())
    assert ada.person.encode() in stored
    assert ada.secret.encode() not in stored


async def test_without_a_cookie_nothing_can_be_done_and_the_answer_says_why(site):
    nobody = site.browser(headers={"Cookie": ""})
    response = await nobody.request("POST", "/api/rooms", json={"kind": "bots"})
    assert response.status == 401
    assert "cookie" in (await response.json())["error"]
    assert "cookie" in (await nobody.join(await site.browser().create())).messages[0].reason


@pytest.mark.parametrize(
    "origin", ["https://other.example", "null", "http://127.0.0.1:1", "http://["]
)
async def test_another_sites_page_can_neither_open_a_socket_nor_write(site, origin):
    code, stranger = await site.browser().create(), site.browser(headers={"Origin": origin})
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await stranger.join(code)
    assert (await stranger.request("PUT", "/api/me", json={"name": "x"})).status == 403


@pytest.mark.parametrize("config", [{}, PUBLIC])
async def test_the_sites_own_page_can(open_site, config):
    site = await open_site(**config)
    own = site.browser(headers={"Origin": config.get("origin", site.next_url())})
    assert (await own.join(await own.create())).you.seat == 0


@pytest.mark.parametrize("path", ["/", "/room/ABCDEF", "/nothing", "/api/me", "/api/nothing"])
async def test_every_answer_carries_a_strict_policy_and_is_not_cached(site, path):
    headers = (await site.browser().request("GET", path)).headers
    policy = dict(
        rule.strip().split(" ", 1) for rule in headers["Content-Security-Policy"].split(";")
    )
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert policy["script-src"] == "'self'"
    assert "unsafe" not in str(policy)
    assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-store")


async def test_the_script_is_sent_compressed_and_cached_for_a_year(site):
    page = await (await site.browser().request("GET", "/")).text()
    path = re.search(r'src="(/assets/[^"]+\.js)"', page)[1]
    script = (STATIC / path[1:]).read_bytes()

    async def fetch(accepted):
        response = await site.http.get(
            site.next_url() + path, headers={"Accept-Encoding": accepted}, auto_decompress=False
        )
        assert response.headers["Cache-Control"] == "public, max-age=31536000, immutable"
        assert response.content_type == "text/javascript"
        return response.headers.get("Content-Encoding"), await response.read()

    assert await fetch("identity") == (None, script)
    assert await fetch("gzip, br") == ("br", (STATIC / f"{path[1:]}.br").read_bytes())
    encoding, body = await fetch("gzip")
    assert (encoding, gzip.decompress(body)) == ("gzip", script)


@pytest.mark.parametrize(
    "name", ["..%2Findex.html", "..%2F..%2Fapp.py", "no.js", "%00.js", "a" * 300 + ".js"]
)
async def test_only_the_clients_own_files_are_served(site, name):
    assert (await site.browser().request("GET", f"/assets/{name}")).status == 404


@pytest.mark.parametrize(
    ("config", "host", "origin"),
    [
        ({}, "localhost:8000", None),
        ({}, "den.example:8000", "http://den.example:8000"),
        ({"origin": "http://192.0.2.5:8000"}, "127.0.0.1:8000", "http://192.0.2.5:8000"),
        (PUBLIC, "inside.example:8000", "https://games.example.org"),
    ],
)
async def test_an_invite_and_its_qr_code_use_an_address_that_others_can_reach(
    open_site, config, host, origin
):
    ada = (await open_site(**config)).browser(headers={"Host": host})
    assert (await ada.get("/api/me"))["origin"] == origin
    code = await ada.create()
    drawn = await (await ada.request("GET", f"/api/rooms/{code}/qr.svg")).text()
    wanted = segno.make_qr(f"{origin or f'http://{host}'}/room/{code}").svg_inline()
    assert re.search(r' d="(M4 [^"]+)"', wanted)[1] in drawn


@pytest.mark.parametrize("host", ["a:b", "a b", "[", "a" * 3000, "a:99999"], ids=lambda h: h[:9])
async def test_a_malformed_host_is_refused(site, host):
    assert (await site.browser(headers={"Host": host}).request("GET", "/api/me")).status == 400


@pytest.mark.parametrize(("proxies", "believed"), [((), False), (LOOPBACK, True)])
async def test_forwarded_headers_are_believed_only_from_a_trusted_proxy(
    open_site, proxies, believed
):
    site = await open_site(proxies=proxies)
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "games.example.org"}
    assert bool((await first_visit(site, **headers))["secure"]) == believed
    me = await site.browser(headers=headers).get("/api/me")
    assert me["origin"] == ("https://games.example.org" if believed else None)


@pytest.mark.parametrize(
    "header",
    [
        {"X-Forwarded-Proto": "https"},
        {"Referer": "https://den.example/room/BCDFGH"},
        {"Passgo-Origin": "https://den.example"},
    ],
)
async def test_invites_say_https_if_the_page_or_its_proxy_does(site, header):
    ada = site.browser(headers={"Host": "den.example", **header})
    assert (await ada.get("/api/me"))["origin"] == "https://den.example"
    assert (await ada.request("GET", "/")).cookies["passgo"]["secure"]


async def test_a_direct_visit_without_the_base_keeps_its_cookie(open_site):
    site = await open_site(base="/games", **PUBLIC)
    assert (await first_visit(site))["path"] == "/"
    assert (await first_visit(site, "/games", Host="games.example.org"))["path"] == "/games"
    for path in ("/api/nothing", "/games/api/nothing"):
        assert (await site.browser().request("GET", path)).content_type == "application/json"
    stranger = site.browser(headers={"Origin": "https://other.example"})
    assert (await stranger.request("PUT", "/games/api/me", json={"name": "x"})).status == 403


async def test_a_socket_works_through_a_trusted_proxy(open_site):
    site = await open_site(proxies=LOOPBACK, **PUBLIC)
    ada = site.browser(headers={"X-Forwarded-For": "192.0.2.1", "Origin": PUBLIC["origin"]})
    assert (await ada.join(await ada.create())).you.seat == 0
    assert (await first_visit(site, **{"X-Forwarded-For": "192.0.2.1"}))["secure"]


async def test_metrics_are_counted_and_kept_off_the_public_port(open_site):
    site = await open_site(metrics=("127.0.0.1", 0))
    ada = site.browser()
    tab = await ada.join(await ada.create("bots"))
    await site.wait(60)
    played = len(await ada.played(tab.code))
    text = await (await site.http.get(site.nodes[0].metrics_url)).text()
    assert played > 0
    for line in ("passgo_rooms 1.0", "passgo_sockets 1.0", f"passgo_actions_total {played}.0"):
        assert line in text.splitlines()
    assert (await ada.request("GET", "/metrics")).status == 404
