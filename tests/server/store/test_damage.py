"""Damaged rooms and damaged database files."""

import contextlib
import os
import re
import shutil
import sqlite3

import asyncpg
import pytest

from passgo.engine import actions as a
from passgo.rooms.people.names import generated_name
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import Recalled
from passgo.server.backups.copies import copy_to_postgres
from passgo.server.config import Cluster, Config
from passgo.server.run import CannotServe, open_store
from passgo.server.store import StoreError, sqlite_files
from passgo.server.store.sqlite import SqliteStore
from passgo.server.store.sqlite_files import FILE_NAME
from tests.engine.kit import player
from tests.server.damage import PAGE, change, played_game, root_page, zero_page
from tests.server.kit import command
from tests.server.playing import my_rooms, use
from tests.server.released.make import FOLDER, SECRETS
from tools import servers

RICHER = (b"1440", b"9440")


async def asleep(site):
    tab = await played_game(site)
    await site.restart()
    return tab


async def recall(tab):
    await tab.send(c.Recall(2**30))
    return await tab.hear(Recalled)


def logged_rooms(caplog):
    return [getattr(record, "room", None) for record in caplog.records]


@pytest.mark.parametrize("damage", [RICHER, (b"{", b"\0")], ids=["a digit", "a brace"])
async def test_a_changed_snapshot_is_rebuilt_and_says_so_once(any_site, caplog, damage):
    was = await asleep(any_site)
    await change(any_site, "rooms", "snapshot", was.code, *damage)
    ada = await was.browser.join(was.code)
    assert (ada.game.view, ada.you.seat) == (was.game.view, 0)
    assert "rebuilt" in (await recall(ada)).beats[-1].text
    await ada.do(c.Abandon)
    await any_site.restart(ada)
    assert len(await ada.browser.played(ada.code)) == 3
    assert (logged_rooms(caplog), "rebuilt" in caplog.text) == ([ada.code], True)


@pytest.mark.parametrize("version", [1, 2**31 - 1])
async def test_a_changed_version_is_put_right(any_site, version):
    was = await asleep(any_site)
    await any_site.hub.store._write("UPDATE rooms SET version = $1", version)
    assert (await was.browser.join(was.code)).game.view == was.game.view


async def test_a_room_that_is_awake_outlives_damage_to_its_snapshot(any_site):
    was = await played_game(any_site)
    await change(any_site, "rooms", "snapshot", was.code, *RICHER)
    for node in range(len(any_site.nodes)):
        assert (await was.browser.join(was.code, node)).game.view == was.game.view


@pytest.mark.parametrize(
    "second", [("entries", "actions", b"0", b"1"), ("setups", "setup", b"1500", b"1600")]
)
async def test_a_room_beyond_repair_says_so_and_harms_no_other(any_site, caplog, second):
    site, was = any_site, await asleep(any_site)
    ada, (table, column, *damage) = was.browser, second
    sound = await ada.create("bots")
    await change(site, "rooms", "snapshot", was.code, *RICHER)
    await change(site, table, column, was.code, *damage)
    for _ in range(2):
        (refusal,) = (await ada.join(was.code)).messages
        assert (refusal.why, refusal.cause) == ("gone", "damaged")
    for route in ("", "/record", "/replay", "/review", "/qr.svg"):
        response = await ada.request("GET", f"/api/rooms/{was.code}{route}")
        assert (response.status, (await response.json())["error"]) == (410, refusal.reason)
    assert logged_rooms(caplog) == [was.code] * len(site.nodes)
    assert set(await my_rooms(ada)) == {sound, was.code}
    assert (await ada.join(sound)).you.seat == 0
    assert await site.hub.store.rooms_running() == 1


@pytest.mark.parametrize("lost", [b"end_turn", b""], ids=["the last action", "every action"])
async def test_a_room_is_not_rebuilt_from_a_history_that_has_lost_its_end(any_site, lost):
    was = await asleep(any_site)
    store = any_site.hub.store
    for version, actions in await store._read("SELECT version, actions FROM entries"):
        if lost in (actions or b""):
            await store._write("DELETE FROM entries WHERE version = $1", version)
    await change(any_site, "rooms", "snapshot", was.code, *RICHER)
    assert (await was.browser.join(was.code)).messages[0].cause == "damaged"


async def test_a_snapshot_that_is_older_than_its_history_is_not_served(any_site):
    ada, bo = await any_site.table(player(), player(), dice=[(1, 2)])
    store = any_site.hub.store
    (old,) = await store._read("SELECT version, snapshot, checksum, listing FROM rooms")
    await ada.act(a.Roll)
    await any_site.restart(ada, bo)
    sql = "UPDATE rooms SET version = $1, snapshot = $2, checksum = $3, listing = $4"
    await any_site.hub.store._write(sql, *old)
    assert (await ada.browser.join(ada.code)).messages[0].cause == "damaged"


