import re

from playwright.sync_api import expect

from tests.browser.kit import button, log, move, step
from tests.browser.looks import DESKTOP, LAPTOP, PHONE, assert_sound
from tools.positions import HARD
from tools.showroom import open_record, server


def two_players(settings=None, **position):
    players = [{"name": "Player"}, {"name": "Rival"}]
    return {"format": 1, "players": players, "settings": settings or {}, "position": position}


def test_buttons_cash_and_log_wait_for_the_token(new_page, shared_url):
    page = new_page(reduced_motion="no-preference")
    record = two_players(players=[{"at": 35}], deeds={"5": {"owner": 1}}) | {"dice": [[4, 6]]}
    open_record(page, shared_url, record)
    page.evaluate("""() => {
      window.moments = [];
      const words = ["threw", "moved", "salary", "rent"];
      const text = (query) => document.querySelector(query)?.textContent ?? "";
      new MutationObserver(() => {
        const told = words.filter((word) => text(".feed").includes(word));
        const moment = [text(".cash"), told.join(" "), text(".actions")].join("|");
        if (moments.at(-1) !== moment) moments.push(moment);
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    }""")
    move(page, "Roll")
    moments = page.evaluate("moments")
    assert moments[-1] == "$1,675|threw moved salary rent|End turn"
    assert "$1,500|threw|" in moments
    for cash, told, actions in (moment.split("|") for moment in moments):
        assert cash == ("$1,675" if "rent" in told else "$1,700" if "salary" in told else "$1,500")
        assert actions != "End turn" or "rent" in told


def test_a_double_click_buys_and_does_not_end_the_turn(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, HARD["buy"])
    before = step(page)
    button(page, "Buy").hover()
    page.mouse.down()
    page.mouse.up()
    # The second click lands the moment that the next button is there.
    page.evaluate("""() => new Promise((done) => {
      const second = () => {
        const main = document.querySelector(".main-action");
        if (main?.textContent !== "End turn") return requestAnimationFrame(second);
        done(main.dispatchEvent(new MouseEvent("click", { detail: 2, bubbles: true })));
      };
      second();
    })""")
    page.reload()
    expect(button(page, "End turn")).to_be_visible()
    assert step(page) == before + 1


def test_a_disabled_button_says_why(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, HARD["auction"])
    page.get_by_label("Your bid", exact=True).fill("9,000")
    button(page, "Bid").click(force=True)
    expect(page.locator(".toast")).to_have_text("You can bid at most $1,240.")
    page.get_by_label("Your bid", exact=True).fill(" $1,200 ")
    move(page, "Bid $1,200")
    expect(log(page)).to_contain_text("Mongoose bid $1,200")


def test_the_server_bids_up_to_a_limit(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, HARD["auction"])
    page.get_by_label("Your bid", exact=True).fill("1200")
    button(page, "Auto-bid up to $1,200").click()
    expect(log(page)).to_contain_text("won Pennsylvania Avenue")
    expect(log(page)).to_contain_text("Mongoose bid $305")


def test_rent_must_be_asked_for(new_page, shared_url):
    page = new_page()
    record = two_players({"preset": "rulebook"}, turn=1, deeds={"5": {"owner": 0}})
    moves = [{"seat": 1, "do": "roll"}, {"seat": 1, "do": "end_turn"}]
    open_record(page, shared_url, record | {"dice": [[2, 3]], "actions": moves})
    expect(page).to_have_title(re.compile("Your move"))
    expect(page.get_by_role("switch", name="Always ask for me")).to_be_visible()
    move(page, "Ask for $25 rent")
    expect(page.locator(".cash")).to_have_text(["$1,525", "$1,475"])


def test_a_claim_clears_the_sheet_that_would_hide_it(new_page):
    page = new_page((390, 844))
    record = two_players({"preset": "rulebook"}, deeds={"5": {"owner": 0}}, players=[{"at": 7}])
    with server(hasty=False) as url:
        open_record(page, url, record | {"dice": [[1, 2], [2, 3]]})
        move(page, "Roll")
        button(page, "Hold").click()
        move(page, "End turn")
        button(page, "Chat").click()
        page.get_by_label("Chat message", exact=True).fill("Half a thou")
        expect(page.get_by_role("dialog").get_by_role("timer")).to_be_visible()
        let_roll = page.locator("button", has_text="Let them roll")
        let_roll.dispatch_event("click")
        move(page, "Ask for $25 rent")
        button(page, "Chat").click()
        expect(page.get_by_label("Chat message", exact=True)).to_have_value("Half a thou")


