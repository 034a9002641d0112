"""Playing as a person does: by what the page says."""

import re
import time

from playwright.sync_api import expect

_PATIENCE_SECONDS = 60
expect.set_options(timeout=1000 * _PATIENCE_SECONDS)
_LONGEST_GAME_SECONDS = 400

#: A browser's text for the seed is 16 random bytes. Fixing them fixes the game.
SEEDED_RANDOM = """(seed) => {
  const real = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (array) => (array.length === 16 ? array.fill(seed) : real(array));
}"""

_A_MOMENT = "new Promise((done) => setTimeout(done, 40))"
_READ_DOCK = """() => ({
  step: Number(document.querySelector("[data-step]")?.dataset.step),
  buttons: [...document.querySelectorAll(".actions button:not([aria-disabled])")]
    .map((button) => button.textContent.trim()),
})"""

#: What a plain player presses, by preference.
MOVES = (
    "Ask for", "Buy", "Decline", "Pass", "Reject", "Raise and pay", "Go bankrupt", "Roll",
    "End turn", "I’m",
)  # fmt: skip


def two_players(settings=None, **position):
    players = [{"name": "Player"}, {"name": "Rival"}]
    return {"format": 1, "players": players, "settings": settings or {}, "position": position}


def held(owner, *deeds, **keys):
    return {str(deed): {"owner": owner, **keys} for deed in deeds}


def _actions(page):
    record = page.request.get(page.url.replace("/room/", "/api/rooms/") + "/record").json()
    return record.get("actions", [])


def played(page, seat=0):
    """That seat's actions so far, by the server's own record."""
    return [action for action in _actions(page) if action["seat"] == seat]


def verbs(page):
    return [action["do"] for action in played(page)]


def tool(page, name):
    return button(page.locator(".tools"), name)


def stepper(page, verb, what):
    return page.locator(".manage").get_by_role("button", name=re.compile(f"^{verb} .*{what}"))


def button(scope, name):
    # A person's name has invisible marks round it.
    words = "\u2069? \u2068?".join(map(re.escape, name.split(" ")))
    return scope.get_by_role("button", name=re.compile(f"^\u2068?{words}")).first


def click(target):
    target.click()


def step(page):
    return page.evaluate(_READ_DOCK)["step"]


def in_step(*pages):
    """Wait until each shows all that has been played, in a game that waits for a person."""
    newest = str(len(_actions(pages[0])))
    for page in pages:
        expect(page.locator("[data-step]")).to_have_attribute("data-step", newest)


def wait_until(page, met):
    """For what no locator shows. Playwright calls a test's handlers only while it is called."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (result := met()):
        assert time.monotonic() < deadline, "it never happened"
        page.evaluate(_A_MOMENT)
    return result


def move(page, name, press=click):
    """Press one of the dock's buttons, and wait until the game has moved."""
    target = button(page.locator(".actions"), name)
    expect(target).to_be_enabled()
    before = step(page)
    press(target)
    if name == "I’m":
        expect(target).to_be_hidden()
        return
    if name == "Go bankrupt":
        press(button(page.get_by_role("dialog"), name))
    expect(page.locator("[data-step]")).not_to_have_attribute("data-step", str(before))


def offered(page, names):
    """The first of these that the dock has ready, if any."""
    buttons = page.evaluate(_READ_DOCK)["buttons"]
    return next((name for name in names if any(b.startswith(name) for b in buttons)), None)


def play_until(pages, goal, press=click, seen=None):
    """Make plain moves for everyone, until someone is offered `goal`. Gives their page."""
    deadline = time.monotonic() + _LONGEST_GAME_SECONDS
    while time.monotonic() < deadline:
        moved = False
        for page in pages:
            name = offered(page, (goal, *MOVES))
            if name == goal:
                return page
            if name:
                move(page, name, press)
                moved = True
                if seen is not None:
                    seen.add(name)
        if not moved:
            pages[0].evaluate(_A_MOMENT)
    raise AssertionError(f"nobody was ever offered {goal!r}")


def anew(page):
    """A test is quicker than a person. Any other key shows that its next press is no double."""
    page.keyboard.press("Shift")


def by_keyboard(page):
    """Tab to a control and press Enter, or Space where it is the main action."""

    def press(target):
        expect(target).to_be_enabled()
        anew(page)
        if "main-action" in (target.get_attribute("class") or "") and page.evaluate(
            "document.activeElement.matches('body, .dock')"
        ):
            page.keyboard.press("Space")
            return
        for _ in range(200):
            if target.evaluate("(control) => control === document.activeElement"):
                page.keyboard.press("Enter")
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reached {target}")

    return press


def by_touch(page):
    def press(target):
        expect(target).to_be_enabled()
        anew(page)
        target.tap()

    return press


def log(page):
    return page.get_by_role("region", name="Game log")


def create_room(page, url, name):
    page.goto(url)
    rename(page, name)
    button(page, "Create a room").click()
    return page.get_by_label("Invite link", exact=True).input_value()


def join(page, link, name):
    page.goto(link)
    rename(page, name)
    expect(page.locator(".seat.own, .members").filter(has_text=name)).to_be_visible()


def rename(page, name):
    field = page.get_by_label("Your name")
    expect(field).not_to_have_value("")
    field.fill(name)
    with page.expect_response("**/api/me"):
        field.press("Enter")


def unfold(page):
    """Open the lobby's other settings, if they are not open yet."""
    fold = page.locator(".more-settings")
    if fold.get_attribute("open") is None:
        fold.locator("summary").first.click()


def bots_options(page):
    button(page, "Level and board").click()


def open_seat(page, name):
    """Gives the sheet of the lobby's first seat with that text."""
    anew(page)
    page.locator(".seat", has_text=name).first.click()
    return page.get_by_role("dialog")


def add_bot(page):
    """The lobby's first. Its sheet is left open."""
    button(open_seat(page, "Empty"), "Add bot").click()
    expect(open_seat(page, "Bolt").get_by_label("Level of")).to_be_visible()


def menu(page, *names):
    """Open the table's menu, and press these in turn."""
    button(page, "Menu").click()
    for name in names:
        anew(page)
        button(page.get_by_role("dialog").last, name).click()


def abandon(page):
    menu(page, "End the game", "Abandon")
    anew(page)
    button(page.get_by_role("dialog", name="Abandon the game?"), "Abandon").click()


def choose(page, setting, value):
    if setting not in ("Seats", "Preset") and page.locator(".lobby, .loading").count():
        unfold(page)
    page.get_by_role("group", name=setting).get_by_label(value, exact=True).click()


def add_players(page, *names):
    expect(page.locator(".add-player, .share-device")).to_be_visible()
    if page.locator(".share-device").count():
        page.locator(".share-device").click()
    for name in names:
        page.get_by_label("Another player on this device").fill(name)
        button(page.locator(".add-player"), "Add").click()
        expect(page.locator(".seat.own", has_text=name)).to_be_visible()


def let_in(tv, host, url):
    """Put the host's room on a TV, by the short address and the code."""
    tv.goto(f"{url}/tv")
    tv.get_by_label("Room code").fill(host.url.rsplit("/", 1)[1].lower())
    tv.keyboard.press("Enter")
    expect(tv.get_by_text("Waiting for the host")).to_be_visible()
    expect(
        host.get_by_role("status").filter(has_text=tv.locator("h1").text_content())
    ).to_be_visible()
    button(host.get_by_role("status"), "Let it in").click()
    expect(tv.locator(".tv-lobby, .table")).to_be_visible()
