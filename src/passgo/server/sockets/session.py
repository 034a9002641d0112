"""One client's session in a room, on the node that runs the room."""

import contextlib
from typing import Protocol

import msgspec

from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import CommandRefused, Pong
from passgo.rooms.state import CommandError, Member, Rating
from passgo.server.limits import OverLimit
from passgo.server.runtime.driver import Asleep, Driver
from passgo.server.runtime.hub import DAMAGED, GONE, Hub
from passgo.server.runtime.link import Link
from passgo.server.runtime.repair import DamagedRoom
from passgo.server.store import StoreError
from passgo.text.phrase import phrase, verbatim

MALFORMED = (ValueError, msgspec.DecodeError, RecursionError)
#: The questions store next to nothing, and `Leave` ends the session.
_NEVER_LIMITED = (c.AskQuote, c.AskHint, c.AskPlan, c.Leave)
_MOVES = (c.Act, c.Settle, c.PlayPlan, c.PlayLine, c.Skip)

read_message = msgspec.json.Decoder(c.ClientMessage).decode


class Visitor(msgspec.Struct):
    person: str
    name: str
    address: str | None
    hello: c.Hello
    rating: Rating | None = None
    device: str | None = None


class Session(Protocol):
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


async def enter(hub: Hub, code: str, link: Link, visitor: Visitor) -> Session | None:
    """Raises `Elsewhere` or `StoreError`."""
    try:
        while driver := await hub.find(code):
            with contextlib.suppress(Asleep):
                who = (visitor.person, visitor.name, visitor.hello)
                await driver.connect(link, *who, visitor.address, visitor.rating)
                return _LocalSession(hub, driver, link, visitor)
    except DamagedRoom:
        link.send(DAMAGED)
    else:
        link.send(GONE)
    return None


class _LocalSession:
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
            self._link.send(
                CommandRefused.of(
                    id_in(data), verbatim(f"That message is malformed: {error}"[:300])
                )
            )
            return
        try:
            await self._route(message)
        except (OverLimit, CommandError) as error:
            self._hub.metrics.over_limit.inc(isinstance(error, OverLimit))
            self._link.send(CommandRefused.of(id_in(data), error.phrase))

    async def leave(self) -> None:
        await self._driver.disconnect(self._link)

    async def _route(self, message: c.ClientMessage) -> None:
        driver, link, hub = self._driver, self._link, self._hub
        if isinstance(message, c.Ping):
            link.send(Pong())
        elif isinstance(message, c.Hello):
            link.send(CommandRefused.of(None, verbatim("You have already said hello.")))
        elif isinstance(message, c.Recall):
            if driver.room.may_read(link.id):
                recalled = await hub.store.recall(driver.code, message.before)
                if not driver.room.may_read_chat(link.id):
                    recalled.chat = []
                link.send(recalled)
            else:
                link.send(CommandRefused.of(None, phrase("room.not_in_room")))
        else:
            allowed = type(message) in _MOVES and hub.gate.may_store("moves", self._visitor.address)
            if not allowed and not self._was_done(message):
                await self._check_limits(message)
            await driver.receive(link, message)
            if isinstance(message, c.Rename) and self._was_done(message):
                await self._keep_name()

    def _member(self) -> Member | None:
        state = self._driver.room.context.state
        member = state.member_of(self._visitor.person)
        return None if member is None else state.members[member]

    def _was_done(self, command: c.Command) -> bool:
        person = self._visitor.person
        for member in self._driver.room.context.state.members.values():
            if command.id in member.recent and member.person == person:
                return True
        return False

    async def _check_limits(self, command: c.Command) -> None:
        """Raises `OverLimit` or `CommandError`."""
        gate, visitor, state = self._hub.gate, self._visitor, self._driver.room.context.state
        if isinstance(command, _NEVER_LIMITED):
            return
        if isinstance(command, _MOVES):
            gate.check_storage("moves", visitor.address)
        elif isinstance(command, (c.Say, c.Rename)):
            gate.check_storage("extras", visitor.address)
            gate.pace("chat", visitor.person, state.code)
        else:
            gate.check_storage("moves", visitor.address)
            gate.pace("changes", visitor.person, state.code)
        if isinstance(command, c.Rematch) and state.rematch in (None, command.gone):
            if await self._hub.password.is_needed(visitor.device):
                raise CommandError(phrase("room.rematch_password"))
            await self._hub.allow_new_room(visitor.address)

    async def _keep_name(self) -> None:
        """A name that the room has taken holds for other rooms too."""
        if member := self._member():
            with contextlib.suppress(OverLimit, StoreError):
                await self._hub.set_name(member.person, member.name, self._visitor.address)
