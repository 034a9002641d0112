"""The whole way, from a move in a room to the service."""

import pytest

from passgo.rooms.protocol import commands as c
from tests.engine.kit import player
from tests.server.notices.kit import NIGHT, PUBLIC, choose, titles

HOUR = 3600


async def test_a_live_game_calls_whoever_has_left_once_and_tells_them_its_end(open_site, service):
    site = await open_site(ntfy=service.url, **PUBLIC)
    ada, bo = await site.table(player(1500), player(1500), turn=1, room={"turn_timer": 0})
    for tab in (ada, bo):
        await choose(tab.browser)
    await site.wait(60)
    assert service.posts == []
    await bo.socket.close()
    await ada.until(lambda tab: tab.room.seats[1].away)
    await site.wait(60)
    assert titles(service) == ["Your move"]
    await ada.do(c.Abandon)
    await site.wait(60)
    assert titles(service) == ["Your move", "Game over"]
    assert service.posts[1].json["message"] == "It ended with no winner."


@pytest.mark.parametrize("looks", [False, True])
async def test_a_notice_that_waited_for_the_morning_is_dropped_after_a_look(
    open_site, either, service, looks
):
    site = await open_site(ntfy=service.url, **PUBLIC, **either)
    ada, bo = await site.table(player(1500), player(1500), room={"pace": "days"})
    await choose(bo.browser, **NIGHT)
    await bo.socket.close()
    await ada.until(lambda tab: tab.room.seats[1].away)
    await ada.do(c.GiveUp)
    await site.wait(60)
    await site.restart(ada)
    if looks:
        await (await bo.browser.join(bo.code)).sync()
        await site.restart()
    assert service.posts == []
    await site.wait(6 * HOUR)
    assert titles(service) == ([] if looks else ["Game over"])
    assert all(post.json["message"] == "\u2068Bo\u2069 has won." for post in service.posts)
