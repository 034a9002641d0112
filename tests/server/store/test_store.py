"""One suite for both stores."""

import asyncio
import sqlite3

import pytest

from passgo.engine.actions import EndTurn, Roll
from passgo.rooms.protocol.messages import Beat, ChatLine
from passgo.server.store import Outdated, StoreError, admin_connection, schema
from passgo.server.store.postgres import PostgresStore
from passgo.server.store.sqlite import SqliteStore
from passgo.server.store.sqlite_files import FILE_NAME
from tests.server.kit import version


class Sqlite:
    def __init__(self, folder):
        self.folder = folder

    async def open(self):
        return SqliteStore(self.folder)

    async def execute(self, sql):
        db = sqlite3.connect(self.folder / FILE_NAME)
        db.executescript(sql)
        db.close()

    async def refuse_places(self):
        await self.execute(
            "CREATE TRIGGER no BEFORE INSERT ON places BEGIN SELECT RAISE(ABORT, 'no'); END"
        )

    async def come_from_the_future(self):
        await self.execute("PRAGMA user_version = 999")

    async def contents(self):
        return (self.folder / FILE_NAME).read_bytes()


class Postgres:
    def __init__(self, url, db):
        self.url, self.db, self.execute = url, db, db.execute

    async def open(self):
        return await PostgresStore.open(self.url, "node", 300)

    async def refuse_places(self):
        await self.execute("ALTER TABLE places ADD CHECK (false) NOT VALID")

    async def come_from_the_future(self):
        await self.execute("INSERT INTO migrations VALUES (999)")

    async def contents(self):
        tables = (*schema.TABLES, "migrations", "leases")
        return [await self.db.fetch(f"SELECT * FROM {table}") for table in tables]


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    if request.param == "sqlite":
        return Sqlite(tmp_path / "data")
    return Postgres(request.getfixturevalue("database"), request.getfixturevalue("sql"))


@pytest.fixture
async def store(place):
    store = await place.open()
    yield store
    await store.close()


async def test_what_was_saved_is_there_after_a_restart(place):
    store = await place.open()
    await store.save(version(1, actions=[Roll(0)]))
    await store.save(version(2))
    await store.save(version(3, actions=[EndTurn(0), Roll(1)]))
    await store.set_name("ada", "First")
    await store.set_name("ada", "עדה 🎩")
    await store.close()

    store = await place.open()
    assert await store.load("ROOM") == await store.claim("ROOM") == (3, b"snapshot 3")
    assert await store.actions("ROOM", 2) == [Roll(0)]
    assert await store.actions("ROOM", 3) == [Roll(0), EndTurn(0), Roll(1)]
    assert (await store.name_of("ada"), await store.name_of("bo")) == ("עדה 🎩", None)
    assert (await store.load("NONE"), await store.claim("NONE")) == (None, None)
    await store.close()


@pytest.mark.parametrize("number", [1, 2, 4])
async def test_only_the_next_version_is_taken(store, number):
    await store.save(version(1))
    await store.save(version(2))
    with pytest.raises(Outdated):
        await store.save(version(number, actions=[Roll(0)]))
    assert ((await store.load("ROOM")).version, await store.actions("ROOM", 9)) == (2, [])


async def test_a_room_is_saved_only_while_it_is_claimed(store):
    await store.save(version(1))
    assert await store.rooms_running() == 1
    await store.release("ROOM")
    assert await store.rooms_running() == 0
    with pytest.raises(Outdated):
        await store.save(version(2))
    await store.claim("ROOM")
    await store.save(version(2))


async def test_a_save_that_fails_part_way_leaves_nothing(place, store):
    await store.save(version(1))
    await place.refuse_places()
    with pytest.raises(StoreError) as failure:
        await store.save(version(2, actions=[Roll(0)], persons=["ada"]))
    assert not isinstance(failure.value, Outdated)
    assert ((await store.load("ROOM")).version, await store.actions("ROOM", 9)) == (1, [])


