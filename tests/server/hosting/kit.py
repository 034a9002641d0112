"""Whoever runs a site, at its page."""

import asyncio

from tests.server.kit import PATIENCE


class Operator:
    def __init__(self, site):
        self.site, self.browser = site, site.browser()
        self.key = site.nodes[0].hosting.key.current()

    async def request(self, method, path="", **body):
        headers = {"Authorization": f"Bearer {self.key}"}
        return await self.browser.request(
            method, f"/api/host{path}", headers=headers, json=body or None
        )

    async def ask(self, method, path="", **body):
        response = await self.request(method, path, **body)
        assert response.ok, await response.text()
        return None if response.status == 204 else await response.json()

    async def refused(self, method, path="", **body):
        response = await self.request(method, path, **body)
        assert not response.ok
        return response.status, (await response.json())["error"]

    async def sees_tunnel(self, wanted):
        async with asyncio.timeout(PATIENCE):
            while (state := await self.ask("GET"))["tunnel_state"] != wanted:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return state
