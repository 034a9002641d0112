"""What a step asks of the server: thoughts, the outbox and a time to wake."""

import asyncio
import os
import re
import signal
from pathlib import Path

import pytest

from passgo import server
from passgo.rooms.effects import Think
from passgo.rooms.protocol import commands as c
from passgo.rooms.room import SLEEP_SECONDS
from passgo.rooms.worker_questions import BotMoves, Failure, Plan
from passgo.server.jobs import question_batcher, worker
from passgo.server.runtime.outbox import Outbox
from tests.engine.kit import player
from tests.server.playing import begun


async def bots_game(site, meanwhile=None):
    seats = player(), player(400), player(owns="37=4 39=4")
    (ada,) = await site.table(*seats, bots=[1, 2], seed="s")
    await ada.do(c.GiveUp)
    await site.wait(3)
    if meanwhile:
        os.kill(await site.hub.worker.run(os.getpid, cost=0), meanwhile)
        site.hub.awake[ada.code].room.context.match.plan.clear()
    await ada.do(c.Hurry)
    await site.wait(60)
    assert (await ada.sync()).room.phase == "over"
    return await ada.browser.played(ada.code)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGSTOP"])
async def test_a_worker_that_dies_or_hangs_costs_only_time(open_site, monkeypatch, caplog, name):
    expected = await bots_game(await open_site())
    monkeypatch.setattr(worker, "WAKE_SECONDS", 1)
    monkeypatch.setattr(question_batcher, "RETRY_SECONDS", 0)
    assert await bots_game(await open_site(), getattr(signal, name)) == expected
    assert "replacing it" in caplog.text


async def test_people_alone_start_no_worker_and_a_few_bots_share_the_small_jobs(site):
    await begun(site.browser(), site.browser())
    await site.wait(0)
    assert not site.hub.worker.small.is_started
    await bots_game(site)
    assert (site.hub.worker.small.is_started, site.hub.worker.bots.is_started) == (True, False)


async def test_a_rematch_is_opened_once_though_its_server_stops_first(any_site, monkeypatch):
    ada, bo = await begun(any_site.browser(), any_site.browser())
    await ada.do(c.Abandon)
    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "deliver", lambda *_, **__: asyncio.sleep(0))
        await ada.do(c.Rematch)
    assert await any_site.hub.peek(ada.room.rematch) is None
    await any_site.restart(ada, bo)
    assert (await bo.browser.join(ada.room.rematch)).you.seat == 1
    assert await any_site.hub.store.outbox.rows() == []


async def test_a_public_lobby_that_a_stop_left_behind_is_woken_and_goes(any_site):
    ada = any_site.browser()
    public, private = await ada.create("public"), await ada.create("private")
    await any_site.restart()
    await any_site.wait(2 * SLEEP_SECONDS + 1)
    assert [bool(await any_site.hub.peek(code)) for code in (public, private)] == [False, True]


def test_the_server_knows_only_the_rooms_public_face():
    files = Path(server.__file__).parent.rglob("*.py")
    assert [file.name for file in files if re.search(r"\.context\b", file.read_text("utf-8"))] == []


def answer_unless_poisoned(thinks, _model):
    if any(think.step for think in thinks):
        os._exit(1)
    return [Plan([])] * len(thinks)


async def test_a_question_that_kills_its_worker_fails_alone(site, monkeypatch):
    monkeypatch.setattr(question_batcher.worker_answers, "answer_all", answer_unless_poisoned)
    asked = (site.hub.thinker.answer(Think(BotMoves(0), step, b"")) for step in (0, 1, 0))
    assert [*map(type, await asyncio.gather(*asked))] == [Plan, Failure, Plan]
