"""Events in backups, restores, copies, a person's download and their deletion."""

import io
import json
import zipfile

from passgo.server.store.sqlite_files import FILE_NAME
from tests.server.backups.test_restore import back_up, restore
from tests.server.damage import root_page, zero_page
from tests.server.events.kit import Hall, ask
from tests.server.kit import command


def names(view):
    return [player["name"] for player in view["players"]]


async def test_a_restore_takes_an_events_latest_whole_version(site):
    kept, spoilt = await Hall.open(site, 4), await Hall.open(site, 4)
    back_up(site)
    for hall in (kept, spoilt):
        await hall.join("Late")
    await site.hub.store._write("UPDATE events SET state = x'00' WHERE event = $1", spoilt.code)
    await site.stop()
    refused = await command("backup", site.data / "copy", "--data", site.data)
    assert (refused.exit_code, spoilt.code in refused.stderr) == (1, True)
    assert f"event {spoilt.code}: it is as it was in the backup" in await restore(site)
    assert [len(names(await hall.view())) for hall in (kept, spoilt)] == [5, 4]
    assert len((await ask(kept.players[-1].browser, "GET", "/api/events"))["events"]) == 1


async def test_a_deleted_name_leaves_the_event_and_no_restore_brings_it_back(site):
    hall = await Hall.open(site, 4)
    leaver = hall.players[0]
    await hall.start()
    back_up(site)
    download = await (await leaver.browser.request("GET", "/api/me/data")).read()
    with zipfile.ZipFile(io.BytesIO(download)) as archive:
        assert [each["code"] for each in json.loads(archive.read("me.json"))["events"]] == [
            hall.code
        ]
    await leaver.stand_up()
    assert (await leaver.browser.request("DELETE", "/api/me")).status == 204
    assert leaver.name not in json.dumps(await hall.view())
    await site.stop(*(each.tab for each in hall.players[1:]))
    zero_page(site.data / FILE_NAME, root_page(site.data / FILE_NAME, "events"))
    assert "any events" in await restore(site)
    assert names(await hall.view()) == ["", "Player 2", "Player 3", "Player 4"]


async def test_an_event_in_mid_round_is_copied_to_postgresql_and_backed_up_from_it(
    site, cluster, tmp_path
):
    hall = await Hall.open(site, 4)
    await hall.start()
    before = await hall.view()
    await site.stop(*(each.tab for each in hall.players))
    done = await command("copy", "--data", site.data, "--database", cluster.database)
    assert done.exit_code == 0, done.output
    site.configure(cluster=cluster)
    await site.start()
    await hall.sit_down()
    await hall.wait(20 * 60)
    assert (await hall.finish_round())["phase"] == "over"
    await site.stop()
    done = await command("backup", tmp_path / "out", "--database", cluster.database)
    assert done.exit_code == 0, done.output
    site.data = tmp_path / "again"
    site.configure(cluster=None)
    await restore(site, tmp_path / "out")
    after = await hall.view()
    assert (after["phase"], names(after)) == ("over", names(before))
