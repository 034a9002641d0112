"""A newcomer's name, and the results of a game that someone joined late."""

import pytest

from passgo.rooms.people.names import generated_name
from passgo.rooms.protocol import commands as c
from tests.server.kit import Browser
from tests.server.playing import begun, page, resign


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("de-AT,de;q=0.9,en;q=0.8", "de"), ("it, FR-ca;q=0.5", "fr"), ("es", "es"), (";,*", "en")],
)
async def test_a_new_name_is_in_the_browsers_language_until_one_is_chosen(site, accepted, language):
    browser = Browser(site, headers={"Accept-Language": accepted})
    name = generated_name(browser.person, language)
    host = await browser.join(await browser.create())
    guest = await browser.join(await site.browser().create())
    assert (await browser.get("/api/me"))["name"] == (await page(browser))["name"] == name
    assert host.room.seats[0].name == guest.room.seats[1].name == name
    await browser.request("PUT", "/api/me", json={"name": "Ada"})
    assert (await browser.get("/api/me"))["name"] == "Ada"


async def test_a_hello_names_the_language_that_the_reader_chose(site):
    browser = Browser(site, headers={"Accept-Language": "de"})
    guest = await browser.join(await site.browser().create(), language="fr")
    assert guest.room.seats[1].name == generated_name(browser.person, "fr")


async def test_the_banks_name_is_not_kept(site):
    response = await site.browser().request("PUT", "/api/me", json={"name": "La Banque"})
    assert (response.status, (await response.json())["phrase"]["key"]) == (400, "room.name.bank")


@pytest.mark.parametrize("host_wins", [False, True])
async def test_a_latecomer_is_not_rated_and_the_host_can_only_lose(site, host_wins):
    (host,) = await begun(site.browser(), bots=["smartest"])
    late = await site.browser().join(host.code, knock=True)
    await host.do(c.GiveSeat, 1, late.you.member)
    await resign(site, *((late, host) if host_wins else (host, late)))
    (hosts,), (lates,) = [(await page(tab.browser))["games"] for tab in (host, late)]
    assert [hosts["outcome"], lates["outcome"]] == (
        ["won", "lost"] if host_wins else ["lost", "won"]
    )
    assert hosts["change"] is None if host_wins else hosts["change"] < 0
    assert (lates["change"], lates["unrated"]) == (None, "latecomer")
    assert hosts["players"][1] == {"name": "Bolt", "token": "cat", "level": "smartest"}
