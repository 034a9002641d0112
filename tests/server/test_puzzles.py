"""Puzzles' routes: what is told when, what counts, and whose it is."""

import asyncio
import io
import json
import zipfile

import msgspec

from passgo.analysis.puzzles import collection
from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.server.store.puzzle_schema import TABLES
from passgo.server.store.sqlite_files import FILE_NAME
from tests.server.backups.test_restore import back_up, restore
from tests.server.damage import root_page, zero_page
from tests.server.kit import eventually
from tests.server.playing import begun, link_of, page, use

DAY = 86_400


async def posed(browser, run, after=""):
    return (await browser.get(f"/api/puzzles/next/{run}?after={after}"))["puzzle"]


async def send(browser, puzzle, actions):
    body = {"actions": [*map(a.spelled, actions)], "tries": puzzle["tries"]}
    return await browser.request("POST", f"/api/puzzles/{puzzle['id']}/answer", json=body)


async def answer(browser, puzzle, *, right):
    stored = collection.shipped()[puzzle["id"]].answers[0 if right else 1]
    response = await send(browser, puzzle, stored.actions)
    assert response.status == 200, await response.text()
    return await response.json()


async def standing(browser, *keys):
    found = await browser.get("/api/puzzles")
    return tuple(found[key] for key in keys)


def days_pass(site, days):
    site.clock.time += days * DAY


async def test_an_answer_is_secret_until_given_and_counts_once_however_it_is_sent(any_site):
    ada = any_site.browser()
    puzzle = await posed(ada, "offer")
    assert puzzle == await posed(ada, "offer")
    question = msgspec.to_builtins(collection.shipped()[puzzle["id"]].record)
    assert puzzle["record"]["actions"] == question["actions"]
    told = {"id", "kind", "record", "seat"}
    assert not any(value for key, value in puzzle.items() if key not in told)
    once, twice = await asyncio.gather(*(answer(ada, puzzle, right=True) for _ in range(2)))
    assert once == twice == await answer(ada, puzzle, right=True)
    assert (once["marked"]["grade"]["verdict"], once["change"] > 0) == ("right", True)
    late = await answer(ada, puzzle, right=False)
    assert (late["marked"]["grade"]["verdict"], late["change"]) == ("wrong", 0)
    assert not late["comes_back"]
    assert await posed(ada, "offer", puzzle["id"]) == await posed(ada, "offer")
    assert await standing(ada, "level", "solved", "to_mend") == (1000 + once["change"], 1, 0)
    assert await standing(any_site.browser(), "level", "solved") == (1000, 0)
    assert (await ada.get("/api/rooms"))["mine"] == []


async def test_a_failed_puzzle_comes_back_until_it_is_right_and_moves_the_level_once(site):
    ada = site.browser()
    puzzle = await posed(ada, "bid")
    level = (await answer(ada, puzzle, right=False))["standing"]["level"]
    for right in (False, True):
        again = await posed(ada, "mistakes", puzzle["id"])
        assert (again["id"], again["failed"]) == (puzzle["id"], True)
        assert (await answer(ada, again, right=right))["change"] == 0
    assert await posed(ada, "mistakes") is None
    assert await standing(ada, "level", "solved") == (level, 1)
    assert level < 1000


async def test_the_daily_puzzle_is_everyone_s_and_only_a_first_answer_makes_a_streak(site):
    ada, bo, seen = site.browser(), site.browser(), set()
    for streak in (1, 2):
        puzzle = await posed(ada, "daily")
        assert puzzle["id"] == (await posed(bo, "daily"))["id"]
        assert await standing(ada, "day_solved", "streak") == (None, streak - 1)
        assert (await answer(ada, puzzle, right=True))["standing"]["streak"] == streak
        seen.add(puzzle["id"])
        days_pass(site, 1)
    await answer(ada, await posed(ada, "daily"), right=False)
    again = await posed(ada, "daily")
    assert again["day_is_counted"]
    await answer(ada, again, right=True)
    assert await standing(ada, "day_solved", "streak", "best_streak") == (False, 0, 2)
    assert len(seen) == 2


async def test_an_answer_just_after_midnight_counts_for_the_day_that_asked(site):
    ada = site.browser()
    site.clock.time += DAY - site.clock.date() % DAY - 60
    puzzle = await posed(ada, "daily")
    site.clock.time += 120
    await answer(ada, puzzle, right=True)
    assert await standing(ada, "day_solved", "streak") == (None, 1)


