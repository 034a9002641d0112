"""The network, the tunnel and the password, switched while a game goes on."""

import asyncio
import socket
import sys
import types

import aiohttp
import pytest

from passgo.rooms.protocol import commands as c
from passgo.server import cloudflared
from passgo.server.hosting import files
from passgo.server.store import StoreError
from tests.engine.kit import player
from tests.own_network import HERE, PHONE, in_own_network, ip, wifi
from tests.server.hosting.kit import Operator
from tests.server.kit import eventually
from tests.server.tunnel_kit import edge, has_ended

FETCH = "import sys, urllib.request as u; u.build_opener(u.ProxyHandler({})).open(sys.argv[1])"


async def can_create(browser):
    return (await browser.request("POST", "/api/rooms", json={"kind": "private"})).ok


async def give(browser, password):
    return (await browser.request("POST", "/api/password", json={"password": password})).status


async def test_a_password_holds_at_once_and_over_a_restart_and_a_flag_wins(site):
    (host, _), operator, guest = (
        await site.table(player(), player()),
        Operator(site),
        site.browser(),
    )
    assert (await operator.refused("PUT", "/password", password=" "))[0] == 400
    assert (await operator.ask("PUT", "/password", password="Café"))["password"]
    assert (await can_create(guest), await can_create(operator.browser)) == (False, True)
    await host.do(c.Say, "Still here")
    await site.restart()
    assert (await give(guest, "cafe"), await give(guest, "Cafe\u0301 ")) == (403, 204)
    assert await can_create(guest)
    await operator.ask("PUT", "/password", password="another")
    assert not await can_create(guest)

    site.configure(password="by flag")
    await site.restart()
    assert (await give(guest, "another"), await give(guest, "by flag")) == (403, 204)
    status, said = await operator.refused("PUT", "/password", password=None)
    assert (status, "--password" in said) == (409, True)
    site.configure(password=None)
    await site.restart()
    assert not await can_create(guest)
    await operator.ask("PUT", "/password", password=None)
    assert await can_create(guest)


async def test_guesses_sent_at_once_are_counted_one_by_one(open_site):
    site = await open_site(password="words", limits={"wrong_passwords_per_address_minute": 2})
    answers = await asyncio.gather(*(give(site.browser(), "guess") for _ in range(5)))
    assert sorted(answers) == [403, 403, 429, 429, 429]


def full(*_):
    raise StoreError("no space left")


async def test_a_password_that_cannot_be_kept_is_not_set(site, monkeypatch):
    monkeypatch.setattr(files, "write_settings", full)
    status, said = await Operator(site).refused("PUT", "/password", password="words")
    assert (status, "no space left" in said, await can_create(site.browser())) == (503, True, True)


async def test_the_tunnel_opens_shuts_its_visitors_out_and_is_never_resumed(
    stand_in, site, outside, monkeypatch
):
    monkeypatch.setattr(cloudflared, "DNS_SECONDS", 0)
    operator, ada = Operator(site), site.browser()
    host = await ada.join(await ada.create())
    await asyncio.gather(*(operator.ask("PUT", "/tunnel", on=True) for _ in range(2)))
    state, tunnel = await operator.sees_tunnel("up"), edge(stand_in)
    assert state["tunnel"] == {"on": True, "address": tunnel.link, "arrived": False}
    assert (len(list(stand_in.glob("*.json"))), (await ada.get("/api/me"))["origin"]) == (
        1,
        tunnel.link,
    )
    guest = await outside(tunnel).join(host.code)
    assert (await operator.ask("GET"))["tunnel"]["arrived"]
    # Over plain HTTP, a browser would throw a Secure cookie away.
    by_name = await site.browser().request("GET", "/api/me", headers={"Host": "pi.fritz.box"})
    assert "Secure" not in by_name.headers["Set-Cookie"]
    await host.do(c.Start)

    assert not (await operator.ask("PUT", "/tunnel", on=False))["tunnel"]["on"]
    await guest.closed()
    await host.until(lambda tab: tab.room.seats[1].away)
    assert (has_ended(tunnel.pid), (await ada.get("/api/me"))["origin"]) == (True, None)
    # Even if the program had outlived its end.
    inlet = outside(types.SimpleNamespace(url=tunnel.arguments[-1]))
    assert (await inlet.request("GET", "/api/me")).status == 403

    await operator.ask("PUT", "/tunnel", on=True)
    assert (await operator.sees_tunnel("up"))["tunnel"]["address"] == edge(stand_in, 1).link
    await site.restart(host)
    assert (await operator.ask("GET"))["tunnel_state"] == "off"
    assert has_ended(edge(stand_in, 1).pid)


async def test_a_tunnel_that_cannot_be_had_says_why_and_the_server_goes_on(
    stand_in, site, monkeypatch
):
    operator = Operator(site)
    monkeypatch.setenv("PATH", str(stand_in / "nothing"))
    missing = await operator.ask("PUT", "/tunnel", on=True)
    assert (missing["tunnel_state"], missing["tunnel"]["on"]) == ("missing", False)
    monkeypatch.setattr(cloudflared, "INSTALLED_IN", (str(stand_in),))
    (stand_in / "offline").touch()
    await operator.ask("PUT", "/tunnel", on=True)
    failed = await operator.sees_tunnel("failed")
    assert ("failed to request" in failed["tunnel_cause"], failed["tunnel"]["on"]) == (True, False)
    (stand_in / "offline").unlink()
    await operator.ask("PUT", "/tunnel", on=True)
    assert (await operator.sees_tunnel("connected"))["tunnel"]["address"] is None
    await operator.ask("PUT", "/tunnel", on=False)
    await eventually(lambda: has_ended(edge(stand_in).pid))


