import aiohttp
import pytest

from passgo.server.config import Config
from passgo.server.run import serving
from tests.rooms.kit import supplies


@pytest.fixture
async def server(tmp_path):
    async with serving("127.0.0.1", 0, tmp_path / "data", Config(), supplies()) as running:
        yield running


@pytest.fixture
async def browser(server):
    jar = aiohttp.CookieJar(unsafe=True)
    async with aiohttp.ClientSession(server.url, cookie_jar=jar) as session:
        await session.get("/api/me")
        yield session