async def test_bad_requests_are_refused_and_count_for_nothing(site):
    ada = site.browser()
    puzzle = await posed(ada, "offer")
    refused = await send(ada, puzzle, [a.Buy(puzzle["seat"])])
    assert (refused.status, "error" in await refused.json()) == (400, True)
    assert (await (await send(ada, puzzle, [])).json())["marked"]["grade"] is None
    assert (await send(ada, puzzle | {"id": "nothing"}, [])).status == 404
    assert (await send(ada, puzzle | {"tries": -1}, [])).status == 400
    assert (await ada.request("GET", "/api/puzzles/next/nothing")).status == 404
    assert (await ada.request("GET", "/api/puzzles", headers={"Cookie": ""})).status == 401
    assert await standing(ada, "level", "solved", "to_mend") == (1000, 0, 0)


async def blunder(site, ada):
    """A game in which Ada accepts Bo's offer of nothing for her cash, and is then left."""
    bo = site.browser()
    await bo.request("PUT", "/api/me", json={"name": "Bo Secret"})
    tabs = await begun(ada, bo)
    mine, theirs = tabs
    while not (deeds := (await mine.sync()).game.view.deeds):
        tab = tabs[mine.waiting[1]]
        offered = {option.do for option in (await tab.sync()).you.options}
        await tab.act(next(k for k in (a.Buy, a.Roll, a.EndTurn) if a.verb(k) in offered))
    ((deed, held),) = deeds.items()
    seller, buyer = tabs[held.owner], tabs[1 - held.owner]
    await (await seller.sync()).act(a.Offer, buyer.you.seat, a.Goods(0, (deed,)), a.Goods(1200))
    await (await buyer.sync()).act(a.Accept)
    await (await mine.sync()).do(c.Abandon)
    await site.wait(0)
    await page(buyer.browser)
    await buyer.browser.get(f"/api/rooms/{mine.code}/review")
    for tab in (mine, theirs):
        await tab.socket.close()
    return buyer.browser, seller.browser


async def test_a_game_s_mistake_is_its_maker_s_alone_until_it_is_put_right(open_site, either):
    site = await open_site(model=True, **either)
    maker, other = await blunder(site, site.browser())
    puzzle = await posed(maker, "mistakes")
    seat, players = puzzle["seat"], puzzle["record"]["players"]
    assert (puzzle["kind"], puzzle["record"]["actions"][-1]["do"]) == (None, "offer")
    assert (players[1 - seat]["name"], "seed" in puzzle["record"]) == ("Bolt", False)
    assert (await send(other, puzzle, [a.Reject(seat)])).status == 404
    for move, verdict, left in ((a.Accept, "wrong", 1), (a.Reject, "right", 0)):
        puzzle = await posed(maker, "mistakes")
        for _ in range(2):
            outcome = await (await send(maker, puzzle, [move(seat)])).json()
            assert outcome["marked"]["grade"]["verdict"] == verdict
        assert await standing(maker, "to_mend", "level") == (left, 1000)
    await answer(maker, await posed(maker, "all"), right=True)
    assert await standing(maker, "to_mend", "solved") == (0, 2)


async def test_progress_goes_with_the_link_the_download_and_the_deletion(open_site):
    site = await open_site(model=True)
    ada, _ = await blunder(site, site.browser())
    puzzle, phone = await posed(ada, "daily"), site.browser()
    await answer(ada, puzzle, right=True)
    await use(phone, await link_of(ada))
    assert await standing(phone, "solved", "streak", "to_mend") == (1, 1, 1)

    sent = await (await ada.request("GET", "/api/me/data")).read()
    mine = json.loads(zipfile.ZipFile(io.BytesIO(sent)).read("me.json"))["puzzles"]
    (mistake,) = mine["mistakes"].values()
    assert (mine["results"][puzzle["id"]]["solved"], [*mine["days"].values()]) == (True, [True])
    assert [player["name"] for player in mistake["record"]["players"]] == ["1", "2"]

    await ada.request("DELETE", "/api/me")
    assert await standing(ada, "solved", "streak", "to_mend") == (0, 0, 0)
    for table in TABLES:
        assert not await site.hub.store._read(f"SELECT 1 FROM {table}")


async def test_a_restore_brings_back_the_backup_s_progress_but_none_that_was_deleted(site):
    ada, bo, file = site.browser(), site.browser(), site.data / FILE_NAME
    for each in (ada, bo):
        await answer(each, await posed(each, "daily"), right=True)
    back_up(site)
    await answer(ada, await posed(ada, "all"), right=True)
    await bo.request("DELETE", "/api/me")
    await site.stop()
    zero_page(file, root_page(file, "puzzle_results"))
    assert "progress in puzzles" in await restore(site)
    assert await standing(ada, "solved", "streak") == (1, 1)
    assert len(await site.hub.store._read("SELECT 1 FROM puzzle_results")) == 1


async def test_the_worker_starts_while_the_solver_thinks(site):
    ada = site.browser()
    await standing(ada)
    assert not site.hub.worker.small.is_started
    await posed(ada, "daily")
    await eventually(lambda: site.hub.worker.small.is_started)
