"""The backups that the server makes by itself: each day, and before an upgrade."""

import shutil
import stat
import time
from types import SimpleNamespace

import pytest

from passgo.rooms.protocol import commands as c
from passgo.server.backups.daily import KEPT, Backups
from passgo.server.config import Cluster
from passgo.server.run import CannotServe
from passgo.server.store import StoreError, checks, schema, sqlite_files
from passgo.server.store.postgres import PostgresStore
from passgo.server.store.sqlite_files import FILE_NAME
from tests.server.damage import change, played_game
from tests.server.kit import command
from tests.server.playing import page
from tests.server.released.make import FOLDER

DAY = 86_400
#: The releases whose databases need an upgrade.
RELEASES = [
    path
    for path in sorted(FOLDER.glob("*.sqlite3"))
    if checks.check_file(path) < len(schema.MIGRATIONS)
]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "kept"


def kept(folder):
    return Backups(folder, folder).files()


def holding(folder, text):
    return sum(text in path.read_bytes() for path in kept(folder))


def fill_the_disk(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2 * 2**20))


async def test_there_is_one_for_each_day_with_a_change_and_the_last_seven_stay(
    open_site, either, folder
):
    site = await open_site(backups=folder, **either)
    await site.wait(2 * DAY)
    assert kept(folder) == []
    was = await played_game(site)
    await site.wait(3 * DAY)
    assert len(kept(folder)) == 1
    for day in range(KEPT + 2):
        await was.browser.request("PUT", "/api/me", json={"name": f"Name {day}"})
        # A clock that is set back must not make the newest look like the oldest.
        site.clock.wrong_by -= 100 * DAY * (day == KEPT)
        await site.wait(DAY)
    assert (len(kept(folder)), holding(folder, b"Name 0")) == (KEPT, 0)
    assert b"Name %d" % (KEPT + 1) in kept(folder)[0].read_bytes()
    assert {stat.S_IMODE(path.stat().st_mode) for path in kept(folder)} == {0o600}
    assert {checks.check_file(path) for path in kept(folder)} == {len(schema.MIGRATIONS)}


async def test_deleted_data_leaves_the_backups_in_as_many_days_as_my_page_says(open_site, folder):
    site = await open_site(backups=folder)
    ada = site.browser()
    await ada.request("PUT", "/api/me", json={"name": "Adalberta"})
    await (await ada.join(await ada.create())).do(c.Say, "Adalberta was here")
    await site.wait(DAY)
    days = (await page(ada))["backup_days"]
    await ada.request("DELETE", "/api/me")
    assert holding(folder, b"Adalberta")
    await site.wait(days * DAY)
    assert (len(kept(folder)), holding(folder, b"Adalberta")) == (KEPT, 0)


async def test_one_damaged_room_leaves_the_others_their_backup(open_site, folder, caplog):
    site = await open_site(backups=folder)
    was = await played_game(site)
    await change(site, "entries", "actions", was.code, b"0", b"1")
    await site.wait(DAY)
    assert (len(kept(folder)), f"room {was.code}" in caplog.text) == (1, True)


async def test_without_room_none_is_made(site, folder, monkeypatch):
    await played_game(site)
    fill_the_disk(monkeypatch)
    with pytest.raises(StoreError, match="not enough space"):
        Backups(folder, site.data).make_daily("2027-01-01")
    assert not list(folder.iterdir())


async def test_a_failure_is_logged_and_tried_again_in_an_hour(open_site, folder, caplog):
    site = await open_site(backups=folder)
    await played_game(site)
    folder.touch()
    await site.wait(DAY)
    assert "backup could not be made" in caplog.text
    folder.unlink()
    await site.wait(3600)
    assert len(kept(folder)) == 1


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
async def test_an_upgrade_is_made_only_after_a_copy_that_the_log_names(
    open_site, tmp_path, folder, release, caplog, monkeypatch
):
    file = shutil.copy(release, tmp_path / FILE_NAME)
    file.chmod(0o644)
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        with pytest.raises(CannotServe, match=r"needs an upgrade.*not enough space"):
            await open_site(folder=tmp_path, backups=folder)
    assert (file.read_bytes(), kept(folder)) == (release.read_bytes(), [])

    await open_site(folder=tmp_path, backups=folder)
    copy = kept(folder)[-1]
    assert (str(copy) in caplog.text, checks.check_file(copy)) == (True, checks.check_file(release))
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.glob("*.sqlite3*")} == {0o600}


async def test_a_missing_file_is_not_passed_off_as_a_new_site(open_site, folder):
    site = await open_site(backups=folder)
    was = await played_game(site)
    await site.wait(DAY)
    await site.stop()
    shutil.rmtree(site.data)
    with pytest.raises(CannotServe, match=f"passgo restore --data {site.data} --backups {folder}"):
        await site.start()
    assert (await command("restore", "--data", site.data, "--backups", folder)).exit_code == 0
    await site.start()
    assert (await was.browser.join(was.code)).game.view == was.game.view


async def test_a_newer_node_refuses_to_upgrade_under_an_older_one(
    open_site, cluster, sql, folder, monkeypatch
):
    older = await open_site(cluster=cluster)
    was = await played_game(older)
    applied = len(schema.MIGRATIONS)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, schema.Migration("", "SELECT 1")))
        with pytest.raises(CannotServe, match="older release is still running"):
            await open_site(cluster=cluster, backups=folder)
        tab = await was.browser.join(was.code)
        await tab.do(c.Say, "Still here")
        await older.stop(tab)
        frozen = await PostgresStore.open(cluster.database, "frozen", 300)
    # Now it is as an older node that froze before the upgrade, and wakes after it.
    with pytest.raises(StoreError, match="newer release"):
        await frozen._lease._take()
    await frozen.close()
    assert await sql.fetchval("SELECT max(number) FROM migrations") == applied + 1


async def test_postgresql_is_backed_up_before_an_upgrade(open_site, database, redis, sql, folder):
    await sql.execute(schema.MIGRATIONS[0].postgres)
    await sql.execute("CREATE TABLE migrations AS SELECT 1 AS number")
    await open_site(cluster=Cluster(database, redis.url, 300), backups=folder)
    with sqlite_files.opened(kept(folder)[-1]) as copy:
        assert sqlite_files.migrations_in(copy) == 1


async def test_a_quiet_morning_does_not_cost_the_evening_its_backup(open_site, folder):
    site = await open_site(backups=folder)
    site.clock.wrong_by -= time.localtime(site.clock.date()).tm_hour * 3600
    await site.wait(3600)
    await played_game(site)
    await site.wait(3600)
    assert len(kept(folder)) == 1
