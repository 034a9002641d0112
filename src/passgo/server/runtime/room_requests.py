"""Meeting the requests in the database. Each is met by the node that runs its room."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from passgo.rooms import operator_actions
from passgo.rooms.people import seat_links
from passgo.rooms.room import Room
from passgo.rooms.room_context import RoomContext
from passgo.server.config import Config
from passgo.server.runtime.damaged_rooms import DamagedRoom
from passgo.server.runtime.evictions import Evictions
from passgo.server.runtime.room_driver import Asleep, Driver
from passgo.server.store import Damaged, Elsewhere, Store, StoreError
from passgo.server.store.admin_requests import AdminAnswer, AdminRequest, SeatLink

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5
#: Longer than a dead node keeps its rooms, by default.
ANSWER_SECONDS = 20.0
LOOK_SECONDS = 0.05


class Node(Protocol):
    """What this needs of the hub."""

    store: Store
    config: Config
    evictions: Evictions

    async def find(self, code: str) -> Driver | None: ...

    async def peek(self, code: str) -> Room | None: ...


class Admin:
    def __init__(self, hub: Node) -> None:
        self._hub = hub
        self._turn = asyncio.Lock()

    async def poll(self) -> None:
        """Runs until it is cancelled."""
        while True:
            try:
                await self.catch_up()
            except StoreError:
                # Saves and the lease already log a database that fails.
                pass
            except Exception:
                log.exception("a request for a room failed")
            await asyncio.sleep(POLL_SECONDS)

    async def catch_up(self) -> None:
        await self._hub.evictions.follow()
        requests = self._hub.store.admin_requests
        chores = {"forget": self._forget, "void_links": self._void_links}
        async with self._turn:
            for request in await requests.waiting():
                # Again, so that a request to expel someone finds their ban.
                await self._hub.evictions.follow()
                # The room's own node takes it, or this one tries again at its next poll.
                with contextlib.suppress(Elsewhere, Asleep):
                    if request.verb not in chores:
                        await requests.answer(request.id, await self._meet(request))
                    elif await chores[request.verb](request):
                        await requests.remove(request.id)

    async def see_through(self, person: str) -> None:
        """Wait until a change to a person's identity holds on every node and in every room."""
        store, changes = self._hub.store, await self._hub.evictions.follow()
        with contextlib.suppress(TimeoutError):
            if await store.admin_requests.has_chores_of(person):
                await self.catch_up()
            async with asyncio.timeout(ANSWER_SECONDS):
                while not await store.access.all_follow(changes) or (  # noqa: ASYNC110
                    await store.admin_requests.has_chores_of(person)
                ):
                    await asyncio.sleep(LOOK_SECONDS)

    async def _meet(self, request: AdminRequest) -> AdminAnswer:
        work: dict[str, Callable[[Driver], Awaitable[AdminAnswer]]] = {
            "end": _end,
            "delete": self._delete,
            "expel": self._expel,
            "links": self.seat_links,
        }
        try:
            driver = await self._hub.find(request.code)
        except DamagedRoom:
            if request.verb != "delete":
                return AdminAnswer(f"room {request.code} is damaged, and can only be deleted")
            await self._delete_damaged(request.code)
            return AdminAnswer()
        if driver is None:
            return AdminAnswer(f"there is no room {request.code}")
        log.warning("the operator asked for: %s", request.verb, extra={"room": request.code})
        return await work[request.verb](driver)

    async def _expel(self, driver: Driver) -> AdminAnswer:
        return await _change(driver, partial(operator_actions.expel, self._hub.evictions.banned))

    async def _delete(self, driver: Driver) -> AdminAnswer:
        await self._hub.store.access.note_deleted(driver.code)
        await driver.delete()
        return AdminAnswer()

    async def _delete_damaged(self, code: str) -> None:
        store = self._hub.store
        with contextlib.suppress(Damaged):
            await store.claim(code)
        await store.access.note_deleted(code)
        await store.delete(code)

    async def _forget(self, chore: AdminRequest) -> bool:
        """Someone in the room has deleted their data. True once all is done."""
        code = chore.code
        try:
            room = await self._hub.peek(code)
        except DamagedRoom:
            if not await self._hub.store.persons_in(code):
                await self._delete_damaged(code)
            return True
        if room is None:
            return True
        state, is_forgotten = room.state, self._hub.store.careers.is_forgotten
        owners = operator_actions.owners(state)
        gone = {person for person in owners if await is_forgotten(person)}
        # A finished game that is also someone else's stays as it is.
        if (gone == owners or state.phase != "over") and (driver := await self._hub.find(code)):
            if operator_actions.owners(driver.room.state) - gone:
                return await driver.change(partial(operator_actions.forget, gone))
            await self._delete(driver)
        return True

    async def _void_links(self, chore: AdminRequest) -> bool:
        """Someone in the room has shut out a browser. True once all is done."""
        with contextlib.suppress(DamagedRoom):
            room = await self._hub.peek(chore.code)
            lent = room and operator_actions.has_lent(room.state, chore.person)
            if lent and (driver := await self._hub.find(chore.code)):
                return await driver.change(partial(operator_actions.call_in, chore.person))
        return True

    async def seat_links(self, driver: Driver) -> AdminAnswer:
        """Raises `Asleep`."""
        if driver.room.state.phase == "over":
            return AdminAnswer(f"the game in room {driver.code} is over")
        page, links = f"{self._hub.config.site or ''}/room/{driver.code}", []

        def make(context: RoomContext) -> None:
            for seat in seat_links.linkable(context):
                link = f"{page}#move={seat_links.new_key(context, seat)}"
                links.append(SeatLink(context.state.name_at(seat), link))

        return AdminAnswer((await _change(driver, make)).error, links)


async def _change(driver: Driver, work: Callable[[RoomContext], None]) -> AdminAnswer:
    saved = await driver.change(work)
    return AdminAnswer(None if saved else "the server could not save that. See its log.")


async def _end(driver: Driver) -> AdminAnswer:
    if driver.room.state.phase == "lobby":
        return AdminAnswer(f"room {driver.code} has no game to end. Delete it instead.")
    return await _change(driver, operator_actions.end)
