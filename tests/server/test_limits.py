"""Each limit, exceeded: the refusal is clear, and nobody else notices."""

import asyncio
import contextlib
import dataclasses
import io
import ipaddress
import json
import socket

import pytest

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done, Pong, TurnedAway
from passgo.server.config import Limits
from passgo.server.errors import OverLimit
from tests.engine.kit import player
from tests.server.kit import PATIENCE, eventually

MIB = 1024 * 1024
PROXY = {"proxies": (ipaddress.ip_network("127.0.0.1"),)}
RECORD = {"format": 1, "players": [{"name": "Ada"}, {"name": "Bo"}], "position": {"turn": 0}}


def visitor(site, forwarded_for="192.0.2.1"):
    return site.browser(headers={"X-Forwarded-For": forwarded_for})


async def new_room(browser):
    return (await browser.request("POST", "/api/rooms", json={"kind": "private"})).status


async def all_nodes_know(site, met):
    await eventually(lambda: all(met(node.hub.limiter) for node in site.nodes))


def used_up(kind):
    def met(limiter):
        try:
            limiter.check(kind, "192.0.2.1")
        except OverLimit:
            return True
        return False

    return met


async def test_a_name_and_a_chat_message_have_a_longest_length(site):
    ada, _ = await site.table(player(), player())
    await ada.do(c.Rename, "語" * 24)
    await ada.do(c.Say, "語" * 300)
    assert "24" in await ada.refused(c.Rename, "語" * 25)
    assert "300" in await ada.refused(c.Say, "語" * 301)
    response = await ada.browser.request("PUT", "/api/me", json={"name": "語" * 25})
    assert (response.status, "24" in await response.text()) == (400, True)


async def test_a_socket_message_may_have_16_kib_and_no_more(site):
    ada, bo = await site.table(player(), player())
    await ada.socket.send_str('{"type": "ping"}'.ljust(16 * 1024))
    await ada.hear(Pong)
    await ada.socket.send_str('{"type": "ping"}'.ljust(16 * 1024 + 1))
    assert await ada.closed() == 1009
    await bo.do(c.Say, "Still here.")


async def test_messages_may_come_in_a_burst_and_then_at_the_set_rate(open_site):
    site = await open_site(limits={"messages_per_second": 20})
    ada = site.browser()
    tab = await ada.join(await ada.create())
    for allowed in (60, 20):
        for _ in range(allowed):
            await tab.sync()
        assert "slow down" in await tab.refused(c.Say, "One too many.")
        await site.wait(1)

    for _ in range(125):
        await tab.socket.ping()
    assert "20 messages a second" in (await tab.hear(TurnedAway)).reason


async def test_chat_and_renames_have_a_human_rate_that_a_new_socket_does_not_reset(open_site):
    site = await open_site(limits={"chat_per_minute": Limits().chat_per_minute})
    ada, bo = await site.table(player(), player())
    for line in range(10):
        await ada.do(c.Say, "Hello", id=f"line {line}")
    await ada.do(c.Say, "Hello", id="line 9")
    ada = await ada.browser.join(ada.code)
    assert "Wait" in await ada.refused(c.Say, "Hello")
    assert "Wait" in await ada.refused(c.Rename, "Eve")
    await bo.do(c.Say, "Hush.")
    await ada.act(a.Roll)
    await site.wait(2)
    await ada.do(c.Rename, "Eve")
    assert "Wait" in await ada.refused(c.Say, "Hello")

    names = [await ada.browser.request("PUT", "/api/me", json={"name": f"A{n}"}) for n in range(11)]
    assert [response.status for response in names] == [200] * 10 + [429]


async def test_reactions_have_a_rate_of_their_own_that_a_new_socket_does_not_reset(site):
    ada, bo = await site.table(player(), player())
    for _ in range(3):
        await ada.do(c.React, "laugh")
    ada = await ada.browser.join(ada.code)
    assert "Wait" in await ada.refused(c.React, "laugh")
    await bo.do(c.React, "wow")
    await ada.do(c.Say, "Sorry.")
    await site.wait(5)
    await ada.do(c.React, "laugh")
    assert "Wait" in await ada.refused(c.React, "laugh")


async def test_other_changes_to_a_room_have_a_rate_too(open_site):
    site = await open_site(limits={"changes_per_minute": 4})
    ada, _ = await site.table(player(), player())
    for on in (True, False, True, False):
        await ada.do(c.Pause, on)
    assert "too many changes" in await ada.refused(c.Pause, True)
    await ada.act(a.Roll)
    await site.wait(15)
    await ada.do(c.Pause, True)


