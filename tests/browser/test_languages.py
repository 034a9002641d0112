import json
import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from passgo.bots.learned.model import SHIPPED, Model
from passgo.text.boards import EDITIONS
from tests.browser.kit import anew, button, menu, move, step, wait_until
from tests.browser.looks import LANGUAGES
from tools import showroom
from tools.positions import HARD

BUDGET = 150_000
LONDON = "|".join(re.escape(names[0]) for names in EDITIONS["uk"].deeds.values())


class Reader:
    """A page, and the words of its language."""

    def __init__(self, page, language):
        catalogue = files("passgo.text").joinpath(f"catalogues/{language}.json")
        self.page, self.words = page, json.loads(catalogue.read_bytes())

    def pattern(self, *prefixes, **arguments):
        """Any message with such a key. An argument that is not given matches anything."""
        found = [text for key, text in self.words.items() if key.startswith(prefixes)]
        patterns = (
            "".join(
                f"(?:{arguments.get(part[1:-1], '.+?')})" if part[:1] == "{" else re.escape(part)
                for part in re.split(r"({\w+})", text)
            )
            for text in found
            if "select" not in text and "plural" not in text
        )
        return re.compile("|".join(patterns))

    def button(self, key, scope=None):
        return (scope or self.page).get_by_role("button", name=self.words[key]).first

    def is_to(self, key):
        return self.page.locator(".mine .main-action", has_text=self.words[key]).count() > 0

    def move(self):
        """Buy or roll or end the turn; pass in an auction, and reject an offer."""
        before, buttons = step(self.page), self.page.locator(".mine .actions button")
        refusing = self.page.locator(".auction, .offer").count()
        # One that has only just come will be ready in a moment.
        refused = buttons.last.and_(self.page.locator("[aria-disabled]:not(.settling)")).count()
        (buttons.first if refusing or refused else buttons.last).click()
        expect(self.page.locator("[data-step]")).not_to_have_attribute("data-step", str(before))


def play_until(readers, met):
    for _ in range(5000):
        for reader in readers:
            if reader.page.locator(".dock.mine").count():
                if met(reader):
                    return reader
                reader.move()
        readers[0].page.evaluate("new Promise(requestAnimationFrame)")
    raise AssertionError("the game never got there")


@pytest.fixture
def modelled_url():
    with showroom.server(model=Model.load(SHIPPED)) as url:
        yield url


def test_one_london_game_is_read_in_german_french_and_spanish(new_page, modelled_url):
    locales = {"de": "de-DE", "fr": "fr-FR", "es": "es-ES"}
    readers = [Reader(new_page(locale=locale), tag) for tag, locale in locales.items()]
    host = readers[0]
    host.page.goto(modelled_url)
    expect(host.page.get_by_label("Dein Name")).not_to_have_value("")
    made = host.page.request.post(
        f"{modelled_url}/api/rooms", data={"kind": "private", "board": "uk"}
    )
    for seated, reader in enumerate(readers, 1):
        reader.page.goto(f"{modelled_url}/room/{made.json()['code']}")
        expect(host.page.locator(".seat:not(.empty)")).to_have_count(seated)
    button(host.page, "Mit 1 Bot starten").click()
    for reader, cash in zip(readers, (r"1\.500\s£", r"1\s500\s£", r"1500\s£"), strict=True):
        expect(reader.page.locator(".player.own .cash")).to_have_text(re.compile(cash))

    play_until(readers, lambda reader: reader.page.locator(".drawn-card").count())
    for reader in readers:
        expect(reader.page.locator(".drawn-card p")).to_have_text(reader.pattern("card."))

    def can_ask_the_bot(reader):
        return reader.is_to("dock.end_turn") and reader.page.locator(bots_tile).count()

    token = host.page.locator(".player").last.get_attribute("data-token")
    bots_tile = f".tile[data-token={token}]"
    asked = []
    while len(asked) < len(readers):
        reader = play_until(readers, lambda each: each not in asked and can_ask_the_bot(each))
        asked.append(reader)
        page = reader.page
        reader.button("tool.trade", page.locator(".tools")).click()
        page.locator(".partners button").last.click()
        page.get_by_label(reader.words["trade.cash_give"]).fill("1")
        expect(page.locator(".answer")).to_have_text(reader.words["refusal.empty_deal"])
        page.locator(bots_tile).first.click()
        reader.button("trade.send").click()
        expect(page.locator(".turn q")).to_have_count(len(asked))

    for reader in readers:
        bought = reader.pattern("event.paid.purchase", space=LONDON, amount=r"\d+\s£")
        expect(reader.page.locator(".talk")).to_contain_text(bought)
        expect(reader.page.locator(".turn q").first).to_have_text(reader.pattern("bot."))

    host.button("menu.title").click()
    host.button("menu.end").click()
    anew(host.page)
    host.button("menu.abandon").click()
    host.button("menu.abandon", host.page.get_by_role("dialog").last).click()
    for reader in readers:
        reader.button("dock.review").click()
        reader.page.get_by_role("button", name=reader.words["review.tab.story"], exact=True).click()
        expect(
            reader.page.get_by_role("heading", name=reader.words["review.moments"])
        ).to_be_visible()
        expect(reader.page.locator(".landmark").first).to_contain_text(reader.pattern("event."))
        expect(reader.page.locator(".report")).to_contain_text(re.compile(LONDON))


def test_a_choice_of_language_applies_at_once_and_is_kept(new_page, shared_url):
    page = new_page(locale="it-IT")
    showroom.open_record(page, shared_url, HARD["card"])
    expect(page.locator(".talk")).to_contain_text("A gale strips your roofs")
    menu(page, "Preferences")
    page.get_by_label("Language").select_option(label="Français")
    expect(page.locator(".talk")).to_contain_text("Une tempête")
    page.reload()
    expect(page.locator(".talk")).to_contain_text("tire une carte Chance")


@pytest.mark.parametrize("language", ["en", *LANGUAGES])
def test_the_first_visit_is_small_and_asks_no_other_host(new_page, url, language):
    reader, requests = Reader(new_page(locale=language), language), []

    def note(request):
        requests.append(request)

    reader.page.on("requestfinished", note)
    reader.page.goto(url)
    reader.button("home.play_bots").click()
    move(reader.page, reader.words["dock.roll"])
    reader.page.evaluate("document.fonts.ready")
    wait_until(reader.page, lambda: sum(each.url.endswith(".woff2") for each in requests) >= 3)

    urls = [request.url for request in requests]
    assert all(each.startswith(url) for each in urls)
    assert sum(each.endswith(".woff2") for each in urls) == 3
    assert not any(re.search("Replay|Rules|Verify|Editor|_extra", each) for each in urls)
    assert re.findall(r"(\w+)_main", " ".join(urls)) == [language]
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{total} bytes in {len(sizes)} requests")
    assert total <= BUDGET
