"""How a busy server shares its time."""

import asyncio
import os
import sys
from types import SimpleNamespace

import psutil
import pytest

from passgo.rooms.protocol import commands as c
from passgo.server.jobs.worker import Worker
from passgo.server.runtime import hub, lulls, spare_time
from passgo.server.runtime.spare_time import SpareTime
from tests.engine.kit import player
from tests.server.kit import eventually


async def skipped_game(site):
    (ada,) = await site.table(
        player(), player(400), player(owns="37=4 39=4"), bots=[1, 2], seed="s"
    )
    await ada.do(c.GiveUp)
    await site.wait(0)
    await ada.do(c.Hurry)
    await site.wait(60)
    assert (await ada.sync()).room.phase == "over"
    return await ada.browser.played(ada.code)


async def test_among_many_rooms_a_worker_thinks_for_skipping_bots_unless_it_cannot(
    open_site, monkeypatch
):
    alone = await skipped_game(await open_site())
    monkeypatch.setattr(hub, "_FEW_ROOMS", 0)
    busy, broken, answers = await open_site(), await open_site(), []
    think = busy.hub.worker.think

    async def noted(*job):
        answers.extend(foreseen := await think(*job))
        return foreseen

    monkeypatch.setattr(busy.hub.worker, "think", noted)
    assert await skipped_game(busy) == alone
    assert len(answers) == len(alone) - 1 > 10
    broken.hub.worker.stop()
    assert await skipped_game(broken) == alone


@pytest.mark.parametrize(("others", "gap"), [(0, 0.004 / 0.65), (0.5, 0.002 / 0.15), (1, 0.044)])
async def test_spare_time_is_what_other_work_leaves_but_never_nothing(monkeypatch, others, gap):
    class Machine:
        wall = cpu = 0.0
        Lock = asyncio.Lock

        def monotonic(self):
            return self.wall

        def thread_time(self):
            return self.cpu

        async def sleep(self, seconds):
            self.wall, self.cpu = self.wall + seconds, self.cpu + others * seconds

    machine, turns = Machine(), []
    monkeypatch.setattr(spare_time, "time", machine)
    monkeypatch.setattr(spare_time, "asyncio", machine)
    spare = SpareTime()
    for _ in range(3):
        await spare.wait()
        turns.append(machine.wall)
        machine.wall, machine.cpu = machine.wall + 0.004, machine.cpu + 0.004
    assert turns[2] - turns[1] == pytest.approx(gap, abs=0.0011)


async def keep_busy(monkeypatch, look):
    """Make each of 200 passes of the loop seem slow. Gives what `look` saw at the last."""
    now = 0.0
    monkeypatch.setattr(lulls, "time", SimpleNamespace(monotonic=lambda: now))
    for _ in range(200):
        now += 0.002
        await asyncio.sleep(0)
    return look()


@pytest.mark.parametrize(("longest_wait", "moved_while_busy"), [(60, False), (0, True)])
async def test_a_bot_moves_in_a_lull_or_when_it_has_waited_long_enough(
    open_site, monkeypatch, longest_wait, moved_while_busy
):
    site = await open_site()
    (ada,) = await site.table(player(), player(), player(), bots=[1, 2], seed="s")
    await ada.do(c.GiveUp)
    await site.wait(0)
    state = site.hub.awake[ada.code].room.context.state
    step = state.step
    monkeypatch.setattr(lulls, "_LONGEST_WAIT", longest_wait)
    site.clock.time += 10
    while site.clock.fire_next(site.clock.time):
        pass
    assert await keep_busy(monkeypatch, lambda: state.step > step) == moved_while_busy
    await site.hub.idle()
    assert state.step > step


async def test_the_longest_wait_for_a_lull_includes_the_queue(monkeypatch):
    monkeypatch.setattr(lulls, "_LONGEST_WAIT", 0)
    queue = lulls.Lulls()
    waits = asyncio.gather(*(queue.wait() for _ in range(1000)))
    assert await keep_busy(monkeypatch, waits.done)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's scheduler")
@pytest.mark.parametrize("crowded", [False, True])
async def test_only_on_a_crowded_server_does_a_worker_take_just_idle_time(crowded):
    worker = Worker(lambda: crowded)
    try:
        # It is given no job, since beside other tests it might never get to one.
        pid = worker._bots.start().pid
        await eventually(lambda: psutil.Process(pid).nice() > os.nice(0))
        await eventually(lambda: (os.sched_getscheduler(pid) == os.SCHED_IDLE) == crowded)
    finally:
        worker.stop()
