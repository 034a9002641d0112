"""`passgo serve --share`, with a stand-in for cloudflared that is alone on PATH."""

import asyncio
import json
import re
import subprocess
import sys
import types
from pathlib import Path

import psutil
import pytest

from passgo.cli import share
from passgo.rooms.protocol import commands as c
from passgo.server import cloudflared
from tests.server.kit import PATIENCE, eventually
from tools import servers

STAND_IN = Path(__file__).with_name("stand_in_cloudflared.py")
FOR_EVER = "import signal; signal.pause()"


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    folder = tmp_path / "stand-in"
    folder.mkdir()
    (folder / "cloudflared").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{STAND_IN}" "$@"\n')
    (folder / "cloudflared").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("STAND_IN", str(folder))
    return folder


def edge(stand_in, run=0):
    notes = json.loads((stand_in / f"{run}.json").read_text())
    link = f"https://stand-in-{run}.trycloudflare.com"
    return types.SimpleNamespace(url=f"http://127.0.0.1:{notes['port']}", link=link, **notes)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def printed(node, words):
    await eventually(lambda: words in node.printed())
    return node.printed()


async def test_a_game_goes_on_at_the_next_runs_link_by_the_printed_seat_links(stand_in, outside):
    secrets = {"TUNNEL_NAME": "the office", "PASSGO_PASSWORD": "hunter2"}
    with servers.Node("--share", environment=secrets) as node:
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
    with servers.Node("--share", "--max-wrong-codes", "1") as node:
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


async def test_the_host_hears_of_each_drop_and_gets_a_new_link_until_it_is_no_use(
    stand_in, open_site, monkeypatch, capsys
):
    monkeypatch.setattr(share, "RETRY_SECONDS", (0, 0))
    site, said = await open_site(share=True), []

    async def hear(words, times=1):
        await eventually(
            lambda: said.append(capsys.readouterr().out) or "".join(said).count(words) == times
        )

    async def happen(event, run):
        await site.http.get(f"{edge(stand_in, run).url}/stand-in/{event}")

    sharer = share.Sharer(cloudflared.find(), site.hub, site.nodes[0].tunnel_url)
    sharing = asyncio.create_task(sharer.run())
    await hear("The link is up")
    await happen("drop", 0)
    await happen("up", 0)
    await hear("back, at the same link")
    await hear("has dropped (Serve tunnel error")
    await happen("exit", 0)
    await hear("The link is up", 2)
    await hear("its link is dead: cloudflared ended with status 1: no more connections")
    assert (await site.browser().get("/api/me"))["origin"] == edge(stand_in, 1).link

    (stand_in / "offline").touch()
    await happen("exit", 1)
    await sharing
    await hear("Start the server again")
    assert (await site.browser().get("/api/me"))["origin"] is None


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
