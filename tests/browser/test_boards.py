"""Choosing a board, and making one's own town."""

import pytest
from playwright.sync_api import expect

from tests.browser.kit import bots_options, button, create_room, join, unfold
from tests.browser.looks import PHONE, assert_sound, place_of

STREETS = [f"{tree} {way}" for tree in ("Ash", "Élm") for way in "ABCDEFGHIJK"]
SMALL_PHONE = (360, 550)
LONGEST = ["Llanfairpwllgwyngyllgogerychwyrndrobwlll", "The Very Long Way Round by the Old Mills"]


def picker(page):
    return page.get_by_role("combobox", name="Board", exact=True, include_hidden=True)


def chosen(page):
    return picker(page).locator("option:checked")


def tile(page, space):
    return page.locator(f'.tile[data-space="{space}"]')


def open_editor(page):
    if "/room/" in page.url:
        unfold(page)
    elif not page.get_by_role("dialog").count():
        bots_options(page)
    button(page, "Your own town").click()
    editor = page.get_by_role("dialog", name="Your own town")
    expect(editor.get_by_label("Town’s name")).to_be_visible()
    return editor


def field(editor, us_name):
    return editor.get_by_label(f"In place of {us_name}")


def previewed(editor, space):
    return editor.locator(f'.preview [data-deed="{space}"]')


def paste(editor, names):
    button(editor, "Paste or open a list").click()
    editor.get_by_label("List of names").fill("\n".join(names))
    button(editor, "Next").click()


def open_file(page, file):
    button(page, "Paste or open a list").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Open a file").click()
    chooser.value.set_files(file)


def cell(editor, text):
    return editor.get_by_role("table").get_by_role("button", name=text, exact=True)


def grip(editor, space):
    return editor.locator(f'li[data-deed="{space}"] .grip')


def middle(target):
    box = place_of(target)
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_the_regions_board_is_one_tap_away_and_is_remembered(new_page, shared_url):
    page = new_page(locale="en-NZ")
    page.goto(shared_url)
    expect(page.locator(".fan")).to_contain_text("Boardwalk")
    button(page, "Switch to London").click()
    expect(page.locator(".fan")).to_contain_text("Mayfair")

    page.reload()
    bots_options(page)
    expect(chosen(page)).to_have_text("London")
    expect(button(page, "Switch to")).to_have_count(0)
    page.keyboard.press("Escape")
    button(page, "Play against bots").click()
    expect(tile(page, 39)).to_contain_text("Mayfair")
    expect(tile(page, 39)).to_contain_text("£400")


def test_a_choice_in_the_lobby_is_remembered_but_not_for_quick_play(new_page, url):
    page = new_page(locale="en-AT")
    create_room(page, url, "Ann")
    button(page, "Switch to Deutschland").click()
    expect(chosen(page)).to_have_text("Deutschland")

    create_room(page, url, "Anna")
    expect(chosen(page)).to_have_text("Deutschland")

    page.goto(url)
    button(page, "Find players").click()
    expect(page.get_by_label("Invite link", exact=True)).to_be_visible()
    expect(chosen(page)).to_have_text("Atlantic City")
    button(page, "Start").click()
    expect(tile(page, 39)).to_contain_text("Boardwalk")


def test_a_guest_sees_the_hosts_town(new_page, url):
    host, guest = new_page(), new_page(PHONE)
    join(guest, create_room(host, url, "Ann"), "Bob")
    editor = open_editor(host)
    editor.get_by_label("Town’s name").fill("Ambridge")
    editor.get_by_role("combobox", name="Currency").select_option(label="Euro (EUR)")
    previewed(editor, 39).click()
    host.keyboard.type("<b>{0}</b> $5")
    expect(previewed(editor, 39)).to_have_text("<b>{0}</b> $5€400")
    button(editor, "Use this board").click()

    expect(guest.locator(".board-picker")).to_contain_text("Ambridge")
    expect(picker(guest)).to_have_count(0)
    unfold(guest)
    button(guest, "See the board").click()
    expect(guest.get_by_role("dialog").get_by_role("listitem").last).to_have_text(
        "<b>{0}</b> $5€400"
    )
    assert_sound(guest, one_screen=False)

    picker(host).select_option(label="Paris")
    expect(guest.get_by_role("dialog")).to_contain_text("Rue de la Paix")
    picker(host).select_option(label="Ambridge")
    button(host, "Start").click()
    expect(tile(guest, 39)).to_contain_text("<b>{0}</b> $5")
    expect(tile(guest, 37)).to_contain_text("Park Place")