@in_own_network
async def test_the_network_opens_and_closes_under_a_game_and_never_to_the_internet(site, outside):
    operator, ada, port = Operator(site), site.browser(), site.nodes[0].hosting.listeners.port
    host, lan = (
        await ada.join(await ada.create()),
        types.SimpleNamespace(url=f"http://{HERE}:{port}"),
    )
    offline = await operator.ask("PUT", "/network", on=True)
    assert offline["network"] == {"on": True, "address": None, "arrived": False}
    with wifi() as on_the_phone:

        async def phone_gets_in():
            fetch = [*on_the_phone, sys.executable, "-c", FETCH, lan.url]
            return await (await asyncio.create_subprocess_exec(*fetch)).wait() == 0

        guest = await outside(lan).join(host.code)
        await host.do(c.Start)
        state = await operator.ask("GET")
        assert state["network"] == {"on": True, "address": lan.url, "arrived": False}
        assert (await ada.get("/api/me"))["origin"] == lan.url
        assert await phone_gets_in()
        assert (await operator.ask("GET"))["network"]["arrived"]

        ip("address add 192.168.77.9/24 dev lan0")
        ip(f"route replace default via {PHONE} src 192.168.77.9")
        moved = (await operator.ask("GET"))["network"]
        assert moved == {"on": True, "address": f"http://192.168.77.9:{port}", "arrived": False}

        # An address of the internet's, which in this namespace is only a number.
        ip("address add 11.0.0.1/32 dev lo")
        connector = aiohttp.TCPConnector(local_addr=("11.0.0.1", 0))
        async with aiohttp.ClientSession(connector=connector) as stranger:
            assert (await stranger.get(lan.url)).status == 403

        await operator.ask("PUT", "/network", on=False)
        await guest.closed()
        await host.until(lambda tab: tab.room.seats[1].away)
        assert (await phone_gets_in(), (await ada.get("/api/me"))["origin"]) == (False, None)
        with socket.create_server((HERE, port)):
            assert "already in use" in (await operator.refused("PUT", "/network", on=True))[1]
        assert not (await operator.ask("GET"))["network"]["on"]
        await host.do(c.Say, "Still here")

        await operator.ask("PUT", "/network", on=True)
        assert (await guest.browser.join(host.code)).you.seat == guest.you.seat
        await site.stop(host)
        await site.start(port)
        assert await phone_gets_in()
        await site.stop()
        site.configure(fixed={"network": "PASSGO_LAN"})
        await site.start(port)
        assert not await phone_gets_in()
        assert "PASSGO_LAN" in (await operator.refused("PUT", "/network", on=True))[1]


@pytest.mark.parametrize("body", [{}, {"on": "yes"}, {"on": False, "for": "ever"}])
async def test_a_malformed_switch_is_refused(site, body):
    assert (await Operator(site).refused("PUT", "/network", **body))[0] == 400


async def test_a_proxy_that_the_server_was_not_told_of_is_owned_up_to(site):
    operator = Operator(site)
    assert not (await operator.ask("GET"))["proxied"]
    await site.browser().request("GET", "/api/me", headers={"X-Forwarded-For": "192.0.2.7"})
    assert (await operator.ask("GET"))["proxied"]


@in_own_network
async def test_a_containers_own_address_is_given_to_nobody(site):
    operator, port = Operator(site), site.nodes[0].hosting.listeners.port
    with wifi():
        await operator.ask("PUT", "/network", on=True)
        # As Docker passes on a published port: from the bridge, with the Host that was typed.
        ip("address add 172.17.0.1/32 dev lo")
        connector = aiohttp.TCPConnector(local_addr=("172.17.0.1", 0))
        async with aiohttp.ClientSession(f"http://{HERE}:{port}", connector=connector) as bridge:

            async def seen_at(host):
                headers = {"Host": host, "Authorization": f"Bearer {operator.key}"}
                state = await (await bridge.get("/api/host", headers=headers)).json()
                me = await (await bridge.get("/api/me", headers=headers)).json()
                network = state["network"]
                return state["contained"], network["arrived"], network["address"], me["origin"]

            assert await seen_at("localhost:8000") == (True, False, None, None)
            typed = "http://10.0.0.5:8000"
            assert await seen_at("10.0.0.5:8000") == (False, True, typed, typed)


@in_own_network
async def test_a_network_that_was_closed_on_a_full_disk_stays_closed(site, monkeypatch):
    operator = Operator(site)
    await operator.ask("PUT", "/network", on=True)
    with monkeypatch.context() as patch:
        patch.setattr(files, "write_settings", full)
        assert (await operator.refused("PUT", "/network", on=False))[0] == 503
    assert not (await operator.ask("GET"))["network"]["on"]
    await site.restart()
    assert not (await operator.ask("GET"))["network"]["on"]