async def test_rooms_that_share_a_commit_each_get_their_own_answer(store):
    await asyncio.gather(*(store.save(version(1, f"R{n}")) for n in range(600)))
    saves = (store.save(version(2 if n % 7 else 5, f"R{n}")) for n in range(600))
    faults = await asyncio.gather(*saves, return_exceptions=True)
    assert [type(f) for f in faults] == [type(None) if n % 7 else Outdated for n in range(600)]
    assert [(await store.load(f"R{n}")).version for n in (0, 1, 595, 599)] == [1, 2, 1, 2]


async def test_the_log_is_recalled_page_by_page_with_the_newest_chat(store):
    for n in range(1, 161):
        await store.save(version(n, beats=[Beat(str(n))], chat=ChatLine(1, "Ada", str(n))))
    page = await store.recall("ROOM", 160)
    rest = await store.recall("ROOM", page.before)
    assert [beat.text for beat in rest.beats + page.beats] == [str(n) for n in range(1, 160)]
    assert [line.text for line in page.chat] == [str(n) for n in range(60, 160)]
    assert rest.before is None


async def test_the_public_list_has_open_lobbies_fullest_first_and_then_games_to_watch(store):
    for code, keys in {
        "GAME": {},
        "ONE": {"phase": "lobby"},
        "THREE": {"phase": "lobby", "people": 3},
        "SMALL": {"phase": "lobby", "seats": 2},
        "FULL": {"phase": "lobby", "people": 4},
        "CLOSED": {"watch": False},
        "PRIVATE": {"listed": False},
        "ASLEEP": {},
    }.items():
        await store.save(version(1, code, **{"listed": True} | keys))
    await store.release("ASLEEP")
    assert [room.code for room in await store.public_rooms()] == ["THREE", "SMALL", "ONE", "GAME"]


async def test_a_persons_own_rooms_are_newest_first_with_finished_ones_last(store):
    await store.save(version(1, "OLD", date=1, persons=["ada", "bo"]))
    await store.save(version(1, "NEW", date=2, persons=["ada"]))
    await store.save(version(1, "OVER", date=3, persons=["ada"], phase="over"))
    await store.save(version(2, "NEW"))
    await store.save(version(2, "OLD", persons=["ada"]))
    assert [room.code for room in await store.rooms_of("ada")] == ["NEW", "OLD", "OVER"]
    assert await store.rooms_of("bo") == []


async def pass_hours(store, hours):
    """What is purged after each."""
    retention, purged = store.retention, []
    for _ in range(hours):
        await retention.count_hour(await retention.uptime())
        purged.append(await retention.purge(game_hours=3, lobby_hours=2))
    return purged


async def test_old_rooms_are_purged_whole_but_never_a_running_one(store):
    old = {f"OLD{n}": "live" for n in range(12)} | {"LOBBY": "lobby"}
    kept = {"GAME": "over", "RUNNING": "live"}
    for code, phase in (old | kept).items():
        await store.save(version(1, code, phase=phase, actions=[Roll(0)], persons=["a"]))
        if code != "RUNNING":
            await store.release(code)
    assert await pass_hours(store, 2) == [(0, 0, 0), (0, 0, 0)]
    await store.claim("GAME")
    await store.save(version(2, "GAME", date=200, beats=[Beat("Played")]))
    await store.release("GAME")
    assert await pass_hours(store, 2) == [(0, 1, 0), (12, 0, 0)]
    assert {room.code for room in await store.rooms_of("a")} == set(kept)
    assert await store.actions("OLD0", 1) == []


async def test_an_hour_that_two_nodes_both_saw_counts_once(store):
    await asyncio.gather(store.retention.count_hour(0), store.retention.count_hour(0))
    assert await store.retention.uptime() == 1


async def test_a_name_is_forgotten_once_it_has_long_had_no_room(store):
    for person in ("idle", "playing", "renamed"):
        await store.set_name(person, "Ada")
    await store.save(version(1, persons=["playing"]))
    await pass_hours(store, 3)
    await store.set_name("renamed", "Bo")
    assert await pass_hours(store, 1) == [(0, 0, 1)]
    assert [await store.name_of(p) for p in ("idle", "playing", "renamed")] == [None, "Ada", "Bo"]

    await store.delete("ROOM")
    assert [purged.names for purged in await pass_hours(store, 4)] == [0, 0, 1, 1]


