"""Where the secret of the host's page goes, and where it does not."""

import re
import stat
import subprocess
import sys

import pytest

from passgo.server.hosting import files, secret_link
from passgo.server.run import CannotServe
from tests.cli.kit import complaint
from tests.server.hosting.kit import Operator
from tests.server.kit import command
from tools import servers

KEY = "k" * 32


async def test_the_link_lasts_until_the_page_or_the_command_replaces_it(site):
    operator, other = Operator(site), Operator(site)
    await site.restart()
    operator.key = (await operator.ask("POST", "/key"))["key"]
    assert (await other.refused("GET"))[0] == 403
    printed = await command("admin", "host-link", "--data", site.data)
    assert printed.output == f"{site.nodes[0].url}/host#key={operator.key}\n"
    assert await operator.ask("GET")
    replaced = await command("admin", "host-link", "--replace", "--data", site.data)
    other.key = replaced.output.partition("=")[2].strip()
    assert await other.ask("GET")
    assert (await operator.refused("GET"))[0] == 403


@pytest.mark.parametrize("left", [b"", b"short", b"\xff" * 43])
async def test_a_damaged_key_opens_nothing_and_is_replaced_at_the_next_start(site, left):
    operator = Operator(site)
    (site.data / files.KEY_NAME).write_bytes(left)
    for shown in (operator.key, "", "short", "None"):
        operator.key = shown
        assert (await operator.refused("GET"))[0] == 403
    await site.restart()
    assert await Operator(site).ask("GET")


async def test_only_its_own_file_has_the_key_and_none_the_password(open_site, tmp_path, caplog):
    caplog.set_level("DEBUG", "passgo")
    site = await open_site(tmp_path / "data", backups=tmp_path / "backups")
    operator = Operator(site)
    await operator.ask("PUT", "/password", password="our own words")
    await operator.browser.create()
    await operator.ask("POST", "/backup")
    stored = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert [p.name for p, data in stored.items() if operator.key.encode() in data] == ["host.key"]
    assert not any(b"our own words" in data for data in stored.values())
    assert {stat.S_IMODE(path.stat().st_mode) for path in site.data.glob("host.*")} == {0o600}
    page = await (await operator.browser.request("GET", "/host")).text()
    assert operator.key not in caplog.text + page + str(await operator.ask("GET"))


async def test_the_link_is_printed_once_unless_it_is_to_be_hidden(outside):
    with servers.Node("--host", "127.0.0.1", environment={"PASSGO_SHARE": "0"}) as node:
        (key,) = re.findall(rf"{node.url}/host#key=(\S+)", node.printed())
        asked = await outside(node).request(
            "GET", "/api/host", headers={"Authorization": f"Bearer {key}"}
        )
        assert (await asked.json())["fixed"] == {"network": "--host", "tunnel": "PASSGO_SHARE"}
    with servers.Node("--hide-host-link") as node:
        assert files.read_key(node.data) not in node.printed()
        assert "passgo admin host-link" in node.printed()
        assert secret_link.of_running_server(node.data, None).startswith(node.url)


def test_the_link_stays_out_of_the_journal(tmp_path):
    output = tmp_path / "output"
    with output.open("wb") as stream:
        journal = {"JOURNAL_STREAM": f"{output.stat().st_dev}:{output.stat().st_ino}"}
        # The browser gives the sign that all has been printed.
        environment = servers.without_settings() | journal | {"BROWSER": "sh -c 'kill $PPID' %s"}
        serve = ["-m", "passgo", "serve", "--open", "--port=0", f"--data={tmp_path}"]
        subprocess.run(
            [sys.executable, *serve], env=environment, stdout=stream, timeout=90, check=True
        )
    assert "passgo admin host-link" in output.read_text()
    assert files.read_key(tmp_path) not in output.read_text()


async def test_a_given_key_wins_and_is_not_kept(open_site):
    site = await open_site(host_key=KEY)
    operator = Operator(site)
    assert (operator.key, files.read_key(site.data)) == (KEY, None)
    assert "--host-key" in (await operator.refused("POST", "/key"))[1]
    assert "--host-key" in (await command("admin", "host-link", "--data", site.data)).output


def test_a_key_that_could_be_guessed_is_refused():
    assert "32 to 200" in complaint("serve", "--check", "--host-key", "secret")


async def test_a_proof_from_one_port_is_of_no_use_on_another(site):
    hosting = site.nodes[0].hosting
    key, port = hosting.key.current(), hosting.listeners.port
    told = await (await site.browser().request("GET", "/api/host/proof?challenge=abc")).text()
    assert told == secret_link.proof(key, "abc", port) != secret_link.proof(key, "abc", port + 1)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "is damaged"),
        ('{"format": 1, "password": 3}', "is damaged"),
        ('{"format": 2, "password": 3}', "newer release"),
    ],
)
async def test_settings_that_cannot_be_read_stop_the_start(open_site, tmp_path, text, said):
    (tmp_path / files.SETTINGS_NAME).write_text(text)
    with pytest.raises(CannotServe, match=said):
        await open_site(tmp_path)
    assert (tmp_path / files.SETTINGS_NAME).read_text() == text
