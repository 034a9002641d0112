"""The system's Firefox and WebKit, and the oldest Chromium, behind one small interface.

Each has a new profile, asks no other host for anything, and ends with its `with` block.
"""

import contextlib
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tools import programs, showroom
from tools.servers import free_port

_PATIENCE_SECONDS = 120

#: Marionette turns off updates and telemetry by itself, but only once it has started.
_FIREFOX_PREFERENCES = {
    # No name is looked up, so whatever else it might fetch goes nowhere.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    # Fewer processes to start.
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


class Window(NamedTuple):
    go: Callable[[str], object]
    #: Runs the body of a function in the page, and gives what it returns.
    run: Callable[[str], Any]
    #: The element at an XPath, which has a `click`.
    find: Callable[[str], Any]
    #: Takes `width` and `height`. Firefox and WebKit go little narrower than 500.
    resize: Callable[..., object]
    screenshot: Callable[[], bytes]


@contextlib.contextmanager
def firefox() -> Iterator[Window]:
    from marionette_driver.marionette import Marionette

    with _home() as home:
        port = free_port()
        preferences = {**_FIREFOX_PREFERENCES, "marionette.port": port}
        lines = (f'user_pref("{k}", {json.dumps(v)});\n' for k, v in preferences.items())
        (home / "user.js").write_text("".join(lines))
        command = [programs.firefox(), "--headless", "--marionette", "--no-remote", "--profile"]
        with _running([*command, home], home, lambda: _listening(port)):
            driver = Marionette(port=port)
            driver.start_session()
            try:
                yield Window(
                    driver.navigate,
                    partial(driver.execute_script, sandbox=None),
                    partial(driver.find_element, "xpath"),
                    driver.set_window_rect,
                    partial(driver.screenshot, format="binary", full=False),
                )
            finally:
                driver.delete_session(send_request=False)


@contextlib.contextmanager
def webkit() -> Iterator[Window]:
    with _home() as home, _screen(home) as display:
        port = free_port()
        settings = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "GTK_A11Y": "none",
            "NO_AT_BRIDGE": "1",
            "GIO_USE_PROXY_RESOLVER": "dummy",
        }
        command = [programs.webkit(), f"--port={port}"]
        with _running(command, home, lambda: _listening(port), settings):
            # A remote session, because a local one may run Selenium Manager, which downloads.
            url = f"http://127.0.0.1:{port}"
            direct = ClientConfig(
                url, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=_PATIENCE_SECONDS
            )
            connection = RemoteConnection(client_config=direct)
            driver = webdriver.Remote(connection, options=webdriver.WebKitGTKOptions())
            # Not `quit`, which waits on a page that hangs.
            with contextlib.closing(connection):
                yield Window(
                    driver.get,
                    driver.execute_script,
                    partial(driver.find_element, "xpath"),
                    driver.set_window_size,
                    driver.get_screenshot_as_png,
                )


@contextlib.contextmanager
def oldest_chromium() -> Iterator[Window]:
    """Qt's build, since pip can install that in the version wanted."""
    with _home() as home, showroom.playwright() as playwright:
        port = free_port()
        settings = {
            "QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{port}",
            "QTWEBENGINE_CHROMIUM_FLAGS": "--no-sandbox --disable-gpu --no-proxy-server",
            "QT_QUICK_BACKEND": "software",
        }
        command = [programs.oldest_chromium(), Path(__file__).with_name("qt_window.py")]
        started = home / f"{Path(str(command[0])).name}.out"
        with _running(command, home, lambda: bool(started.read_text()), settings):
            # Qt has none of the commands by which Playwright would set up a profile.
            url = f"http://127.0.0.1:{port}"
            page = playwright.chromium.connect_over_cdp(url, no_defaults=True).contexts[0].pages[0]
            yield Window(
                page.goto,
                lambda body: page.evaluate(f"() => {{ {body} }}"),
                lambda path: page.locator(f"xpath={path}").first,
                lambda width, height: page.set_viewport_size({"width": width, "height": height}),
                page.screenshot,
            )


@contextlib.contextmanager
def _home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="passgo-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@contextlib.contextmanager
def _screen(home: Path) -> Iterator[str]:
    """Xvfb picks a free display, and prints its number once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    printed = home / "Xvfb.out"
    with _running(command, home, lambda: printed.read_text().endswith("\n")):
        yield f":{printed.read_text().strip()}"


@contextlib.contextmanager
def _running(
    command: list[Any],
    home: Path,
    ready: Callable[[], bool],
    settings: dict[str, str] | None = None,
) -> Iterator[None]:
    """In a process group of its own, so that the processes which it starts end with it."""
    name = Path(command[0]).name
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), **(settings or {})}
    with (home / f"{name}.out").open("wb") as out, (home / f"{name}.err").open("wb") as err:
        process = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
            start_new_session=True,
        )
    try:
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while not ready():
            if process.poll() is not None or time.monotonic() > give_up:
                raise RuntimeError(f"{name} did not start:\n{Path(err.name).read_text()}")
            time.sleep(0.05)
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def _listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
