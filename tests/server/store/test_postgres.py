"""PostgreSQL as others host it: behind PgBouncer, and with libpq's parameters in its URL."""

import asyncio
import contextlib
import itertools
import socket

import pytest

from passgo.engine import actions as a
from passgo.server.backups import copies
from passgo.server.config import Cluster
from passgo.server.store import StoreError
from passgo.server.store.postgres import PostgresStore
from passgo.server.store.postgres_pool import Pool, connected
from passgo.server.store.postgres_url import read_url
from tests.engine.kit import player
from tests.server.kit import version
from tools import programs, servers

#: Refuses to store a room in a transaction that a crash of the machine could undo.
ONLY_DURABLE = """
CREATE FUNCTION durable() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    ASSERT current_setting('synchronous_commit') = 'on';
    RETURN NULL;
END $$;
CREATE TRIGGER durable AFTER INSERT OR UPDATE ON rooms EXECUTE FUNCTION durable();
"""

_names = itertools.count()


@contextlib.contextmanager
def bouncer(postgres, mode):
    if not programs.pgbouncer():
        pytest.skip("PgBouncer is not installed")
    # In transaction mode, clients take turns on two sessions.
    size = 20 if mode == "session" else 2
    with servers.PgBouncer(postgres, pool_mode=mode, default_pool_size=size) as server:
        yield server


@pytest.fixture(params=["direct", "session", "transaction"])
async def careless(request, postgres):
    """The address of a database whose own default is not to wait for the disk."""
    name = f"careless_{next(_names)}"
    postgres.execute(f"CREATE DATABASE {name}")
    postgres.execute(f"ALTER DATABASE {name} SET synchronous_commit = off")
    url = postgres.url.removesuffix("postgres") + name
    async with connected(url) as db:
        await db.execute(ONLY_DURABLE)
    if request.param == "direct":
        yield url
    else:
        with bouncer(postgres, request.param) as server:
            yield server.url(name)


async def test_a_site_is_copied_in_played_on_and_backed_up_durably(
    careless, redis, open_site, tmp_path, monkeypatch
):
    old = await open_site()
    ada, bo = await old.table(player(), player(), dice=[(1, 2)])
    await old.stop(ada, bo)
    assert (await copies.copy_to_postgres(old.data, careless)).rooms == 1

    site = await open_site(cluster=Cluster(careless, redis.url, lease_seconds=300))
    ada = await site.browser(secret=ada.browser.secret).join(ada.code)
    await ada.act(a.Roll)
    await asyncio.gather(*(site.browser().create() for _ in range(20)))
    assert await ada.browser.played(ada.code) == [(0, "roll")]
    for name in ("first", "second", "third"):
        # As in a new process, whose statements' names count from the start.
        monkeypatch.setattr("asyncpg.connection._uid", 0)
        assert (await copies.back_up_postgres(careless, tmp_path / name)).rooms == 21
    await site.close()


async def test_a_statement_that_fails_leaves_the_pool_working_and_no_lock_for_long(careless):
    pool = await Pool.open(careless, 1)
    with pytest.raises(StoreError, match="division by zero") as failure:
        await pool.run("SELECT 1 / $1", 0)
    assert failure.type is StoreError
    rows = await pool.run("SELECT current_setting('idle_in_transaction_session_timeout')")
    assert rows[0][0] == "5s"
    pool.close()


@pytest.mark.parametrize(
    ("mode", "query", "cause"),
    [
        ("statement", "", "statement pooling"),
        ("transaction", "?search_path=games", "search_path. Take it out of the address"),
    ],
)
async def test_what_a_pooler_cannot_do_is_refused_at_the_start(postgres, mode, query, cause):
    with bouncer(postgres, mode) as server, pytest.raises(StoreError, match=cause):
        await PostgresStore.open(server.url("postgres") + query, "0", 300)


@pytest.mark.parametrize(
    "query",
    [
        "connect_timeout=10&channel_binding=prefer",
        "connect_timeout=0&channel_binding=disable&sslmode=disable&gssencmode=disable&",
        "keepalives=1&keepalives_idle=30&tcp_user_timeout=9000&sslsni=1&sslcompression=0",
        "fallback_application_name=x&load_balance_hosts=random&client_encoding=LATIN1",
        "target_session_attrs=read-write&pgbouncer=true&options=-c%20work_mem%3D8MB",
    ],
)
async def test_libpqs_parameters_are_accepted(database, sql, query):
    store = await PostgresStore.open(f"{database}&{query}", "0", 300)
    await store.save(version(1))
    await store.set_name("ada", "日本")
    await store.close()
    assert await sql.fetchval("SELECT name FROM people, rooms") == "日本"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("connect_timeout=soon", "connect_timeout must be a whole number"),
        ("channel_binding=require", "rejected SSL"),
        ("channel_binding=yes", "what channel_binding asks"),
        ("gssencmode=require", "what gssencmode asks"),
        ("require_auth=scram-sha-256", "what require_auth asks"),
        ("ssl=true", "rejected SSL"),
        ("sslmode=always", "`sslmode` parameter must be one of"),
        ("sslmode=verify-full&sslrootcert=no.pem", "sslrootcert names no.pem"),
        ("colour=red", '"colour"'),
        ("hunter2", "is not like postgresql://"),
    ],
)
async def test_a_parameter_that_cannot_be_honoured_is_named(database, query, cause):
    with pytest.raises(StoreError, match=cause) as failure:
        await PostgresStore.open(f"{database}&password=hunter2&{query}", "0", 300)
    assert "hunter2" not in str(failure.value)


@pytest.mark.parametrize(
    ("asked", "used", "unverified"),
    [
        ("", "require", True),
        ("&sslmode=require", "require", True),
        ("&sslmode=verify-full", "verify-full", False),
    ],
)
def test_channel_binding_keeps_the_strongest_tls_that_was_asked_for(asked, used, unverified):
    url = read_url(f"postgresql://db/games?channel_binding=require{asked}")
    assert (url.dsn.endswith(f"sslmode={used}"), url.unverified) == (True, unverified)
    assert "channel_binding" not in url.dsn


async def test_connect_timeout_bounds_the_wait_at_the_start(monkeypatch):
    monkeypatch.setattr("passgo.server.store.postgres_pool._SECONDS", 300)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://passgo@127.0.0.1:{silent.getsockname()[1]}/x?connect_timeout=1"
        with pytest.raises(StoreError, match="did not answer in time"):
            await asyncio.wait_for(PostgresStore.open(url, "0", 300), 30)