async def test_a_page_of_bans_that_goes_bad_while_serving_lets_nobody_in(site):
    was = await asleep(site)
    assert (await command("admin", "ban", was.code, "Ada", "--data", site.data)).exit_code == 0
    await zero_while_serving(site, "sqlite_autoindex_bans_1")
    assert (await was.browser.request("GET", f"/api/rooms/{was.code}/record")).status == 503


@pytest.mark.parametrize("lost", [False, True], ids=["changed", "lost"])
async def test_a_damaged_action_costs_the_record_but_not_the_game(site, caplog, lost):
    was = await asleep(site)
    if lost:
        await site.hub.store._write("DELETE FROM entries WHERE CAST(actions AS TEXT) LIKE '%buy%'")
    else:
        await change(site, "entries", "actions", was.code, b"0", b"1")
    ada = await was.browser.join(was.code)
    assert ada.game.view == was.game.view
    await ada.do(c.Abandon)
    for route in ("record", "replay", "review"):
        response = await ada.browser.request("GET", f"/api/rooms/{ada.code}/{route}")
        assert (response.status, "moves are damaged" in await response.text()) == (410, True)
    assert logged_rooms(caplog) == [ada.code]


async def test_a_damaged_listing_log_or_chat_is_gone_round(any_site, caplog):
    site, was = any_site, await asleep(any_site)
    for table, column in (("rooms", "listing"), ("entries", "beats"), ("chat", "line")):
        await change(site, table, column, was.code, b"{", b"\xff")
    assert await my_rooms(was.browser) == [was.code]
    recalled = await recall(await was.browser.join(was.code))
    assert (recalled.chat, "damaged" in recalled.beats[0].text) == ([], True)
    assert logged_rooms(caplog) == [was.code] * 2


async def test_a_start_repairs_rooms_that_nobody_has_asked_for(any_site):
    rooms = [await played_game(any_site) for _ in range(3)]
    await any_site.restart()
    parts = (("rooms", "snapshot"), ("rooms", "listing"), ("setups", "setup"))
    for room, part in zip(rooms, parts, strict=True):
        await change(any_site, *part, room.code, b"{", b"[")
    assert len([code async for code in any_site.hub.store.unsound_rooms()]) == 3
    await any_site.restart()
    assert [code async for code in any_site.hub.store.unsound_rooms()] == []


async def test_a_repair_may_be_stopped_after_any_commit(any_site, monkeypatch):
    was = await asleep(any_site)
    hub, store, setups = any_site.hub, any_site.hub.store, []
    await change(any_site, "rooms", "listing", was.code, b"{", b"[")

    def then_read_the_setup(write):
        async def checked(*arguments):
            rows = await write(*arguments)
            setups.append(await store._read("SELECT 1 FROM setups WHERE code = $1", was.code))
            return rows

        return checked

    with monkeypatch.context() as patch:
        for name in ("_write", "_write_together"):
            patch.setattr(store, name, then_read_the_setup(getattr(store, name)))
        await hub.repairs.mend_all(hub.peek)
    assert {len(rows) for rows in setups} == {1}
    await change(any_site, "rooms", "snapshot", was.code, *RICHER)
    assert (await was.browser.join(was.code)).game.view == was.game.view


async def test_the_rooms_of_release_0_1_can_be_rebuilt_once_they_are_upgraded(
    open_site, either, tmp_path
):
    shutil.copy(FOLDER / "0.1.0.sqlite3", tmp_path / FILE_NAME)
    if either:
        await copy_to_postgres(tmp_path, either["cluster"].database)
    site = await open_site(folder=tmp_path, **either)
    await site.wait(0)
    ada = site.browser(secret=SECRETS["ada"])
    games = {code: (await site.hub.peek(code)).context for code in await my_rooms(ada)}
    await site.hub.store._write("UPDATE rooms SET snapshot = $1", b"")
    assert len(games) == 3
    for code, was in games.items():
        now = (await site.hub.peek(code)).context
        assert (now.state.phase, now.state.rules) == (was.state.phase, was.state.rules)
        assert not was.match or now.match.game.save() == was.match.game.save()


async def zero_while_serving(site, table):
    file, store = site.data / FILE_NAME, site.hub.store
    await store._writer.read("PRAGMA wal_checkpoint(TRUNCATE)", ())
    zero_page(file, root_page(file, table))
    for run in (store._read, store._write):
        await run("PRAGMA shrink_memory")