async def test_an_address_stores_only_its_share_and_its_games_stop_last(open_site, either):
    site = await open_site(limits={"stored_mib_per_address_day": 1}, **PROXY, **either)
    ada = visitor(site)
    tab, lines = await ada.join(await ada.create("bots")), 0
    while isinstance(answer := await tab.answer(await tab.post(c.Say, "🎩" * 300)), Done):
        lines += 1
        assert lines * 1200 < MIB
    assert (lines > 300, "stored too much" in answer.reason) == (True, True)
    for node in site.nodes:
        node.hub.limiter.tell_all()
    await all_nodes_know(site, lambda limiter: not limiter.may_store("extras", "192.0.2.1"))
    assert [await new_room(ada) for _ in range(2)] == [429, 429]
    assert (await ada.request("POST", "/api/replays", json=RECORD)).status == 429
    assert (await visitor(site).request("PUT", "/api/me", json={"name": "x"})).status == 429
    assert await new_room(visitor(site, "192.0.2.2")) == 201
    await tab.do(c.Pause, True)
    await site.wait(3600)
    await tab.do(c.Say, "Back again.")


async def test_uploads_count_as_stored(open_site):
    site = await open_site(limits={"stored_mib_per_address_day": 1, "loopback": True})
    large = RECORD | {"dice": [[1, 2]] * 15_000}
    answers = [await site.browser().request("POST", "/api/replays", json=large) for _ in range(5)]
    assert [answer.status for answer in answers] == [201] * 4 + [429]


