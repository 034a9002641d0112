"""Waking the sleeping rooms whose stored time has come."""

import contextlib
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine

from passgo.server.clock import Clock, Timer
from passgo.server.runtime.calendar import Calendar
from passgo.server.store import Damaged, Elsewhere, Store, StoreError

log = logging.getLogger(__name__)

#: So that a long stop does not end with every room being loaded at once.
_ROOMS_AT_ONCE = 50
_SECONDS_BETWEEN = 5.0


class Sweeper:
    """The hourly round calls `sweep` too, which finds the rooms of a node that has died."""

    def __init__(
        self,
        store: Store,
        clock: Clock,
        calendar: Calendar,
        wake: Callable[[str], Awaitable[object]],
        begin: Callable[[Coroutine[None, None, None]], None],
    ) -> None:
        self._store = store
        self._clock = clock
        self._calendar = calendar
        self._wake = wake
        self._begin = begin
        self._timer: Timer | None = None
        self._next = math.inf

    async def sweep(self) -> None:
        self.stop()
        try:
            sleepers, woken = await self._store.outbox.sleepers(_ROOMS_AT_ONCE), 0
            for code, date in sleepers:
                if date > self._calendar.date():
                    self.expect(date)
                    return
                with contextlib.suppress(Elsewhere, Damaged):
                    woken += bool(await self._wake(code))
            if woken and len(sleepers) == _ROOMS_AT_ONCE:
                self.expect(self._calendar.date() + _SECONDS_BETWEEN)
        except StoreError as error:
            log.warning("the rooms that are due could not be woken: %s", error)

    def expect(self, date: float) -> None:
        """Sweep by this date of the calendar."""
        if date < self._next:
            self.stop()
            when = self._clock.now() + date - self._calendar.date()
            self._next = date
            self._timer = self._clock.call_at(when, lambda: self._begin(self.sweep()))

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._next = None, math.inf