async def test_a_page_that_goes_bad_while_serving_is_answered_plainly(site, caplog):
    was = await asleep(site)
    await zero_while_serving(site, "rooms")
    assert (await was.browser.join(was.code)).messages[0].cause == "damaged"
    assert await my_rooms(was.browser) == []
    assert "passgo restore" in caplog.text
    await site.stop()
    assert (await command("restore", "--data", site.data)).exit_code == 0
    await site.start()
    assert (await was.browser.join(was.code)).game.view == was.game.view


async def zero_postgres_page(server, relation):
    db = await asyncpg.connect(server.url)
    path = await db.fetchval(f"SELECT pg_relation_filepath({relation})")
    await db.execute("CHECKPOINT")
    db.terminate()
    server.kill()
    for half in (1, 2):
        zero_page(server.folder / "data" / path, half)
    server.start()


@pytest.mark.usefixtures("postgres")
async def test_a_zeroed_page_of_postgresql_is_rebuilt_or_told(open_site, redis, caplog, tmp_path):
    long_values = "(SELECT reltoastrelid FROM pg_class WHERE relname = 'rooms')"
    with servers.Postgres(fsync=False) as server:
        site = await open_site(cluster=Cluster(server.url, redis.url, lease_seconds=300))
        server.execute("ALTER TABLE rooms ALTER snapshot SET STORAGE EXTERNAL")
        was = await played_game(site)
        assert (await command("admin", "ban", was.code, "Bo", "--database", server.url)).stdout

        async def start_without(relation):
            await site.stop()
            server.execute("VACUUM FULL rooms")
            await zero_postgres_page(server, relation)
            await site.start()
            tab = await was.browser.join(was.code)
            await tab.socket.close()
            return tab

        assert (await start_without(long_values)).game.view == was.game.view
        assert "has been rebuilt" in caplog.text
        # Its own row held the proof that its history is whole.
        assert (await start_without("'rooms'")).messages[0].cause == "damaged"
        with pytest.raises(CannotServe, match="lost bans"):
            await start_without("'bans'")
        backup = ("backup", tmp_path / FILE_NAME, "--database", server.url)
        assert "lost bans" in (await command(*backup)).stderr
        said = (await command(*backup, "--allow-damaged")).stderr
    # The lost page may have been that of the revocations, so each person needs a new link.
    assert ("ban again" in said, "everyone is signed out" in said) == (True, True)
    ada = (await open_site(folder=tmp_path)).browser(secret=was.browser.secret)
    name = generated_name(was.browser.person)
    await use(ada, re.search(rf"Send {name} .*key=(\S+)", said)[1])
    assert (await ada.join(was.code)).game.view == was.game.view


def foreign(file):
    file.unlink()
    with contextlib.closing(sqlite3.connect(file)) as db:
        db.execute("CREATE TABLE recipes (name)")


def only_its_log(file):
    file.rename(f"{file}-wal")


def a_folder(file):
    file.unlink()
    file.mkdir()


def misspell_a_column(file):
    file.write_bytes(file.read_bytes().replace(b"played REAL", b"plaxed REAL"))


def lower_the_version(file):
    with contextlib.closing(sqlite3.connect(file)) as db:
        db.execute(f"PRAGMA user_version = {sqlite_files.migrations_in(db) - 1}")


def cut_to(size):
    return lambda file: file.write_bytes(file.read_bytes()[:size])


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (cut_to(0), "is empty"),
        (cut_to(1), "is not a database"),
        (cut_to(50), "is cut short"),
        (cut_to(3 * PAGE), "is cut short"),
        (cut_to(-100), "is cut short"),
        (lambda file: zero_page(file, 1), "is not a database"),
        (misspell_a_column, "has tables that are damaged"),
        (foreign, "is not a database of Pass Go's"),
        (only_its_log, "is missing"),
        (lower_the_version, "has tables that are damaged"),
        (a_folder, "is not a file"),
    ],
)
async def test_a_file_that_is_no_whole_database_is_refused_untouched(tmp_path, spoil, said):
    await SqliteStore(tmp_path).close()
    spoil(tmp_path / FILE_NAME)

    def contents():
        return {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}

    before = contents()
    with pytest.raises(CannotServe, match="passgo restore") as refusal:
        await open_store(tmp_path, Config(), "node")
    assert f"{tmp_path / FILE_NAME} {said}" in str(refusal.value)
    assert contents() == before


async def test_a_file_that_this_user_may_not_write_is_named(tmp_path, monkeypatch):
    await SqliteStore(tmp_path).close()
    # Not by its mode, which does not hold for root.
    monkeypatch.setattr(os, "access", lambda path, _mode: path == tmp_path)
    with pytest.raises(StoreError, match=f"{FILE_NAME}. Change its owner"):
        SqliteStore(tmp_path)
