"""A round on two real processes, one of which is killed outright.

The kill that `Hall.restart` plays stops every write, but its nodes still give back their leases.
"""

import asyncio
from types import SimpleNamespace

from passgo.rooms.protocol import commands as c
from tests.server.events.kit import Hall
from tests.server.kit import PATIENCE
from tests.server.playing import totals
from tools import servers


async def all_but_one_give_up(hall, table):
    """Gives the winner, whose turn never comes."""
    seated = hall.at(table)
    winner = seated[seated[0].tab.waiting[1] - 1]
    for player in seated:
        if player is not winner:
            await player.tab.do(c.GiveUp)
    await winner.tab.until(lambda tab: tab.room.phase == "over")
    return winner


async def test_each_result_counts_once_when_a_node_is_killed(outside, database, redis):
    flags = ("--database", database, "--redis", redis.url, "--lease-seconds", "1.5")
    with servers.Node(*flags) as doomed, servers.Node(*flags) as heir:
        organiser = outside(doomed)
        hall = await Hall.open(organiser.site, 6, organiser)
        first, second = (await hall.start())["tables"]
        winners = [await all_but_one_give_up(hall, first)]
        # The first table's result is saved in its room, and may not have reached the event.
        await asyncio.to_thread(doomed.kill)
        hall.site.nodes = [SimpleNamespace(url=heir.url)]
        async with asyncio.timeout(PATIENCE):
            for player in hall.at(second):
                await player.sit_down()
                while not player.tab.room:
                    await asyncio.sleep(0.1)
                    await player.sit_down()
            winners.append(await all_but_one_give_up(hall, second))
            while (view := await hall.view())["phase"] != "over":  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        points = {row["player"]: row["by_round"] for row in view["standings"]}
        assert points == {player.id: [28 * (player in winners)] for player in hall.players}
        assert [(await totals(player.browser))[0] for player in hall.at(second)] == [1] * 3
