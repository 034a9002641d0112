"""Writes that fail, and bugs."""

import logging
import os
import sqlite3

import pytest

from passgo.bots.bot import Bot
from passgo.engine import actions as a
from passgo.rooms import views
from passgo.rooms.play.match import Match
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Done
from passgo.server.errors import OverLimit
from passgo.server.store.sqlite_files import FILE_NAME
from tests.engine.kit import player
from tests.server.kit import eventually

TO_BALTIC = [(1, 2)]


def bug(*_values, **_keys):
    raise ZeroDivisionError("a bug")


@pytest.fixture
def writes(any_site, request):
    """Have the database refuse a save half-way through, or take saves again."""
    cluster = any_site.config.cluster
    postgres = request.getfixturevalue("postgres") if cluster else None

    def switch(*, on):
        if postgres:
            change = "DROP CONSTRAINT stop" if on else "ADD CONSTRAINT stop CHECK (false) NOT VALID"
            postgres.execute(f"ALTER TABLE {cluster.database.split('=')[1]}.entries {change}")
        else:
            trigger = "stop BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'stop'); END"
            db = sqlite3.connect(any_site.data / FILE_NAME)
            db.execute("DROP TRIGGER stop" if on else f"CREATE TRIGGER {trigger}")
            db.close()

    return switch


async def test_an_action_that_cannot_be_saved_is_refused_unseen_and_can_be_tried_again(
    any_site, writes
):
    ada, bo = await any_site.table(player(), player(), dice=TO_BALTIC)
    writes(on=False)
    assert "did not happen" in await ada.refused(c.Act, 0, a.Roll(0), id="roll")
    assert ((await bo.sync()).game.step, bo.beats, bo.game.view.dice) == (0, [], None)

    writes(on=True)
    await ada.do(c.Act, 0, a.Roll(0), id="roll")
    assert (await bo.sync()).waiting == ("buy", 0)
    assert await bo.browser.played(bo.code) == [(0, "roll")]


async def test_bots_play_on_by_themselves_when_writes_do(any_site, writes, caplog):
    (ada,) = await any_site.table(player(), player(), bots=[1], turn=1, dice=TO_BALTIC)
    writes(on=False)
    await any_site.wait(30)
    assert (await ada.sync()).game.step == 0
    assert len([r for r in caplog.records if r.levelno == logging.ERROR]) == 1

    writes(on=True)
    await any_site.wait(10)
    assert (await ada.browser.played(ada.code))[:2] == [(1, "roll"), (1, "buy")]


async def health(site, node=0):
    async with site.http.get(f"{site.nodes[node].url}/healthz") as response:
        return response.status


async def test_health_fails_while_saves_do_and_recovers_with_no_player(any_site, writes, caplog):
    ada, _ = await any_site.table(player(), player())
    assert await health(any_site) == 200
    writes(on=False)
    await ada.refused(c.Act, 0, a.Roll(0))
    assert [await health(any_site) for _ in range(3)] == [503] * 3
    writes(on=True)
    assert [await health(any_site) for _ in range(3)] == [200] * 3
    assert (caplog.text.count("saves are failing"), caplog.text.count("work again")) == (1, 1)
    assert len(await any_site.hub.store._read("SELECT code FROM rooms")) == 1


async def test_a_database_that_cannot_be_read_is_logged_once(site, caplog):
    ada = site.browser()
    code = await ada.create()
    await site.hub.store._write("DROP TABLE people")
    for _ in range(2):
        assert await (await ada.join(code)).closed() == 1013
    assert caplog.text.count("the database failed") == 1
    assert (await ada.request("GET", "/api/me")).status == 503
    assert caplog.text.count("the database failed") == 1


async def test_a_full_disk_refuses_plainly(site):
    ada, _ = await site.table(player(), player())
    await site.hub.store._write("PRAGMA max_page_count = 1")
    said = 0
    while isinstance(answer := await ada.answer(await ada.post(c.Say, "🎩" * 300)), Done):
        said += 1
        assert said < 100
    assert "could not save" in answer.reason
    statuses = [
        (await ada.browser.request("POST", "/api/rooms", json={"kind": "bots"})).status
        for _ in range(5)
    ]
    assert statuses[-1] == await health(site) == 503

    await site.hub.store._write("PRAGMA max_page_count = 100000")
    assert await health(site) == 200
    await ada.do(c.Say, "Room again.")
    assert len((await site.hub.store.recall(ada.code, 2**30)).chat) == said + 1


async def test_a_bug_half_way_through_an_action_takes_only_that_room_back(
    site, monkeypatch, caplog
):
    ada, bo = await site.table(player(), player(), dice=TO_BALTIC)
    other, _ = await site.table(player(), player(), dice=TO_BALTIC)
    await other.act(a.Roll)
    with monkeypatch.context() as patch:
        patch.setattr(Match, "_move_clocks", bug)
        assert "went wrong" in await ada.refused(c.Act, 0, a.Roll(0))
    assert [record.room for record in caplog.records if record.exc_info] == [ada.code]
    assert ((await bo.sync()).game.step, bo.game.view.players[0].at) == (0, 0)

    await other.act(a.Buy)
    await ada.act(a.Roll)
    assert ada.game.view.dice == (1, 2)


async def test_a_bot_that_always_raises_does_not_stop_its_game(site, monkeypatch):
    monkeypatch.setattr(Bot, "decide", bug)
    (ada,) = await site.table(player(), player(), bots=[1], turn=1, dice=[(4, 6)])
    await site.wait(15)
    assert await ada.browser.played(ada.code) == [(1, "roll"), (1, "end_turn")]


async def test_a_room_that_cannot_move_tries_ever_less_often_and_sleeps_when_left(
    site, monkeypatch, caplog
):
    (ada,) = await site.table(player(), player(), bots=[1], turn=1)
    monkeypatch.setattr(Match, "play", bug)
    await site.wait(600)
    assert 5 <= len(caplog.records) <= 12
    await ada.socket.close()
    await eventually(lambda: not site.hub.awake[ada.code].room.links)
    await site.wait(121)
    assert not site.hub.awake


async def test_a_room_that_cannot_even_be_shown_lets_its_clients_go_and_loses_nothing(
    site, monkeypatch
):
    ada, bo = await site.table(player(), player(), dice=TO_BALTIC)
    await ada.act(a.Roll)
    with monkeypatch.context() as patch:
        patch.setattr(views, "game_view", bug)
        await ada.post(c.Act, 1, a.Buy(0))
        assert [await ada.closed(), await bo.closed()] == [1013, 1013]
    assert (await ada.browser.join(ada.code)).waiting == ("buy", 0)


async def test_the_worker_is_replaced_if_it_dies(site):
    with pytest.raises(OverLimit, match="Try again"):
        await site.hub.worker.run(os._exit, 1)
    assert await site.hub.worker.run(os.getpid) != os.getpid()
