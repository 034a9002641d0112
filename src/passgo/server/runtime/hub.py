"""The rooms that are awake on this node, and waking the others."""

import asyncio
import contextlib
import logging
from collections.abc import Collection, Coroutine
from dataclasses import replace

from aiohttp import WSCloseCode

from passgo.rooms import creation
from passgo.rooms.protocol.messages import Listing, TurnedAway
from passgo.rooms.room import Room
from passgo.rooms.room_context import RoomResources
from passgo.rooms.state import RoomState
from passgo.server.backups.daily import Backups, day_of
from passgo.server.clock import Clock, Timer
from passgo.server.config import Config
from passgo.server.errors import OverLimit
from passgo.server.jobs.question_batcher import Thinker
from passgo.server.jobs.worker import Worker
from passgo.server.limits import RateLimiter
from passgo.server.log_once import LogOnce
from passgo.server.metrics import Metrics
from passgo.server.notices.sender import Notices
from passgo.server.runtime.calendar import Calendar
from passgo.server.runtime.damaged_rooms import DamagedRoom, Repairs
from passgo.server.runtime.event_desk import EventDesk
from passgo.server.runtime.event_presence import EventPresence
from passgo.server.runtime.event_rounds import EventRounds
from passgo.server.runtime.evictions import Evictions
from passgo.server.runtime.health import Health
from passgo.server.runtime.outbox import Outbox
from passgo.server.runtime.password import Password
from passgo.server.runtime.rated_games import RatedGames
from passgo.server.runtime.reviewer import Reviewer
from passgo.server.runtime.room_driver import Driver
from passgo.server.runtime.room_requests import Admin
from passgo.server.runtime.scorer import Scorer
from passgo.server.runtime.sweeper import Sweeper
from passgo.server.runtime.upkeep import ROUND_SECONDS, Upkeep
from passgo.server.store import Damaged, Elsewhere, Store, StoredRoom, StoreError
from passgo.server.store.room_version import Version, version_of
from passgo.text.phrase import phrase

log = logging.getLogger(__name__)


GONE = TurnedAway.of("gone", phrase("door.gone"))
DAMAGED = TurnedAway.of("gone", DamagedRoom.reason, cause="damaged")


