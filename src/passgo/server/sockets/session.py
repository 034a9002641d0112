"""One client's session in a room, on the node that runs the room."""

import contextlib
from typing import Protocol

import msgspec

from passgo.rooms import game_results
from passgo.rooms.commands import COMMANDS
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import CommandRefused, Pong, TurnedAway
from passgo.rooms.state import CommandError, Member, Rating
from passgo.server.errors import OverLimit
from passgo.server.runtime.client_link import Link
from passgo.server.runtime.damaged_rooms import DamagedRoom
from passgo.server.runtime.evictions import Admitted
from passgo.server.runtime.hub import DAMAGED, GONE, Hub
from passgo.server.runtime.room_driver import Asleep, Driver
from passgo.server.store import StoreError
from passgo.text.phrase import phrase, verbatim

MALFORMED = (ValueError, msgspec.DecodeError, RecursionError)
_LOST_MOVES = (
    "a player's browser has seen later moves than are stored. If the server crashed, its disk"
    " has lost them."
)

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
                session = _LocalSession(hub, driver, link, visitor)
                await session.enter()
                return session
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
        self._turned_away = False

    async def handle(self, data: str | bytes) -> None:
        """Raises `StoreError`."""
        if self._turned_away:
            return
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
        self._hub.evictions.forget(self._link.id)
        await self._note_visit()
        await self._driver.disconnect(self._link)

    async def enter(self) -> None:
        """Raises `Asleep` or `StoreError`."""
        hub, driver, link, visitor = self._hub, self._driver, self._link, self._visitor
        admitted = Admitted(visitor.device or visitor.person, visitor.person, self._turn_away)
        try:
            if farewell := await hub.evictions.admit(link.id, admitted):
                await self._turn_away(farewell)
            if not self._turned_away:
                seen, step = visitor.hello.seen or 0, driver.room.state.step
                who = (visitor.person, visitor.name, visitor.hello)
                await driver.connect(link, *who, visitor.address, visitor.rating)
                if seen > step and self._is_player():
                    hub.log_once.error(_LOST_MOVES, driver.code)
                self._warm_up()
                await self._note_visit()
        except BaseException:
            hub.evictions.forget(link.id)
            raise

    async def _turn_away(self, farewell: TurnedAway) -> None:
        self._turned_away = True
        self._link.send(farewell)
        await self._driver.disconnect(self._link)

    def _warm_up(self) -> None:
        state, thinker = self._driver.room.state, self._hub.thinker
        if thinker.is_cold and state.phase != "over" and any(seat.bot for seat in state.seats):
            self._hub.begin(thinker.warm_up())

    def _is_player(self) -> bool:
        return self._visitor.person in self._driver.room.state.persons()

    async def _note_visit(self) -> None:
        """An unfinished game is kept while a player comes to it."""
        if self._driver.room.state.phase != "over" and self._is_player():
            with contextlib.suppress(StoreError):
                await self._hub.store.retention.note_visit(self._driver.code)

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
            if not self._was_done(message):
                await self._check_limits(message)
            if self._starts_the_game(message):
                await self._start(message)
            else:
                await driver.receive(link, message)
            self._warm_up()
            if isinstance(message, c.Rename) and self._was_done(message):
                await self._keep_name()

    def _starts_the_game(self, command: c.Command) -> bool:
        state = self._driver.room.state
        starts = isinstance(command, c.Contribute if state.starting else c.Start)
        return starts and state.phase == "lobby"

    async def _start(self, command: c.Command) -> None:
        alone = game_results.about_to_play_alone(self._driver.room.state)
        async with self._hub.rated_games.starting(alone) as has_another:
            await self._driver.receive(self._link, command, alone if has_another else None)

    def _member(self) -> Member | None:
        state = self._driver.room.state
        member = state.member_of(self._visitor.person)
        return None if member is None else state.members[member]

    def _was_done(self, command: c.Command) -> bool:
        person = self._visitor.person
        for member in self._driver.room.state.members.values():
            if command.id in member.recent and member.person == person:
                return True
        return False

    async def _check_limits(self, command: c.Command) -> None:
        """Raises `OverLimit` or `CommandError`."""
        limiter, visitor, state = self._hub.limiter, self._visitor, self._driver.room.state
        rate = COMMANDS[type(command)].rate
        if rate == "move":
            limiter.check_storage("moves", visitor.address)
        elif rate == "chat":
            limiter.check_storage("extras", visitor.address)
            limiter.pace("chat", visitor.person, state.code)
        elif rate == "reaction":
            limiter.pace("reactions", visitor.person, state.code)
        elif rate == "change":
            limiter.check_storage("moves", visitor.address)
            limiter.pace("changes", visitor.person, state.code)
        if isinstance(command, c.Rematch) and state.rematch in (None, command.gone):
            if await self._hub.password.is_needed(visitor.device):
                raise CommandError(phrase("room.rematch_password"))
            await self._hub.allow_new_room(visitor.address)

    async def _keep_name(self) -> None:
        """A name that the room has taken holds for other rooms too."""
        if member := self._member():
            with contextlib.suppress(OverLimit, StoreError):
                await self._hub.set_name(member.person, member.name, self._visitor.address)
