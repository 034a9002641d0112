"""A room's WebSocket: greeting a client, and passing its messages on at a bounded rate."""

import asyncio
import logging
from collections.abc import Callable

from aiohttp import WSCloseCode, WSMsgType, web

from passgo.rooms.operator_actions import BANNED
from passgo.rooms.people.names import is_code, read_code
from passgo.rooms.protocol import commands as c
from passgo.rooms.protocol.messages import CommandRefused, TurnedAway
from passgo.server.errors import OverLimit
from passgo.server.http.identity import device_of, is_banned, language_of, name_of, person_of
from passgo.server.http.lookup import find_room
from passgo.server.limits import LARGEST_MESSAGE, Allowance
from passgo.server.runtime.client_link import CLOSE_SECONDS, Link, SocketLink
from passgo.server.runtime.damaged_rooms import DamagedRoom
from passgo.server.runtime.hub import DAMAGED, GONE, Hub
from passgo.server.sockets.session import MALFORMED, Session, Visitor, enter, id_in, read_message
from passgo.server.store import Elsewhere, StoreError
from passgo.text.phrase import phrase

log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 20.0
_HELLO_SECONDS = 10.0
_BURST_SECONDS = 3
#: Compressing saves most of a phone's traffic, but takes more time and memory than a crowd leaves.
_MOST_COMPRESSED = 100
#: How many messages may be refused for coming too fast, in a minute, before the socket is closed.
_FLOOD = 100
_LOST_ROOM = (
    "a browser has seen a room that is not stored. Unless it was deleted for its age, the disk has"
    " lost it."
)

#: Given a node and a room's code, it carries a visitor's messages there.
Forward = Callable[[str, str, Link, Visitor], Session]


class Sockets:
    def __init__(self, hub: Hub, forward: Forward | None) -> None:
        self._hub = hub
        self._forward = forward
        self._links: set[SocketLink] = set()
        hub.metrics.sockets.set_function(lambda: self.count)

    @property
    def count(self) -> int:
        return len(self._links)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        hub, transport = self._hub, request.transport
        socket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_SECONDS,
            timeout=CLOSE_SECONDS,
            # aiohttp refuses a message of exactly this size.
            max_msg_size=LARGEST_MESSAGE + 1,
            compress=self.count < _MOST_COMPRESSED,
            # A ping counts against the rate like any other message.
            autoping=False,
        )
        if transport is None:
            raise web.HTTPBadRequest
        await socket.prepare(request)
        link = SocketLink(socket, transport)
        self._links.add(link)
        try:
            with hub.limiter.connection(hub.limiter.address(request)):
                if session := await self._enter(request, socket, link):
                    try:
                        # A task of its own, or each message would resume all the middleware too.
                        await asyncio.create_task(self._listen(socket, link, session))
                    finally:
                        await session.leave()
        except OverLimit as error:
            hub.metrics.over_limit.inc()
            link.send(TurnedAway.of("limit", error.phrase))
        except DamagedRoom:
            link.send(DAMAGED)
        except StoreError as error:
            hub.log_once.error(f"the database failed: {error}")
            link.close(WSCloseCode.TRY_AGAIN_LATER)
        except ConnectionError:
            link.close(WSCloseCode.TRY_AGAIN_LATER)
        except Exception:
            log.exception("a socket failed")
            link.close(WSCloseCode.INTERNAL_ERROR)
        finally:
            self._links.discard(link)
        await link.finish()
        return socket

    async def close(self) -> None:
        """Tell every client that the server is restarting."""
        for link in self._links:
            link.close(WSCloseCode.SERVICE_RESTART)
        await asyncio.gather(*(link.finish() for link in self._links))

    async def _enter(
        self, request: web.Request, socket: web.WebSocketResponse, link: Link
    ) -> Session | None:
        hub, person = self._hub, person_of(request)
        try:
            hello = await _hello(socket)
        except TimeoutError:
            # A slow network is no reason to stop trying.
            link.close(WSCloseCode.TRY_AGAIN_LATER)
            return None
        if hello is None or hello.protocol != c.PROTOCOL:
            reason = phrase("door.protocol", count=c.PROTOCOL)
            link.send(TurnedAway.of("protocol", reason))
            return None
        if person is None:
            reason = phrase("door.cookie")
            link.send(TurnedAway.of("protocol", reason, cause="cookie"))
            return None
        if is_banned():
            link.send(BANNED)
            return None
        room = await find_room(request)
        if room is None:
            code = read_code(request.match_info["code"])
            if (
                hello.seen is not None
                and is_code(code)
                and not await hub.store.access.was_deleted(code)
            ):
                hub.log_once.error(_LOST_ROOM, code)
            link.send(GONE)
            return None
        code, name = (
            room.state.code,
            await name_of(hub.store, person, language_of(request, hello.language)),
        )
        rating = await hub.store.careers.rating_of(person)
        visitor = Visitor(
            person, name, hub.limiter.address(request), hello, rating, device_of(request)
        )
        hub.limiter.check_storage("entering", visitor.address)
        try:
            return await enter(hub, code, link, visitor)
        except Elsewhere as elsewhere:
            if self._forward is None:
                raise
            return self._forward(elsewhere.node, code, link, visitor)

    async def _listen(self, socket: web.WebSocketResponse, link: Link, session: Session) -> None:
        clock, rate = self._hub.clock, self._hub.config.limits.messages_per_second
        allowance = Allowance(rate * _BURST_SECONDS, _BURST_SECONDS, clock.now())
        refusals = Allowance(_FLOOD, 60, clock.now())
        async for frame in socket:
            if frame.type is WSMsgType.ERROR:
                return
            now = clock.now()
            if not allowance.take(now):
                if not refusals.take(now):
                    raise OverLimit(phrase("limit.flood", count=rate))
                link.send(CommandRefused.of(id_in(frame.data), phrase("limit.messages")))
            elif frame.type is WSMsgType.PING:
                await socket.pong(frame.data)
            elif frame.type is not WSMsgType.PONG:
                await session.handle(frame.data)


async def _hello(socket: web.WebSocketResponse) -> c.Hello | None:
    async with asyncio.timeout(_HELLO_SECONDS):
        while (first := await socket.receive()).type is WSMsgType.PING:
            await socket.pong(first.data)
    try:
        message = read_message(first.data) if first.type is WSMsgType.TEXT else None
    except MALFORMED:
        return None
    return message if isinstance(message, c.Hello) else None
