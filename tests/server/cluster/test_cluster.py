"""Leases, the fence, and messages between nodes that go astray."""

import asyncio

import pytest

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.server.cluster.redis_bus import EVERYONE, Bus
from passgo.server.store import Elsewhere, Outdated
from passgo.server.store.postgres import PostgresStore
from passgo.server.store.postgres_pool import Pool
from tests.engine.kit import player
from tests.server.kit import eventually, version

RUN_OUT = "UPDATE leases SET expires = now() WHERE node = $1"


@pytest.fixture
async def stores(database):
    """Nodes "0" to "3", which start together on an empty database."""
    opened = await asyncio.gather(*(PostgresStore.open(database, str(n), 300) for n in range(4)))
    yield opened
    await asyncio.gather(*(store.close() for store in opened))


@pytest.fixture
async def site(open_site, cluster):
    return await open_site(cluster=cluster)


async def seated_apart(site):
    """Ada is on the node that runs the room, and Bo on the other."""
    tabs = await site.table(player(), player(), dice=[(1, 2)])
    for tab in tabs:
        await tab.socket.close()
    return [await tab.browser.join(tab.code, node) for node, tab in enumerate(tabs)]


async def test_a_room_is_run_by_one_node_until_it_lets_go(stores):
    first, second, *_ = stores
    await first.save(version(1))
    with pytest.raises(Elsewhere, match="0"):
        await second.claim("ROOM")
    with pytest.raises(Outdated):
        await second.save(version(2))
    await second.release("ROOM")
    await first.save(version(2))
    await first.release("ROOM")
    assert (await second.claim("ROOM")).version == 2


async def test_the_database_rejects_a_write_under_a_lease_that_ran_out(stores, sql):
    old, new, *_ = stores
    await old.save(version(1))
    await sql.execute(RUN_OUT, "0")
    assert old.ready
    for stale in (version(2, actions=[a.Roll(0)]), version(1, "OTHER")):
        with pytest.raises(Outdated):
            await old.save(stale)

    await old.delete("ROOM")
    assert await new.claim("ROOM")
    await sql.execute("UPDATE leases SET expires = now() + '1 hour'")
    with pytest.raises(Outdated):
        await old.save(version(2, actions=[a.Roll(0)]))
    await new.save(version(2, actions=[a.Roll(1)]))
    assert await old.actions("ROOM", 9) == [a.Roll(1)]


async def test_of_nodes_that_claim_a_room_at_once_one_gets_it(stores, sql):
    gone, *rivals = stores
    codes = [f"R{n}" for n in range(30)]
    await asyncio.gather(*(gone.save(version(1, code)) for code in codes))
    await sql.execute(RUN_OUT, "0")
    for code in codes:
        claims = await asyncio.gather(*(s.claim(code) for s in rivals), return_exceptions=True)
        assert sum(isinstance(claim, Elsewhere) for claim in claims) == 2


async def test_a_node_whose_lease_ran_out_gives_up_its_rooms_and_takes_a_new_one(database, sql):
    store, lapses = await PostgresStore.open(database, "0", 0.5), []
    store.on_lapse = lambda: lapses.append(store.ready)
    await sql.execute(RUN_OUT, "0")
    await eventually(lambda: lapses and store.ready)
    assert lapses[0] is False
    await store.close()
    assert await sql.fetchval("SELECT count(*) FROM leases WHERE expires > now()") == 0


async def test_a_node_that_lost_a_room_without_knowing_cannot_fork_its_history(site, sql):
    ada, bo = await seated_apart(site)
    await sql.execute("UPDATE leases SET expires = now() WHERE id IN (SELECT lease FROM rooms)")
    elsewhere = await ada.browser.join(ada.code, node=1)
    await elsewhere.act(a.Resign)

    await ada.post(c.Act, 0, a.Roll(0))
    assert [await ada.closed(), await bo.closed()] == [1013, 1013]
    assert bo.game.step == ada.game.step == 0
    assert (await bo.browser.join(bo.code, node=0)).game.view.winner == 1
    assert await bo.browser.played(bo.code) == [(0, "resign")]


async def test_a_commit_whose_answer_is_lost_is_not_called_undone_and_happens_once(
    site, monkeypatch
):
    ada, _ = await seated_apart(site)
    await eventually(lambda: len(site.hub.awake[ada.code].room.links) == 2)
    run = Pool.run

    async def cut_off(pool, sql, *values):
        rows = await run(pool, sql, *values)
        if "save_room" in sql:
            raise Outdated("the connection was lost")
        return rows

    with monkeypatch.context() as patch:
        patch.setattr(Pool, "run", cut_off)
        await ada.post(c.Act, 0, a.Roll(0), id="roll")
        assert await ada.closed() == 1013
    assert not any('"refused"' in text for text in ada.texts)
    back = await ada.browser.join(ada.code)
    await back.do(c.Act, 0, a.Roll(0), id="roll")
    assert await ada.browser.played(ada.code) == [(0, "roll")]


async def test_a_node_that_stops_tells_its_clients_and_hands_its_rooms_over_at_once(site):
    ada, bo = await seated_apart(site)
    await ada.act(a.Roll)
    assert await site.stop_node(0, ada, bo) == [1012, 1012]
    back = await ada.browser.join(ada.code)
    await back.act(a.Buy)
    assert back.game.view.deeds[3].owner == 0


async def test_a_client_never_misses_an_update_in_silence(site, monkeypatch):
    ada, bo = await seated_apart(site)
    send, lost = Bus.send, []

    async def lose_the_roll(bus, messages):
        lost.extend(data for to, data in messages if to != EVERYONE and b'"threw"' in data)
        await send(bus, [envelope for envelope in messages if envelope[1] not in lost])
        return [True] * len(messages)

    monkeypatch.setattr(Bus, "send", lose_the_roll)
    await ada.act(a.Roll)
    assert (await bo.closed(), bo.game.step) == (1013, 0)
    assert (await bo.browser.join(bo.code, node=1)).game.step == 1
