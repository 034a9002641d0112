"""Real games between browsers, and their pages."""

from passgo.engine import actions as a
from passgo.rooms.game_results import FEWEST_ROUNDS
from passgo.rooms.protocol import commands as c
from passgo.rooms.state import BotSpec


async def begun(*people, bots=()):
    """A tab for each browser, in a game that has just started."""
    code = await people[0].create()
    tabs = [await each.join(code) for each in people]
    await tabs[0].do(c.Configure, room={"seats": len(people) + len(bots), "turn_timer": 0})
    for at, level in enumerate(bots, len(people)):
        await tabs[0].do(c.SetBot, at, BotSpec(level))
    await tabs[0].do(c.Start)
    return [await tab.sync() for tab in tabs]


async def move_on(site, tabs):
    """Those who are waited on throw or pass, and buy nothing."""
    await site.wait(5)
    for tab in tabs:
        if (await tab.sync()).room.phase == "live" and tab.you.seat in tab.waiting[1:]:
            offered = {option.do for option in tab.you.options if not option.refusal}
            kinds = (a.Roll, a.EndTurn, a.Decline, a.Pass, a.Reject)
            await tab.act(next(kind for kind in kinds if a.verb(kind) in offered))


async def play_until(site, tabs, turn=None):
    """By default, until a win would count."""
    turn = turn or FEWEST_ROUNDS * len(tabs[0].room.seats) + 1
    while (await tabs[0].sync()).game.view.turns < turn:
        await move_on(site, tabs)


async def resign(site, tab, *others):
    """The others play on until it has taken effect."""
    await tab.do(c.GiveUp)
    while not (await tab.sync()).game.view.players[tab.you.seat].out:
        await move_on(site, others)
    await site.wait(0)


async def duel(site, winner, loser):
    won, lost = await begun(winner, loser)
    await play_until(site, [won, lost])
    await resign(site, lost, won)
    return won, lost


async def page(browser, query=""):
    return await browser.get(f"/api/me/page{query}")


async def totals(browser):
    found = (await page(browser))["totals"]
    return found["games"], found["wins"], found["losses"], found["rated"]


async def link_of(browser):
    return (await (await browser.request("POST", "/api/me/link")).json())["key"]


async def use(browser, key):
    return (await browser.request("PUT", "/api/me/identity", json={"key": key})).status


async def my_rooms(browser):
    return [room["code"] for room in (await browser.get("/api/rooms"))["mine"]]
