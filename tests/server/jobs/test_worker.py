"""The worker processes: lanes, fair turns, and what becomes of one that dies or freezes."""

import asyncio
import os
import signal

import psutil
import pytest

from passgo.engine.formats.record import LARGEST_RECORD
from passgo.server.errors import HttpError, OverLimit
from passgo.server.http.uploads import Uploads
from passgo.server.jobs import worker as workers
from passgo.server.jobs.fair_queue import Asker, FairQueue
from passgo.server.jobs.tasks import check_length
from passgo.server.jobs.worker import JobFailed, Worker
from tests.records.kit import FINISHED
from tests.server.kit import PATIENCE, eventually
from tools import servers

ADA, BO = Asker("10.0.0.1", "ada"), Asker("10.0.0.1", "bo")
LARGE = 100

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


@pytest.fixture
async def worker():
    made = Worker()
    yield made
    made.stop()


def gone(pid):
    return eventually(lambda: not psutil.pid_exists(pid))


async def test_a_job_gives_its_value_or_its_error_and_may_print(worker):
    assert await worker.run(print, "stray", cost=0) is None
    with pytest.raises(HttpError) as raised:
        await worker.run(check_length, 10**6, cost=0)
    assert (raised.value.status, await worker.run(pow, 2, 10, cost=0)) == (413, 1024)


@posix
async def test_a_small_job_passes_endless_larger_ones_which_stopping_ends(worker):
    pids = [await worker.run(os.getpid, cost=cost) for cost in (1, LARGE)]
    endless = [asyncio.create_task(worker.run(signal.pause, cost=c)) for c in (1, LARGE) * 3]
    await asyncio.sleep(0)
    pids.append(await worker.run(os.getpid, cost=0.1))
    assert not any(job.done() for job in endless)

    worker.stop()
    for job in (*endless, worker.run(os.getpid)):
        with pytest.raises(JobFailed, match="restarting"):
            await job
    await asyncio.gather(*map(gone, pids))


@posix
@pytest.mark.parametrize("name", ["SIGSTOP", "SIGKILL"])
async def test_a_worker_that_is_lost_while_idle_fails_no_job(worker, monkeypatch, caplog, name):
    pid = await worker.run(os.getpid, cost=0)
    monkeypatch.setattr(workers, "WAKE_SECONDS", 1)
    os.kill(pid, getattr(signal, name))
    assert await worker.run(os.getpid, cost=0) != pid
    assert ["replacing it" in line for line in caplog.messages] == [True]
    await gone(pid)


@posix
@pytest.mark.parametrize(("name", "said"), [("SIGSTOP", "over 2 s"), ("SIGKILL", "cut short")])
async def test_a_worker_that_is_lost_in_a_job_fails_only_that(worker, monkeypatch, name, said):
    pid = await worker.run(os.getpid, cost=0)
    monkeypatch.setattr(workers, "WAKE_SECONDS", 1)
    worker.small.deadline = 2
    with pytest.raises(JobFailed, match=said):
        await worker.run(os.kill, pid, getattr(signal, name), cost=0)
    assert await worker.run(os.getpid, cost=0) != pid
    await gone(pid)


async def test_a_failed_job_is_answered_with_503(site):
    site.hub.worker.stop()
    response = await site.browser().request("POST", "/api/replays", data=FINISHED.read_bytes())
    assert (response.status, "Try again" in (await response.json())["error"]) == (503, True)


@posix
async def test_sigterm_ends_a_server_whose_workers_are_frozen(site):
    async def post():
        cookie = site.browser().headers
        async with site.http.post(f"{node.url}/api/replays", data=b"{", headers=cookie) as answer:
            return answer.status

    with servers.Node() as node:
        assert await post() == 400
        (child,) = (p for p in node.process.children() if "spawn_main" in " ".join(p.cmdline()))
        child.suspend()
        node.process.terminate()
        assert await asyncio.to_thread(node.process.wait, PATIENCE) == 0
        assert not child.is_running()


@posix
async def test_a_worker_never_hears_ctrl_c_even_as_it_starts(worker, monkeypatch):
    monkeypatch.setattr(workers, "START_METHOD", "spawn")
    assert signal.SIGINT in await worker.run(signal.pthread_sigmask, signal.SIG_BLOCK, [], cost=0)


async def served(askers):
    queue, order = FairQueue(), []

    async def ask(asker):
        async with queue.turn(asker):
            await asyncio.sleep(0)
            order.append(asker)

    errors = await asyncio.gather(*map(ask, askers), return_exceptions=True)
    return order, [str(error) for error in errors if error]


async def test_turns_go_round_addresses_and_then_people():
    far = Asker("10.0.0.2", "cy")
    order, _ = await served([ADA] * 3 + [BO] * 2 + [far] * 2)
    assert order == [ADA, far, BO, far, ADA, BO, ADA]


async def test_nobody_can_fill_the_queue():
    crowd = [Asker(ADA.address, str(number)) for number in range(200)]
    far = Asker("10.0.0.2", "cy")
    order, refusals = await served([ADA] * 200 + [BO, *crowd, far])
    assert (order.count(ADA), BO in order, far in order, len(order)) == (32, True, True, 65)
    assert "your other games" in refusals[0]


async def test_leaving_the_queue_holds_nobody_up():
    queue = FairQueue()

    async def ask():
        async with queue.turn(BO):
            return "served"

    async with queue.turn(ADA):
        waiting, called, last = (asyncio.create_task(ask()) for _ in range(3))
        await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.sleep(0)
    called.cancel()
    assert await last == "served"


def test_large_uploads_leave_room_for_another_sender_and_for_small_ones():
    uploads = Uploads()
    with uploads.space(ADA) as mine, uploads.space(Asker("10.0.0.2")) as theirs:
        mine(3 * LARGEST_RECORD)
        with pytest.raises(OverLimit, match="your other games"):
            mine(LARGEST_RECORD)
        theirs(LARGEST_RECORD)
        with uploads.space(Asker("10.0.0.3")) as third:
            third(200_000)
            with pytest.raises(OverLimit, match="other people's"):
                third(LARGEST_RECORD)
    with uploads.space(ADA) as again:
        again(3 * LARGEST_RECORD)