class Hub:
    def __init__(
        self,
        store: Store,
        config: Config,
        clock: Clock,
        resources: RoomResources,
        backups: Backups | None = None,
    ) -> None:
        self.backups = backups
        self.store = store
        self.config = config
        self.clock = clock
        self.calendar = Calendar(store, clock, alone=config.cluster is None)
        self.resources = resources = replace(
            resources, epoch=lambda: clock.date() - clock.now(), calendar_epoch=self.calendar.epoch
        )
        self.limiter = RateLimiter(config.limits, clock)
        self.metrics = Metrics()
        self.worker = Worker()
        self.thinker = Thinker(self.worker, resources.model, lambda: len(self.awake))
        self.health = Health(store, clock)
        self.log_once = LogOnce(log, clock)
        self.repairs = Repairs(store, resources, clock)
        self.reviewer = Reviewer(store, self.repairs, self.worker, resources, self.peek)
        self.scorer = Scorer(store, self.stored_room)
        self.event_rounds = EventRounds(self)
        self.notices = Notices(
            store, clock, lambda: self.config, self.stored_room, self.event_rounds.yet_to_come
        )
        self.outbox = Outbox(store, self._finish, self._open_rematch, self.notices.post)
        self.sweeper = Sweeper(store, clock, self.calendar, self.find, self.begin)
        self.password = Password(config.password, store)
        self.awake: dict[str, Driver] = {}
        self.evictions = Evictions(store, self.awake)
        self.admin = Admin(self)
        self.rated_games = RatedGames(store, self.stored_room)
        self.events = EventDesk(store)
        self.event_presence = EventPresence(clock)
        self.stopping = False
        self._waking: dict[str, asyncio.Task[Driver | None]] = {}
        self._chores: set[asyncio.Task[None]] = set()
        self._upkeep = Upkeep(
            store.retention,
            store.events,
            config.keep_days,
            lambda code: self.scorer.count(code, clock.date(), expired=True),
        )
        self._upkeep_timer: Timer | None = None
        self._backed_up: object = None
        self._polls: list[asyncio.Task[None]] = []
        self.metrics.rooms.set_function(lambda: len(self.awake))
        store.on_lapse = lambda: self.begin(self._stop_rooms(WSCloseCode.TRY_AGAIN_LATER))

    async def check_space(self, rooms: int = 1) -> None:
        """Raises `OverLimit` if that many new rooms do not fit. Existing rooms are not affected."""
        if await self.store.rooms_running() + rooms > self.config.limits.rooms:
            raise OverLimit(phrase("limit.server_full"))

    async def allow_new_room(self, address: str | None) -> None:
        """Raises `OverLimit`, or counts the room against its creator's address."""
        await self.check_space()
        self.limiter.check_storage("extras", address)
        self.limiter.spend("rooms", address)

    async def add(self, room: Room) -> Driver:
        """Store a new room, if it fits. Raises `OverLimit` or `StoreError`."""
        await self.check_space()
        return await self.keep(room)

    async def keep(self, room: Room, address: str | None = None) -> Driver:
        """Store a new room. Raises `Outdated` if its code is taken, or `StoreError`."""
        return self._drive(room, await self._save_now(room, address))

    async def _finish(self, code: str, date: float) -> None:
        await self.scorer.count(code, date)
        if code in self.awake and self.awake[code].room.state.phase == "over":
            self.begin(self.reviewer.prepare(code))
            if placard := self.awake[code].room.state.placard:
                self.begin(self.event_rounds.attend(placard.event))

    async def _open_rematch(self, lobby: RoomState) -> None:
        await self.keep(creation.from_state(lobby, self.resources, self.clock.now()))

    async def adopt(self, version: Version, address: str | None) -> None:
        """Store and run a room that a worker made for someone at an address. Raises as `keep`."""
        # Again, since their other uploads may have been stored while this one waited.
        self.limiter.check_storage("extras", address)
        await self.save(version, [address])
        await self.find(version.code)

    async def save(
        self, version: Version, payers: Collection[str | None], discount: int = 1
    ) -> StoredRoom:
        """The addresses in `payers` share what it takes on disk, divided by `discount`."""
        with self.health.watching():
            await self.store.save(version)
        for address in filter(None, payers):
            self.limiter.stored(version.disk_bytes // (len(payers) * discount), address)
        return StoredRoom(version.number, version.snapshot)

    async def _save_now(self, room: Room, address: str | None = None) -> StoredRoom:
        return await self.save(
            version_of(room.first_save(), self.clock.date(), self.calendar.date()), [address]
        )

    async def set_name(self, person: str, name: str, address: str | None) -> None:
        """Raises `OverLimit`."""
        old = await self.store.name_of(person)
        if old is None:
            self.limiter.spend_on_a_name(address)
        if name != old:
            with self.health.watching():
                await self.store.set_name(person, name)

    async def peek(self, code: str) -> Room | None:
        """A copy of a room as it was last saved, on any node. Raises `DamagedRoom`.

        It wakes nothing, except to repair it.
        """
        try:
            saved = self.awake[code].saved if code in self.awake else await self.store.load(code)
            return self.repairs.load(saved) if saved else None
        except Damaged as damage:
            try:
                driver = await self.find(code)
            except Elsewhere:
                # That node has the room in memory, and its next save mends the store.
                with self.repairs.attempt(code, damage):
                    return await self.repairs.rebuild(code)
            return self.repairs.load(driver.saved) if driver else None

    async def stored_room(self, code: str) -> Room | None:
        """As `peek`, but never behind a save that has just been committed."""
        with contextlib.suppress(Damaged):
            saved = await self.store.load(code)
            return self.repairs.load(saved) if saved else None
        return await self.peek(code)

    async def listing(self, code: str) -> Listing | None:
        room = await self.peek(code)
        return room.listing if room else None

    async def find(self, code: str) -> Driver | None:
        """Run a room here. Raises `Elsewhere`, `DamagedRoom` or `StoreError`."""
        if code in self.awake:
            return self.awake[code]
        if code not in self._waking:
            self._waking[code] = asyncio.create_task(self._wake(code))
        return await asyncio.shield(self._waking[code])

    async def _wake(self, code: str) -> Driver | None:
        try:
            saved = await self.store.claim(code)
            return self._drive(self.repairs.load(saved), saved) if saved else None
        except Damaged as damage:
            return await self._repair(code, damage)
        finally:
            del self._waking[code]

    async def _repair(self, code: str, damage: Damaged) -> Driver:
        """Rebuild a claimed room. The claim is released if this fails."""
        try:
            with self.repairs.attempt(code, damage):
                room = await self.repairs.rebuild(code)
                saved = await self._save_now(room)
        except StoreError:
            with contextlib.suppress(StoreError):
                await self.store.release(code)
            raise
        log.error("a room was damaged, and has been rebuilt: %s", damage, extra={"room": code})
        return self._drive(room, saved)

    def _drive(self, room: Room, saved: StoredRoom) -> Driver:
        if self.stopping:
            raise StoreError("the server is stopping")
        code = room.state.code
        if code not in self.awake:
            self.awake[code] = Driver(room, saved, self)
        return self.awake[code]

    def forget(self, driver: Driver) -> None:
        if self.awake.get(driver.code) is driver:
            del self.awake[driver.code]

    def begin(self, chore: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    def start(self) -> None:
        self.calendar.start()
        self.begin(self.repairs.mend_all(self.peek))
        self._begin_upkeep()
        self._polls = [asyncio.create_task(each.poll()) for each in (self.admin, self.event_rounds)]

    async def _round(self) -> None:
        """A game is counted before it can be deleted, and as a rule long before."""
        await self.calendar.store()
        await self.outbox.deliver()
        await self.sweeper.sweep()
        await self._upkeep.round()
        await self._back_up()
        await self.reviewer.catch_up()

    async def _back_up(self) -> None:
        today = day_of(self.clock.date())
        if not self.backups:
            return
        try:
            if not self.backups.is_due(today) or await self.store.is_empty():
                return
            # A morning with nothing new must not cost the evening its backup.
            if (seen := (today, await self.store.fingerprint())) != self._backed_up:
                (await self.worker.at_leisure(self.backups.make_daily, today)).report()
                self._backed_up = seen
        except (StoreError, OverLimit) as error:
            # It is tried again in an hour.
            self.log_once.error(f"today's backup could not be made: {error}")

    def _begin_upkeep(self) -> None:
        self.notices.start()
        self.begin(self._round())
        due = self.clock.now() + ROUND_SECONDS
        self._upkeep_timer = self.clock.call_at(due, self._begin_upkeep)

    async def idle(self) -> None:
        """Wait until the work that is now under way is done."""
        while chores := [chore for chore in self._chores if not chore.done()]:
            await asyncio.gather(*chores)
        await asyncio.gather(*(driver.idle() for driver in self.awake.values()))
        await self.notices.idle()

    async def _stop_rooms(self, code: int) -> None:
        await asyncio.gather(*(driver.stop(code) for driver in self.awake.values()))

    async def stop(self) -> None:
        self.stopping = True
        if self._upkeep_timer:
            self._upkeep_timer.cancel()
        self.thinker.stop()
        for chore in (*self._polls, *self._chores):
            chore.cancel()
        await self._stop_rooms(WSCloseCode.SERVICE_RESTART)
        self.sweeper.stop()
        self.calendar.stop()
        await self.calendar.store()
        await self.notices.stop()
        self.worker.stop()
