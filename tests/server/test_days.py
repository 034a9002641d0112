"""Games over days on a real server: its calendar, its sleeping rooms and its lists."""

import collections

import pytest

from benchmarks.days import VISIT_SECONDS, Friend
from passgo.engine import actions as a
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.days import DayOrders, SetDayOrders
from passgo.rooms.protocol.messages import Done
from tests.engine.kit import player
from tests.server.backups.test_restore import back_up, restore

HOUR, DAY = 3600, 86_400


async def leave(site, *tabs):
    for tab in tabs:
        await tab.socket.close()
    # The server hears of a closed socket a moment later.
    while any(
        tabs[0].code in node.hub.awake and node.hub.awake[tabs[0].code].room.links
        for node in site.nodes
    ):
        await tabs[0].browser.get("/api/me")


async def waiting_game(site, **room):
    """It has stopped to ask Ada about a deed, and both have gone. Gives her browser and code."""
    ada, bo = await site.table(player(), player(), dice=[(2, 3)], room={"pace": "days"} | room)
    await ada.do(SetDayOrders, DayOrders(pay="ask"))
    await leave(site, ada, bo)
    await site.wait(120)
    return ada.browser, ada.code


async def has_bought(browser, code):
    return (0, "buy") in await browser.played(code)


def awake(site):
    return {code for node in site.nodes for code in node.hub.awake}


async def test_the_time_to_answer_is_counted_in_time_that_the_server_runs(any_site):
    site = any_site
    ada, code = await waiting_game(site, answer_days=1)
    for time_off in (0, 7 * DAY):
        await site.wait(5 * HOUR)
        await site.stop()
        site.clock.time += time_off
        await site.start()
    site.clock.wrong_by = 400 * DAY
    await site.wait(5 * HOUR)
    site.clock.wrong_by = -400 * DAY
    await site.wait(9 * HOUR - 300)
    assert (await has_bought(ada, code), awake(site)) == (False, set())
    await site.wait(400)
    assert await has_bought(ada, code)


@pytest.mark.parametrize("watched", [False, True])
async def test_the_time_in_which_the_machine_sleeps_is_not_counted(site, watched):
    ada, code = await waiting_game(site, answer_days=1)
    if watched:
        await site.browser().join(code, watch=True)
    await site.wait(5 * HOUR)
    site.clock.time += 3 * DAY
    await site.wait(19 * HOUR - 300)
    assert not await has_bought(ada, code)
    await site.wait(1000)
    assert await has_bought(ada, code)


async def test_a_node_that_starts_beside_another_takes_its_date(open_site, cluster):
    site = await open_site(cluster=cluster)
    await site.wait(HOUR / 2)
    await site.stop_node(1)
    await site.wait(HOUR / 4)
    await site.start()
    assert len({node.hub.calendar.date() for node in site.nodes}) == 1


async def test_sleeping_games_wake_on_time_and_once(any_site, monkeypatch):
    site, games, woken = any_site, [], collections.defaultdict(list)
    for _ in range(6):
        games.append((site.clock.time, *await waiting_game(site, answer_days=1)))
        await site.wait(500)
    await site.restart()
    assert awake(site) == set()
    for hub in (node.hub for node in site.nodes):

        def drive(room, saved, real=hub._drive):
            woken[room.state.code].append(site.clock.time)
            return real(room, saved)

        monkeypatch.setattr(hub, "_drive", drive)
    await site.wait(17 * HOUR)
    late = [[time - began - 16 * HOUR for time in woken[code]] for began, _, code in games]
    assert late == [[pytest.approx(25, abs=10)]] * len(games)
    assert awake(site) == set()


async def test_a_game_that_was_stopped_while_orders_played_goes_on_by_itself(site):
    tabs = await site.table(player(), player(), dice=[(4, 6)] * 20, room={"pace": "days"})
    await leave(site, *tabs)
    await site.wait(25)
    await site.restart()
    await site.wait(HOUR)
    assert (await tabs[0].browser.played(tabs[0].code)).count((1, "roll")) == 4


async def test_a_waiting_game_outlasts_the_time_that_games_are_kept_and_a_restore(open_site):
    site = await open_site(keep_days=1)
    await site.stop()
    site.clock.time += 30 * DAY
    await site.start()
    ada, code = await waiting_game(site, answer_days=2)
    await site.wait(1.25 * DAY)
    back_up(site)
    await site.stop()
    await restore(site)
    await site.wait(0.75 * DAY - HOUR)
    assert not await has_bought(ada, code)
    await site.wait(HOUR)
    assert await has_bought(ada, code)


async def test_the_games_that_need_someone_come_first_in_their_own_list_alone(site):
    ada, code = await waiting_game(site)
    newer = await ada.create("bots")
    mine = (await ada.get("/api/rooms"))["mine"]
    assert [(each["code"], each["needs_you"]) for each in mine] == [(code, "move"), (newer, None)]
    asked = [await each.get(f"/api/rooms/{code}") for each in (ada, site.browser())]
    assert [listing["needs_you"] for listing in asked] == ["move", None]


async def test_a_game_that_ended_unseen_needs_its_player_until_they_have_looked(site):
    ada, bo = await site.table(player(), player(), room={"pace": "days"})
    await bo.socket.close()
    await ada.until(lambda tab: tab.room.seats[1].away)
    await ada.do(c.Abandon)

    async def needs(tab):
        (game,) = (await tab.browser.get("/api/rooms"))["mine"]
        return game["needs_you"]

    assert (await needs(ada), await needs(bo)) == (None, "end")
    await bo.browser.join(bo.code)
    assert await needs(bo) is None


async def test_find_players_leads_to_no_game_over_days(site):
    ada = site.browser()
    host = await ada.join(await ada.create("public"))
    assert await site.browser().create("quick") == host.code
    await host.do(c.Configure, room={"pace": "days"})
    assert await site.browser().create("quick") != host.code


async def visit(site, browser, code, friend):
    tab, end = await browser.join(code), site.clock.time + VISIT_SECONDS
    while site.clock.time < end and (days := (await tab.sync()).you.days):
        table = (await site.hub.peek(code)).game.table
        for command in friend.commands(table, tab.game.step, days):
            await tab.send(command)
            if isinstance(await tab.answer(command.id), Done):
                break
        else:
            if any(each.seat != friend.seat for each in tab.game.days.awaited):
                break
            await site.wait(20)
    await leave(site, tab)


@pytest.mark.slow
async def test_four_friends_who_visit_once_a_day_finish_a_quick_game_through_restarts(site):
    browsers = [site.browser() for _ in range(4)]
    code = await browsers[0].create()
    tabs = [await browser.join(code) for browser in browsers]
    await tabs[0].do(c.Configure, rules={"preset": "quick"}, room={"pace": "days"})
    await tabs[0].do(c.Start)
    await leave(site, *tabs)
    friends, began = [Friend(seat, "") for seat in range(4)], site.clock.time
    while (await browsers[0].get(f"/api/rooms/{code}"))["winner"] is None:
        assert site.clock.time < began + 10 * DAY
        for browser, friend in zip(browsers, friends, strict=True):
            await site.wait(6 * HOUR)
            await visit(site, browser, code, friend)
        await site.restart()
    assert a.verb(a.Timeout) not in {verb for _, verb in await browsers[0].played(code)}