async def test_a_room_dated_in_the_future_does_not_stay_the_newest(store):
    await store.save(version(1, "FUTURE", date=9e9, persons=["ada"]))
    await pass_hours(store, 1)
    await store.save(version(1, "TODAY", persons=["ada"]))
    assert [room.code for room in await store.rooms_of("ada")] == ["TODAY", "FUTURE"]


async def test_a_room_keeps_only_its_newest_chat(store):
    await store.save(version(1, "OTHER", chat=ChatLine(1, "Bo", "Kept")))
    for n in range(1, schema.CHAT_KEPT + 11):
        await store.save(version(n, chat=ChatLine(1, "Ada", str(n))))
    assert [line.text for line in (await store.recall("ROOM", 13)).chat] == ["11", "12"]
    assert len((await store.recall("OTHER", 13)).chat) == 1


async def test_a_long_line_of_chat_is_stored_at_about_its_size(tmp_path):
    store, line = SqliteStore(tmp_path), ChatLine(1, "Ada", "🎩" * 300)
    empty = (tmp_path / FILE_NAME).stat().st_size
    for n in range(1, 101):
        await store.save(version(n, chat=line))
    await store.close()
    assert 1200 < ((tmp_path / FILE_NAME).stat().st_size - empty) / 100 < 1500


async def test_a_room_is_deleted_only_while_it_is_claimed(store):
    await store.save(version(1))
    await store.release("ROOM")
    await store.delete("ROOM")
    assert await store.claim("ROOM")
    await store.delete("ROOM")
    assert (await store.load("ROOM"), await store.rooms_running()) == (None, 0)


async def test_a_database_from_a_newer_release_is_refused_untouched(place):
    await (await place.open()).close()
    await place.come_from_the_future()
    before = await place.contents()
    with pytest.raises(StoreError, match="newer release"):
        await place.open()
    assert await place.contents() == before


async def test_a_later_migration_is_applied_once_and_whole_or_not_at_all(place, monkeypatch):
    store = await place.open()
    await store.set_name("ada", "Ada")
    await store.close()
    released, change = schema.MIGRATIONS, "UPDATE people SET name = name || '!';"

    broken = f"{change} DROP TABLE nothing_at_all;"
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, schema.Migration(broken, broken)))
    with pytest.raises(StoreError, match="nothing_at_all"):
        await place.open()

    monkeypatch.setattr(schema, "MIGRATIONS", (*released, schema.Migration(change, change)))
    for _ in range(2):
        store = await place.open()
        assert await store.name_of("ada") == "Ada!"
        await store.close()


async def test_only_the_connection_that_writes_makes_checkpoints(tmp_path):
    store, sizes = SqliteStore(tmp_path), []
    for number in range(1, 2001):
        await store.save(version(number, beats=[Beat("A line")]))
        sizes.append((tmp_path / f"{FILE_NAME}-wal").stat().st_size)
    async with admin_connection.open_sqlite(tmp_path) as admin:
        others = [await read("PRAGMA wal_autocheckpoint") for read in (store._read, admin._read)]
    await store.close()
    assert (others, sizes[-1] < 1.1 * sizes[1000]) == ([[(0,)], [(0,)]], True)


async def test_an_sqlite_that_is_too_old_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(StoreError, match=r"needs 3\.31 or newer"):
        SqliteStore(tmp_path)


async def test_no_statement_needs_more_than_the_oldest_sqlite(tmp_path):
    store, run = SqliteStore(tmp_path), [migration.sqlite for migration in schema.MIGRATIONS]
    store._writer._db.set_trace_callback(run.append)
    await store.save(version(1))
    await store.release("ROOM")
    assert (await pass_hours(store, 4))[-1].games == 1
    await store.close()
    assert [sql for sql in run if "RETURNING" in sql or "DROP COLUMN" in sql] == []
