import re

from playwright.sync_api import expect

from tests.browser.kit import button, choose, held, log, menu, move, two_players, verbs
from tools.positions import HARD
from tools.showroom import open_record, server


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
        const moment = [text(".cash"), told.join(" "), text(".main-action")].join("|");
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
    menu(page, "My seat")
    page.get_by_role("switch", name="Let a bot play for me").click()
    page.keyboard.press("Escape")
    # The page draws every move of a whole game, and some games have well over a thousand.
    expect(button(page, "Rematch")).to_be_visible(timeout=240_000)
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
    menu(page, "Preferences")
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
        menu(page, "End the game", "Resign")
        button(page.get_by_role("dialog", name="Resign?"), "Resign").click()
        button(page, "Skip to the end").click()
        expect(page.get_by_role("region", name="Results")).to_contain_text("wins!")


def test_the_words_beside_a_switch_toggle_it(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, two_players())
    menu(page, "Preferences")
    page.get_by_text("Sounds", exact=True).click()
    expect(page.get_by_role("switch", name="Sounds")).not_to_be_checked()


def test_bids_begin_at_the_price_and_a_low_limit_does_not_pass(new_page, shared_url):
    page = new_page()
    record = two_players({"starting_bid": "price"}) | {"dice": [[2, 3]]}
    open_record(page, shared_url, record)
    move(page, "Roll")
    button(page, "Decline").click()
    bid = page.get_by_label("Your bid", exact=True)
    expect(page.locator(".mine .main-action")).to_contain_text("Bid")
    least = int(bid.get_attribute("placeholder"))
    assert least >= 200
    page.get_by_text("+50").click()
    assert least + 50 >= int(bid.input_value()) > least
    bid.fill("120")
    button(page, "Auto-bid").click(force=True)
    expect(page.locator(".toast")).to_contain_text(f"${least}")
    assert verbs(page) == ["roll", "decline"]


def test_a_bid_off_the_step_is_refused_as_it_is_typed(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, two_players({"any_bid": False}) | {"dice": [[2, 3]]})
    move(page, "Roll")
    button(page, "Decline").click()
    expect(page.locator(".mine .main-action")).to_be_enabled()
    page.get_by_label("Your bid", exact=True).fill("423")
    expect(button(page, "Bid $423")).to_be_disabled()
    expect(page.locator(".dock .status")).to_contain_text("$5")


def test_a_hint_to_go_bankrupt_asks_first_and_the_fall_is_explained(new_page):
    page = new_page()
    record = two_players(players=[{"at": 35, "cash": 10}], deeds=held(1, 37, 39, level=5))
    record["players"].append({"name": "Third"})
    with server(hasty=False) as url:
        open_record(page, url, record | {"dice": [[1, 3]]})
        move(page, "Roll")
        button(page, "Hint").click()
        button(page, "Play this move").click()
        question = page.get_by_role("dialog", name="Go bankrupt?")
        expect(question).to_be_visible()
        assert verbs(page) == ["roll"]
        button(question, "Go bankrupt").click()
        fall = page.locator(".fallen")
        expect(fall).to_contain_text("You could not raise $2,000 for Boardwalk.")
        expect(fall).to_contain_text("Place 3 of 3")
        expect(page.locator(".main-action")).to_have_text("New game")


def test_with_reduced_motion_a_card_stays_above_its_decision(new_page, shared_url):
    page = new_page()
    open_record(page, shared_url, two_players() | {"dice": [[3, 4]], "chance": ["advance_39"]})
    move(page, "Roll")
    expect(button(page, "Buy for $400")).to_be_visible()
    expect(page.locator(".matter .drawn-card")).to_contain_text("Boardwalk")


def test_a_set_has_its_moment_and_the_log_keeps_it(new_page, shared_url):
    page = new_page(reduced_motion="no-preference")
    open_record(page, shared_url, two_players(deeds=held(0, 1)) | {"dice": [[1, 2]]})
    move(page, "Roll")
    # It is shown for too short a time to be looked for afterwards.
    page.evaluate("""() => new MutationObserver(() => {
      window.moment ||= document.querySelector(".set-moment")?.textContent;
    }).observe(document.body, { subtree: true, childList: true })""")
    button(page, "Buy").click()
    assert "completes brown" in page.wait_for_function("() => window.moment").json_value()
    expect(log(page)).to_contain_text("Player completed the brown set.")


def test_the_results_show_the_board_at_its_peak_and_so_do_its_cards(new_page, shared_url):
    page = new_page()
    record = two_players(deeds=held(1, 37, 39, level=5)) | {"dice": [[4, 6]]}
    moves = [(0, "roll"), (0, "end_turn"), (1, "resign")]
    open_record(page, shared_url, record | {"actions": [{"seat": s, "do": d} for s, d in moves]})
    boardwalk = button(page.locator(".tiles"), "Boardwalk")
    expect(boardwalk).to_contain_text("a hotel")
    boardwalk.click()
    expect(page.locator(".deed-card .due")).to_contain_text("$2,000")
    page.keyboard.press("Escape")
    choose(page, "The board shown", "End")
    expect(boardwalk).not_to_contain_text("a hotel")
