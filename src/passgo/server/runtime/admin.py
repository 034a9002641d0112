"""Carrying out what `passgo admin` asks. Each request is met by the node that runs its room."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from passgo.rooms import moderation
from passgo.rooms.people import seat_links
from passgo.rooms.room_context import RoomContext
from passgo.server.config import Config
from passgo.server.runtime.driver import Asleep, Driver
from passgo.server.runtime.repair import DamagedRoom
from passgo.server.store import Damaged, Elsewhere, Store, StoreError
from passgo.server.store.admin_requests import AdminAnswer, AdminRequest, SeatLink

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5


class Node(Protocol):
    """What this needs of the hub."""

    store: Store
    config: Config
    awake: dict[str, Driver]

    async def find(self, code: str) -> Driver | None: ...


class Admin:
    def __init__(self, hub: Node) -> None:
        self._hub = hub
        #: As of the last poll.
        self.banned: set[str] = set()

    async def poll(self) -> None:
        """Runs until it is cancelled."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self.catch_up()
            except StoreError:
                # Saves and the lease already log a database that fails.
                pass
            except Exception:
                log.exception("a request of passgo admin's failed")

    async def catch_up(self) -> None:
        requests = self._hub.store.admin_requests
        # In this order, so that a request to expel someone finds their ban.
        waiting = await requests.waiting()
        await self._follow_bans()
        for request in waiting:
            # The room's own node takes it, or this one tries again at its next poll.
            with contextlib.suppress(Elsewhere, Asleep):
                await requests.answer(request.id, await self._meet(request))

    async def _follow_bans(self) -> None:
        before, self.banned = self.banned, set(await self._hub.store.access.banned())
        if new := self.banned - before:
            for driver in list(self._hub.awake.values()):
                if new & moderation.persons(driver.room.context):
                    with contextlib.suppress(Asleep):
                        await self._expel(driver)

    async def _meet(self, request: AdminRequest) -> AdminAnswer:
        work: dict[str, Callable[[Driver], Awaitable[AdminAnswer]]] = {
            "end": _end,
            "delete": _delete,
            "expel": self._expel,
            "links": self.seat_links,
        }
        try:
            driver = await self._hub.find(request.code)
        except DamagedRoom:
            if request.verb != "delete":
                return AdminAnswer(f"room {request.code} is damaged, and can only be deleted")
            with contextlib.suppress(Damaged):
                await self._hub.store.claim(request.code)
            await self._hub.store.delete(request.code)
            return AdminAnswer()
        if driver is None:
            return AdminAnswer(f"there is no room {request.code}")
        log.warning("passgo admin asked for: %s", request.verb, extra={"room": request.code})
        return await work[request.verb](driver)

    async def _expel(self, driver: Driver) -> AdminAnswer:
        return await _change(driver, partial(moderation.expel, self.banned))

    async def seat_links(self, driver: Driver) -> AdminAnswer:
        """Raises `Asleep`."""
        if driver.room.context.state.phase == "over":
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
    if driver.room.context.state.phase == "lobby":
        return AdminAnswer(f"room {driver.code} has no game to end. Delete it instead.")
    return await _change(driver, moderation.end)


async def _delete(driver: Driver) -> AdminAnswer:
    await driver.delete()
    return AdminAnswer()
