"""The rooms' date. It stands still while no server runs, and ignores jumps of the system's date."""

import logging

from passgo.server.clock import Clock, Timer
from passgo.server.runtime.upkeep import ROUND_SECONDS
from passgo.server.store import Store, StoreError

log = logging.getLogger(__name__)

_BEAT_SECONDS = 600.0
#: A beat that is later than this was held up by a machine that slept, or a process that was frozen.
_LATE_SECONDS = 60.0


class Calendar:
    """It is stored with each hourly round and at a stop, so a kill loses an hour at most."""

    def __init__(self, store: Store, clock: Clock, *, alone: bool) -> None:
        """Unless it is `alone`, other nodes serve the games while this one sleeps."""
        self._store = store
        self._clock = clock
        self._epoch = clock.date() - clock.now()
        self._alone = alone
        self._timer: Timer | None = None
        self._awake_at = clock.now()

    def start(self) -> None:
        """On Windows the clock runs on while the machine sleeps. The missing beats show that."""
        self.epoch()
        if self._alone:
            self._timer = self._clock.call_at(self._awake_at + _BEAT_SECONDS, self.start)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def epoch(self) -> float:
        """The date at which the clock's `now` was 0."""
        now = self._clock.now()
        if self._timer and now - self._awake_at > _BEAT_SECONDS + _LATE_SECONDS:
            self._epoch -= now - self._awake_at
        self._awake_at = now
        return self._epoch

    def date(self) -> float:
        return self.epoch() + self._clock.now()

    async def open(self) -> None:
        """Go on from the stored date. Raises `StoreError`."""
        if stored := await self._store.outbox.calendar():
            date, written = stored
            since = self._clock.date() - written
            # Nodes that start together see each other, but none of them has kept the calendar.
            if 0 < since < 2 * ROUND_SECONDS and await self._store.has_other_nodes():
                date += since
            self._epoch = date - self._clock.now()
        await self.store()

    async def store(self) -> None:
        try:
            await self._store.outbox.store_calendar(self.date(), self._clock.date())
        except StoreError as error:
            log.warning("the date could not be stored: %s", error)
