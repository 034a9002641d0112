"""One client's stay in a room, on the node that runs the room."""

import contextlib
from typing import Protocol

import msgspec

from passgo.rooms import commands as c
from passgo.rooms.messages import Pong, Refused
from passgo.server.driver import Asleep, Driver
from passgo.server.hub import GONE, Hub
from passgo.server.limits import OverLimit
from passgo.server.link import Link
from passgo.server.store import StoreError

MALFORMED = (ValueError, msgspec.DecodeError, RecursionError)

read_message = msgspec.json.Decoder(c.ClientMessage).decode


class Visitor(msgspec.Struct):
    person: str
    name: str
    address: str | None
    hello: c.Hello


class Stay(Protocol):
    """Where a socket's messages go: to a room here, or on to another node."""

    async def handle(self, data: str | bytes) -> None: ...

    async def leave(self) -> None: ...


class _Id(msgspec.Struct):
    id: c.CommandId


def id_in(data: str | bytes) -> str | None:
    try:
        return msgspec.json.decode(data, type=_Id).id
    except MALFORMED:
        return None


async def enter(hub: Hub, code: str, link: Link, visitor: Visitor) -> Stay | None:
    """Raises `Elsewhere` or `StoreError`."""
    while driver := await hub.find(code):
        with contextlib.suppress(Asleep):
            await driver.connect(link, visitor.person, visitor.name, visitor.hello)
            return _Visit(hub, driver, link, visitor)
    link.send(GONE)
    return None


class _Visit:
    def __init__(self, hub: Hub, driver: Driver, link: Link, visitor: Visitor) -> None:
        self._hub = hub
        self._driver = driver
        self._link = link
        self._visitor = visitor

    async def handle(self, data: str | bytes) -> None:
        """Raises `StoreError`."""
        try:
            message = read_message(data)
        except MALFORMED as error:
            self._link.send(Refused(id_in(data), f"That message is malformed: {error}"[:300]))
            return
        try:
            await self._route(message)
        except OverLimit as error:
            self._link.send(Refused(id_in(data), str(error)))

    async def leave(self) -> None:
        await self._driver.disconnect(self._link)

    async def _route(self, message: c.ClientMessage) -> None:
        driver, link, hub = self._driver, self._link, self._hub
        if isinstance(message, c.Ping):
            link.send(Pong())
        elif isinstance(message, c.Hello):
            link.send(Refused(None, "You have already said hello."))
        elif isinstance(message, c.Recall):
            if driver.room.may_read(link.id):
                recalled = await hub.store.recall(driver.code, message.before)
                if not driver.room.may_read_chat(link.id):
                    recalled.chat = []
                link.send(recalled)
            else:
                link.send(Refused(None, "You are not in this room."))
        else:
            state = driver.room.scene.state
            if isinstance(message, c.Rematch) and state.rematch in (None, message.gone):
                await hub.check_space()
                hub.gate.spend("rooms", self._visitor.address)
            await driver.receive(link, message)
            if isinstance(message, c.Rename):
                await self._keep_name(message.id)

    async def _keep_name(self, command: str) -> None:
        """A name that the room has taken holds for other rooms too."""
        state, person = self._driver.room.scene.state, self._visitor.person
        member = state.member_of(person)
        if member is not None and command in state.members[member].recent:
            with contextlib.suppress(OverLimit, StoreError):
                await self._hub.set_name(person, state.members[member].name, self._visitor.address)
