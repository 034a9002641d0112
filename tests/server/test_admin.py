"""`passgo admin`, beside a running server or cluster, and with none."""

import json
import re

import pytest

from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import TurnedAway
from passgo.server import admin_console
from passgo.server.runtime import room_requests as node_side
from passgo.server.store.sqlite_files import FILE_NAME
from tests.engine.kit import player
from tests.server.kit import command
from tests.server.released.make import FOLDER


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(node_side, "POLL_SECONDS", 0.02)


async def admin(site, *arguments, status=0):
    cluster = site.config.cluster
    place = ("--database", cluster.database) if cluster else ("--data", site.data)
    result = await command("admin", *arguments, *place)
    assert result.exit_code == status, (result.output, result.exception)
    return result.output


async def test_rooms_are_listed_by_size_and_a_name_stays_text(any_site):
    assert await admin(any_site, "rooms") == "0 rooms, 0.0 KiB.\n"
    host, _ = await any_site.table(player(), player())
    lobby = await any_site.browser().create()
    await host.do(c.Rename, "A\u202eda")

    async def sizes():
        rooms = json.loads(await admin(any_site, "rooms", "--json"))["rooms"]
        return {room["code"]: room["bytes"] for room in rooms}

    before = await sizes()
    for _ in range(20):
        await host.do(c.Say, "é" * 300)
    after = await sizes()
    assert list(after) == [host.code, lobby]
    assert 12_000 < after[host.code] - before[host.code] < 14_000
    assert after[lobby] == before[lobby] > 500
    assert "A\\u202eda, Bo\n" in await admin(any_site, "rooms")
    assert re.search(r"2  plays +Bo\n", await admin(any_site, "people", host.code))


async def test_an_ended_game_has_no_loser_and_keeps_its_record(any_site):
    host, guest = await any_site.table(player(), player())
    link = f"https://example.org/room/{host.code.lower()}?watch"
    assert await admin(any_site, "end", link) == await admin(any_site, "end", host.code)
    await guest.until(lambda tab: tab.room.phase == "over")
    await guest.sync()
    assert [beat.text for beat in guest.beats] == ["Whoever runs the server ended the game."]
    assert guest.game.view.winner is None
    assert (await host.browser.get("/api/me/page"))["totals"]["losses"] == 0
    assert await host.browser.get(f"/api/rooms/{host.code}/replay")
    lobby = await host.browser.create()
    assert "Delete it instead" in await admin(any_site, "end", lobby, status=1)


async def test_a_deleted_room_is_gone_for_all_and_others_play_on(any_site):
    tabs, (other, _) = [await any_site.table(player(), player()) for _ in range(2)]
    await admin(any_site, "delete", tabs[0].code)
    for tab in tabs:
        assert "deleted" in (await tab.hear(TurnedAway)).reason
        assert (await tab.browser.join(tab.code)).turned_away == "gone"
        assert (await tab.browser.get("/api/rooms"))["mine"] == []
    await other.do(c.Say, "Still here")
    assert "there is no room" in await admin(any_site, "delete", tabs[0].code, status=1)
    assert "there is no room" in await admin(any_site, "delete", "\udcff", status=1)


async def test_a_ban_holds_in_every_room_and_on_every_device_until_it_is_lifted(any_site):
    host, pest = await any_site.table(player(), player())
    phone, lobby = any_site.browser(), await pest.browser.join(await pest.browser.create())
    heir = await host.browser.join(lobby.code)
    link = await (await pest.browser.request("POST", "/api/me/link")).json()
    await phone.request("PUT", "/api/me/identity", json=link)
    waiting = await pest.browser.connect(host.code)

    assert "is nobody" in await admin(any_site, "ban", host.code, "Cy", status=1)
    assert await admin(any_site, "ban", host.code, "bo") == await admin(
        any_site, "ban", host.code, 2
    )
    for tab in (pest, lobby):
        assert "banned" in (await tab.hear(TurnedAway)).reason
    await host.until(lambda tab: tab.room.seats[1].stand_in)
    await heir.until(lambda tab: tab.room.host == tab.you.member)
    for node in any_site.nodes:
        await node.hub.admin.catch_up()
    await waiting.send(c.Hello(c.PROTOCOL))
    assert "banned" in (await waiting.next()).reason
    await phone.request("DELETE", "/api/me")
    for browser in (pest.browser, phone):
        assert (await browser.join(host.code)).turned_away == "removed"
        assert (await browser.request("POST", "/api/rooms", json={"kind": "bots"})).status == 403
        assert (await browser.request("GET", "/api/me/data")).ok

    key, name = (await admin(any_site, "bans")).split()
    assert (name, await admin(any_site, "unban", key)) == ("Bo", "Bo may come back.\n")
    assert await phone.create()
    assert "is not banned" in await admin(any_site, "unban", "Bo", status=1)


async def test_with_no_server_it_does_the_work_itself(any_site):
    games = [await any_site.table(player(), player()) for _ in range(3)]
    ended, deleted, kept = (tabs[0].code for tabs in games)
    await any_site.stop(*(tab for tabs in games for tab in tabs))
    await admin(any_site, "end", ended)
    await admin(any_site, "delete", deleted)
    await admin(any_site, "ban", kept, "Ada")
    (key,) = re.findall(rf"/room/{kept}#move=(\w+)  Bo", await admin(any_site, "links", kept))
    await any_site.start()
    visitor = any_site.browser()
    assert (await visitor.get(f"/api/rooms/{ended}"))["phase"] == "over"
    assert (await visitor.join(deleted)).turned_away == "gone"
    back = await visitor.join(kept, move_key=key)
    assert (back.you.seat, back.room.seats[0].stand_in) == (1, True)


async def test_a_room_beyond_repair_can_be_deleted(any_site):
    code = await any_site.browser().create()
    await any_site.restart()
    await any_site.hub.store._write("UPDATE rooms SET checksum = 0")
    await any_site.hub.store._write("DELETE FROM setups")
    assert "can only be deleted" in await admin(any_site, "end", code, status=1)
    await admin(any_site, "delete", code)
    assert code not in await admin(any_site, "rooms")


async def test_a_request_that_nobody_answers_is_withdrawn(open_site, monkeypatch):
    monkeypatch.setattr(node_side, "POLL_SECONDS", 3600)
    monkeypatch.setattr(admin_console, "ANSWER_SECONDS", 0)
    site = await open_site()
    code = await site.browser().create()
    assert "did not answer" in await admin(site, "delete", code, status=1)
    await site.hub.admin.catch_up()
    assert code in await admin(site, "rooms")


async def test_a_wrong_folder_or_an_older_database_is_left_as_it_is(tmp_path):
    assert "no saved games" in (await command("admin", "rooms", "--data", tmp_path)).output
    assert list(tmp_path.iterdir()) == []
    old = (FOLDER / "0.1.0.sqlite3").read_bytes()
    (tmp_path / FILE_NAME).write_bytes(old)
    assert "older release" in (await command("admin", "end", "B", "--data", tmp_path)).output
    assert (tmp_path / FILE_NAME).read_bytes() == old
