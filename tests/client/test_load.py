"""`passgo load`: its report, and its check of each game against the record."""

import asyncio
import json
import socket

import pytest

from passgo.client.load import loading
from tests.cli.kit import complaint, passgo


async def test_load_reports_as_json(site):
    done = await asyncio.to_thread(
        passgo, "load", site.next_url(), "--rooms", 2, "--seconds", 1, "--json"
    )
    report = json.loads(done.stdout)
    assert (done.returncode, report["lost"], report["rooms"]) == (0, 0, 2)
    assert 1 <= report["actions"] <= 2
    assert 0 < report["p50_ms"] <= report["p99_ms"]


def test_load_says_when_no_server_answers():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "no Pass Go server" in complaint(
            "load", f"http://127.0.0.1:{closed.getsockname()[1]}"
        )


@pytest.mark.parametrize(("times", "counts"), [(0, (1, 0)), (2, (0, 1))])
async def test_load_notices_an_action_that_is_missing_or_there_twice(
    site, monkeypatch, times, counts
):
    async def misremembered(room):
        return await site.hub.store.actions(room.context.state.code, room.version) * times

    async with loading([site.next_url()], 1) as load:
        await load.tables[0].move()
        monkeypatch.setattr(site.hub.repairs, "actions", misremembered)
        report = await load.report()
    assert (report.lost, report.repeated) == counts
