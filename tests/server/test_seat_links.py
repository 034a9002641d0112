"""The links that bring players back to their seats at a new address."""

from passgo.rooms.protocol import commands as c
from tests.engine.kit import player


async def link_to(host, seat):
    return (await host.do(c.AskSeatKey, seat)).move_key


async def leave(guest, host):
    await host.sync()
    await guest.socket.close()
    await host.until(lambda tab: tab.room.seats[guest.you.seat].away)


async def test_it_gives_that_seat_once_and_nothing_else(any_site):
    host, guest = await any_site.table(player(), player())
    await guest.browser.request("PUT", "/api/me", json={"name": "Bo"})
    await guest.browser.create()
    first, second = await link_to(host, 1), await link_to(host, 1)
    stranger = any_site.browser()
    assert (await stranger.join(host.code, move_key=first)).messages[0].cause == "in_use"

    await leave(guest, host)
    back = await stranger.join(host.code, move_key=first)
    assert (back.you.seat, back.room.seats[1].name, back.room.host) == (1, "Bo", host.you.member)
    assert [room["code"] for room in (await stranger.get("/api/rooms"))["mine"]] == [host.code]
    assert (await stranger.get("/api/me"))["name"] != "Bo"
    await leave(back, host)
    assert "\u2068Bo\u2069 came back by a seat link." in [beat.text for beat in host.beats]
    for key in (first, second):
        assert (await any_site.browser().join(host.code, move_key=key)).turned_away == "moved"
    assert (await stranger.join(host.code, move_key=first)).you.seat == 1


async def test_a_host_cannot_keep_a_seat_from_its_player(site):
    host, guest = await site.table(player(), player())
    await leave(guest, host)
    assert (await host.browser.join(host.code, move_key=await link_to(host, 1))).turned_away
    thief = await site.browser().join(host.code, move_key=await link_to(host, 1))
    key = (await thief.do(c.AskMoveKey)).move_key
    accomplice = await site.browser().join(host.code, move_key=key)
    assert (await guest.browser.join(host.code)).you.seat == 1
    await accomplice.closed()
    assert accomplice.turned_away == "moved"


async def test_players_who_shared_a_phone_can_share_the_next(site):
    ada = site.browser()
    host = await ada.join(await ada.create())
    phone = await site.browser().join(host.code)
    await phone.do(c.AddPlayer, "Kid")
    await host.do(c.Start)
    await leave(phone, host)
    new = site.browser()
    for seat in (1, 2):
        tab = await new.join(host.code, move_key=await link_to(host, seat))
    assert [you.seat for you in (tab.you, *tab.messages[0].others)] == [1, 2]


async def test_a_bots_seat_has_none_and_a_link_ends_with_its_game(site):
    host, guest = await site.table(player(), player(), player(), bots=[2])
    for seat in (2, 7):
        assert "person's seat" in await host.refused(c.AskSeatKey, seat)
    key = await link_to(host, 1)
    await leave(guest, host)
    await host.do(c.Abandon)
    await host.do(c.Rematch)
    assert (await site.browser().join(host.code, move_key=key)).you.onlooker
    assert (await site.browser().join(host.room.rematch, move_key=key)).turned_away == "moved"
