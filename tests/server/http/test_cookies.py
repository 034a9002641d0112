"""A player keeps their identity, whatever else the browser sends and however it comes."""

import asyncio

import pytest
from yarl import URL

from tests.server.http.test_routes import PUBLIC, first_visit

LOOKALIKE = b"passgo=" + b"x" * 43
NEIGHBOURS = [
    b'g_state={"i_p":1,"i_l":"a b"}',
    b'open="quote',
    b'close=quote"',
    b"nameless",
    b"=value",
    b"",
    "città=日本".encode(),
    b"latin=\xe9\xff",
    b"a[b]/c:d=\\",
    b"path=/; $Version=1; secure",
    b"passgo=",
    b"passgo=another-sites",
    b"not" + LOOKALIKE,
    LOOKALIKE + b"x",
    LOOKALIKE,
    b"; ".join(b"big%d=%s" % (n, b"v" * 4000) for n in range(16)),
]


async def answer_to(site, cookies, path=b"/api/me"):
    """Sent as bytes, since a client library would tidy them."""
    url = URL(site.next_url())
    reader, writer = await asyncio.open_connection(url.host, url.port)
    writer.write(b"GET %s HTTP/1.0\r\nHost: localhost\r\nCookie: %s\r\n\r\n" % (path, cookies))
    await writer.drain()
    answer = await reader.read()
    writer.close()
    return answer.decode()


@pytest.mark.parametrize("joint", [b"; ", b";", b", ", b"\r\nCookie: "])
async def test_no_cookie_of_a_neighbours_costs_a_player_their_identity(site, joint):
    ada = site.browser()
    code, ours = await ada.create(), f"passgo={ada.secret}"
    for theirs in NEIGHBOURS:
        for cookies in (theirs + joint + ours.encode(), ours.encode() + joint + theirs):
            assert f"Set-Cookie: {ours};" in await answer_to(site, cookies), theirs[:40]
            assert code in await answer_to(site, cookies, b"/api/rooms"), theirs[:40]


async def test_a_socket_finds_its_seat_among_large_and_odd_cookies(site):
    ada = site.browser()
    code = await ada.create()
    theirs = b"; ".join([NEIGHBOURS[0], NEIGHBOURS[-1], LOOKALIKE]).decode()
    ada.headers["Cookie"] = f"{theirs}; passgo={ada.secret}"
    assert (await ada.join(code)).you.seat == 0


async def test_a_person_with_only_a_name_is_told_from_a_lookalike(site):
    ada = site.browser()
    await ada.request("PUT", "/api/me", json={"name": "Ada"})
    assert '"Ada"' in await answer_to(site, LOOKALIKE + f"; passgo={ada.secret}".encode())
    assert '"Ada"' not in await answer_to(site, LOOKALIKE)


async def test_too_many_cookies_get_an_answer_that_says_what_to_do(site):
    sizes = (66_000, 250_000)
    for answer in await asyncio.gather(*(answer_to(site, b"a=" + b"v" * n) for n in sizes)):
        assert answer.startswith("HTTP/1.0 431")
        assert "over 64 KiB of cookies" in answer
        assert "Set-Cookie" not in answer


async def test_a_long_address_is_not_blamed_on_cookies(site):
    assert (await answer_to(site, b"", b"/" + b"a" * 9000)).startswith("HTTP/1.0 400")


@pytest.mark.parametrize(
    ("headers", "secure"),
    [
        ({}, False),
        ({"Host": "localhost:8000", "Referer": "http://localhost:8000/"}, False),
        ({"Host": "[::1]:8000"}, False),
        ({"Host": "192.0.2.5:8000"}, False),
        ({"Host": "den.local:8000"}, False),
        ({"Host": "games.example.org"}, True),
        ({"Host": "www.games.example.org"}, True),
        ({"X-Forwarded-Proto": "https"}, True),
        ({"Referer": "https://games.example.org/room/ABCDEF"}, True),
        ({"Origin": "https://games.example.org"}, True),
    ],
    ids=str,
)
async def test_an_https_sites_cookie_is_secure_except_on_a_plain_visit_to_the_machine(
    open_site, headers, secure
):
    site = await open_site(**PUBLIC)
    assert bool((await first_visit(site, **headers))["secure"]) == secure


async def test_a_public_address_that_is_a_number_stays_secure(open_site):
    site = await open_site(origin="https://192.0.2.5", public=True)
    assert (await first_visit(site, Host="192.0.2.5"))["secure"]
    assert not (await first_visit(site, Host="192.0.2.5:8000"))["secure"]
