"""The hourly round: counting the hour, and deleting what has grown old."""

import logging
from collections.abc import Awaitable, Callable

from passgo.server.store import StoreError
from passgo.server.store.events import EventTables
from passgo.server.store.retention import Retention

log = logging.getLogger(__name__)

ROUND_SECONDS = 3600
_LOBBY_DAYS = 7


class Upkeep:
    def __init__(
        self,
        retention: Retention,
        events: EventTables,
        keep_days: int,
        count: Callable[[str], Awaitable[None]],
    ) -> None:
        """`count` enters the results of an unfinished game that is about to be deleted."""
        self._count = count
        self._retention = retention
        self._events = events
        self._keep_days = keep_days
        #: The store's uptime when this hour began.
        self._began: int | None = None

    async def round(self) -> None:
        """Call at the start, and then an hour or more after the last call."""
        retention, began, self._began = self._retention, self._began, None
        try:
            if began is not None:
                await retention.count_hour(began)
            self._began = await retention.uptime()
            # First, since an event keeps its rooms.
            events = await self._events.purge(24 * self._keep_days)
            purged = await retention.purge(
                game_hours=24 * self._keep_days, lobby_hours=24 * _LOBBY_DAYS, count=self._count
            )
        except StoreError as error:
            log.error("old rooms could not be deleted: %s", error)
            return
        if events:
            log.warning("deleted %d old events (--keep-days is %d)", events, self._keep_days)
        if any(purged):
            # A warning, so that it is logged by default.
            log.warning(
                "deleted what was old: games %d, lobbies %d, unused names %d (--keep-days is %d)",
                *purged,
                self._keep_days,
            )
