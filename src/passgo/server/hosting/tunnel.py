"""Keeping a tunnel open, with a new link whenever the old one dies."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal

from passgo.server import cloudflared
from passgo.server.cloudflared import TunnelFailed

#: Before each new tunnel, since one last gave a link. The last is repeated for as long as it takes.
#: Cloudflare refuses those who ask too often.
RETRY_SECONDS = (2, 15, 60)

#: `connected` has no link yet, and `down` may come back with the one that it has. `lost` will be
#: replaced. After `failed` and `missing` it is off.
TunnelState = Literal["off", "asking", "connected", "up", "down", "lost", "failed", "missing"]
Watcher = Callable[["Tunnel"], Awaitable[None]]


class Tunnel:
    def __init__(self, on_link: Callable[[], None]) -> None:
        """`on_link` is called when `link` has changed."""
        self.state: TunnelState = "off"
        self.link: str | None = None
        #: Why it is not up, in cloudflared's or our own English.
        self.cause = ""
        #: How many tunnels have been lost since the last new link.
        self.failures = 0
        self._on_link = on_link
        self._was_granted = False

    @property
    def is_on(self) -> bool:
        return self.state not in ("off", "failed", "missing")

    def become(self, state: TunnelState, cause: str = "") -> None:
        self.state, self.cause = state, cause

    async def keep_open(self, program: str, target: str, watcher: Watcher | None = None) -> None:
        """Until it is cancelled. Raises `TunnelFailed` if Cloudflare never granted a tunnel."""

        async def tell(state: TunnelState, cause: str = "") -> None:
            self.become(state, cause)
            if watcher:
                await watcher(self)

        self._was_granted, self.failures = False, 0
        await tell("asking")
        while True:
            try:
                await self._run_one(program, target, tell)
            except TunnelFailed as error:
                if not self._was_granted:
                    self.become("failed", str(error))
                    raise
                await tell("lost", str(error))
            await asyncio.sleep(RETRY_SECONDS[min(self.failures, len(RETRY_SECONDS) - 1)])
            self.failures += 1

    async def _run_one(
        self, program: str, target: str, tell: Callable[[TunnelState, str], Awaitable[None]]
    ) -> None:
        async with cloudflared.running(program, target) as news:
            try:
                async for kind, detail in news:
                    if kind == "granted":
                        self._was_granted = True
                    elif kind == "link":
                        self.failures = 0
                        self._set_link(detail)
                        await tell("up", "")
                    elif kind == "up":
                        await tell("up" if self.link else "connected", "")
                    elif self.state != "down":
                        await tell("down", detail)
            finally:
                # At once, since the program may take seconds to end.
                self._set_link(None)

    def _set_link(self, link: str | None) -> None:
        self.link = link
        self._on_link()
