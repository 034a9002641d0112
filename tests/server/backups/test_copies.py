"""`passgo backup` and `passgo copy` check what they read and what they write."""

import shutil

import pytest

from passgo.server.store import checks, schema, sqlite_files
from passgo.server.store.sqlite_files import FILE_NAME
from tests.server.damage import change, played_game, root_page, zero_page
from tests.server.released.make import FOLDER
from tests.server.test_commands import command

RELEASED = FOLDER / "0.1.0.sqlite3"


@pytest.fixture
def backups(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def source_of(site):
    cluster = site.config.cluster
    return ("--database", cluster.database) if cluster else ("--data", site.data)


def refusal(done):
    assert (done.exit_code, done.stdout) == (1, "")
    return done.stderr


@pytest.mark.parametrize("table", ["rooms", "entries", "sqlite_autoindex_rooms_1"])
async def test_a_zeroed_page_fails_a_backup_unless_damage_is_allowed(
    site, open_site, backups, table
):
    was = await played_game(site)
    await site.stop()
    zero_page(site.data / FILE_NAME, root_page(site.data / FILE_NAME, table))
    backup = ("backup", backups / FILE_NAME, *source_of(site))
    assert "--allow-damaged" in refusal(await command(*backup))
    assert not list(backups.iterdir())

    done = await command(*backup, "--allow-damaged")
    assert (done.exit_code, "damaged" in done.stderr) == (0, True)
    ada = (await open_site(folder=backups)).browser(secret=was.browser.secret)
    assert (await ada.join(was.code)).game.view == was.game.view


@pytest.mark.parametrize(
    ("table", "column", "old", "new"),
    [
        ("rooms", "snapshot", b"1440", b"9440"),
        ("rooms", "listing", b"{", b"["),
        ("setups", "setup", b"1500", b"1600"),
        ("entries", "actions", b"0", b"1"),
        ("entries", "beats", b"{", b"["),
        ("chat", "line", b"{", b"["),
    ],
)
async def test_a_changed_byte_fails_a_backup(any_site, backups, table, column, old, new):
    was = await played_game(any_site)
    await any_site.restart()
    await change(any_site, table, column, was.code, old, new)
    done = await command("backup", backups / "copy", *source_of(any_site))
    assert f"room {was.code}: " in refusal(done)
    assert not list(backups.iterdir())


async def test_a_backup_that_does_not_read_back_fails(site, backups, monkeypatch):
    await played_game(site)
    first_fault = checks.first_fault

    def on_a_bad_disk(db, spare):
        for file in backups.glob("*/copy"):
            if file.stat().st_size:
                zero_page(file, 2)
        return first_fault(db, spare)

    monkeypatch.setattr(checks, "first_fault", on_a_bad_disk)
    assert "another disk" in refusal(await command("backup", backups / "copy", *source_of(site)))
    assert not list(backups.iterdir())


async def test_a_backup_to_a_missing_folder_says_what_to_check(site, tmp_path):
    done = await command("backup", tmp_path / "none" / "copy", *source_of(site))
    assert f"Check that {tmp_path / 'none'} exists" in refusal(done)


async def test_an_empty_file_is_no_source(tmp_path, backups, database):
    (tmp_path / FILE_NAME).touch()
    for asked in (("backup", backups / "copy"), ("copy", "--database", database)):
        assert f"{FILE_NAME} is empty" in refusal(await command(*asked, "--data", tmp_path))
    assert not list(backups.iterdir())


async def test_a_damaged_room_is_copied_only_if_that_is_allowed(site, open_site, cluster):
    was = await played_game(site)
    await site.restart()
    await change(site, "rooms", "snapshot", was.code, b"1440", b"9440")
    await site.stop()
    copy = ("copy", "--data", site.data, "--database", cluster.database)
    assert was.code in refusal(await command(*copy))
    assert "Copied 1 room " in (await command(*copy, "--allow-damaged")).stdout
    ada = (await open_site(cluster=cluster)).browser(secret=was.browser.secret)
    assert (await ada.join(was.code)).game.view == was.game.view


async def test_a_copy_that_postgresql_alters_is_taken_back(open_site, cluster, sql, tmp_path):
    await (await open_site(cluster=cluster)).stop()
    await sql.execute("ALTER TABLE rooms ALTER played TYPE real")
    shutil.copy(RELEASED, tmp_path / "old")
    done = await command("copy", "--data", tmp_path / "old", "--database", cluster.database)
    assert "did not keep rooms" in refusal(done)
    assert await sql.fetchval("SELECT count(*) FROM rooms") == 0
    assert (tmp_path / "old").read_bytes() == RELEASED.read_bytes()


async def test_release_0_1_is_backed_up_in_its_own_format_and_migrates_in_postgresql(
    open_site, cluster, sql, tmp_path, backups
):
    shutil.copy(RELEASED, tmp_path / "old")
    await sql.execute(schema.MIGRATIONS[0].postgres)
    await sql.execute("CREATE TABLE migrations AS SELECT 1 AS number")
    with sqlite_files.opened(tmp_path / "old") as old:
        for table, columns in schema.tables(1).items():
            rows = old.execute(f"SELECT * FROM {table}")
            await sql.copy_records_to_table(table, records=rows, columns=columns)
        said = old.execute("SELECT count(chat) FROM entries").fetchone()[0]

    for name, source in {"--data": tmp_path / "old", "--database": cluster.database}.items():
        assert "3 rooms" in (await command("backup", backups / name[2:], name, source)).stdout
        with sqlite_files.opened(backups / name[2:]) as backup:
            assert sqlite_files.migrations_in(backup) == 1

    site = await open_site(cluster=cluster)
    await site.wait(0)
    assert "3 rooms" in (await command("backup", backups / "new", *source_of(site))).stdout
    counts = [await sql.fetchval(f"SELECT count(*) FROM {table}") for table in ("setups", "chat")]
    assert counts == [3, said]
