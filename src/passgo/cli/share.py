"""`passgo serve --share`: keeping a tunnel open, and telling the host how it is."""

import asyncio
import contextlib
from dataclasses import replace

from passgo.cli.terminal import as_text, print_qr
from passgo.server import cloudflared
from passgo.server.cloudflared import TunnelFailed
from passgo.server.runtime.hub import Hub
from passgo.server.runtime.room_driver import Asleep
from passgo.server.store import StoreError

#: Before each new tunnel, since one last gave a link. The last is repeated for as long as it takes.
#: Cloudflare refuses those who ask too often.
RETRY_SECONDS = (2, 15, 60)
_GAMES_WITH_LINKS = 3

_CONNECTED = "The tunnel is connected. Its link follows in {:.0f} s, once it is safe to open."
_BACK = "The tunnel is back, at the same link."
_THROUGH = (
    "Their traffic passes through Cloudflare, which can read it. Cloudflare's terms apply"
    " (https://www.cloudflare.com/website-terms/), it promises no uptime, and it allows 200"
    " requests at once. The link changes with each run."
)


def _say(text: str) -> None:
    print(as_text(text), flush=True)


class Sharer:
    def __init__(self, program: str, hub: Hub, target: str) -> None:
        self._program = program
        self._hub = hub
        self._target = target
        self._unshared = hub.config
        self._was_granted = self._had_link = False
        self._failures = 0

    async def run(self) -> None:
        """Until it is cancelled. Raises `TunnelFailed` if Cloudflare never granted a tunnel."""
        _say("Asking Cloudflare for a public link...")
        while True:
            try:
                await self._run_one()
            except TunnelFailed as error:
                if not self._was_granted:
                    raise
                self._tell_of(error)
            await asyncio.sleep(RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)])
            self._failures += 1

    def _tell_of(self, error: TunnelFailed) -> None:
        # A night without a network should not fill the console.
        if self._failures >= len(RETRY_SECONDS):
            return
        lost = self._had_link and not self._failures
        what = "The tunnel has dropped, and its link is dead" if lost else "There is no link yet"
        _say(f"{what}: {error}.")
        seconds = RETRY_SECONDS[self._failures]
        last = self._failures == len(RETRY_SECONDS) - 1
        when = f"every {seconds} s, until there is one" if last else f"in {seconds} s"
        _say(f"Games are safe. Asking for a new link {when}.")

    async def _run_one(self) -> None:
        linked = down = False
        async with cloudflared.running(self._program, self._target) as news:
            try:
                async for kind, detail in news:
                    if kind == "granted":
                        self._was_granted = True
                    elif kind == "link":
                        linked, self._failures = True, 0
                        await self._announce(detail)
                    elif kind == "up":
                        _say(_BACK if linked else _CONNECTED.format(cloudflared.DNS_SECONDS))
                        down = False
                    elif not down:
                        state = "has dropped" if linked else "cannot connect"
                        _say(f"The tunnel {state}{detail and f' ({detail})'}. It is trying again.")
                        down = True
            finally:
                # At once, since the program may take seconds to end.
                self._hub.config = self._unshared

    async def _announce(self, address: str) -> None:
        self._hub.config = replace(self._unshared, origin=address, public=True)
        _say(f"Friends anywhere can join at {address}")
        print_qr(address)
        if not self._had_link:
            _say(_THROUGH)
            if self._unshared.password is None:
                _say("Anyone who has the link can make rooms. Add --password to prevent that.")
        self._had_link = True
        with contextlib.suppress(StoreError):
            await self._print_seat_links()
        _say("The link is up.")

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
