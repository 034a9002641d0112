"""Part of a game in Firefox, WebKit and the oldest Chromium. The other tests use a new Chromium."""

import asyncio
import contextlib
import re
import threading
from pathlib import Path

import pytest
from aiohttp import web

from tests.browser.kit import MOVES
from tests.browser.looks import FITTED
from tests.browser.other_kit import SHEET, Device, script
from tools import other_browsers, programs, servers, showroom

DESKTOP, PHONE = (1440, 1000), (450, 900)
_FAULTS = script("faults")
_COUNT_ATTEMPTS = """
window.attempts = { fetches: 0, sockets: 0 };
window.fetch = new Proxy(fetch, {
  apply: (real, _self, values) => (attempts.fetches++, real(...values)),
});
window.WebSocket = new Proxy(WebSocket, {
  construct: (Real, values) => (attempts.sockets++, new Real(...values)),
});
"""


@pytest.fixture(params=["firefox", "webkit", "oldest_chromium"])
def new_device(request):
    """Each is a browser of its own. A script error or a blocked load fails the test."""
    if not getattr(programs, request.param)():
        pytest.skip(f"{request.param} is not installed")
    devices = []
    with contextlib.ExitStack() as stack:

        def start(size):
            window = stack.enter_context(getattr(other_browsers, request.param)())
            devices.append(Device(window, size))
            return devices[-1]

        yield start
        assert [error for device in devices for error in device.run("return errors")] == []


def assert_laid_out(device, *, one_screen):
    def check():
        assert device.run(f"return (\n{_FAULTS}\n)({str(one_screen).lower()})") == []
        return True

    device.settle()
    # Another animation may begin, and a sum in flight crosses other text.
    device.until(check)


def assert_painted(device):
    def check():
        assert device.paint_faults() == []
        return True

    # A bubble or a sum in flight may be over a tile.
    device.until(check)


def position(device):
    return device.step(), device.texts(".cash, .tile, .actions")


def test_a_game_outlives_a_restart_and_moves_to_another_device(new_device, tmp_path):
    desktop, port = new_device(DESKTOP), servers.free_port()
    # The first server is seeded and skips the bots' pauses. The second is `passgo serve`.
    with showroom.server(port=port, data=tmp_path) as url:
        desktop.open(url)
        desktop.sees("Create a room")
        assert_laid_out(desktop, one_screen=False)
        desktop.press("Create a room")
        desktop.press("Empty")
        desktop.press("Add bot", SHEET)
        desktop.click("//summary[contains(., 'More settings')]")
        desktop.sees("Start with 2")
        assert_laid_out(desktop, one_screen=False)
        desktop.click("//fieldset[@aria-label='Turn timer']//label[normalize-space()='Off']")
        desktop.press("Start with")
        for name in ("Roll", "End turn", "Roll", "End turn"):
            desktop.play_until(name)
            desktop.move(name)
        desktop.play_until("Roll")
        assert_laid_out(desktop, one_screen=True)
        before = position(desktop)

    desktop.sees("Connection lost")
    desktop.run(_COUNT_ATTEMPTS)
    desktop.until(lambda: desktop.run("return attempts.fetches + attempts.sockets"))
    # Each failed socket would make Firefox wait longer before the next.
    assert desktop.run("return attempts.sockets") == 0

    with servers.Node("--port", str(port), "--data", str(tmp_path)):
        desktop.until(lambda: "Connection lost" not in desktop.text())
        desktop.until(lambda: position(desktop) == before)
        desktop.move("Roll")
        desktop.until(lambda: desktop.offered(MOVES))
        desktop.settle()

        desktop.press("Menu")
        desktop.press("My seat", SHEET)
        desktop.press("Move to another device", SHEET)
        link, cash = desktop.value("Private link"), desktop.texts(".cash")
        assert_laid_out(desktop, one_screen=True)
        backdrop = "getComputedStyle(document.querySelector('dialog[open]'), '::backdrop')"
        assert desktop.run(f"return {backdrop}.backgroundColor").startswith("rgba(4, 16, 13")

        phone = new_device(PHONE)
        phone.open(link)
        phone.press("Take the seat")
        desktop.sees("The seat has moved")
        phone.until(lambda: phone.texts(".cash") == cash)
        assert_laid_out(phone, one_screen=True)
        phone.play_until("End turn")
        phone.move("End turn")


@pytest.mark.parametrize("new_device", ["oldest_chromium"], indirect=True)
def test_the_oldest_chromium_that_is_promised_paints_the_table(new_device, url):
    device = new_device(DESKTOP)
    device.open(url)
    promised = (Path(__file__).parents[2] / "web/compat/browsers.ts").read_text()
    version = re.search(r'chrome: "(\d+)"', promised)[1]
    assert f"Chrome/{version}." in device.run("return navigator.userAgent")
    device.press("Play against bots")
    for width, height in (DESKTOP, (1366, 650), (640, 360), (360, 550)):
        device.play_until("Roll")
        device.window.resize(width=width, height=height)
        assert_laid_out(device, one_screen=True)
        assert_painted(device)
        device.move("Roll")


@contextlib.contextmanager
def tile_font_held_back():
    """Until the block ends. Neither driver can hold a request, so the server does."""
    over, prepare = threading.Event(), web.FileResponse.prepare

    async def prepare_late(response, request):
        if "barlow" in request.path:
            await asyncio.to_thread(over.wait)
        return await prepare(response, request)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(web.FileResponse, "prepare", prepare_late)
        try:
            yield
        finally:
            over.set()


@pytest.mark.parametrize("new_device", ["firefox", "webkit"], indirect=True)
def test_the_names_are_fitted_again_when_their_font_comes_late(new_device, url):
    phone = new_device(PHONE)
    phone.open(url)
    with tile_font_held_back():
        phone.press("Play against bots")
        phone.play_until("Roll")
        phone.until(lambda: phone.run("return document.querySelector('[data-breaks]') !== null"))
        assert phone.run("return document.fonts.status") == "loading"
        in_another_font = phone.run(f"return {FITTED}")
    assert_laid_out(phone, one_screen=True)
    phone.until(lambda: phone.run(f"return {FITTED}") != in_another_font)
