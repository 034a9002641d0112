"""Rooms, people, bans and backups on the host's page, on one node and on two."""

from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import TurnedAway
from passgo.server.backups.daily import KEPT
from passgo.server.runtime import room_requests
from tests.engine.kit import player
from tests.server.hosting.kit import Operator
from tests.server.kit import command


async def test_the_page_does_what_the_command_does(open_site, either, monkeypatch):
    monkeypatch.setattr(room_requests, "POLL_SECONDS", 0.02)
    site = await open_site(host_key="k" * 32, **either)
    operator, (host, pest) = Operator(site), await site.table(player(), player())
    await site.wait(1)
    lobby, room = await host.browser.create(), f"/rooms/{host.code}"
    listed = await operator.ask("GET", "/rooms?count=1")
    assert ([each["code"] for each in listed["rooms"]], listed["total"]) == ([lobby], 2)
    (found,) = (await operator.ask("GET", f"/rooms?code={host.code.lower()}"))["rooms"]
    assert (found["phase"], found["players"], found["bytes"] > 500) == ("live", ["Ada", "Bo"], True)
    assert [each["name"] for each in await operator.ask("POST", f"{room}/links")] == ["Ada", "Bo"]

    # A name that is another's number must not shield either of them.
    await host.do(c.Rename, "2")
    people = await operator.ask("GET", f"{room}/people")
    assert people[1] == {"number": 2, "name": "Bo", "plays": True, "hosts": False, "you": False}
    mine = Operator(site)
    mine.browser = host.browser
    assert [each["you"] for each in await mine.ask("GET", f"{room}/people")] == [True, False]
    await operator.ask("POST", f"{room}/people/2/ban")
    assert "banned" in (await pest.hear(TurnedAway)).reason
    # A host who has banned their own browser can still undo it.
    operator.browser = pest.browser
    (ban,) = await operator.ask("GET", "/bans")
    for _ in range(2):
        await operator.ask("DELETE", f"/bans/{ban['id']}")
    assert (ban["name"], bool(await pest.browser.create())) == ("Bo", True)

    await operator.ask("POST", f"{room}/end")
    await host.until(lambda tab: tab.room.phase == "over")
    wrong = {
        ("POST", f"/rooms/{lobby}/end"): 409,
        ("POST", f"{room}/links"): 409,
        ("POST", f"{room}/people/9/ban"): 404,
        ("POST", f"{room}/people/Bo/ban"): 400,
        ("GET", "/rooms?count=-1"): 400,
        ("DELETE", "/rooms/%00"): 404,
    }
    assert {asked: (await operator.refused(*asked))[0] for asked in wrong} == wrong
    await operator.ask("DELETE", room)
    assert "deleted" in (await host.hear(TurnedAway)).reason
    assert (await operator.refused("DELETE", room))[0] == 404


async def test_in_a_cluster_nothing_is_switched_or_kept_and_each_node_has_a_key(open_site, cluster):
    site = await open_site(cluster=cluster)
    first, second = (node.hosting for node in site.nodes)
    assert (first.key.current() != second.key.current(), site.data.exists()) == (True, False)
    await site.stop_node(1)
    operator = Operator(site)
    assert (await operator.ask("GET"))["disk"] is None
    for asked in (("PUT", "/network"), ("PUT", "/tunnel"), ("PUT", "/password"), ("POST", "/stop")):
        assert "--database" in (await operator.refused(*asked))[1]


async def test_a_downloaded_backup_restores_and_many_push_out_no_daily_one(open_site, tmp_path):
    site = await open_site(backups=tmp_path / "backups")
    operator = Operator(site)
    assert (await operator.ask("GET"))["last_backup"] is None
    assert (await operator.refused("GET", "/backup"))[0] == 404
    await site.browser().create()
    await site.wait(3600)
    (daily,) = site.hub.backups.files()
    code = await site.browser().create()
    for _ in range(KEPT + 1):
        assert await operator.ask("POST", "/backup") == {"faults": []}
    assert site.hub.backups.files()[3:] == [daily]

    state = await operator.ask("GET")
    url, key = f"{site.nodes[0].url}/api/host/backup", {"Authorization": f"Bearer {operator.key}"}
    async with site.http.get(url, headers=key) as download:
        assert download.content_disposition.filename == state["last_backup"]["name"]
        (tmp_path / "file").write_bytes(await download.read())
    assert (tmp_path / "file").stat().st_size == state["last_backup"]["bytes"]
    restored = await command("restore", tmp_path / "file", "--data", tmp_path / "new")
    assert restored.exit_code == 0, restored.output
    assert await (await open_site(tmp_path / "new")).browser().get(f"/api/rooms/{code}")


async def test_with_backups_off_the_page_says_so(site):
    assert "--backups" in (await Operator(site).refused("POST", "/backup"))[1]
