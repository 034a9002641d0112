import contextlib
import itertools
import types

import asyncpg
import pytest

from passgo.server import cloudflared
from passgo.server.config import Cluster
from tests.server.kit import Site
from tests.server.tunnel_kit import install_stand_in
from tools import programs, servers

_schemas = itertools.count()


@pytest.fixture(scope="session")
def postgres():
    if not programs.postgres():
        pytest.skip("PostgreSQL is not installed")
    with servers.Postgres(fsync=False) as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    if not programs.redis():
        pytest.skip("Redis is not installed")
    with servers.Redis() as server:
        yield server


@pytest.fixture
def database(postgres):
    """The address of an empty database."""
    name = f"test_{next(_schemas)}"
    postgres.execute(f"CREATE SCHEMA {name}")
    return f"{postgres.url}?search_path={name}"


@pytest.fixture
async def sql(database):
    db = await asyncpg.connect(database)
    yield db
    db.terminate()


@pytest.fixture
def cluster(database, redis):
    # A lease that no busy machine can run out.
    return Cluster(database, redis.url, lease_seconds=300)


@pytest.fixture
async def open_site(tmp_path):
    """Start a site with the given `Config` fields and limits."""
    async with contextlib.AsyncExitStack() as stack:
        folders = (tmp_path / f"data-{n}" for n in itertools.count())

        async def start(folder=None, **config):
            site = Site(folder or next(folders), **config)
            stack.push_async_callback(site.close)
            await site.start()
            return site

        yield start


@pytest.fixture
async def site(open_site):
    return await open_site()


@pytest.fixture(params=["one node", "two nodes"])
def either(request):
    """The `Config` fields for each kind of site."""
    return {"cluster": request.getfixturevalue("cluster")} if request.param == "two nodes" else {}


@pytest.fixture
async def any_site(open_site, either):
    return await open_site(**either)


@pytest.fixture
async def outside(tmp_path):
    """Browsers for a server in another process."""
    site = Site(tmp_path)

    def browser(node):
        site.nodes = [types.SimpleNamespace(url=node.url)]
        return site.browser()

    yield browser
    await site.http.close()


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """The folder of a stand-in for cloudflared, which is the only one to be found."""
    folder = tmp_path / "stand-in"
    folder.mkdir()
    install_stand_in(folder)
    monkeypatch.setattr(cloudflared, "INSTALLED_IN", ())
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("STAND_IN", str(folder))
    return folder
