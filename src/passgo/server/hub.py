"""The rooms that are awake, and waking the others."""

import asyncio
import logging

from passgo.rooms.messages import TurnedAway
from passgo.rooms.room import Room
from passgo.rooms.scene import Supplies
from passgo.server.clock import Clock, Timer
from passgo.server.config import Config
from passgo.server.driver import Driver
from passgo.server.limits import OverLimit
from passgo.server.store import Store, StoredRoom, StoreError

log = logging.getLogger(__name__)

GONE = TurnedAway("gone", "There is no room with that code. It may have been closed.")

_DAY = 86_400
_SWEEP_SECONDS = 3600


class Hub:
    def __init__(self, store: Store, config: Config, clock: Clock, supplies: Supplies) -> None:
        self.store = store
        self.config = config
        self.clock = clock
        self.supplies = supplies
        self.awake: dict[str, Driver] = {}
        self._waking: dict[str, asyncio.Task[Driver | None]] = {}
        self._sweeping: asyncio.Task[None] | None = None
        self._sweep_timer: Timer | None = None

    async def add(self, room: Room) -> Driver:
        """Store a new room. Raises `OverLimit` or `StoreError`."""
        if len(self.awake) >= self.config.limits.rooms:
            raise OverLimit("This server has as many rooms as it can hold. Try again later.")
        save = room.first_save()
        await self.store.save(save, self.clock.date())
        return self._drive(room, StoredRoom(save.version, save.snapshot))

    async def find(self, code: str) -> Driver | None:
        """Raises `StoreError`. The limit on rooms never keeps anyone from a game they have."""
        if code in self.awake:
            return self.awake[code]
        if code not in self._waking:
            self._waking[code] = asyncio.create_task(self._wake(code))
        return await asyncio.shield(self._waking[code])

    async def _wake(self, code: str) -> Driver | None:
        try:
            saved = await self.store.load(code)
        finally:
            del self._waking[code]
        if saved is None:
            return None
        room = Room.load(saved.snapshot, saved.version, self.supplies, self.clock.now())
        return self._drive(room, saved)

    def _drive(self, room: Room, saved: StoredRoom) -> Driver:
        code = room.scene.state.code
        if code not in self.awake:
            self.awake[code] = Driver(room, saved, self.store, self.clock, self._forget)
        return self.awake[code]

    def _forget(self, driver: Driver) -> None:
        if self.awake.get(driver.code) is driver:
            del self.awake[driver.code]

    def start(self) -> None:
        """Delete old rooms now, and from time to time."""
        self._sweeping = asyncio.create_task(self._sweep())
        self._sweep_timer = self.clock.call_at(self.clock.now() + _SWEEP_SECONDS, self.start)

    async def _sweep(self) -> None:
        date = self.clock.date()
        try:
            gone = await self.store.purge(
                games_before=date - self.config.keep_days * _DAY, lobbies_before=date - _DAY
            )
        except StoreError as error:
            log.error("old rooms could not be deleted: %s", error)
            return
        for code in gone:
            if code in self.awake:
                await self.awake[code].stop(GONE)

    async def idle(self) -> None:
        """Wait until the work that is now under way is done."""
        if self._sweeping:
            await self._sweeping
        await asyncio.gather(*(driver.idle() for driver in self.awake.values()))

    async def stop(self) -> None:
        if self._sweep_timer:
            self._sweep_timer.cancel()
        if self._sweeping:
            await self._sweeping
        await asyncio.gather(*(driver.stop() for driver in self.awake.values()))
