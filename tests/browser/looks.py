"""What a careful eye, and axe-core, would find wrong with a page."""

from pathlib import Path

from playwright.sync_api import expect

from passgo.text.boards import EDITIONS

#: A small phone, upright and sideways, under its browser's bars.
PHONE, SIDEWAYS = (360, 550), (640, 360)
LAPTOP, DESKTOP = (1366, 650), (1440, 900)
PSEUDO = "en-XA"
LANGUAGES = ("de", "fr", "es")
SIZES = (PHONE, (390, 844), SIDEWAYS, (768, 1024), LAPTOP, DESKTOP, (2560, 1440))
#: The smallest screen that gets each.
ONE_OF_EACH_LAYOUT = (PHONE, SIDEWAYS, LAPTOP)
#: An expression for what the client has fitted to its place, by measuring text.
FITTED = """[...document.querySelectorAll(".band .tile-name, .scene, .editor")].map((part) =>
  [part.dataset.fit, part.style.cssText, part.dataset.breaks].join(" "))"""

_FAULTS = Path(__file__).with_name("faults.js")
_ENGLISH = Path(__file__).with_name("english.js")
_UNTRANSLATED = " ".join(
    # Lists are joined by the browser, to which the pseudo-language is English.
    ["and Pass Go Deutsch English Español Français"]
    + [edition.name for edition in EDITIONS.values()]
    + [name for edition in EDITIONS.values() for names in edition.deeds.values() for name in names]
)
_AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
#: All that another theme can change.
_RULES_ON_COLOUR = ["color-contrast", "link-in-text-block"]
_RUN_AXE = """async (runOnly) => {
  const rules = { "target-size": { enabled: true } };
  const options = { rules, resultTypes: ["violations"], ...(runOnly && { runOnly }) };
  const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
  const { violations } = await axe.run(sheet ?? document, options);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
}"""
# Each font is asked for, since `fonts.ready` knows nothing of one that is about to be used.
# A frame comes first, in which a resize may replace them all.
_SETTLE = """async () => {
  const yetToCome = ".sheet-body:empty, .desk-panel > :is(.row, h2):only-child";
  do await new Promise(requestAnimationFrame);
  while (document.querySelector(yetToCome));
  await Promise.all([...document.fonts].map((face) => face.load()));
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
}"""


def settle(page):
    """Wait for what an open sheet has yet to fetch, for the fonts, and for the page to fit them."""
    page.evaluate(_SETTLE)


def place_of(target):
    """Its box at rest. A button sinks when it is pressed, and may rise well after the tap."""
    settle(target.page)
    expect(target.and_(target.page.locator(":not(:active)"))).to_be_visible()
    return target.bounding_box()


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    settle(page)
    # Both sides of a deal are quoted again once they have moved to a new layout.
    expect(page.locator(".table [aria-busy=true]")).to_have_count(0)


def double_the_text(page):
    """As the browser's own setting for the size of text does."""
    session = page.context.new_cdp_session(page)
    session.send("Page.enable")
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})


def layout_faults(page, *, one_screen):
    settle(page)
    return page.evaluate(_FAULTS.read_text().rstrip().removesuffix(";"), one_screen)


def english_left(page, typed=()):
    return page.evaluate(
        _ENGLISH.read_text().rstrip().removesuffix(";"), " ".join([_UNTRANSLATED, *typed])
    )


def set_browser_language(page, tag):
    """As when the browser's setting is changed with the page open."""
    page.evaluate(
        """(tag) => {
          Object.defineProperty(navigator, "languages", { value: [tag], configurable: true });
          dispatchEvent(new Event("languagechange"));
        }""",
        tag,
    )
    expect(page.locator("html")).to_have_attribute("lang", tag)


def language_faults(page, *, one_screen, typed=()):
    found = []
    for tag in (PSEUDO, *LANGUAGES):
        set_browser_language(page, tag)
        here = layout_faults(page, one_screen=one_screen)
        here += [f"English: {text}" for text in english_left(page, typed) if tag == PSEUDO]
        found += [f"{tag}: {fault}" for fault in here]
    set_browser_language(page, "en")
    return found


def axe_faults(page, theme="light", only=None):
    if page.evaluate("!window.axe"):
        page.evaluate(_AXE.read_text(encoding="utf-8"))
    page.emulate_media(color_scheme=theme)
    return [f"{theme}: {fault}" for fault in page.evaluate(_RUN_AXE, only)]


def assert_sound(page, *, one_screen=True, sizes=SIZES, typed=()):
    """The layout at every size and in every language, and accessibility in both themes."""
    found = []
    # Axe is slow, and only its rule on targets depends much on the size.
    themes = [(sizes[0], "light"), (DESKTOP if DESKTOP in sizes else sizes[-1], "dark")]
    for size in sizes if PHONE in sizes else (PHONE, *sizes):
        resize(page, size)
        here = layout_faults(page, one_screen=one_screen)
        whole = [theme for at, theme in themes if at == size]
        for nth, theme in enumerate(whole):
            here += axe_faults(page, theme, only=_RULES_ON_COLOUR if nth else None)
        if size in ONE_OF_EACH_LAYOUT and not whole:
            here += axe_faults(page, only=["target-size"])
        if size in (PHONE, LAPTOP):
            here += language_faults(page, one_screen=one_screen, typed=typed)
        found += [f"{size}: {fault}" for fault in here]
    assert not found, "\n".join([page.url, *found])
