"""Redis as others host it: as a cluster, and with users whose rights are limited."""

import asyncio
import itertools
import logging
from dataclasses import replace

import pytest
from redis import Redis

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.server.cluster.redis_bus import Bus
from passgo.server.run import CannotServe
from passgo.server.store import Elsewhere
from tests.engine.kit import player
from tests.server.cluster.test_cluster import seated_apart
from tests.server.kit import eventually
from tools import servers

RIGHTS = "+publish +subscribe &passgo:*"

_users = itertools.count()


@pytest.fixture
def shards(redis):
    """Two nodes of one Redis cluster."""
    ports = [servers.free_port(), servers.free_port()]
    flags = ("--cluster-enabled", "yes", "--cluster-port")
    with (
        servers.Redis(*flags, str(ports[0])) as first,
        servers.Redis(*flags, str(ports[1])) as second,
    ):
        with Redis.from_url(first.url) as admin:
            admin.execute_command("CLUSTER", "MEET", "127.0.0.1", second.port, ports[1])
        yield first, second


def has_met(shard):
    with Redis.from_url(shard.url, decode_responses=True) as admin:
        nodes = admin.execute_command("CLUSTER", "NODES")
    return nodes.count(" connected") == 2 and "handshake" not in nodes


@pytest.fixture
def grant(redis):
    """Changes one user's rights, and returns the address that signs in as that user."""
    name = f"user{next(_users)}"

    def change(rights):
        with Redis.from_url(redis.url) as admin:
            admin.execute_command("ACL", "SETUSER", name, "on", ">hunter2", *rights.split())
        return redis.url.replace("//", f"//{name}:hunter2@")

    return change


async def test_nodes_on_different_shards_carry_a_socket(shards, cluster, open_site):
    await eventually(lambda: all(map(has_met, shards)))
    here, there = [await open_site(cluster=replace(cluster, redis=s.url)) for s in shards]
    ada, bo = await here.table(player(), player(), dice=[(1, 2)])
    bo = await there.browser(secret=bo.browser.secret).join(bo.code)
    await ada.act(a.Roll)
    await ada.act(a.Buy)
    await bo.do(c.Say, "Hello")
    assert bo.game.view.deeds[3].owner == 0


@pytest.mark.parametrize("less", ["-publish", "-subscribe", "resetchannels &passgo:0:all"])
async def test_a_missing_right_is_refused_at_the_start(grant, cluster, open_site, less):
    with pytest.raises(CannotServe, match="cannot use Redis") as refusal:
        await open_site(cluster=replace(cluster, redis=grant(f"{RIGHTS} {less}")))
    assert RIGHTS in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


async def test_an_unknown_parameter_is_named(cluster, open_site):
    with pytest.raises(CannotServe, match=r"unknown parameter.*family"):
        await open_site(cluster=replace(cluster, redis=f"{cluster.redis}?family=0"))


async def test_failed_sends_are_logged_once_without_their_text_and_so_is_their_end(
    grant, caplog, monkeypatch
):
    monkeypatch.setattr("passgo.server.cluster.redis_bus._CALM_SECONDS", 0)
    caplog.set_level(logging.INFO, "passgo")
    bus, heard = Bus(grant(RIGHTS), "alone"), asyncio.Queue()
    await bus.start(heard.put_nowait, lambda: None)
    grant("-publish")
    for _ in range(5):
        assert await bus.send([("alone", b"private words")]) == [False]
    grant("+publish")
    assert await bus.send([("alone", b"again"), ("nobody", b"")]) == [True, True]
    await eventually(heard.qsize)
    await bus.close()
    failed, ended = caplog.messages
    assert ("cannot send" in failed, RIGHTS in failed, "private" in failed) == (True, True, False)
    assert ended == "Redis is back"


async def test_a_socket_whose_first_envelope_is_lost_is_closed(open_site, cluster, monkeypatch):
    site = await open_site(cluster=cluster)
    _, bo = await seated_apart(site)
    send = Bus.send

    async def lose_the_entry(bus, messages):
        await send(bus, [(to, data) for to, data in messages if b"Enter" not in data])
        return [True] * len(messages)

    await bo.socket.close()
    await eventually(lambda: len(site.hub.awake[bo.code].room.links) == 1)
    monkeypatch.setattr(Bus, "send", lose_the_entry)
    assert await (await bo.browser.join(bo.code, node=1)).closed() == 1013


async def test_a_socket_sent_to_a_node_that_has_just_stopped_is_closed(
    open_site, cluster, sql, monkeypatch
):
    site = await open_site(cluster=cluster)
    ada, bo = await seated_apart(site)
    node = await sql.fetchval("SELECT node FROM rooms JOIN leases ON id = lease")
    await site.stop_node(0, ada, bo)

    async def claim_a_moment_ago(code):
        raise Elsewhere(node)

    monkeypatch.setattr(site.hub.store, "claim", claim_a_moment_ago)
    assert await (await bo.browser.join(bo.code)).closed() == 1013
