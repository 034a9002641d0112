"""The tunnels between this node and one other, both ways."""

import asyncio
import logging
import time
from collections.abc import Callable

from aiohttp import WSCloseCode

from passgo.server.cluster.messages import Answer, Ask, Close, Depart, Enter, Note
from passgo.server.runtime.client_link import Link
from passgo.server.runtime.hub import Hub
from passgo.server.sockets.session import Visitor, enter
from passgo.server.store import Elsewhere, StoreError

log = logging.getLogger(__name__)

#: More than a client's burst, so only a room that has stalled meets it.
_MOST_WAITING = 200


class Peer:
    def __init__(self, hub: Hub, post: Callable[[Note], None]) -> None:
        self.hub = hub
        self.post = post
        self.envelopes_sent = self.envelopes_heard = 0
        self.heard_at = time.monotonic()
        self.stopped = False
        #: Sockets here, in rooms there.
        self.sockets: dict[int, Link] = {}
        #: Sockets there, in rooms here.
        self.guests: dict[int, TunnelLink] = {}

    def hear(self, note: Enter | Ask | Depart | Answer | Close) -> None:
        tunnel = note.tunnel
        if isinstance(note, Enter):
            self.guests[tunnel] = TunnelLink(self, note)
        elif isinstance(note, (Ask, Depart)):
            if guest := self.guests.get(tunnel):
                guest.hear(note)
            elif isinstance(note, Ask):
                self.post(Close(tunnel, WSCloseCode.TRY_AGAIN_LATER))
        elif link := self.sockets.get(tunnel):
            if isinstance(note, Answer):
                link.write(note.messages)
            else:
                link.close(note.code)
        elif isinstance(note, Answer):
            self.post(Depart(tunnel))

    def break_off(self) -> None:
        """Something may have been lost, so every client must reconnect for the true position."""
        for link in self.sockets.values():
            link.close(WSCloseCode.TRY_AGAIN_LATER)
        for guest in self.guests.values():
            guest.close(WSCloseCode.TRY_AGAIN_LATER)


class Tunnel:
    """A tunnel's end on the node that has the socket."""

    def __init__(self, peer: Peer, code: str, link: Link, visitor: Visitor) -> None:
        self._peer = peer
        self._id = link.id
        peer.sockets[link.id] = link
        peer.post(Enter(link.id, code, visitor))

    async def handle(self, data: str | bytes) -> None:
        self._peer.post(Ask(self._id, data.encode() if isinstance(data, str) else data))

    async def leave(self) -> None:
        del self._peer.sockets[self._id]
        self._peer.post(Depart(self._id))


class TunnelLink(Link):
    """A tunnel's end on the node that runs the room."""

    def __init__(self, peer: Peer, entry: Enter) -> None:
        super().__init__()
        self._peer = peer
        self._tunnel = entry.tunnel
        self._waiting: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._closed = False
        self._task = asyncio.create_task(self._stay(entry))

    def hear(self, note: Ask | Depart) -> None:
        if isinstance(note, Depart):
            self._end()
        elif self._waiting.qsize() >= _MOST_WAITING:
            self.close(WSCloseCode.TRY_AGAIN_LATER)
        elif not self._closed:
            self._waiting.put_nowait(note.data)

    def write(self, messages: list[bytes]) -> None:
        if not self._closed:
            self._peer.post(Answer(self._tunnel, messages))

    def close(self, code: int) -> None:
        if not self._closed:
            self._peer.post(Close(self._tunnel, code))
            self._end()

    def _end(self) -> None:
        self._closed = True
        self._waiting.put_nowait(None)

    async def _stay(self, entry: Enter) -> None:
        try:
            if session := await enter(self._peer.hub, entry.code, self, entry.visitor):
                try:
                    while (data := await self._waiting.get()) is not None:
                        await session.handle(data)
                finally:
                    await session.leave()
        except (Elsewhere, StoreError):
            self.close(WSCloseCode.TRY_AGAIN_LATER)
        except Exception:
            log.exception("a socket on another node failed")
            self.close(WSCloseCode.INTERNAL_ERROR)
        finally:
            del self._peer.guests[self._tunnel]
