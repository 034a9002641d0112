"""`POST /api/analysis`, over a real socket and worker."""

import json

import pytest

from passgo.engine import actions as a
from tests.engine.kit import player

ROLL, BUY = ({"seat": 0, "do": verb} for verb in ("roll", "buy"))
RECORD = {
    "format": 1,
    "players": [{"name": "Ada"}, {"name": "Bo"}],
    "position": {"turn": 0},
    "dice": [[2, 3]],
    "actions": [ROLL],
}


async def analysed(browser, record=RECORD, query="", status=200):
    response = await browser.request("POST", f"/api/analysis?{query}", data=json.dumps(record))
    assert response.status == status, await response.text()
    return await response.json()


async def test_it_gives_the_position_twice_alike_and_keeps_no_room(open_site):
    ada = (await open_site(model=True)).browser()
    found = await analysed(ada)
    assert (found["step"], found["seat"], found["view"]["waiting"]["for"]) == (1, 0, "buy")
    assert {"do": "buy", "cash": -200} in found["options"]
    assert sum(found["chances"]) == pytest.approx(1, abs=0.001)
    assert found["lines"][0]["actions"] == [BUY]
    assert await analysed(ada) == found
    assert (await ada.get("/api/rooms"))["mine"] == []


async def test_with_no_model_there_are_lines_but_no_chances(site):
    found = await analysed(site.browser())
    assert (found["chances"], found["lines"][0]["chance"]) == (None, None)


async def test_a_finished_game_has_a_winner_and_nothing_to_do(site):
    found = await analysed(site.browser(), RECORD | {"actions": [{"seat": 0, "do": "resign"}]})
    assert [found[key] for key in ("seat", "options", "lines", "chances")] == [None, [], [], [0, 1]]


async def test_a_plan_and_a_deal_are_priced(site):
    offer = {"seat": 0, "do": "offer", "to": 1, "give": {"deeds": [5]}, "take": {"cash": 250}}
    query = f'lines=false&plan={{"5":-1}}&quote={json.dumps(offer)}'
    found = await analysed(site.browser(), RECORD | {"actions": [ROLL, BUY]}, query)
    assert (found["plan"]["cash"], found["quote"]["sides"][0]["cash_after"]) == (100, 1550)
    assert found["lines"] == []


async def test_the_plan_for_a_debt_can_be_left_out(site):
    position = {"players": [{"at": 33, "cash": 0}], "deeds": {"39": {"owner": 0}}}
    ada, record = site.browser(), RECORD | {"position": position}
    assert (await analysed(ada, record))["debt_plan"] == [
        {"seat": 0, "do": "mortgage", "space": 39}
    ]
    assert "debt_plan" not in await analysed(ada, record, "debt_plan=false")


async def test_a_live_game_s_record_does_not_lead_to_its_next_throws(site):
    async def foreseen(throw):
        ada, _ = await site.table(player(), player(), dice=[throw])
        record = await ada.browser.get(f"/api/rooms/{ada.code}/record")
        found = await analysed(ada.browser, record | {"actions": [ROLL]})
        await ada.act(a.Roll)
        assert ada.game.view.dice == throw
        return found["view"]["dice"]

    assert await foreseen((1, 2)) == await foreseen((6, 4))


async def test_what_is_wrong_is_said(site):
    ada = site.browser()
    theirs = json.dumps({"seat": 1, "do": "accept"})
    for record, query, said in [
        ([], "", "cannot be opened"),
        (RECORD | {"actions": [BUY]}, "", "actions[0]"),
        (RECORD | {"actions": [ROLL, {"do": "fly"}]}, "answer_from=1", "actions[1]"),
        (RECORD, "seat=x", "seat: "),
        (RECORD, "seat=5", "no seat 5"),
        (RECORD, "beats_from=-1", "beats_from: "),
        (RECORD, "answer_from=2", "no decision there"),
        (RECORD, f"quote={theirs}", "seat"),
    ]:
        assert said in (await analysed(ada, record, query, 400))["error"]
    assert "cookie" in (await analysed(site.browser(headers={"Cookie": ""}), status=401))["error"]


async def test_neither_a_person_nor_an_address_can_ask_without_end(open_site):
    site = await open_site(limits={"changes_per_minute": 1, "loopback": True})
    ada = site.browser()
    await analysed(ada)
    assert "too many" in (await analysed(ada, status=429))["error"]
    for _ in range(39):
        await analysed(site.browser())
    assert "too many" in (await analysed(site.browser(), status=429))["error"]


async def test_a_rooms_bot_does_not_wait_for_an_analysis(site):
    await analysed(site.browser())
    assert not site.hub.worker.small.is_started
    (ada,) = await site.table(player(), player(), bots=[1], turn=1)
    async with site.hub.worker.analyses.turn():
        await site.wait(10)
    assert (1, "roll") in await ada.browser.played(ada.code)


async def test_a_deal_is_judged_out_of_turn_and_changes_nothing(open_site):
    ada = (await open_site(model=True)).browser()
    record = RECORD | {"position": {"deeds": {"37": {"owner": 0}, "39": {"owner": 1}}}}
    deal = {"seat": 1, "do": "offer", "to": 0, "take": {"deeds": [37]}}
    found = await analysed(ada, record, f"deal={json.dumps(deal)}")
    check = found.pop("deal")
    assert (check["favours"], check["sides"][0]["completes"]) == (1, ["dark_blue"])
    assert check["fair"]["cash"] > 0
    assert found == await analysed(ada, record)
    refused = await analysed(ada, record, f"deal={json.dumps(deal | {'to': 1})}", 400)
    assert "yourself" in refused["error"]


async def test_playing_on_starts_after_the_answer_once_and_with_new_dice(site):
    ada = site.browser()
    record = RECORD | {"dice": [[2, 3], [6, 6]], "actions": [ROLL, {"seat": 0, "do": "decline"}]}
    code = (await (await ada.request("POST", "/api/replays", json=record)).json())["code"]

    async def retry(**keys):
        body = {"step": 1, "seat": 0, "request": "once", **keys}
        return await (await ada.request("POST", f"/api/rooms/{code}/retry", json=body)).json()

    made = await retry(answer=[BUY])
    assert await retry(answer=[BUY]) == made
    assert await ada.played(made["code"]) == [(0, "roll"), (0, "buy")]
    assert await ada.played((await retry())["code"]) == [(0, "roll")]
    assert "actions[1]" in (await retry(answer=[ROLL]))["error"]
    assert "no decision" in (await retry(seat=1))["error"]
