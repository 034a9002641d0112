"""`passgo restore`: what it brings back, what it says is lost, and whom it keeps out."""

import re
import shutil

import pytest

from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Recalled
from passgo.server.backups.daily import Backups
from passgo.server.run import CannotServe
from passgo.server.store.sqlite_files import FILE_NAME
from tests.server.damage import PAGE, change, played_game, root_page, zero_page
from tests.server.kit import command
from tests.server.playing import begun, link_of, my_rooms, page, play_until, use
from tests.server.released.make import FOLDER, PASSWORD, SECRETS


def back_up(site, day="2027-01-01"):
    return Backups(site.data / "backups", site.data).make_daily(day).path


async def restore(site, *arguments):
    done = await command("restore", *arguments, "--data", site.data)
    assert done.exit_code == 0, done.exception
    await site.start()
    await site.wait(0)
    return done.stdout


async def log_of(tab):
    await tab.send(c.Recall(2**30))
    return [beat.text for beat in (await tab.hear(Recalled)).beats]


@pytest.fixture
async def game(site):
    """Its tabs, on turn 10, with a backup from turn 5."""
    tabs = await begun(site.browser(), site.browser())
    await play_until(site, tabs, turn=5)
    back_up(site)
    await play_until(site, tabs, turn=10)
    return tabs


async def test_a_game_that_lost_moves_says_so_and_the_damaged_file_is_kept(site, game):
    ada, file = game[0], site.data / FILE_NAME
    await site.stop(*game)
    for number in [root_page(file, table) for table in ("rooms", "entries")]:
        zero_page(file, number)
    damaged = file.read_bytes()
    with pytest.raises(CannotServe, match="passgo restore"):
        await site.start()
    assert (await command("backup", site.data / "copy", "--data", site.data)).exit_code == 1

    assert f"room {ada.code}: it is back at turn 5" in await restore(site)
    assert (site.data / f"{FILE_NAME}.damaged-1").read_bytes() == damaged
    back = await ada.browser.join(ada.code)
    assert (back.room.restored_step, back.room.unrated) == (back.game.step, "restored")
    assert "restored to turn 5" in (await log_of(back))[-1]
    await play_until(site, [back, await game[1].browser.join(ada.code)], turn=7)
    assert len(await ada.browser.played(ada.code)) == back.game.step


@pytest.mark.parametrize("lost", ["rooms", "entries"])
async def test_newer_moves_are_added_to_the_backup(site, game, lost):
    ada, file = game[0], site.data / FILE_NAME
    played = await ada.browser.played(ada.code)
    if lost == "entries":
        first = "SELECT min(version) FROM entries WHERE actions IS NOT NULL"
        await site.hub.store._write(f"DELETE FROM entries WHERE version = ({first})")
    await site.stop(*game)
    if lost == "rooms":
        zero_page(file, root_page(file, lost))
    assert "No game, result or name was lost" in await restore(site)
    back = await ada.browser.join(ada.code)
    assert (back.game.view, back.room.restored_step) == (ada.game.view, None)
    assert await ada.browser.played(ada.code) == played


async def test_a_damaged_backup_is_passed_over_but_one_that_was_named_is_refused(site, game):
    newest = back_up(site, "2027-01-02")
    await site.stop(*game)
    for file in (newest, site.data / FILE_NAME):
        zero_page(file, 1)
    assert "Nothing was changed" in (await command("restore", newest, "--data", site.data)).stderr
    said = await restore(site)
    assert (f"{newest} is not a database" in said, "back at turn 5" in said) == (True, True)


async def test_it_does_not_run_beside_a_server_or_with_nothing(site, game, tmp_path):
    assert "is using it" in (await command("restore", "--data", site.data)).stderr
    assert "no saved games" in (await command("restore", "--data", tmp_path / "none")).stderr
    assert not (tmp_path / "none").exists()


async def shut_out_after_the_backup(site, game):
    ada, phone, pest = game[0].browser, site.browser(), site.browser()
    key = await link_of(ada)
    await use(phone, key)
    watching = await pest.join(game[0].code, watch=True)
    backup = back_up(site, "2027-01-02")
    await ada.request("DELETE", "/api/me/link")
    await command("admin", "ban", game[0].code, watching.you.member, "--data", site.data)
    await site.stop(*game)
    return backup, key, phone, pest


@pytest.mark.parametrize("by_hand", [False, True], ids=["unreadable", "a backup in its place"])
async def test_a_ban_and_a_revocation_outlive_the_whole_file(site, game, by_hand):
    backup, key, phone, pest = await shut_out_after_the_backup(site, game)
    (site.data / FILE_NAME).write_bytes(backup.read_bytes() if by_hand else b"")
    with pytest.raises(CannotServe, match="passgo restore"):
        await site.start()
    assert "For you to do" not in await restore(site)
    assert (await use(phone, key), await my_rooms(phone)) == (404, [])
    assert (await pest.join(game[0].code, watch=True)).turned_away == "removed"


async def test_with_the_backup_alone_it_fails_closed_and_says_what_to_redo(site, game, tmp_path):
    backup, key, phone, pest = await shut_out_after_the_backup(site, game)
    site.data = tmp_path / "new machine"
    said = await restore(site, backup)
    assert ("ban again" in said, "Revocations may be lost" in said) == (True, True)
    assert (await use(phone, key), await my_rooms(phone)) == (404, [])
    assert (await pest.join(game[0].code, watch=True)).turned_away
    assert await use(phone, re.search(r"key=(\S+)", said)[1]) == 200
    assert (await my_rooms(phone), await my_rooms(game[0].browser)) == ([game[0].code], [])


