"""A round on real processes and the real clock, one of which is killed outright."""

import asyncio
import contextlib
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


async def test_each_result_counts_once_after_a_real_kill(outside, either):
    flags = ()
    if cluster := either.get("cluster"):
        flags = ("--database", cluster.database, "--redis", cluster.redis, "--lease-seconds", "1.5")
    with contextlib.ExitStack() as stack:
        nodes = [stack.enter_context(servers.Node(*flags)) for _ in range(2 if cluster else 1)]
        organiser = outside(nodes[0])
        hall = await Hall.open(organiser.site, 6, organiser)
        first, second = (await hall.start())["tables"]
        winners = [await all_but_one_give_up(hall, first)]
        # The first table's result is saved in its room, and may not have reached the event.
        await asyncio.to_thread(nodes[0].kill)
        if not cluster:
            await asyncio.to_thread(nodes[0].start)
        hall.site.nodes = [SimpleNamespace(url=nodes[-1].url)]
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
