"""What a chat shows for an invite."""

import html
import re

from passgo.rooms.protocol import commands as c


async def card(site, code):
    page = await (await site.http.get(f"{site.next_url()}/room/{code}")).text()
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"<>]*)" />', page)
    return {name: html.unescape(value) for name, value in tags}


async def test_it_names_the_host_and_counts_the_free_seats(open_site):
    site = await open_site(origin="https://example.org", public=True, base="/games")
    ada, name = site.browser(), '"><b>="./ & </head>'
    await ada.request("PUT", "/api/me", json={"name": name})
    host = await ada.join(await ada.create())
    shown = await card(site, host.code)
    assert shown["title"] == f"{name}'s game of Pass Go"
    assert shown["description"].startswith("3 free seats of 4")
    assert shown["image"] == "https://example.org/games/icons/512.png"
    assert len((await host.sync()).room.members) == 1
    guests = [await site.browser().join(host.code) for _ in range(2)]
    assert (await card(site, guests[0].code.lower()))["description"].startswith("1 free seat of")
    await host.do(c.Start)
    assert "has begun" in (await card(site, host.code))["description"]


async def test_a_miss_is_a_wrong_code_and_then_a_hit_shows_nothing(open_site):
    site = await open_site(limits={"loopback": True, "wrong_codes_per_address_minute": 2})
    code = await site.browser().create()
    hits = [await card(site, code) for _ in range(3)]
    misses = [await card(site, "BCDFGH") for _ in range(2)]
    assert hits[-1] != misses[0] == await card(site, code)
    assert (await site.browser().request("GET", f"/api/rooms/{code}")).status == 429
