"""A database that a release wrote opens whole, and its games play on."""

import json
import shutil

import pytest

from passgo.engine.formats.record import read_record
from passgo.engine.formats.verify import first_difference
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Recalled
from passgo.server.backups.copies import copy_to_postgres
from passgo.server.store.sqlite_files import FILE_NAME
from passgo.text.english import english
from tests.server.released.make import FOLDER, PASSWORD, SECRETS, seen


def lost(found, kept, place=""):
    """Each part of `kept` that is not as it was. A later release may add keys."""
    if isinstance(kept, dict) and isinstance(found, dict) and kept.keys() <= found.keys():
        parts = kept.keys()
    elif isinstance(kept, list) and isinstance(found, list) and len(found) == len(kept):
        parts = range(len(kept))
    else:
        return [] if found == kept else [f"{place}: {found} was {kept}"]
    return [loss for part in parts for loss in lost(found[part], kept[part], f"{place}/{part}")]


async def restored(release, either, folder):
    shutil.copy(FOLDER / f"{release.stem}.sqlite3", folder / FILE_NAME)
    if either:
        await copy_to_postgres(folder, either["cluster"].database)
    return folder


@pytest.mark.parametrize("release", sorted(FOLDER.glob("careers/*")), ids=lambda path: path.stem)
async def test_results_links_bans_and_the_password(open_site, either, tmp_path, release):
    folder, kept = await restored(release, either, tmp_path), json.loads(release.read_bytes())
    site = await open_site(folder=folder, password=PASSWORD, **either)
    ada, bo, pest = (site.browser(secret=secret) for secret in SECRETS.values())
    assert kept["page"]["games"][0]["accuracy"]
    assert lost(await ada.get("/api/me/page"), kept["page"]) == []
    owner = await bo.request("POST", "/api/me/link/owner", json={"key": kept["key"]})
    assert (await owner.json())["name"] == "עדה"
    assert [(await each.get("/api/me"))["locked"] for each in (ada, bo)] == [False, True]
    assert (await pest.join(await ada.create())).turned_away == "removed"


@pytest.mark.parametrize("release", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
async def test_a_lobby_a_live_game_and_a_finished_one(open_site, either, tmp_path, release):
    site = await open_site(folder=await restored(release, either, tmp_path), **either)
    ada, kept = site.browser(secret=SECRETS["ada"]), json.loads(release.read_bytes())
    assert (await ada.get("/api/me"))["name"] == "עדה"
    assert {room["code"] for room in (await ada.get("/api/rooms"))["mine"]} == set(kept)

    tabs = {}
    for code, room in kept.items():
        tabs[room["phase"]], found = await seen(ada, code)
        assert lost(found, room) == []
    lobby, live, over = tabs["lobby"], tabs["live"], tabs["over"]

    await over.send(c.Recall(2**30))
    told = [beat for beat in (await over.hear(Recalled)).beats if beat.event]
    assert len(told) > 50
    assert [english(beat.phrase) for beat in told] == [beat.text for beat in told]

    await lobby.do(c.Start)
    assert lobby.game.view.players[0].cash == 600
    step = live.game.step
    await site.wait(30)
    assert (await live.sync()).game.step > step + 5
    await live.do(c.Abandon)
    for tab in (live, over):
        record = read_record(json.dumps(await ada.get(f"/api/rooms/{tab.code}/record")).encode())
        assert (len(record.actions), first_difference(record)) == (tab.game.step, None)
    assert (await ada.get(f"/api/rooms/{over.code}/review"))["points"]
