"""The start with no arguments, with a script for a browser."""

import contextlib
import http.server
import re
import socket
import sys
import threading
import urllib.request

import pytest

from passgo.server.hosting import files
from tests.cli.desktop import Desktop
from tests.server.kit import PATIENCE, eventually


@pytest.fixture
def desktop(tmp_path):
    if sys.platform != "linux":
        pytest.skip("the data folder is moved by Linux's variable")
    with Desktop(tmp_path) as desktop:
        yield desktop


def ask(link, method="GET", path=""):
    site, key = link.split("/host#key=")
    headers = {"Authorization": f"Bearer {key}"}
    request = urllib.request.Request(f"{site}/api/host{path}", headers=headers, method=method)
    with urllib.request.urlopen(request, timeout=PATIENCE) as response:
        return response.status


@contextlib.contextmanager
def another_program(port):
    """It agrees to everything, and notes what it is sent."""
    heard = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(f"{self.path} {self.headers}")
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + b"0" * 64)

    with http.server.HTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield heard
        finally:
            server.shutdown()


async def test_two_starts_at_once_make_one_server_which_its_page_can_stop(desktop):
    both = [desktop.launch(), desktop.launch()]
    first, second = map(desktop.wait_for_browser, (1, 2))
    assert first == second
    assert re.fullmatch(rf"http://127.0.0.1:{desktop.port}/host#key=[\w-]{{43}}", first)
    await eventually(lambda: any(process.poll() is not None for process in both))
    assert {process.poll() for process in both} == {0, None}
    assert (ask(first), ask(first, "POST", "/stop")) == (200, 204)
    assert [process.wait(PATIENCE) for process in both] == [0, 0]
    assert (desktop.data / "passgo.sqlite3").is_file()
    assert list((desktop.folder / "program").iterdir()) == []


def test_after_a_crash_a_program_on_its_port_learns_nothing_and_the_new_port_is_kept(desktop):
    crashed = desktop.launch()
    old = desktop.wait_for_browser()
    crashed.kill()
    crashed.wait()
    with another_program(desktop.port) as heard:
        moved = desktop.launch()
        new = desktop.wait_for_browser(2)
    key = files.read_key(desktop.data)
    assert (len(heard), key in heard[0]) == (1, False)
    assert (old != new, new.endswith(key), ask(new, "POST", "/stop")) == (True, True, 204)
    moved.wait(PATIENCE)
    socket.create_server(("127.0.0.1", desktop.port)).close()
    desktop.launch()
    assert desktop.wait_for_browser(3) == new


def test_with_arguments_it_is_the_ordinary_command(desktop):
    assert desktop.launch("--version").communicate(timeout=PATIENCE)[0].startswith("passgo ")
    assert (desktop.opened(), desktop.data.exists()) == ([], False)


def test_with_no_terminal_a_failure_is_shown_in_the_browser(desktop):
    desktop.data.mkdir(parents=True)
    (desktop.data / files.SETTINGS_NAME).write_text("{")
    failing = desktop.launch()
    with urllib.request.urlopen(desktop.wait_for_browser(), timeout=PATIENCE) as page:
        shown = page.read().decode()
    printed = failing.communicate(timeout=PATIENCE)[0]
    assert ("host.json is damaged" in printed, printed in shown) == (True, True)
    assert failing.returncode == 1
