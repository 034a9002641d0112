"""My page: which games count, that each counts once, and who may see or take it."""

import asyncio
import io
import json
import shutil
import zipfile

import pytest

from passgo.engine.formats.record import read_record
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import Rating
from passgo.server.runtime.outbox import Outbox
from passgo.server.runtime.scorer import Scorer
from passgo.server.store.sqlite_files import FILE_NAME
from tests.records.kit import FINISHED
from tests.server.backups.test_copies import source_of
from tests.server.playing import begun, duel, link_of, page, resign, totals, use
from tests.server.released.make import FOLDER, SECRETS
from tests.server.test_commands import command

DAY = 86_400


async def restart(site, *tabs):
    for tab in tabs:
        await tab.socket.close()
    await site.restart()


async def test_a_win_and_a_resignation_move_both_ratings_and_the_record_between_them(any_site):
    ada, bo = any_site.browser(), any_site.browser()
    await bo.request("PUT", "/api/me", json={"name": "<b>Bo"})
    won, _ = await duel(any_site, ada, bo)
    mine, theirs = await page(ada), await page(bo)
    (game,), (lost,) = mine["games"], theirs["games"]
    assert (game["code"], game["outcome"], game["place"], lost["place"]) == (won.code, "won", 1, 2)
    assert game["change"] == pytest.approx(-lost["change"])
    assert game["rating"] == pytest.approx(1500 + game["change"])
    assert game["change"] > 20
    assert [(r["name"], r["ahead"], r["behind"]) for r in mine["rivals"]] == [("<b>Bo", 1, 0)]
    assert (theirs["rivals"][0]["ahead"], theirs["rivals"][0]["behind"]) == (0, 1)

    again, _ = await begun(bo, ada)
    shown = Rating(round(game["rating"]), provisional=True)
    assert again.room.seats[1].rating == shown
    assert ada.person not in "".join(again.texts) + json.dumps(theirs)
    assert await totals(any_site.browser()) == (0, 0, 0, 0)


async def test_abandoning_is_the_hosts_loss_and_nobodys_win(site):
    ada, bo = await begun(site.browser(), site.browser())
    await ada.do(c.Abandon)
    assert [await totals(tab.browser) for tab in (ada, bo)] == [(1, 0, 1, 1), (1, 0, 0, 0)]
    assert (await page(bo.browser))["games"][0]["place"] is None


async def test_a_loss_to_bots_counts_without_waiting_for_their_end_and_only_once(any_site):
    losses = []
    for level in ("easy", "smartest"):
        (tab,) = await begun(any_site.browser(), bots=(level, level))
        await resign(any_site, tab)
        (game,) = (await page(tab.browser))["games"]
        assert (tab.room.phase, game["place"]) == ("live", 3)
        losses.append(game["change"])
        await tab.do(c.Abandon)
        await any_site.wait(0)
        assert await totals(tab.browser) == (1, 0, 1, 1)
    assert losses[0] < losses[1] < 0


async def test_an_upload_is_no_game(site):
    ada = site.browser()
    assert (await ada.request("POST", "/api/replays", data=FINISHED.read_bytes())).ok
    assert (await page(ada))["games"] == []


async def test_a_server_that_dies_before_counting_counts_on_its_return(any_site, monkeypatch):
    ada, bo = any_site.browser(), any_site.browser()
    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "deliver", lambda *_, **__: asyncio.sleep(0))
        tabs = await duel(any_site, ada, bo)
        assert await totals(ada) == (0, 0, 0, 0)
    for _ in range(2):
        await restart(any_site, *tabs)
        assert (await any_site.hub.store.careers.of(ada.person))[:4] == (1, 1, 0, 1)
        tabs = [await ada.join(tabs[0].code)]


async def test_games_that_many_count_at_once_each_count_once_and_in_turn(any_site, monkeypatch):
    ada, bo = any_site.browser(), any_site.browser()
    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "deliver", lambda *_, **__: asyncio.sleep(0))
        for _ in range(4):
            await duel(any_site, ada, bo)
    hubs = [node.hub for node in any_site.nodes]
    rooms = await hubs[0].store.outbox.rows()
    racing = [
        Scorer(hub.store, hub.stored_room).count(row.code, row.date)
        for hub in hubs * 2
        for row in rooms
    ]
    await asyncio.gather(*racing, return_exceptions=True)
    assert (await totals(ada), await totals(bo)) == ((4, 4, 0, 4), (4, 0, 4, 4))
    found = await page(ada)
    assert sum(game["change"] for game in found["games"]) + 1500 == pytest.approx(
        found["games"][0]["rating"]
    )
    assert found["rivals"][0]["games"] == 4
    assert [game["number"] for game in (await page(ada, "?before=3"))["games"]] == [2, 1]
    assert (await ada.request("GET", "/api/me/page?before=x")).status == 400


async def test_results_and_the_name_outlive_the_room_and_a_backup_carries_them(
    open_site, either, tmp_path
):
    site = await open_site(keep_days=1, **either)
    ada = site.browser()
    await ada.request("PUT", "/api/me", json={"name": "Ada"})
    tabs = await duel(site, ada, site.browser())
    key = await link_of(ada)
    await restart(site, *tabs)
    await site.wait(3 * DAY)
    kept = await page(ada)
    assert (kept["name"], kept["games"][0]["code"], kept["totals"]["wins"]) == ("Ada", None, 1)

    (tmp_path / "copy").mkdir()
    assert (await command("backup", tmp_path / "copy" / FILE_NAME, *source_of(site))).exit_code == 0
    phone = (await open_site(folder=tmp_path / "copy")).browser()
    await use(phone, key)
    assert await page(phone) == kept | {"borrowed": True, "other_devices": 1}