async def test_moves_and_bots_wait_while_an_address_has_stored_all_it_may(open_site):
    site = await open_site(limits={"stored_mib_per_address_day": 1, "loopback": True})
    (ada,) = await site.table(player(), player(), bots=[1], turn=1)
    site.hub.limiter.stored(MIB + 1000, "127.0.0.1")
    await site.wait(60)
    assert (await ada.sync()).game.step == 0
    assert "stored too much" in await ada.refused(c.Act, 0, a.Roll(0))
    await site.wait(60)
    assert (await ada.sync()).game.step > 0
    site.hub.limiter.stored(MIB // 50, "127.0.0.1")
    assert (await ada.browser.join(ada.code)).turned_away == "limit"


async def test_rooms_per_address(open_site, either):
    site = await open_site(limits={"rooms_per_address_hour": 2}, **PROXY, **either)
    assert [await new_room(visitor(site)) for _ in range(2)] == [201, 201]
    await all_nodes_know(site, used_up("rooms"))
    assert [await new_room(visitor(site)) for _ in range(2)] == [429, 429]
    assert await new_room(visitor(site, "192.0.2.2")) == 201
    await site.wait(1801)
    assert await new_room(visitor(site)) == 201


async def test_connections_per_address(open_site, either):
    site = await open_site(limits={"connections_per_address": 2}, **PROXY, **either)
    code = await site.browser().create()
    tabs = [await visitor(site).join(code) for _ in range(2)]
    await all_nodes_know(site, lambda limiter: limiter.connections("192.0.2.1") == 2)
    assert [(await visitor(site).join(code)).turned_away for _ in range(2)] == ["limit", "limit"]
    await tabs[0].socket.close()
    await all_nodes_know(site, lambda limiter: limiter.connections("192.0.2.1") == 1)
    assert (await visitor(site).join(code)).room.code == code


async def test_a_guesser_learns_nothing_more_and_locks_no_neighbour_out(open_site, either):
    site = await open_site(limits={"wrong_codes_per_address_minute": 2}, **PROXY, **either)
    ada, guesser = visitor(site), visitor(site)
    code = await ada.create()
    assert (await guesser.request("GET", "/api/rooms/WRONG1")).status == 404
    assert (await guesser.join("WRONG2")).turned_away == "gone"
    await all_nodes_know(site, used_up("guesses"))
    for guess in ("WRONG3", code):
        assert (await guesser.request("GET", f"/api/rooms/{guess}")).status == 429
        assert (await guesser.join(guess)).turned_away == "limit"
    assert (await ada.join(code)).you.seat == 0
    await site.wait(31)
    assert (await guesser.join(code)).you.seat == 1


async def test_guesses_sent_all_at_once_are_each_counted(open_site):
    site = await open_site(limits={"wrong_codes_per_address_minute": 3, "loopback": True})
    guesses = (site.browser().request("GET", f"/api/rooms/WRONG{n}") for n in range(20))
    assert sorted(r.status for r in await asyncio.gather(*guesses)) == [404] * 3 + [429] * 17


async def test_rooms_per_site_never_keep_anyone_from_a_game_they_have(open_site, either):
    site = await open_site(limits={"rooms": 2}, **either)
    ada = site.browser()
    code = await ada.create("bots")
    await site.wait(601)
    assert [await new_room(ada) for _ in range(4)] == [201, 201, 429, 429]
    assert (await ada.join(code)).you.seat == 0


async def test_made_up_people_cannot_fill_the_database_with_names(open_site):
    site = await open_site(limits={"rooms_per_address_hour": 1, "loopback": True})
    ada, bo = site.browser(), site.browser()
    renames = [await b.request("PUT", "/api/me", json={"name": "x"}) for b in (ada, bo, ada)]
    assert [response.status for response in renames] == [200, 429, 200]


@pytest.mark.parametrize(
    ("config", "first", "second", "shared"),
    [
        ({}, "192.0.2.1", "192.0.2.2", True),
        (PROXY, "192.0.2.8, 192.0.2.1", "192.0.2.9, 192.0.2.1:4000", True),
        (PROXY, "192.0.2.1, 127.0.0.1", "192.0.2.2, 127.0.0.1", False),
        (PROXY, "2001:db8::1", "2001:db8::2", True),
        (PROXY, "2001:db8::1", "2001:db8:1::1", False),
        (PROXY, "junk", "other junk", True),
    ],
)
async def test_a_visitor_cannot_choose_their_own_address(open_site, config, first, second, shared):
    site = await open_site(limits={"rooms_per_address_hour": 1}, **config)
    assert await new_room(visitor(site, first)) == 201
    assert await new_room(visitor(site, second)) == (429 if shared else 201)


@pytest.mark.parametrize(("loopback", "status"), [(False, 201), (True, 429)])
async def test_this_machine_is_exempt_unless_the_operator_says_so(open_site, loopback, status):
    site = await open_site(limits={"rooms_per_address_hour": 1, "loopback": loopback})
    assert [await new_room(site.browser()) for _ in range(2)] == [201, status]


async def test_a_party_of_40_behind_one_address_meets_no_limit(open_site):
    site = await open_site(limits=dataclasses.asdict(Limits(loopback=True)))
    tabs = []
    for number in range(40):
        guest = site.browser()
        assert (await guest.request("PUT", "/api/me", json={"name": f"Guest {number}"})).ok
        assert (await guest.request("GET", "/api/rooms/TYPO")).status == 404
        for kind in ("quick", "private"):
            tabs.append(await guest.join(await guest.create(kind)))
        for _ in range(5):
            await tabs[-2].do(c.Say, "🎩" * 300)
    assert all(tab.you.seat is not None for tab in tabs)


async def test_a_reader_that_stalls_is_dropped_and_never_slows_the_table(any_site):
    site = any_site
    ada, bo = await site.table(player(), player(), dice=[(1, 2)])
    # Bo's client now takes nothing off the wire.
    transport = bo.socket._conn.transport
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    transport.pause_reading()
    for _ in range(100):
        await ada.do(c.Say, "🎩" * 300)
    async with asyncio.timeout(PATIENCE):
        while not ada.room.seats[1].away:
            with contextlib.suppress(ConnectionError):
                await bo.send(c.Recall(2**30))
            await ada.do(c.Say, "Are you there?")
    await ada.act(a.Roll)
    back = await bo.browser.join(bo.code)
    assert back.waiting == ("buy", 0)


async def test_uploads_are_bounded_and_a_good_one_opens(site):
    ada = site.browser()

    async def upload(**keys):
        response = await ada.request("POST", "/api/records", **keys)
        return response.status, await response.text()

    async def without_a_length():
        for _ in range(17):
            yield b" " * MIB

    status, text = await upload(data=without_a_length())
    assert (status, "16 MiB" in text) == (413, True)
    status, text = await upload(json=RECORD | {"actions": [0] * 50_001})
    assert (status, "50,000 actions" in text) == (413, True)
    status, text = await upload(json=RECORD | {"dice": [[1, 2]] * 30_000})
    assert (status, "128 KiB" in text) == (413, True)
    status, text = await upload(json=RECORD | {"actions": [{"seat": 1, "do": "roll"}]})
    assert (status, "actions[0]" in text) == (400, True)

    status, text = await upload(data=io.BytesIO(json.dumps(RECORD).encode().ljust(16 * MIB)))
    assert (await ada.join(json.loads(text)["code"])).waiting == ("roll", 0)


async def test_uploads_under_way_share_a_bounded_memory(site):
    ada, finish = site.browser(), asyncio.Event()

    async def unfinished():
        for _ in range(15):
            yield b" " * MIB
        await finish.wait()

    uploads = [
        asyncio.create_task(ada.request("POST", "/api/records", data=unfinished()))
        for _ in range(5)
    ]
    done, rest = await asyncio.wait(uploads, timeout=PATIENCE, return_when="FIRST_COMPLETED")
    assert {upload.result().status for upload in done} == {429}
    finish.set()
    assert {response.status for response in await asyncio.gather(*rest)} <= {400, 429}
    assert (await ada.request("POST", "/api/records", json=RECORD)).status == 201
