"""`passgo serve`, `backup` and `copy`, as an operator runs them."""

import asyncio
import json
import os
import socket
import urllib.request

import psutil
import pytest

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec
from passgo.server.store.sqlite_files import FILE_NAME
from tests.cli.kit import complaint
from tests.engine.kit import player
from tests.own_network import HERE, in_own_network, wifi
from tests.server.kit import PATIENCE, command, eventually
from tools import servers


def get(url):
    with urllib.request.urlopen(url, timeout=PATIENCE) as response:
        return response.read().decode()


def test_serve_listens_on_loopback_says_where_and_has_its_folder_and_port_to_itself(tmp_path):
    with servers.Node() as node:
        assert f"Pass Go is at {node.url}\nOnly this machine can join" in node.printed()
        assert get(f"{node.url}/healthz") == "ok\n"
        listening = [s.laddr for s in node.process.net_connections() if s.status == "LISTEN"]
        assert listening == [("127.0.0.1", node.port)]
        assert (node.data / FILE_NAME).is_file()
        assert "already in use" in complaint("serve", "--port", node.port, "--data", tmp_path)
        assert "another Pass Go server" in complaint("serve", "--port", 0, "--data", node.data)


def test_behind_tls_the_address_to_open_is_the_public_one():
    with servers.Node("--public-url", "https://games.example.org") as node:
        first, second, *_ = node.printed().splitlines()
        assert (first, node.url in second) == ("Pass Go is at https://games.example.org", True)


@in_own_network
def test_a_flag_beats_its_environment_variable_and_lan_works_on_a_plain_console(tmp_path):
    port = servers.free_port()
    environment = {"PASSGO_LAN": "1", "PYTHONIOENCODING": "ascii"}
    flags = ("--port", str(port), "--data", str(tmp_path / "spiele-ü"))
    with servers.Node(*flags, environment=environment) as node:
        assert get(f"http://127.0.0.1:{port}/healthz") == "ok\n"
        assert ((tmp_path / "spiele-ü" / FILE_NAME).is_file(), node.data.exists()) == (True, False)
        assert "on no network" in node.printed()
    with wifi(), servers.Node(*flags, environment=environment) as node:
        assert f"can join at http://{HERE}:{port}\n" in node.printed()
        assert node.printed().count("\n") > 25
        me = json.loads(get(f"http://127.0.0.1:{port}/api/me"))
        assert me["origin"] == f"http://{HERE}:{port}"


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--data {file}", "it is a file, not a folder"),
        ("--data {file}/inside", "cannot keep games in"),
        ("--data {junk}", "not a database"),
        ("--database postgresql://x", "both --database and --redis"),
        ("--database postgresql://u:hunter2@127.0.0.1:{closed}/x --redis redis://x", "PostgreSQL"),
        ("--database u:hunter2 --redis redis://x", "is not like postgresql://"),
        ("--public-url example.org/games", "--public-url must be"),
        ("--public-url https://example.org/a?b", "--public-url must be"),
        ("--public-url https://example.org/a%22b", "--public-url must be"),
        ("--public-url https://example.org/room", "one of the site's own paths"),
        ("--share --public-url https://example.org", "--share makes its own address"),
        ("--password=", "--password is blank"),
        ("--trusted-proxy nginx", "--trusted-proxy: 'nginx'"),
    ],
)
def test_what_cannot_be_served_gets_one_plain_line(tmp_path, flags, said):
    file = tmp_path / FILE_NAME
    file.write_text("This is no database. " * 20)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        places = {"file": file, "junk": tmp_path, "closed": closed.getsockname()[1]}
        line = complaint("serve", "--port", 0, *(flag.format(**places) for flag in flags.split()))
    assert said in line
    assert "hunter2" not in line


def test_a_redis_that_does_not_answer_gets_one_plain_line(database):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"redis://:hunter2@127.0.0.1:{closed.getsockname()[1]}"
        line = complaint("serve", "--port", 0, "--database", database, "--redis", url)
    assert ("cannot use Redis" in line, "hunter2" in line) == (True, False)


