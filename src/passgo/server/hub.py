"""The rooms that are awake on this node, and waking the others."""

import asyncio
import logging
from collections.abc import Coroutine

from aiohttp import WSCloseCode

from passgo.rooms.messages import TurnedAway
from passgo.rooms.room import Room
from passgo.rooms.scene import Supplies
from passgo.server.clock import Clock, Timer
from passgo.server.config import Config
from passgo.server.driver import Driver
from passgo.server.limits import Gate, OverLimit
from passgo.server.metrics import Metrics
from passgo.server.store import Store, StoredRoom, StoreError
from passgo.server.store.version import Version, version_of
from passgo.server.worker import Worker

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
        self.gate = Gate(config.limits, clock)
        self.metrics = Metrics()
        self.worker = Worker()
        self.awake: dict[str, Driver] = {}
        self.stopping = False
        self._waking: dict[str, asyncio.Task[Driver | None]] = {}
        self._chores: set[asyncio.Task[None]] = set()
        self._sweep_timer: Timer | None = None
        self.metrics.rooms.set_function(lambda: len(self.awake))
        store.on_lapse = lambda: self._begin(self._stop_rooms(WSCloseCode.TRY_AGAIN_LATER))

    async def check_space(self) -> None:
        """Raises `OverLimit` if no new room fits. That never keeps anyone from a game they have."""
        if await self.store.rooms_running() >= self.config.limits.rooms:
            raise OverLimit("This server has as many rooms as it can hold. Try again later.")

    async def add(self, room: Room) -> Driver:
        """Store a new room, if it fits. Raises `OverLimit` or `StoreError`."""
        await self.check_space()
        return await self.keep(room)

    async def keep(self, room: Room) -> Driver:
        """Store a new room. Raises `Outdated` if its code is taken, or `StoreError`."""
        save = room.first_save()
        await self.store.save(version_of(save, self.clock.date()))
        return self._drive(room, StoredRoom(save.version, save.snapshot))

    async def adopt(self, version: Version, _address: str | None) -> None:
        """Store and run a room that a worker made for someone at an address. Raises as `keep`."""
        await self.store.save(version)
        await self.find(version.code)

    async def set_name(self, person: str, name: str, address: str | None) -> None:
        """Raises `OverLimit`, since a made-up cookie costs nothing and each name is a row."""
        if await self.store.name_of(person) is None:
            self.gate.spend("names", address)
        await self.store.set_name(person, name)

    async def peek(self, code: str) -> Room | None:
        """A copy of a room as it was last saved, on any node. It wakes nothing."""
        saved = self.awake[code].saved if code in self.awake else await self.store.load(code)
        return self._load(saved) if saved else None

    async def find(self, code: str) -> Driver | None:
        """Run a room here. Raises `Elsewhere` or `StoreError`."""
        if code in self.awake:
            return self.awake[code]
        if code not in self._waking:
            self._waking[code] = asyncio.create_task(self._wake(code))
        return await asyncio.shield(self._waking[code])

    async def _wake(self, code: str) -> Driver | None:
        try:
            saved = await self.store.claim(code)
        finally:
            del self._waking[code]
        return self._drive(self._load(saved), saved) if saved else None

    def _load(self, saved: StoredRoom) -> Room:
        return Room.load(saved.snapshot, saved.version, self.supplies, self.clock.now())

    def _drive(self, room: Room, saved: StoredRoom) -> Driver:
        if self.stopping:
            raise StoreError("the server is stopping")
        code = room.scene.state.code
        if code not in self.awake:
            self.awake[code] = Driver(room, saved, self)
        return self.awake[code]

    def forget(self, driver: Driver) -> None:
        if self.awake.get(driver.code) is driver:
            del self.awake[driver.code]

    def _begin(self, chore: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    def start(self) -> None:
        """Delete old rooms now, and from time to time."""
        self._begin(self._sweep())
        self._sweep_timer = self.clock.call_at(self.clock.now() + _SWEEP_SECONDS, self.start)

    async def _sweep(self) -> None:
        date = self.clock.date()
        try:
            if count := await self.store.purge(
                games_before=date - self.config.keep_days * _DAY, lobbies_before=date - 7 * _DAY
            ):
                log.info("deleted %d old rooms", count)
        except StoreError as error:
            log.error("old rooms could not be deleted: %s", error)

    async def idle(self) -> None:
        """Wait until the work that is now under way is done."""
        await asyncio.gather(*self._chores)
        await asyncio.gather(*(driver.idle() for driver in self.awake.values()))

    async def _stop_rooms(self, code: int) -> None:
        await asyncio.gather(*(driver.stop(code) for driver in self.awake.values()))

    async def stop(self) -> None:
        self.stopping = True
        if self._sweep_timer:
            self._sweep_timer.cancel()
        for chore in self._chores:
            chore.cancel()
        await self._stop_rooms(WSCloseCode.SERVICE_RESTART)
        self.worker.stop()
