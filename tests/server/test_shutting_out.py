"""Revoking, banning and deleting hold by the time that they are answered, on every node."""

import contextlib

import pytest

from passgo.rooms.protocol import commands as c
from passgo.server.runtime.room_requests import Admin
from tests.server.backups.test_copies import source_of
from tests.server.kit import command
from tests.server.playing import begun, link_of, my_rooms, page, totals, use


async def is_out(tab):
    """Whether it was turned away before a command that is sent now could be carried out."""
    with contextlib.suppress(ConnectionError):
        await tab.post(c.GiveUp)
    await tab.closed()
    return tab.turned_away == "removed"


@pytest.mark.parametrize("how", ["revoked", "revoked by the borrower", "signed out", "banned"])
async def test_a_browser_at_the_table_is_out_at_once(any_site, how):
    site, ada, phone = any_site, any_site.browser(), any_site.browser()
    first, bo = await begun(ada, site.browser())
    await use(phone, await link_of(ada))
    outs = [await phone.join(first.code, node) for node in range(len(site.nodes))]
    if how == "revoked":
        await ada.request("DELETE", "/api/me/link")
    elif how == "revoked by the borrower":
        await phone.request("DELETE", "/api/me/link")
        outs = [first]
    elif how == "signed out":
        await phone.request("DELETE", "/api/me/identity")
    else:
        await command("admin", "ban", first.code, first.you.member, *source_of(site))
        outs.append(first)
    assert [await is_out(tab) for tab in outs] == [True] * len(outs)
    assert not (await bo.sync()).room.seats[0].resigning


async def test_a_socket_that_held_back_its_hello_is_out_too(any_site):
    ada, phone = any_site.browser(), any_site.browser()
    code = await ada.create("bots")
    await use(phone, await link_of(ada))
    waiting = await phone.connect(code)
    await ada.request("DELETE", "/api/me/link")
    await waiting.send(c.Hello(c.PROTOCOL))
    assert (await waiting.next()).cause == "signed_out"


async def test_a_revoked_browser_cannot_use_a_link_that_it_made(any_site):
    ada, phone = any_site.browser(), any_site.browser()
    code = await ada.create("bots")
    await use(phone, await link_of(ada))
    key = (await (await phone.join(code)).do(c.AskMoveKey)).move_key
    await ada.request("DELETE", "/api/me/link")
    assert (await phone.join(code, move_key=key)).turned_away == "moved"
    assert (await ada.join(code)).you.seat == 0


async def test_revoking_takes_back_a_seat_that_the_other_browser_had_moved(site):
    ada, phone = site.browser(), site.browser()
    code = await ada.create("bots")
    await use(phone, await link_of(ada))
    key = (await (await phone.join(code)).do(c.AskMoveKey)).move_key
    await phone.request("DELETE", "/api/me/identity")
    moved = await phone.join(code, move_key=key)
    await ada.request("DELETE", "/api/me/link")
    await moved.closed()
    assert (await ada.join(code)).you.seat == 0


async def test_someone_banned_cannot_take_their_seat_back_from_an_earlier_browser(site):
    laptop = site.browser()
    host, pest = await begun(site.browser(), laptop)
    await site.browser().join(host.code, move_key=(await pest.do(c.AskMoveKey)).move_key)
    await command("admin", "ban", host.code, pest.you.member, "--data", site.data)
    back = await laptop.join(host.code, take_back=True)
    assert back.turned_away or back.you.seat is None


async def test_a_name_is_deleted_from_the_result_of_someone_who_went_out_earlier(site):
    ada, _, cy = await begun(site.browser(), site.browser(), site.browser())
    await cy.do(c.GiveUp)
    await totals(cy.browser)
    await ada.browser.request("DELETE", "/api/me")
    players = (await page(cy.browser))["games"][0]["players"]
    assert [bool(player["name"]) for player in players] == [False, True, True]


async def status_of(site, code, route=""):
    return (await site.browser().request("GET", f"/api/rooms/{code}{route}")).status


async def test_my_own_rooms_are_gone_when_deleting_is_answered(any_site):
    ada = any_site.browser()
    (live,), (over,) = [await begun(ada, bots=["easy"]) for _ in range(2)]
    await over.do(c.Abandon)
    assert await status_of(any_site, over.code, "/replay") == 200
    lobby, watcher = await ada.create(), await any_site.browser().join(live.code, watch=True)
    assert (await ada.request("DELETE", "/api/me")).status == 204
    asked = [(live.code, ""), (lobby, ""), (over.code, "/replay")] * 2
    assert [await status_of(any_site, *each) for each in asked] == [404] * 6
    await watcher.closed()
    assert (await is_out(live), watcher.turned_away) == (True, "gone")


async def test_a_server_that_stops_halfway_through_deleting_finishes_on_its_return(
    site, monkeypatch
):
    ada = site.browser()
    code = await ada.create("bots")
    with monkeypatch.context() as patch:
        patch.delattr(Admin, "_forget")
        await ada.request("DELETE", "/api/me")
        await site.stop()
    await site.start()
    await site.hub.admin.catch_up()
    assert await status_of(site, code) == 404


async def test_a_shared_game_goes_on_with_a_bot_and_goes_with_its_last_player(any_site):
    ada, bo = await begun(any_site.browser(), any_site.browser())
    await ada.browser.request("DELETE", "/api/me")
    await bo.sync()
    assert (bo.room.seats[0].stand_in, bo.room.host) == (True, bo.you.member)
    await bo.browser.request("DELETE", "/api/me")
    assert await status_of(any_site, bo.code) == 404


@pytest.mark.parametrize("link", [c.AskMoveKey, c.AskSeatKey])
async def test_someone_who_took_my_seat_deletes_only_what_is_theirs(any_site, link):
    ada, other = any_site.browser(), any_site.browser()
    (mine,) = await begun(ada, bots=["easy"])
    key = (await mine.do(link, *[0][: link is c.AskSeatKey])).move_key
    await mine.post(c.Leave)
    await mine.closed()
    assert (await other.join(mine.code, move_key=key)).you.seat == 0
    await other.request("DELETE", "/api/me")
    assert await my_rooms(ada) == [mine.code]
    assert ((await ada.join(mine.code)).you.seat, await totals(ada)) == (0, (0, 0, 0, 0))


async def test_a_hosts_town_is_kept_for_them_alone_until_they_delete_it(site):
    ada, town = site.browser(), {"town": {"name": "Bad Übel", "spaces": {"39": "Am Schloß"}}}
    name = (await ada.get("/api/me"))["name"]
    assert (await ada.request("PUT", "/api/me/kept", json=town)).status == 204
    await site.restart()
    assert [(await ada.get("/api/me"))[key] for key in ("name", "kept")] == [name, town]
    assert (await site.browser().get("/api/me"))["kept"] is None
    await ada.request("DELETE", "/api/me")
    assert await site.hub.store.kept_for(ada.person) is None
