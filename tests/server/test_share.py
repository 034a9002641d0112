"""`passgo serve --share`, with a stand-in for cloudflared that is alone on PATH."""

import asyncio
import contextlib
import re
import subprocess
import sys
import types

import aiohttp
import psutil
import pytest

from passgo.cli import share
from passgo.rooms.protocol import commands as c
from passgo.server import cloudflared
from passgo.server.hosting import tunnel as tunnels
from tests.server.kit import PATIENCE, eventually
from tests.server.tunnel_kit import edge, has_ended
from tools import servers

FOR_EVER = "import signal; signal.pause()"


class SharingNode(servers.Node):
    """The stand-in has no DNS record to wait for."""

    program = (
        "-c",
        "import passgo.server.cloudflared as c; c.DNS_SECONDS = 0; import passgo.__main__",
    )


async def printed(node, words):
    await eventually(lambda: words in node.printed())
    return node.printed()


async def test_a_game_goes_on_at_the_next_runs_link_by_the_printed_seat_links(stand_in, outside):
    secrets = {"TUNNEL_NAME": "the office", "PASSGO_PASSWORD": "hunter2"}
    with SharingNode("--share", environment=secrets) as node:
        said, tunnel = await printed(node, "The link is up"), edge(stand_in)
        assert f"can join at {tunnel.link}\n" in said
        assert ("through Cloudflare" in said, said.count("█") > 50) == (True, True)
        assert ("--config=" in tunnel.arguments, secrets.keys() & tunnel.variables) == (True, set())
        assert (await outside(node).get("/api/me"))["origin"] == tunnel.link

        ada, bo = outside(tunnel), outside(tunnel)
        ada.headers |= {"Origin": tunnel.link, "Passgo-Origin": tunnel.link}
        assert (await ada.request("GET", "/")).cookies["passgo"]["secure"]
        assert (await ada.get("/api/me"))["missing_headers"] == []
        await ada.request("POST", "/api/password", json={"password": "hunter2"})
        host = await ada.join(await ada.create())
        guest = await bo.join(host.code)
        await guest.do(c.Rename, "Bo")
        await host.do(c.Start)
        node.process.terminate()
        await asyncio.gather(host.closed(), guest.closed())
        assert (await asyncio.to_thread(node.process.wait), has_ended(tunnel.pid)) == (0, True)
        assert "dropped" not in node.printed()

        node.start()
        said, tunnel = await printed(node, "The link is up"), edge(stand_in, 1)
        (key,) = re.findall(rf"{tunnel.link}/room/{host.code}#move=(\w+)  Bo\n", said)
        back = await outside(tunnel).join(host.code, move_key=key)
        assert (back.you.seat, back.room.phase) == (guest.you.seat, "live")
        if sys.platform == "linux":
            node.kill()
            await eventually(lambda: has_ended(tunnel.pid))


async def test_visitors_are_limited_one_by_one_whatever_they_claim(stand_in, outside):
    with SharingNode("--share", "--max-wrong-codes", "1") as node:
        await printed(node, "The link is up")
        tunnel = edge(stand_in)

        async def guesses(at, **headers):
            browser = outside(at)
            asked = [
                await browser.request("GET", "/api/rooms/BCDFGH", headers=headers) for _ in "ab"
            ]
            return [answer.status for answer in asked]

        assert await guesses(node) == [404, 404]
        assert await guesses(tunnel) == [404, 429]
        forged = dict.fromkeys(("X-Forwarded-For", "CF-Connecting-IP"), "127.0.0.1")
        assert await guesses(tunnel, **forged) == [429, 429]
        assert await guesses(tunnel, **{"Stand-In-Visitor": "198.51.100.2"}) == [404, 429]
        # Even if the tunnel added no header at all.
        assert await guesses(types.SimpleNamespace(url=tunnel.arguments[-1])) == [404, 429]


class Host:
    """Someone at the console of a server that shares."""

    def __init__(self, site, stand_in, capsys):
        self.site, self.said = site, ""
        self._stand_in, self._capsys = stand_in, capsys
        self.sharing = None

    def share(self):
        hosting, announcer = self.site.nodes[0].hosting, share.Announcer(self.site.hub)
        self.sharing = asyncio.create_task(hosting.share(cloudflared.find(), announcer.tell_of))

    def heard(self, words):
        self.said += self._capsys.readouterr().out
        return self.said.count(words)

    async def hear(self, words, times=1):
        await eventually(lambda: self.heard(words) >= times)

    async def happen(self, event, run=0):
        await self.site.http.get(f"{edge(self._stand_in, run).url}/stand-in/{event}")

    async def invites(self):
        return (await self.site.browser().get("/api/me"))["origin"]


@pytest.fixture
async def host(stand_in, open_site, monkeypatch, capsys):
    monkeypatch.setattr(tunnels, "RETRY_SECONDS", (0, 0))
    monkeypatch.setattr(cloudflared, "DNS_SECONDS", 0)
    host = Host(await open_site(), stand_in, capsys)
    yield host
    host.sharing.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await host.sharing


