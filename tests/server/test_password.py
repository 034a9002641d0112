"""A private server."""

import re
import subprocess
import sys

import pytest

from passgo.client.join import CannotJoin, sign_in
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player
from tests.server.test_permissions import BODIES
from tools import servers

PASSWORD = "Café sésame"


async def give(browser, password=PASSWORD):
    return (await browser.request("POST", "/api/password", json={"password": password})).status


async def finished_game(site):
    host, guest = await site.table(player(), player())
    await host.do(c.Abandon)
    return host, guest


async def test_each_way_to_make_or_list_rooms_needs_it_and_an_invite_does_not(open_site, either):
    site = await open_site(password=PASSWORD, **either)
    code, ada = (await finished_game(site))[0].code, site.browser()
    rows = [row for row in BODIES if not re.search("/me|password|notices|puzzles", row)]
    asked = [("GET /api/rooms", {}), *((row, BODIES[row]) for row in rows)]
    asked += [("POST /api/rooms", {"json": {"kind": kind}}) for kind in ("public", "quick", "bots")]

    async def statuses(browser):
        return {
            (await browser.request(*row.format(code=code).split(), **body)).status
            for row, body in asked
        }

    assert (await statuses(ada), (await ada.get("/api/me"))["locked"]) == ({401}, True)
    assert (await give(ada), await give(ada)) == (204, 204)
    assert (await statuses(ada), (await ada.get("/api/me"))["locked"]) == ({200, 201}, False)

    assert await statuses(site.browser(headers={"Cookie": ""})) == {401}
    guest, invited = site.browser(), await ada.create()
    assert (await guest.join(invited)).you.seat == 1
    assert await guest.get(f"/api/rooms/{code}/replay")
    lists = [await each.get("/api/rooms") for each in (ada, guest)]
    assert [bool(each["public"]) for each in lists] == [True, False]
    assert [game["code"] for game in lists[1]["mine"]] == [invited]
    del asked[0]
    assert await statuses(guest) == {401}


async def test_a_guest_may_join_a_rematch_but_not_open_one(open_site, either):
    host, guest = await finished_game(await open_site(password=PASSWORD, **either))
    assert "password" in await guest.refused(c.Rematch)
    await give(host.browser)
    await host.do(c.Rematch)
    await guest.do(c.Rematch)
    assert (await guest.browser.join(guest.room.rematch)).you.seat == 1


async def test_it_lasts_until_the_password_changes_and_is_not_stored(open_site):
    site = await open_site(password=PASSWORD)
    ada, phone = site.browser(), site.browser()
    assert await give(ada, "Cafe\u0301 se\u0301same ") == 204
    link = await (await ada.request("POST", "/api/me/link")).json()
    await phone.request("PUT", "/api/me/identity", json=link)
    await site.restart()
    assert [(await each.get("/api/me"))["locked"] for each in (ada, phone)] == [False, True]
    assert not any(PASSWORD.encode() in path.read_bytes() for path in site.data.iterdir())
    site.configure(password="another")
    await site.restart()
    assert (await ada.get("/api/me"))["locked"]


async def test_guesses_are_limited_even_from_this_machine_and_with_new_cookies(open_site):
    site = await open_site(password=PASSWORD)
    wrong = [await give(site.browser(), guess) for guess in ("", "a", "café sésame", "b", "c", "d")]
    assert (wrong, await give(site.browser())) == ([403] * 5 + [429], 429)
    await site.wait(12)
    assert await give(site.browser()) == 204


async def test_join_can_give_it_and_needs_none(open_site):
    site = await open_site(password=PASSWORD)
    for password, locked in ((PASSWORD, False), (None, True)):
        bot = site.browser(secret=await sign_in(site.next_url(), "Bot", None, password))
        assert (await bot.get("/api/me"))["locked"] == locked
    with pytest.raises(CannotJoin, match="not the password"):
        await sign_in(site.next_url(), "Bot", None, "wrong")


def test_load_gives_it_also_under_a_path():
    flags = ("--password", PASSWORD, "--public-url", "http://example.org/games")
    with servers.Node(*flags) as node:

        def load(*more):
            arguments = ["load", f"{node.url}/games", "--rooms=2", "--seconds=0.1", *more]
            ended = subprocess.run(
                [sys.executable, "-m", "passgo", *arguments],
                capture_output=True,
                text=True,
                check=False,
            )
            return ended.stdout + ended.stderr

        assert " 0 lost" in load("--password", PASSWORD)
        assert "not the password" in load("--password", "wrong")
        assert "needs its password" in load()