async def test_what_was_deleted_since_the_backup_stays_deleted(site, game):
    cy = site.browser()
    await cy.request("PUT", "/api/me", json={"name": "Cy"})
    (solo,) = await begun(cy, bots=["easy"])
    await solo.do(c.Abandon)
    await site.wait(0)
    back_up(site, "2027-01-02")
    await cy.request("DELETE", "/api/me")
    await command("admin", "delete", game[0].code, "--data", site.data)
    await site.stop()
    zero_page(site.data / FILE_NAME, 1)
    assert "Restored 0 rooms" in await restore(site)
    assert ((await page(cy))["games"], await site.hub.store.name_of(cy.person)) == ([], None)


@pytest.mark.parametrize("table", ["bans", "careers", "rooms", "people"])
async def test_a_damaged_file_of_an_older_release_is_restored_without_a_backup(
    open_site, tmp_path, table
):
    file = shutil.copy(FOLDER / "0.2.0.sqlite3", tmp_path / FILE_NAME)
    zero_page(file, root_page(file, table))
    assert (await command("restore", "--data", tmp_path)).exit_code == 0
    site = await open_site(folder=tmp_path, password=PASSWORD)
    ada, _, pest = (site.browser(secret=secret) for secret in SECRETS.values())
    await ada.request("POST", "/api/password", json={"password": PASSWORD})
    assert (len(await my_rooms(ada)), (await page(ada))["totals"]["rated"]) == (3, 1)
    assert (await pest.request("GET", "/api/rooms")).status == 403


async def test_a_browser_that_saw_later_moves_has_the_log_say_so(
    site, game, open_site, tmp_path, caplog
):
    ada = game[0]
    await site.hub.store._writer.read("PRAGMA wal_checkpoint(TRUNCATE)", ())
    await play_until(site, game, turn=14)
    lobby = await ada.browser.create()
    # As after a kill, with one bit of the log changed.
    crashed = shutil.copytree(site.data, tmp_path / "crashed")
    saves = bytearray((crashed / f"{FILE_NAME}-wal").read_bytes())
    saves[PAGE // 2] ^= 1
    (crashed / f"{FILE_NAME}-wal").write_bytes(saves)
    after = await open_site(folder=crashed)
    assert not (await after.browser().join(ada.code, watch=True, seen=999)).turned_away
    assert not caplog.records

    browser = after.browser(secret=ada.browser.secret)
    back = await browser.join(ada.code, seen=ada.game.step)
    assert f"has lost {ada.game.step - back.game.step} moves" in (await log_of(back))[-1]
    assert (await browser.join(lobby, seen=0)).turned_away == "gone"
    assert [record.room for record in caplog.records] == [ada.code, lobby]


async def test_a_file_that_is_older_than_the_newest_backup_is_refused(open_site, tmp_path):
    site = await open_site(backups=tmp_path / "kept")
    backups = Backups(tmp_path / "kept", site.data)
    tabs = await begun(site.browser(), site.browser())
    older = backups.make_daily("2027-01-01").path
    await play_until(site, tabs, turn=5)
    backups.make_daily("2027-01-02")
    await site.stop(*tabs)
    shutil.copy(older, site.data / FILE_NAME)
    with pytest.raises(CannotServe, match="older than the newest backup"):
        await site.start()
    # Naming the older one is a choice to go back.
    await restore(site, older, "--backups", backups.folder)
    assert (await tabs[0].browser.join(tabs[0].code)).game.step == 0


async def test_a_file_that_lost_its_newest_saves_is_not_called_whole(site, game):
    behind = back_up(site, "2027-01-02")
    await play_until(site, game, turn=12)
    await link_of(game[0].browser)
    await site.stop(*game)
    behind.replace(site.data / FILE_NAME)
    assert f"room {game[0].code}: it is back at turn 10" in await restore(site)


async def test_a_room_deleted_in_the_lost_saves_stays_deleted(site, game):
    behind = back_up(site, "2027-01-02")
    await command("admin", "delete", game[0].code, "--data", site.data)
    await site.stop()
    behind.replace(site.data / FILE_NAME)
    await restore(site)
    assert await my_rooms(game[0].browser) == []


async def test_a_revoked_first_browser_stays_out_with_the_backup_alone(site, game, tmp_path):
    first, second = game[0].browser, site.browser()
    await use(second, await link_of(first))
    backup = back_up(site, "2027-01-02")
    await second.request("DELETE", "/api/me/link")
    await site.stop()
    site.data = tmp_path / "new machine"
    said = await restore(site, backup)
    assert await my_rooms(first) == []
    await use(second, re.search(r"key=(\S+)", said)[1])
    assert len(await my_rooms(second)) == 1


async def test_after_a_restore_that_lost_a_games_history_backups_pass_again(site):
    ada = await played_game(site)
    await change(site, "entries", "actions", ada.code, b"buy", b"bux")
    await site.stop()
    assert "no record, replay or review" in await restore(site)
    assert (await command("backup", site.data / "copy", "--data", site.data)).exit_code == 0


async def test_a_backup_of_another_site_is_refused(site, game, open_site):
    other = await open_site()
    await begun(other.browser(), bots=["easy"])
    await site.stop(*game)
    assert "another site" in (await command("restore", back_up(other), "--data", site.data)).stderr
