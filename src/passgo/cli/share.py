"""`passgo serve --share`: keeping a tunnel open, and telling the host how it is."""

import asyncio
import contextlib
from dataclasses import replace

from passgo.cli.terminal import as_text, print_qr
from passgo.server import cloudflared
from passgo.server.cloudflared import TunnelFailed
from passgo.server.runtime.driver import Asleep
from passgo.server.runtime.hub import Hub
from passgo.server.store import StoreError

#: Before each new tunnel, since one last connected. Cloudflare refuses those who ask too often.
RETRY_SECONDS = (2, 15, 60)
_GAMES_WITH_LINKS = 3

_THROUGH = (
    "Their traffic passes through Cloudflare, which can read it. Cloudflare's terms apply"
    " (https://www.cloudflare.com/website-terms/), it promises no uptime, and it allows 200"
    " requests at once. The link may take some seconds to work, and changes with each run."
)


def _say(text: str) -> None:
    print(as_text(text), flush=True)


class Sharer:
    def __init__(self, program: str, hub: Hub, target: str) -> None:
        self._program = program
        self._hub = hub
        self._target = target
        self._unshared = hub.config
        self._had_address = False
        self._failures = 0

    async def run(self) -> None:
        """Until it is cancelled or gives up. Raises `TunnelFailed` if there never was a link."""
        _say("Asking Cloudflare for a public link...")
        while True:
            try:
                await self._run_one()
            except TunnelFailed as error:
                if not self._had_address:
                    raise
                self._hub.config = self._unshared
                _say(f"The tunnel has dropped, and its link is dead: {error}.")
            if self._failures == len(RETRY_SECONDS):
                _say("Games go on for this machine. Start the server again for a new link.")
                return
            _say(f"Games are safe. Asking for a new link in {RETRY_SECONDS[self._failures]} s.")
            await asyncio.sleep(RETRY_SECONDS[self._failures])
            self._failures += 1

    async def _run_one(self) -> None:
        connected = down = False
        async with cloudflared.running(self._program, self._target) as news:
            async for kind, detail in news:
                if kind == "address":
                    await self._announce(detail)
                elif kind == "up":
                    _say(
                        "The tunnel is back, at the same link." if connected else "The link is up."
                    )
                    connected, down, self._failures = True, False, 0
                elif not down:
                    state = "has dropped" if connected else "cannot connect"
                    _say(f"The tunnel {state}{detail and f' ({detail})'}. It is trying again.")
                    down = True

    async def _announce(self, address: str) -> None:
        self._hub.config = replace(self._unshared, origin=address, public=True)
        _say(f"Friends anywhere can join at {address}")
        print_qr(address)
        if not self._had_address:
            _say(_THROUGH)
            if self._unshared.password is None:
                _say("Anyone who has the link can make rooms. Add --password to prevent that.")
        self._had_address = True
        with contextlib.suppress(StoreError):
            await self._print_seat_links()

    async def _print_seat_links(self) -> None:
        hub = self._hub
        codes = await hub.store.latest_games(_GAMES_WITH_LINKS + 1)
        for code in codes[:_GAMES_WITH_LINKS]:
            with contextlib.suppress(StoreError, Asleep):
                driver = await hub.find(code)
                answer = await hub.admin.seat_links(driver) if driver else None
                if answer and not answer.error:
                    _say(f"To go on with game {code}, send each player their own link:")
                    for seat in answer.links:
                        _say(f"  {seat.link}  {seat.name}")
        if len(codes) > _GAMES_WITH_LINKS:
            _say("For an older game, run: passgo admin links CODE")