def test_a_refused_offer_is_edited_and_sent_again(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, two_players(deeds={"6": {"owner": 1}}))
    button(page, "Oriental").click()
    button(page, "Make an offer").click()
    page.get_by_label("Cash you give").fill("1")
    button(page, "Send offer").click()
    expect(log(page).locator("q")).not_to_be_empty()
    button(page, "Edit offer").click()
    expect(page.get_by_label("Cash you give")).to_have_value("1")
    page.get_by_label("Cash you give").fill("900")
    button(page, "Send offer").click()
    expect(button(page, "Oriental")).to_contain_text("owned by Player")


def test_a_bot_names_its_terms_and_keeps_to_them(new_page, shared_url):
    page = new_page()
    deeds = {"5": {"owner": 0}, "26": {"owner": 0}, "37": {"owner": 0}, "6": {"owner": 1}}
    open_record(page, shared_url, two_players(players=[{"cash": 0}], deeds=deeds))
    editor, answer = page.locator(".editor"), page.locator(".answer")
    button(page.locator(".tools"), "Trade").click()
    button(editor, "Reading").click()
    expect(button(editor, "What would you pay?")).to_be_visible()
    button(editor, "Reading").click()
    expect(button(editor, "What would you")).to_be_hidden()

    button(editor, "Oriental").click()
    button(editor, "Send offer").click()
    button(page, "Edit offer").click()
    expect(answer).to_contain_text("more than you have")
    button(editor, "What would you take?").click()
    expect(answer).to_contain_text("Park Place")
    expect(button(editor, "Park Place")).to_contain_text("new")
    assert_sound(page, sizes=(PHONE, LAPTOP, DESKTOP), typed=("Player", "Rival"))

    page.get_by_label("Cash you get").fill("1499")
    expect(answer).to_have_text("You have changed the terms.")
    button(editor, "What would you take?").click()
    expect(answer.locator("q")).to_be_visible()
    button(page.locator(".tools"), "Manage").click()
    page.get_by_role("button", name=re.compile("^Mortgage.*Park Place")).click()
    button(page.locator(".tools"), "Trade").click()
    expect(answer).to_have_text("Those terms have lapsed.")
    button(editor, "What would you take?").click()
    expect(answer.locator("q")).to_be_visible()
    button(editor, "Send offer").click()
    expect(button(page, "Oriental")).to_contain_text("owned by Player")


def test_a_hint_can_be_played(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, two_players())
    button(page, "Hint").click()
    expect(page.get_by_role("dialog")).to_contain_text("Roll")
    button(page, "Play this move").click()
    expect(log(page)).to_contain_text("Player threw")


def test_a_bot_takes_the_seat_and_the_log_stays_bounded(new_page, url):
    page = new_page()
    page.goto(url)
    button(page, "Play against bots").click()
    button(page, "Menu").click()
    page.get_by_role("switch", name="Let a bot play for me").click()
    page.keyboard.press("Escape")
    expect(button(page, "Rematch")).to_be_visible()
    # The latest 240 lines, or after a reconnect a page of 150 updates.
    assert log(page).locator("p").count() < 600
    expect(log(page)).not_to_contain_text("to see who starts")
    while (earlier := button(page, "Show earlier")).is_visible():
        shown = log(page).locator("p").count()
        earlier.click()
        expect(log(page).locator("p")).not_to_have_count(shown)
    turns = [int(text.split()[1]) for text in log(page).locator(".turn small").all_text_contents()]
    assert turns == list(range(1, len(turns) + 1))


def test_preferences_are_kept(new_page, shared_url):
    page = new_page(color_scheme="light")
    open_record(page, shared_url, HARD["buy"])
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    button(page, "Menu").click()
    page.get_by_label("€").click()
    page.get_by_label("Dark", exact=True).click()
    page.reload()
    expect(button(page, "Buy for €320")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text("$")
    expect(page.locator("body")).not_to_have_css("background-color", light)


def test_the_rules_page_follows_the_room(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, two_players({"free_parking": "pot", "go_salary": 350}))
    button(page, "Menu").click()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="How to play").click()
    expect(opened.value.get_by_role("main")).to_contain_text("a salary of $350")
    expect(opened.value.get_by_role("main")).to_contain_text("This game uses: Free Parking")


def test_a_player_who_resigns_can_skip_to_the_end(new_page):
    page = new_page()
    with server(hasty=False) as url:
        open_record(page, url, HARD["late"])
        button(page, "Menu").click()
        button(page, "Resign").click()
        button(page.get_by_role("dialog", name="Resign?"), "Resign").click()
        button(page, "Skip to the end").click()
        expect(page.get_by_role("region", name="Results")).to_contain_text("wins!")
