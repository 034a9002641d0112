"""Opening, listing, sleeping and deleting rooms."""

import asyncio
from collections import Counter

import pytest

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from tests.engine.kit import player
from tests.server.kit import Browser, eventually

DAY = 86_400


@pytest.fixture
def site(any_site):
    return any_site


async def listed(site):
    return [room["code"] for room in (await site.browser().get("/api/rooms"))["public"]]


async def status(site, code):
    return (await site.browser().request("GET", f"/api/rooms/{code}")).status


async def leave(site, *tabs):
    for tab in tabs:
        await tab.socket.close()
    drivers = [node.hub.awake.get(tabs[0].code) for node in site.nodes]
    await eventually(lambda: not any(driver.room.links for driver in drivers if driver))


async def test_quick_play_joins_the_fullest_public_lobby_and_never_a_private_one(site):
    hosts = [site.browser() for _ in range(3)]
    codes = [await h.create(k) for h, k in zip(hosts, ("public", "public", "private"), strict=True)]
    tabs = [await host.join(code) for host, code in zip(hosts, codes, strict=True)]
    tabs += [await site.browser().join(code) for code in (codes[1], codes[2], codes[2])]
    assert await listed(site) == await listed(site) == [codes[1], codes[0]]
    assert await site.browser().create("quick") == codes[1]

    tabs += [await site.browser().join(codes[1]) for _ in range(2)]
    assert await site.browser().create("quick") == codes[0]


async def test_quick_play_opens_a_lobby_that_the_next_person_finds(site):
    assert await site.browser().create("quick") == await site.browser().create("quick")


async def test_a_crowd_that_clicks_quick_play_at_once_all_get_seats(open_site):
    site = await open_site()
    crowd = [site.browser() for _ in range(10)]
    codes = await asyncio.gather(*(person.create("quick") for person in crowd))
    tabs = await asyncio.gather(*map(Browser.join, crowd, codes))
    assert sorted(Counter(tab.room.code for tab in tabs).values()) == [2, 4, 4]


async def test_a_public_lobby_is_listed_again_once_its_host_is_back_after_a_restart(site):
    host = site.browser()
    tab = await host.join(await host.create("public"))
    await site.stop(tab)
    await site.start()
    assert await listed(site) == []
    back = await host.join(tab.code)
    assert await listed(site) == [back.code]


async def test_a_code_is_read_in_any_case_and_with_spaces(site):
    code = await site.browser().create()
    typed = f"%20{code[:3].lower()}%20{code[3:]}"
    assert (await site.browser().get(f"/api/rooms/{typed}"))["code"] == code
    assert (await site.browser().join(typed)).room.code == code
    assert (await site.browser().join("NOSUCH")).turned_away == "gone"


async def test_a_game_sleeps_with_its_clock_stopped_and_looking_at_it_does_not_wake_it(site):
    ada, bo = await site.table(player(), player(), room={"turn_timer": 120})
    await leave(site, ada, bo)
    await site.wait(601)
    played = await ada.browser.played(ada.code)
    assert not any(node.hub.awake for node in site.nodes)
    assert await site.hub.store.rooms_running() == 0

    await site.wait(DAY)
    back = await bo.browser.join(bo.code, node=-1)
    assert (back.game.step, played) == (0, [])
    assert back.seconds_left(back.waiting[1]) == 120


async def test_an_empty_public_lobby_is_deleted(site):
    code = await site.browser().create("public")
    await site.wait(599)
    assert await status(site, code) == 200
    await site.wait(2)
    assert await status(site, code) == 404


async def test_a_game_is_kept_for_the_set_time_after_its_last_action(open_site, either):
    site = await open_site(keep_days=2, **either)
    ada, bo = await site.table(player(), player(), room={"turn_timer": 0})
    await site.wait(DAY)
    await ada.act(a.Roll)
    await leave(site, ada, bo)
    await site.wait(2 * DAY - 60)
    assert await status(site, ada.code) == 200
    await site.wait(3700)
    assert await status(site, ada.code) == 404
    assert (await ada.browser.get("/api/rooms"))["mine"] == []


async def test_no_wrong_date_deletes_a_room(site, caplog):
    ada = site.browser()
    codes = [await ada.create(kind) for kind in ("bots", "private")]
    await site.wait(2 * 3600)
    for days in (91, 182, 4000, -4000, 0):
        site.clock.wrong_by = days * DAY
        await site.restart()
        await site.wait(3600)
        site.clock.wrong_by += 91 * DAY
        await site.wait(3600)
    assert [await status(site, code) for code in codes] == [200, 200]
    assert not caplog.records


@pytest.mark.parametrize("wrong_by", [-4000 * DAY, 4000 * DAY])
async def test_a_room_made_under_a_wrong_date_lasts_as_long_as_any(
    open_site, either, caplog, wrong_by
):
    site = await open_site(keep_days=1, **either)
    site.clock.wrong_by = wrong_by
    game, lobby = [await site.browser().create(kind) for kind in ("bots", "private")]
    await site.wait(DAY / 2)
    site.clock.wrong_by = 0
    await site.restart()
    await site.wait(DAY / 2)
    assert await status(site, game) == 200
    await site.wait(3600)
    assert [await status(site, game), await status(site, lobby)] == [404, 200]
    (logged,) = caplog.records
    assert (logged.levelname, "games 1, lobbies 0" in logged.message) == ("WARNING", True)


async def test_a_rematch_is_a_room_that_anyone_can_reach(site):
    ada, bo = await site.table(player(), player())
    await ada.do(c.Abandon)
    await bo.do(c.Rematch)
    tabs = [await tab.browser.join(bo.room.rematch) for tab in (bo, ada)]
    assert [(tab.room.phase, tab.you.seat) for tab in tabs] == [("lobby", 1), ("lobby", 0)]


async def test_a_code_that_is_taken_is_drawn_again(site):
    first = await site.browser().create()
    for node in site.nodes:
        node.hub.resources.entropy.seed(1)
    assert await site.browser().create() != first


async def test_only_those_in_a_live_game_get_its_record(site):
    ada, _ = await site.table(player(), player(), seed="the-seed")
    path = f"/api/rooms/{ada.code}/record"
    assert (await site.browser().request("GET", path)).status == 403
    assert "seed" not in await ada.browser.get(path)
    await ada.do(c.Abandon)
    assert (await site.browser().get(path))["seed"] == "the-seed"