@pytest.mark.parametrize(
    "content", [None, b"\x08\0\0\0\0\0\0\0{damaged"], ids=["missing", "damaged"]
)
async def test_a_model_that_cannot_be_used_is_said_once_and_smartest_still_plays(
    tmp_path, outside, content
):
    model = tmp_path / "model.safetensors"
    if content:
        model.write_bytes(content)
    with servers.Node("--model", str(model)) as node:
        ada = outside(node)
        tab = await ada.join(await ada.create())
        await tab.do(c.Sit, None)
        for seat in range(4):
            await tab.do(c.SetBot, seat, BotSpec("smartest", speed="fast"))
        await tab.do(c.Start)
        await tab.do(c.Hurry)
        await tab.until(lambda tab: tab.game.step > 20)
        (said,) = [line for line in node.printed().splitlines() if "model" in line]
        assert (str(model) in said, "plays as Expert" in said) == (True, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send SIGTERM")
async def test_sigterm_tells_clients_and_the_log_is_json_with_no_secrets(outside):
    with servers.Node("--log-level", "info", "--no-model") as node:
        ada = outside(node)
        tab = await ada.join(await ada.create())
        await tab.do(c.Rename, "Ada")
        reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
        writer.write(f"GET / HTTP/1.1\r\nCookie: passgo={ada.secret}\0\r\n\r\n".encode())
        assert b" 400 " in await reader.readline()
        writer.close()

        node.process.terminate()
        assert await tab.closed() == 1012
        assert await asyncio.to_thread(node.process.wait, PATIENCE) == 0
        log = [json.loads(line) for line in node.printed().splitlines() if line.startswith("{")]
        assert [(line["level"], line["message"].split()[3]) for line in log] == [
            ("info", "serving"),
            ("info", "stopping"),
        ]
        assert ada.secret not in node.printed()
        assert not list(node.data.glob("*-wal"))

        node.start()
        assert (await ada.join(tab.code)).room.seats[0].name == "Ada"


async def test_the_worker_does_not_outlive_a_killed_server(outside):
    with servers.Node() as node:
        assert (await outside(node).request("POST", "/api/records", data="{")).status == 400
        children = node.process.children()
        node.kill()
        assert children
        await eventually(lambda: not any(map(alive, children)))


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def mid_game(site):
    ada, _ = await site.table(player(), player(), dice=[(1, 2)])
    await ada.do(c.Rename, "עדה 🎩")
    await ada.do(c.Say, "Hello")
    await ada.act(a.Roll)
    return ada


async def goes_on(site, was):
    ada = site.browser(secret=was.browser.secret)
    assert (await ada.get("/api/me"))["name"] == "עדה 🎩"
    assert [room["code"] for room in (await ada.get("/api/rooms"))["mine"]] == [was.code]
    tab = await ada.join(was.code)
    await tab.act(a.Buy)
    assert await ada.played(was.code) == [(0, "roll"), (0, "buy")]
    assert (await site.hub.store.recall(was.code, 99)).chat[0].text == "Hello"


async def test_a_backup_of_a_live_site_plays_on(any_site, open_site, tmp_path):
    ada, cluster = await mid_game(any_site), any_site.config.cluster
    source = ("--database", cluster.database) if cluster else ("--data", any_site.data)
    restored = await open_site()
    await restored.stop()
    file = restored.data / FILE_NAME
    assert "already exists" in (await command("backup", file, *source)).stderr
    file.unlink()

    assert "Backed up 1 room " in (await command("backup", file, *source)).stdout
    await ada.act(a.Decline)
    await restored.start()
    await goes_on(restored, ada)


async def test_a_backup_that_fails_leaves_no_file(tmp_path):
    done = await command("backup", tmp_path / "copy", "--data", tmp_path)
    assert (done.exit_code, "no saved games" in done.stderr) == (1, True)
    (tmp_path / FILE_NAME).write_text("This is no database. " * 20)
    assert (
        "not a database" in (await command("backup", tmp_path / "copy", "--data", tmp_path)).stderr
    )
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]


async def test_a_stopped_server_is_copied_to_an_empty_postgresql_and_plays_on(
    site, open_site, cluster
):
    ada = await mid_game(site)
    copy = ("copy", "--data", site.data, "--database", cluster.database)
    assert "server is using it" in (await command(*copy)).stderr
    await site.close()
    assert "Copied 1 room " in (await command(*copy)).stdout
    assert "not empty" in (await command(*copy)).stderr
    await goes_on(await open_site(cluster=cluster), ada)
