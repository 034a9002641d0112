"""No loss can be kept off a rating, and nothing is won without playing."""

import asyncio
from itertools import permutations

import pytest

from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from tests.server.playing import begun, move_on, my_rooms, page, play_until, resign, totals

DAY = 86_400
A_RATED_LOSS = (1, 0, 1, 1)
ORDERS = [
    order
    for length in range(1, 5)
    for order in permutations(("hint", "leave", "resign", "abandon"), length)
]


async def my_move(site, tab):
    while tab.you.seat not in (await tab.sync()).waiting[1:]:
        await site.wait(5)


async def ruin(site, tab):
    """Bring a player to the bankruptcy prompt."""
    await my_move(site, tab)

    def stop_on_a_hotel(context):
        game, seat = context.match.game, tab.you.seat
        game.table.players[seat].cash, game.table.players[seat].at = 10, 36
        for deed in (37, 39):
            game.table.owner[deed], game.table.level[deed] = 1 - seat, 5
        game.luck.given = ((1, 2),) * (game.luck.thrown + 1)

    await site.hub.awake[tab.code].change(stop_on_a_hotel)
    await tab.act(a.Roll)
    assert tab.waiting == ("debt", tab.you.seat)


async def test_no_order_of_hints_leaving_resigning_and_abandoning_keeps_a_loss_off(open_site):
    site, people = await open_site(keep_days=1), {}
    kinds = {"hint": c.AskHint, "resign": c.GiveUp, "abandon": c.Abandon}
    for order in ORDERS:
        people[order] = browser = site.browser()
        (tab,) = await begun(browser, bots=["easy"])
        await my_move(site, tab)
        for step in order:
            if step == "leave":
                await tab.socket.close()
            else:
                tab = await browser.join(tab.code) if tab.socket.closed else tab
                await tab.answer(await tab.post(kinds[step]))
        await tab.socket.close()
        said_so = "resign" in order or "abandon" in order
        assert await totals(browser) == (A_RATED_LOSS if said_so else (0, 0, 0, 0)), order
    await site.wait(2 * DAY)
    for order, browser in people.items():
        found = (await page(browser))["games"]
        assert (await totals(browser), found[0]["change"] < 0) == (A_RATED_LOSS, True), order


@pytest.mark.parametrize("wins", [False, True])
async def test_a_hint_forfeits_a_gain_but_never_a_loss(site, wins):
    (tab,) = await begun(site.browser(), bots=["easy"])
    await (my_move if wins else ruin)(site, tab)
    await tab.do(c.AskHint)
    if wins:
        await play_until(site, [tab])
        await site.hub.awake[tab.code].change(
            lambda it: setattr(it.state.seats[1], "resigning", True)
        )
        while tab.room.phase == "live":
            await move_on(site, [tab])
    else:
        await tab.act(a.Bankrupt)
    (game,) = (await page(tab.browser))["games"]
    expected = ((1, 1, 0, 0), "hint") if wins else (A_RATED_LOSS, None)
    assert (await totals(tab.browser), game["unrated"]) == expected


async def test_a_loss_counts_though_the_others_never_finish_and_once_if_they_do(any_site):
    ada, bo, cy = tabs = await begun(*(any_site.browser() for _ in range(3)))
    await play_until(any_site, tabs)
    await ada.do(c.Pause, True)
    await cy.do(c.GiveUp)
    assert [await totals(tab.browser) for tab in tabs] == [(0, 0, 0, 0)] * 2 + [A_RATED_LOSS]
    await ada.do(c.Pause, False)
    await resign(any_site, bo, ada)
    while ada.room.phase == "live":
        await move_on(any_site, [ada])
    assert [await totals(tab.browser) for tab in tabs] == [(1, 1, 0, 1), *[A_RATED_LOSS] * 2]
    rivals = (await page(cy.browser))["rivals"]
    assert [(rival["games"], rival["behind"]) for rival in rivals] == [(1, 1), (1, 1)]


@pytest.mark.parametrize("end", ["the host abandons", "it expires"])
async def test_leaving_at_the_bankruptcy_prompt_is_a_loss(open_site, end):
    site = await open_site(keep_days=1)
    ada, bo = await begun(site.browser(), site.browser())
    while (await bo.sync()).waiting != ("roll", 1):
        await move_on(site, [ada])
    await ruin(site, bo)
    await bo.socket.close()
    if end == "the host abandons":
        await ada.do(c.Abandon)
    await ada.socket.close()
    await site.wait(2 * DAY)
    assert await totals(bo.browser) == A_RATED_LOSS


