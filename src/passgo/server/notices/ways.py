"""The ways that this site has to a closed phone, and sending one notice by one of them."""

import logging
from collections.abc import Callable

from yarl import URL

from passgo.server.clock import Clock
from passgo.server.config import Config
from passgo.server.log_once import LogOnce
from passgo.server.notices import courier, ntfy, push_services, web_push
from passgo.server.notices.wording import message_of
from passgo.server.store import Damaged, Store
from passgo.server.store.notices import Channel, Notice

log = logging.getLogger(__name__)


class Ways:
    def __init__(self, store: Store, clock: Clock, config: Callable[[], Config]) -> None:
        """`config` is a function, since the host's page changes it."""
        self._store, self._clock, self._config = store, clock, config
        self._log_once = LogOnce(log, clock)
        self._pusher: web_push.Pusher | None = None

    @property
    def push_site(self) -> str | None:
        return push_services.stable_site(self._config()) if push_services.has_extra() else None

    async def pusher(self) -> web_push.Pusher:
        """Call only if there is a `push_site`. Raises `StoreError`."""
        if not self._pusher:
            config = self._config()
            secret = await self._store.notices.push_key(web_push.new_secret())
            # Apple refuses a contact with a port or a path.
            site = URL.build(scheme="https", host=URL(config.origin or "").host or "")
            contact = f"mailto:{config.push_contact}" if config.push_contact else str(site)
            try:
                self._pusher = self._pusher or web_push.Pusher(secret, contact)
            except ValueError:
                raise Damaged("its key for Web Push is damaged") from None
        return self._pusher

    def leads_to(self, channel: Channel) -> bool:
        """False once the site has another address, or another ntfy server."""
        if channel.way == "push":
            return channel.site == self.push_site
        return ntfy.server_of(channel.address) == self._config().ntfy

    async def send(self, notice: Notice, channel: Channel) -> courier.Receipt:
        """Once, and now. A subscription that has ended is deleted. Raises `StoreError`."""
        date, site = self._clock.date(), channel.site or self._config().site
        message = message_of(notice, channel.language, site)
        if channel.way == "push":
            parcel = (await self.pusher()).parcel(channel, message, date, notice.expires)
        else:
            parcel = ntfy.parcel(channel.address, message)
        receipt = await courier.post(parcel, date)
        if receipt.fate == "gone" and channel.way == "push":
            await self._store.notices.drop_channel(channel)
        elif receipt.fate != "taken":
            self._log_once.error(f"{parcel.url.host} did not accept a notice: {receipt.cause}")
        return receipt
