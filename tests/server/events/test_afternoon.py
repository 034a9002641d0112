"""A whole event with scripted players, and its rounds through kills, double taps and two nodes."""

import asyncio
import csv
import io
import itertools
import json
from collections import Counter

import pytest

from passgo.rooms.protocol import commands as c
from passgo.server.store import StoreError
from passgo.tournaments.points import POINTS
from tests.server.events.kit import Hall, killed
from tests.server.kit import command
from tests.server.playing import totals


def seats(played):
    return [seat for table in played["tables"] for seat in table["seats"]]


async def test_22_people_play_two_rounds_and_a_final(any_site, tmp_path):
    hall = await Hall.open(any_site, 21, rounds=2, final=4, rising_rents=True)
    no_show = hall.players[0]
    first = await hall.start(but=[no_show])
    assert [len(table["players"]) for table in first["tables"]] == [4, 4, 4, 4, 5]
    await hall.play(300)
    late = await hall.join("Late")
    assert (await late.you())["room"] is None

    await hall.restart()
    await hall.sit_down(but=[no_show])
    winner, *losers = next(at for t in first["tables"] if no_show not in (at := hall.at(t)))
    assert winner.tab.game.bell_in_ms == 900_000
    for loser in losers:
        await loser.tab.do(c.GiveUp)
    await hall.play(900)
    view = await hall.finish_round()
    assert view["phase"] == "between"
    assert ((await winner.you())["place"], (await winner.you())["points"]) == (1, 28)

    second = await hall.start(but=[no_show])
    assert [len(table["players"]) for table in second["tables"]] == [4, 4, 4, 5, 5]
    await hall.play(200)
    top = [row["player"] for row in (await hall.ring())["standings"][:4]]
    (final,) = (await hall.start())["tables"]
    assert sorted(seat["player"] for seat in final["seats"]) == sorted(top)
    await hall.play(200)
    view = await hall.ring()

    assert view["phase"] == "over"
    *before, final = view["rounds"]
    met = Counter(
        pair
        for played in before
        for table in played["tables"]
        for pair in itertools.combinations(sorted(table["players"]), 2)
    )
    assert max(met.values()) == 1
    points = Counter()
    for table in (table for played in before for table in played["tables"]):
        points.update({seat["player"]: seat["points"] for seat in table["seats"]})
        replay = await hall.organiser.get(f"/api/rooms/{table['room']}/replay")
        assert [player["name"] for player in replay["players"]] == table["players"]
        if no_show.name not in table["players"]:
            left = sum(not seat["out"] for seat in table["seats"])
            given = sum(seat["points"] for seat in table["seats"])
            assert given == pytest.approx(sum(POINTS[left]), abs=0.05)
    rows = {row["player"]: row for row in view["standings"]}
    assert {key: row["points"] for key, row in rows.items()} == pytest.approx(points, abs=0.02)
    assert (rows[no_show.id]["by_round"], rows[late.id]["by_round"][0]) == ([0, 0], None)
    champion = rows[view["standings"][0]["player"]]
    assert [s["place"] for s in seats(final) if s["player"] == champion["player"]] == [1]
    for player in hall.players:
        games = 0 if player is no_show else 1 + (player is not late) + (player.id in top)
        assert (await totals(player.browser))[::3] == (games, 0)

    answer = await late.browser.request("GET", f"{hall.path}/standings.csv")
    lines = list(csv.DictReader(io.StringIO(await answer.text("utf-8-sig"))))
    assert [line["name"] for line in lines] == [row["name"] for row in view["standings"]]
    record = tmp_path / "record.json"
    room = first["tables"][-1]["room"]
    record.write_text(json.dumps(await late.browser.get(f"/api/rooms/{room}/record")))
    assert '"inflate"' in record.read_text()
    assert (await command("verify", record)).exit_code == 0


async def test_many_taps_at_once_start_one_round(any_site):
    hall = await Hall.open(any_site, rounds=2)
    await asyncio.gather(*(hall.join(f"Player {n}") for n in range(12)))
    taps = [hall.organiser.request("POST", f"{hall.path}/round") for _ in range(4)]
    assert sorted(tap.status for tap in await asyncio.gather(*taps)) == [200, 409, 409, 409]
    await hall.ring()
    await hall.ask("POST", "/round", round=1)
    assert (await hall.view())["phase"] == "between"
    await asyncio.gather(*(hall.ask("POST", "/round", round=2) for _ in range(4)))
    view = await hall.view()
    assert [len(seats(played)) for played in view["rounds"]] == [12, 12]
    assert await any_site.hub.store.rooms_running() == 6


def die_after(site, writes, *, answered):
    """Every write fails after so many, as if the process were gone. Gives those that were done."""
    store, done = site.hub.store, []

    def dying(write):
        async def wrapped(*values):
            if len(done) >= writes:
                raise StoreError("killed")
            done.append(values)
            result = await write(*values)
            if len(done) == writes and not answered:
                raise StoreError("killed")
            return result

        return wrapped

    store.save, store._write_together = dying(store.save), dying(store._write_together)
    return done


@pytest.mark.parametrize("answered", [True, False])
async def test_a_round_starts_once_wherever_the_server_dies(site, answered):
    # The round, its two rooms, and the note that they are open.
    for writes in range(1, 5):
        hall = await Hall.open(site, 8)
        done = die_after(site, writes, answered=answered)
        await hall.organiser.request("POST", f"{hall.path}/round")
        assert len(done) == writes
        await hall.restart()
        (played,) = (await hall.view())["rounds"]
        for table in played["tables"]:
            for player in hall.at(table):
                assert [r["code"] for r in (await player.browser.get("/api/rooms"))["mine"]] == [
                    table["room"]
                ]


async def test_a_result_counts_once_if_the_server_dies_before_the_event_has_it(site, monkeypatch):
    hall = await Hall.open(site, 4)
    await hall.start()
    monkeypatch.setattr(site.hub.events, "change", killed)
    for player in hall.players[1:]:
        await player.tab.do(c.GiveUp)
    await hall.play(60, pace=5)
    assert (hall.players[0].tab.room.phase, (await hall.view())["phase"]) == ("over", "playing")
    for _ in range(2):
        await hall.restart()
        assert [row["points"] for row in (await hall.view())["standings"]] == [28, 0, 0, 0]


async def test_the_other_node_rings_the_bell_for_tables_that_nobody_is_at(open_site, cluster):
    site = await open_site(cluster=cluster)
    hall = await Hall.open(site, 8)
    await hall.ask("POST", "/round")
    await site.stop_node(max((0, 1), key=lambda node: len(site.nodes[node].hub.awake)))
    await hall.wait(20 * 60)
    assert (await hall.finish_round())["phase"] == "over"


async def test_a_table_whose_code_is_taken_gets_another(site, monkeypatch):
    taken, hall = await site.browser().create(), await Hall.open(site, 4)
    monkeypatch.setattr("passgo.server.http.organiser.new_code", lambda _: taken)
    (table,) = (await hall.start())["tables"]
    assert table["room"] not in (taken, None)
    assert hall.players[0].tab.room.placard.event == hall.code


async def test_a_deleted_room_does_not_hold_up_its_round(site):
    hall = await Hall.open(site, 4)
    (table,) = (await hall.ask("POST", "/round"))["rounds"][0]["tables"]
    await site.hub.awake[table["room"]].delete()
    await hall.wait()
    view = await hall.view()
    assert (view["phase"], {row["points"] for row in view["standings"]}) == ("over", {0})