async def test_the_host_hears_of_each_drop_and_gets_a_new_link_after_an_exit(host, stand_in):
    host.share()
    await host.hear("The link is up")
    await host.happen("drop")
    await host.happen("up")
    await host.hear("back, at the same link")
    await host.hear("has dropped (Serve tunnel error")
    await host.happen("exit")
    await host.hear("The link is up", 2)
    await host.hear("its link is dead: cloudflared ended with status 1: no more connections")
    assert await host.invites() == edge(stand_in, 1).link


async def test_a_tunnel_that_was_deleted_during_sleep_is_replaced(host, stand_in):
    host.share()
    await host.hear("The link is up")
    await host.happen("drop")
    await host.happen("deleted")
    await host.hear("The link is up", 2)
    assert host.heard("its link is dead: Cloudflare has deleted it") == 1
    assert (await host.invites(), has_ended(edge(stand_in).pid)) == (edge(stand_in, 1).link, True)


async def test_a_refusal_that_passes_keeps_the_link_and_one_that_lasts_does_not(
    host, stand_in, monkeypatch
):
    (stand_in / "slow").touch()
    host.share()
    await host.hear("cannot connect")
    (stand_in / "slow").unlink()
    # A new tunnel is not yet known everywhere.
    await host.happen("deleted")
    await host.happen("up")
    await host.hear("The link is up")
    await host.happen("refused")
    await host.happen("up")
    await host.hear("back, at the same link")
    assert await host.invites() == edge(stand_in).link

    monkeypatch.setattr(cloudflared, "REFUSED_SECONDS", 0)
    # The stand-in may be ended before it has answered.
    with contextlib.suppress(aiohttp.ClientConnectionError):
        await host.happen("refused")
    await host.hear("The link is up", 2)
    assert host.heard("its link is dead: Cloudflare goes on refusing it") == 1


async def test_after_a_long_time_offline_there_is_a_link_again(host, stand_in):
    host.share()
    await host.hear("The link is up")
    (stand_in / "attempts").touch()
    (stand_in / "offline").touch()
    await host.happen("exit")
    await eventually(lambda: len((stand_in / "attempts").read_text()) > 5)
    assert (await host.invites(), host.heard("Asking for a new link")) == (None, 2)
    (stand_in / "offline").unlink()
    await host.hear("The link is up", 2)
    assert await host.invites() == edge(stand_in, 1).link


async def test_nobody_learns_the_link_before_its_dns_record_is_due(host, stand_in, monkeypatch):
    async def is_secret():
        return (await host.invites(), host.heard("stand-in-0"), host.heard("█")) == (None, 0, 0)

    (stand_in / "slow").touch()
    host.share()
    await host.hear("cannot connect")
    assert await is_secret()

    monkeypatch.setattr(cloudflared, "DNS_SECONDS", 3600)
    await host.happen("up")
    await host.hear("Its link follows in 3600 s")
    assert await is_secret()

    monkeypatch.setattr(cloudflared, "DNS_SECONDS", 0)
    await host.happen("drop")
    await host.happen("up")
    await host.hear("The link is up")
    assert await host.invites() == edge(stand_in).link


async def test_the_wait_for_the_dns_record_runs_only_while_the_tunnel_is_up():
    log, clock = cloudflared._Log(), asyncio.get_running_loop().time
    log.read("https://some-words.trycloudflare.com")
    assert log.deadline is None
    before = clock()
    log.read("Registered tunnel connection")
    # Twice the longest delay that has been reported.
    assert log.deadline >= before + 12
    log.read("Retrying connection")
    assert log.deadline is None


async def test_a_program_that_gives_no_address_is_ended(stand_in, monkeypatch):
    (stand_in / "cloudflared").write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{FOR_EVER}"\n')
    monkeypatch.setattr(cloudflared, "ADDRESS_SECONDS", 0)
    before = psutil.Process().children()
    with pytest.raises(cloudflared.TunnelFailed, match="no address"):
        async with cloudflared.running(cloudflared.find(), "http://127.0.0.1:1") as news:
            await anext(news)
    assert psutil.Process().children() == before


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (lambda folder: (folder / "cloudflared").unlink(), "not on PATH. Install it"),
        (lambda folder: (folder / "offline").touch(), "status 1: failed to request quick Tunnel"),
        (lambda folder: (folder / "cloudflared").write_text("#!/nothing"), "cannot be run"),
    ],
    ids=["missing", "offline", "broken"],
)
def test_with_no_first_link_it_exits_and_says_why(stand_in, tmp_path, fault, said):
    fault(stand_in)
    serve = [sys.executable, "-m", "passgo", "serve", "--share", "--port=0", f"--data={tmp_path}"]
    ended = subprocess.run(serve, capture_output=True, text=True, timeout=PATIENCE, check=False)
    (line,) = ended.stderr.splitlines()
    assert (ended.returncode, said in line, "can join" in ended.stdout) == (1, True, False)
