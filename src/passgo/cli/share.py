"""`passgo serve --share`: telling the host at the console how the tunnel is."""

import contextlib

from passgo.cli.terminal import as_text, print_qr
from passgo.server import cloudflared
from passgo.server.hosting import tunnel as tunnels
from passgo.server.runtime.hub import Hub
from passgo.server.runtime.room_driver import Asleep
from passgo.server.store import StoreError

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


class Announcer:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._had_link = self._is_alive = False

    async def tell_of(self, tunnel: tunnels.Tunnel) -> None:
        match tunnel.state:
            case "asking":
                _say("Asking Cloudflare for a public link...")
            case "connected":
                _say(_CONNECTED.format(cloudflared.DNS_SECONDS))
            case "up" if self._is_alive:
                _say(_BACK)
            case "up":
                await self._announce(tunnel.link or "")
            case "down":
                state, cause = "has dropped" if tunnel.link else "cannot connect", tunnel.cause
                _say(f"The tunnel {state}{cause and f' ({cause})'}. It is trying again.")
            case "lost":
                self._tell_of_loss(tunnel)

    def _tell_of_loss(self, tunnel: tunnels.Tunnel) -> None:
        was_alive, self._is_alive = self._is_alive, False
        # A night without a network should not fill the console.
        if not (waits := tunnels.RETRY_SECONDS[tunnel.failures :]):
            return
        what = (
            "The tunnel has dropped, and its link is dead" if was_alive else "There is no link yet"
        )
        _say(f"{what}: {tunnel.cause}.")
        when = f"in {waits[0]} s" if waits[1:] else f"every {waits[0]} s, until there is one"
        _say(f"Games are safe. Asking for a new link {when}.")

    async def _announce(self, address: str) -> None:
        _say(f"Friends anywhere can join at {address}")
        print_qr(address)
        if not self._had_link:
            _say(_THROUGH)
            if self._hub.password.digest is None:
                _say("Anyone who has the link can make rooms. Add --password to prevent that.")
        self._had_link = self._is_alive = True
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