async def test_copy_carries_results_to_postgres(site, open_site, cluster):
    ada = site.browser()
    tabs = await duel(site, ada, site.browser())
    await link_of(ada)
    await ada.get(f"/api/rooms/{tabs[0].code}/review")
    kept = await page(ada)
    await site.stop(*tabs)
    assert (
        await command("copy", "--data", site.data, "--database", cluster.database)
    ).exit_code == 0
    assert await page((await open_site(cluster=cluster)).browser(secret=ada.secret)) == kept


async def test_the_finished_game_of_release_0_1_is_listed_with_its_accuracy(open_site, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(FOLDER / "0.1.0.sqlite3", tmp_path / "old" / FILE_NAME)
    site = await open_site(folder=tmp_path / "old", model=True)
    await site.wait(0)
    found = await page(site.browser(secret=SECRETS["ada"]))
    (game,) = found["games"]
    assert (game["code"], game["place"], game["unrated"]) == ("F63JRQ", 2, "old")
    assert (0 < game["accuracy"] < 100, game["pending"]) == (True, False)
    assert [(rival["name"], rival["ahead"]) for rival in found["rivals"]] == [("Rosy Heron", 1)]


async def test_a_review_is_not_made_again_after_a_restart(any_site, monkeypatch):
    ada = any_site.browser()
    made = await (await ada.request("POST", "/api/replays", data=FINISHED.read_bytes())).json()
    review = await ada.get(f"/api/rooms/{made['code']}/review")
    await any_site.restart()
    for node in any_site.nodes:
        monkeypatch.delattr(node.hub.reviewer, "_worker")
    assert await ada.get(f"/api/rooms/{made['code']}/review") == review


async def test_a_link_brings_the_page_and_the_seats_and_the_browser_can_go_back(any_site):
    ada, phone = any_site.browser(), any_site.browser()
    await duel(any_site, ada, phone)
    (live,) = await begun(ada, bots=("easy",))
    stale, key = await link_of(ada), await link_of(ada)
    assert await use(phone, stale) == 404
    owner = await (await phone.request("POST", "/api/me/link/owner", json={"key": key})).json()
    assert (owner["games"], owner["is_you"], await totals(phone)) == (1, False, (1, 0, 1, 1))
    assert [await use(phone, key), await use(phone, key)] == [200, 200]
    assert await totals(phone) == (1, 1, 0, 1)
    assert (await phone.join(live.code)).you.seat == 0
    assert await phone.get("/api/me") == await ada.get("/api/me")
    await phone.request("DELETE", "/api/me/identity")
    assert await totals(phone) == (1, 0, 1, 1)


@pytest.mark.parametrize("keeper", [0, 1])
async def test_revoking_leaves_the_identity_to_the_device_that_does_it(any_site, keeper):
    devices = [any_site.browser() for _ in range(3)]
    await duel(any_site, devices[0], any_site.browser())
    key = await link_of(devices[0])
    for device in devices[1:]:
        await use(device, key)
    await devices[keeper].request("DELETE", "/api/me/link")
    for device in devices:
        if device is not devices[keeper]:
            assert await use(device, key) == 404
            await device.request("DELETE", "/api/me/identity")
    assert [(await totals(each))[0] for each in devices] == [at == keeper for at in range(3)]


async def test_the_download_has_every_game_and_no_live_games_seed(site):
    ada = site.browser()
    won, _ = await duel(site, ada, site.browser())
    (live,) = await begun(ada, bots=("easy",))
    async with site.http.get(f"{site.next_url()}/api/me/data", headers=ada.headers) as response:
        archive = zipfile.ZipFile(io.BytesIO(await response.read()))
    (game,) = json.loads(archive.read("me.json"))["games"]
    assert (game["code"], game["outcome"]) == (won.code, "won")
    seeds = [read_record(archive.read(f"records/passgo-{t.code}.json")).seed for t in (won, live)]
    assert [*map(bool, seeds)] == [True, False]


async def test_deleting_leaves_nothing_of_mine_and_all_of_my_rivals(any_site):
    ada, bo, phone = (any_site.browser() for _ in range(3))
    await ada.request("PUT", "/api/me", json={"name": "Ada"})
    tabs = [*await duel(any_site, bo, ada), *await begun(ada, bots=("easy",))]
    await tabs[2].do(c.Abandon)
    host, _ = unfinished = await begun(bo, ada)
    await use(phone, await link_of(ada))
    assert (await ada.request("DELETE", "/api/me")).status == 204
    await host.do(c.Abandon)
    await restart(any_site, *tabs, *unfinished)
    for device in (ada, phone):
        assert await totals(device) == (0, 0, 0, 0)
        assert (await device.get("/api/me"))["name"] != "Ada"
        assert (await device.get("/api/rooms"))["mine"] == []
    assert (await bo.request("GET", f"/api/rooms/{tabs[2].code}")).status == 404
    assert (await any_site.hub.store.careers.of(ada.person)).games == 0
    theirs = await page(bo)
    assert (await totals(bo), theirs["rivals"]) == ((2, 1, 1, 2), [])
    assert "Ada" not in json.dumps(theirs)