def test_a_near_miss_is_explained_and_what_was_typed_stays(new_page, shared_url):
    page = new_page(PHONE)
    page.goto(shared_url)
    editor = open_editor(page)
    paste(editor, STREETS[:21])
    expect(editor.get_by_role("status")).to_contain_text("to line 21. A list has 22, 28 or 40")
    expect(button(editor, "Show on the board")).to_be_disabled()
    assert_sound(page, one_screen=False)

    page.keyboard.press("Escape")
    button(page, "Your own town").click()
    button(editor, "Back").click()
    box = editor.get_by_label("List of names")
    expect(box).to_have_value("\n".join(STREETS[:21]))
    box.press("Control+End")
    box.press_sequentially("\nLast Lane")
    button(editor, "Next").click()
    expect(previewed(editor, 39)).to_contain_text("Last Lane")

    field(editor, "Baltic Avenue").fill("x" * 41)
    button(editor, "Use this board").click()
    expect(field(editor, "Baltic Avenue")).to_be_focused()
    expect(editor).to_contain_text("This name has 41 characters, and the most is 40.")
    assert_sound(page, one_screen=False)


def test_the_board_stays_in_view_on_a_phone(new_page, shared_url):
    page = new_page(PHONE)
    page.goto(shared_url)
    editor = open_editor(page)
    field(editor, "Park Place").press("Enter")
    page.keyboard.type("Mill Lane")
    expect(editor.locator(".plate")).to_contain_text("Mill Lane")
    expect(editor.locator(".preview")).to_be_in_viewport(ratio=1)
    # A keyboard takes nearly half of the screen.
    top = place_of(editor.locator(".preview"))["y"]
    box = place_of(field(editor, "Boardwalk"))
    assert box["y"] + box["height"] - top < 0.52 * PHONE[1]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_spreadsheets_file_is_shown_before_it_is_used(new_page, shared_url, encoding):
    page = new_page()
    page.goto(shared_url)
    editor = open_editor(page)
    names = [f"{way} Bäckerstraße" for way in "ABCDEFGHIJKLMNOPQRSTU"] + ["King’s Café"]
    rows = ["Nr;Straße;Preis", *(f"{at};{name};60 €" for at, name in enumerate(names))]
    content = "\r\n".join(rows).encode(encoding)
    open_file(page, {"name": "town.csv", "mimeType": "text/csv", "buffer": content})
    expect(previewed(editor, 39)).to_contain_text("King’s Café")
    expect(chosen(page)).to_have_text("Atlantic City")

    button(editor, "Show on the board").click()
    button(editor, "Use this board").click()
    page.keyboard.press("Escape")
    button(page, "Play against bots").click()
    expect(tile(page, 39)).to_contain_text("King’s Café")


def test_a_german_hosts_town_starts_in_euros_with_german_names(new_page, shared_url):
    page = new_page(locale="en-DE")
    page.goto(shared_url)
    editor = open_editor(page)
    field(editor, "Schlossallee").fill("Am Markt")
    button(editor, "Use this board").click()
    page.keyboard.press("Escape")
    button(page, "Play against bots").click()
    expect(tile(page, 39)).to_contain_text("Am Markt")
    expect(tile(page, 39)).to_contain_text("€")
    expect(tile(page, 28)).to_contain_text("Wasser")


def test_the_host_corrects_the_guess_in_the_grid(new_page, shared_url):
    page = new_page(SMALL_PHONE)
    page.goto(shared_url)
    editor = open_editor(page)
    names = [*STREETS, "North", "East", "South", "West", "Gas", "Dam"]
    paste(editor, ["Gran;Tom", *(f"Draft {at}th;{name}" for at, name in enumerate(names))])
    expect(editor.get_by_role("status")).to_contain_text("Column A is a guess")
    cell(editor, "Column B").click()
    expect(editor.get_by_role("status")).to_contain_text("tap 1 away to make 28")
    cell(editor, "Column B").press("ArrowDown")
    page.keyboard.press("Space")
    expect(cell(editor, "Tom")).to_have_attribute("aria-pressed", "false")
    assert_sound(page, one_screen=False, sizes=[SMALL_PHONE])

    button(editor, "Show on the board").click()
    expect(field(editor, "Boardwalk")).to_have_value("Dam")
    editor.get_by_role("switch", name="The list has stations last").click()
    expect(field(editor, "Boardwalk")).to_have_value("Élm K")
    expect(field(editor, "Reading Railroad")).to_have_value("North")
    expect(field(editor, "Water Works")).to_have_value("Dam")
    assert_sound(page, one_screen=False, sizes=[SMALL_PHONE])


