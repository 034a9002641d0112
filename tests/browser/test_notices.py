"""Turning notices on, and what a pushed one shows. Nothing here reaches a push service."""

import json

import pytest
from playwright.sync_api import expect

from passgo.server.config import Config
from passgo.server.notices import courier, push_services
from passgo.server.notices.sender import Notices
from passgo.server.store.notices import Notice
from tests.browser.kit import button, create_room
from tests.server.notices.kit import Subscription
from tools import servers, showroom

#: In place of the browser's own, which would sign up with its maker.
PUSH_MANAGER = """({ endpoint, ...keys }) => {
  const subscription = () => localStorage.key64 ? {
    endpoint,
    options: { applicationServerKey: new Uint8Array(localStorage.key64.split(",")).buffer },
    toJSON: () => ({ endpoint, keys }),
    unsubscribe: async () => delete localStorage.key64,
  } : null;
  PushManager.prototype.getSubscription = async () => subscription();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    if (window.noPushService) throw new DOMException("no push service", "AbortError");
    localStorage.key64 = applicationServerKey;
    return subscription();
  };
}"""
#: Headless Chromium shows no notification, so this takes notes in the worker.
TRAY = """() => {
  self.tray = [];
  registration.getNotifications = async ({ tag }) => tray.filter((each) => each.tag === tag);
  registration.showNotification = async (title, options) => {
    tray.push({ title, timestamp: Date.now(), ...options });
    self.shown(tray.at(-1));
  };
}"""
ALLOWED = """
  Object.defineProperty(Notification, "permission", { get: () => "granted" });
  Notification.requestPermission = async () => "granted";
"""


@pytest.fixture
def parcels(monkeypatch):
    taken = []

    async def post(parcel, _date):
        taken.append(parcel)
        return courier.Receipt("taken")

    monkeypatch.setattr(courier, "post", post)
    return taken


def pusher(page, url):
    """Gives a function that pushes a text to the page's worker, and returns what that shows."""
    (worker,) = page.context.service_workers
    worker.evaluate(TRAY)
    tools = page.context.new_cdp_session(page)
    tools.send("ServiceWorker.enable")

    def push(text):
        worker.evaluate("() => { self.next = new Promise((done) => { self.shown = done; }); }")
        message = {"origin": url, "registrationId": "0", "data": text}
        tools.send("ServiceWorker.deliverPushMessage", message)
        return worker.evaluate("self.next")

    return worker, push


def test_one_switch_takes_the_best_way_to_a_closed_phone(new_page, parcels, monkeypatch):
    # Browsers trust loopback as they do https.
    monkeypatch.setattr(push_services, "stable_site", lambda config: config.site)
    port, subscription, page = servers.free_port(), Subscription(), new_page((360, 550))
    site = f"http://127.0.0.1:{port}"
    page.add_init_script(f"{ALLOWED}; ({PUSH_MANAGER})({json.dumps(subscription.json)})")
    config = Config(site, public=True, base="/games", ntfy=f"{site}/ntfy")
    with showroom.server(port=port, config=config) as url:
        create_room(page, f"{url}/games", "Ada")
        code = page.url.rpartition("/")[2]

        async def send_a_move(notices, channel):
            move = Notice("a" * 32, *channel[:2], code, "move", 1, "", 0, 2e9)
            await notices._store.notices.add([move], 0, done=True)
            return await notices.ways.send(move, channel)

        monkeypatch.setattr(Notices, "send_test", send_a_move)
        button(page, "Preferences").click()
        switch = page.get_by_role("switch", name="Alert me to my move")
        switch.click()
        expect(until := page.get_by_label("Quiet until")).to_be_visible()
        with page.expect_response("**/api/notices") as chosen:
            until.select_option(index=6)
        assert chosen.value.json()["quiet"] == {"begins": 22, "ends": 6}

        with page.expect_response(lambda r: r.request.method == "PUT" and "notices" in r.url):
            page.reload()
        button(page, "Preferences").click()
        button(page, "Send a test").click()
        expect(page.get_by_text("It should show in a moment")).to_be_visible()
        text, (worker, push) = subscription.read(parcels[0].body), pusher(page, url)
        shown = push(text)
        assert (shown["title"], shown["data"]["page"]) == ("Your move", page.url)
        assert (shown["tag"], shown["renotify"]) == (f"move /games/room/{code}", True)
        # As a hidden tab's alert is.
        worker.evaluate("tray[0].data = tray[0].data.page")
        assert push(text)["renotify"] is False
        assert push("no JSON")["title"] == "Pass Go"

        switch.click()
        expect(switch).not_to_be_checked()
        page.wait_for_function("() => !localStorage.key64")
        page.evaluate("window.noPushService = true")
        page.keyboard.press("Shift")
        switch.click()
        topic = page.get_by_role("textbox", name="Your topic").input_value()
        with page.expect_response("**/api/notices/test"):
            page.keyboard.press("Shift")
            button(page, "Send a test").click()
        assert json.loads(parcels[1].body)["topic"] == topic
