"""A room's WebSocket: reading a client's messages and handing them to the room."""

import asyncio
import contextlib

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from passgo.rooms import commands as c
from passgo.rooms.messages import Pong, Refused, TurnedAway
from passgo.rooms.names import read_name
from passgo.server.driver import Asleep, Driver
from passgo.server.hub import GONE
from passgo.server.identity import name_of, person_of
from passgo.server.limits import LARGEST_MESSAGE, Allowance, OverLimit
from passgo.server.link import Link
from passgo.server.lookup import GATE, HUB, find_room
from passgo.server.store import StoreError

_HEARTBEAT_SECONDS = 20.0
_HELLO_SECONDS = 10.0
_CLOSE_SECONDS = 2.0
_BURST_SECONDS = 3
#: How many messages in a row may be refused for coming too fast before the socket is closed.
_FLOOD = 100

_read = msgspec.json.Decoder(c.ClientMessage).decode


class _Id(msgspec.Struct):
    id: c.CommandId


async def room_socket(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(
        heartbeat=_HEARTBEAT_SECONDS,
        timeout=_CLOSE_SECONDS,
        # aiohttp refuses a message of exactly this size.
        max_msg_size=LARGEST_MESSAGE + 1,
        compress=False,
    )
    await socket.prepare(request)
    link, gate = Link(socket, request.transport), request.app[GATE]
    try:
        with gate.connection(gate.address(request)):
            await _serve(request, socket, link)
    except OverLimit as error:
        link.send(TurnedAway("limit", str(error)))
    except StoreError:
        link.close(WSCloseCode.TRY_AGAIN_LATER)
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(link.flushed(), _CLOSE_SECONDS)
    return socket


async def _serve(request: web.Request, socket: web.WebSocketResponse, link: Link) -> None:
    person, hello = person_of(request), await _hello(socket)
    if hello is None or hello.protocol != c.PROTOCOL:
        reason = f"This server speaks protocol {c.PROTOCOL}, which starts with a hello."
        link.send(TurnedAway("protocol", reason))
        return
    if person is None:
        link.send(TurnedAway("protocol", "Pass Go needs its cookie to know who you are."))
        return
    name = await name_of(request.app[HUB].store, person)
    while driver := await find_room(request):
        try:
            await driver.connect(link, person, name, hello)
        except Asleep:
            continue
        try:
            await _Reader(request, driver, link, person).run(socket)
        finally:
            await asyncio.shield(driver.disconnect(link))
        return
    link.send(GONE)


async def _hello(socket: web.WebSocketResponse) -> c.Hello | None:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            first = await socket.receive()
        message = _read(first.data) if first.type is WSMsgType.TEXT else None
    except (TimeoutError, msgspec.DecodeError, RecursionError):
        return None
    return message if isinstance(message, c.Hello) else None


class _Reader:
    def __init__(self, request: web.Request, driver: Driver, link: Link, person: str) -> None:
        self._hub, self._gate = request.app[HUB], request.app[GATE]
        self._address = self._gate.address(request)
        self._driver = driver
        self._link = link
        self._person = person

    async def run(self, socket: web.WebSocketResponse) -> None:
        clock, rate = self._hub.clock, self._hub.config.limits.messages_per_second
        allowance = Allowance(rate * _BURST_SECONDS, _BURST_SECONDS, clock.now())
        too_fast = 0
        async for frame in socket:
            if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                return
            if allowance.take(clock.now()):
                too_fast = 0
                await self._handle(frame.data)
                continue
            too_fast += 1
            if too_fast > _FLOOD:
                raise OverLimit(f"A connection may send {rate} messages a second.")
            self._link.send(Refused(_id_in(frame.data), "Too many messages: slow down."))

    async def _handle(self, data: str | bytes) -> None:
        try:
            message = _read(data)
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            self._link.send(Refused(_id_in(data), f"That message is malformed: {error}"[:300]))
            return
        try:
            await self._route(message)
        except OverLimit as error:
            self._link.send(Refused(_id_in(data), str(error)))

    async def _route(self, message: c.ClientMessage) -> None:
        driver, link, store = self._driver, self._link, self._hub.store
        if isinstance(message, c.Ping):
            link.send(Pong())
        elif isinstance(message, c.Hello):
            link.send(Refused(None, "You have already said hello."))
        elif isinstance(message, c.Recall):
            if driver.room.may_read(link.id):
                link.send(await store.recall(driver.code, message.before))
            else:
                link.send(Refused(None, "You are not in this room."))
        else:
            rematch = driver.room.scene.state.rematch
            if isinstance(message, c.Rematch) and rematch in (None, message.gone):
                self._gate.open_room(self._address)
            done = await asyncio.shield(driver.receive(link, message))
            if done and isinstance(message, c.Rename):
                await store.set_name(self._person, read_name(message.name))


def _id_in(data: str | bytes) -> str | None:
    try:
        return msgspec.json.decode(data, type=_Id).id
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None