async def test_a_host_without_a_seat_cannot_abandon_a_loss_away(site):
    other, ada = site.browser(), site.browser()
    host = await other.join(await other.create())
    await host.do(c.Sit, None)
    await ada.join(host.code)
    await host.do(c.Start)
    await host.do(c.Abandon)
    assert await totals(ada) == A_RATED_LOSS


@pytest.mark.parametrize("turn", [1, 5])
async def test_an_early_resignation_moves_only_the_losers_rating(site, turn):
    ada, bo = tabs = await begun(site.browser(), site.browser())
    await play_until(site, tabs, turn)
    await resign(site, bo, ada)
    assert [await totals(tab.browser) for tab in tabs] == [(1, 1, 0, 0), A_RATED_LOSS]
    assert (await page(ada.browser))["games"][0]["unrated"] == "short"


async def open_game(browser):
    return (await browser.get("/api/me/rated-game"))["code"]


async def test_one_game_against_bots_is_rated_at_a_time_however_it_is_started(any_site):
    ada = any_site.browser()
    asked = {"kind": "bots", "contribute": True}
    waiting = (await (await ada.request("POST", "/api/rooms", json=asked)).json())["code"]
    (first,) = await begun(ada, bots=["easy"])
    later = [await ada.join(waiting), await ada.join(await ada.create("bots"))]
    await later[0].do(c.Contribute, "text")
    later += await begun(ada, bots=["easy"])
    assert [tab.room.unrated for tab in (first, *later)] == [None, *["another"] * 3]
    with_a_friend, _ = await begun(ada, any_site.browser())
    assert (with_a_friend.room.unrated, await open_game(ada)) == (None, first.code)

    await first.do(c.GiveUp)
    assert await open_game(ada) is None
    assert (await ada.join(await ada.create("bots"))).room.unrated is None


async def test_of_games_that_are_started_at_once_only_one_is_rated(site):
    ada = site.browser()
    codes = await asyncio.gather(*(ada.create("bots") for _ in range(5)))
    assert [(await ada.join(code)).room.unrated for code in codes].count(None) == 1


@pytest.mark.parametrize("route", ["retry", "play"])
async def test_practice_is_no_game(site, route):
    (tab,) = await begun(site.browser(), bots=["easy"])
    await my_move(site, tab)
    ada, asked = tab.browser, {"step": tab.game.step} if route == "retry" else {"turn": 1}
    await tab.do(c.Abandon)
    made = await ada.request("POST", f"/api/rooms/{tab.code}/{route}", json=asked | {"seat": 0})
    practice = await ada.join((await made.json())["code"])
    await practice.answer(await practice.post(c.Contribute, "text"))
    mine = (await ada.get("/api/rooms"))["mine"]
    assert [room["practice"] for room in mine] == [True, False]
    await practice.do(c.Abandon)
    assert await totals(ada) == A_RATED_LOSS


async def test_an_unfinished_game_is_kept_while_a_player_comes_and_says_until_when(open_site):
    site = await open_site(keep_days=2)
    ada, bo = await begun(site.browser(), site.browser())
    await ada.do(c.Pause, True)
    await ada.socket.close()
    for visitor in (bo.browser, bo.browser, bo.browser, site.browser()):
        await bo.socket.close()
        await site.wait(0.9 * DAY)
        bo = await visitor.join(ada.code, watch=True)
    await bo.socket.close()
    (listed,) = (await ada.browser.get("/api/rooms"))["mine"]
    left = listed["kept_until"] - site.clock.date()
    assert DAY < left < 1.2 * DAY
    await site.wait(left - 3600)
    assert await my_rooms(ada.browser) == [ada.code]
    await site.wait(3 * 3600)
    assert await my_rooms(ada.browser) == []


async def test_a_host_who_resigned_cannot_abandon_the_last_persons_loss_away(site):
    host, ada = await begun(site.browser(), site.browser(), bots=["easy"])
    await resign(site, host, ada)
    await host.do(c.Abandon)
    assert await totals(ada.browser) == A_RATED_LOSS