def test_a_pasted_list_is_shown_at_once_and_its_names_can_be_moved(new_page, shared_url):
    page = new_page(SMALL_PHONE, has_touch=True)
    page.goto(shared_url)
    editor = open_editor(page)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", "\n".join(STREETS))
    button(editor, "Paste or open a list").click()
    editor.get_by_label("List of names").press("ControlOrMeta+v")
    first, second = field(editor, "Mediterranean Avenue"), field(editor, "Baltic Avenue")
    expect(first).to_have_value("Ash A")
    expect(editor.get_by_text("Mediterranean Avenue", exact=True)).to_be_in_viewport()

    touch = page.context.new_cdp_session(page)
    for kind, space in (("touchStart", 1), ("touchMove", 3), ("touchEnd", None)):
        points = [middle(grip(editor, space))] if space else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(first).to_have_value("Ash B")
    expect(second).to_have_value("Ash A")

    grip(editor, 3).press("Enter")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(second).to_have_value("Ash C")
    expect(field(editor, "Oriental Avenue")).to_have_value("Ash A")

    grip(editor, 1).hover()
    page.mouse.down()
    page.mouse.move(**middle(previewed(editor, 39)), steps=2)
    page.mouse.up()
    expect(field(editor, "Boardwalk")).to_have_value("Ash B")
    expect(first).to_have_value("Ash C")


def test_the_host_chooses_the_spelling_of_an_old_file(new_page, shared_url):
    page = new_page(SMALL_PHONE)
    page.goto(shared_url)
    editor = open_editor(page)
    content = "\n".join(["Wałowa", *STREETS[1:]]).encode("cp1250")
    open_file(page, {"name": "town.txt", "mimeType": "text/plain", "buffer": content})
    editor.get_by_label("Spelling").select_option(label="Wa³owa, Élm")
    expect(cell(editor, "Wa³owa")).to_be_visible()
    editor.get_by_label("Spelling").select_option(label="Wałowa, Élm")
    button(editor, "Show on the board").click()
    expect(field(editor, "Mediterranean Avenue")).to_have_value("Wałowa")


def test_a_saved_board_opens_in_another_browser(new_page, shared_url, tmp_path):
    page, other = new_page(), new_page()
    page.goto(shared_url)
    editor = open_editor(page)
    editor.get_by_label("Town’s name").fill("Ambridge")
    editor.get_by_role("combobox", name="Currency").select_option(label="Japanese Yen (JPY)")
    names = {"Baltic Avenue": "=A1", "Water Works": "007", "Boardwalk": 'The "Angel", $5'}
    for us_name, name in names.items():
        field(editor, us_name).fill(name)
    with page.expect_download() as download:
        button(editor, "Save as a file").click()
    assert download.value.suggested_filename == "Ambridge.xlsx"
    download.value.save_as(tmp_path / "saved.xlsx")

    other.goto(shared_url)
    editor = open_editor(other)
    open_file(other, tmp_path / "saved.xlsx")
    expect(editor.get_by_label("Town’s name")).to_have_value("Ambridge")
    expect(previewed(editor, 39)).to_contain_text("¥400")
    for us_name, name in (names | {"Park Place": "Park Place"}).items():
        expect(field(editor, us_name)).to_have_value(name)


def test_the_longest_names_fit_the_editor_and_the_table(new_page, url):
    page = new_page()
    page.goto(url)
    editor = open_editor(page)
    editor.get_by_label("Town’s name").fill(LONGEST[0])
    paste(editor, LONGEST * 14)
    assert_sound(page, one_screen=False, sizes=[PHONE])
    button(editor, "Show on the board").click()
    assert_sound(page, one_screen=False)
    button(editor, "Use this board").click()
    assert_sound(page, one_screen=False, sizes=[PHONE], typed=LONGEST)
    page.keyboard.press("Escape")
    button(page, "Play against bots").click()
    expect(page.locator(".main-action")).to_be_enabled()
    assert_sound(page, typed=LONGEST)
