"""Carries tunnels and news between nodes, and notices when anything is lost."""

import asyncio
import functools
import itertools
import time
from collections import defaultdict

from passgo.server.cluster import messages
from passgo.server.cluster.messages import Envelope, Missed, Note, Stopped
from passgo.server.cluster.redis_bus import EVERYONE, Bus
from passgo.server.cluster.tunnels import Peer, Tunnel
from passgo.server.limits import News
from passgo.server.runtime.client_link import Link
from passgo.server.runtime.event_presence import Sighted
from passgo.server.runtime.hub import Hub
from passgo.server.sockets.session import Session, Visitor

_BEAT_SECONDS = 1.0
_BEATS_A_SILENCE = 4
_BEATS_A_RECOUNT = 10
_FORGET_SECONDS = 3600
#: Redis drops a listener that falls 32 MiB behind, so one node's share stays well under that.
_MOST_UNSENT = 50_000


class Relay:
    def __init__(self, hub: Hub, bus: Bus, node: str, silence: float) -> None:
        """A node that says nothing for `silence` seconds loses its tunnels."""
        self._hub = hub
        self._bus = bus
        self._node = node
        self._silence = silence
        self._peers: dict[str, Peer] = {}
        self._unsent: defaultdict[str, list[Note]] = defaultdict(list)
        self._sending: asyncio.Task[None] | None = None
        self._beating: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Raises `StoreError`."""
        await self._bus.start(self._hear, self._break_off)
        self._hub.limiter.tell = functools.partial(self._post, EVERYONE)
        self._beating = asyncio.create_task(self._beat())

    async def close(self) -> None:
        if self._beating:
            self._beating.cancel()
            self._post(EVERYONE, Stopped())
        self._hub.limiter.tell = lambda _news: None
        if self._sending:
            await self._sending
        await self._bus.close()

    def forward(self, node: str, code: str, link: Link, visitor: Visitor) -> Session:
        return Tunnel(self._peer(node), code, link, visitor)

    def _peer(self, node: str) -> Peer:
        if node not in self._peers:
            self._peers[node] = Peer(self._hub, functools.partial(self._post, node))
        return self._peers[node]

    def _post(self, node: str, *notes: Note) -> None:
        unsent = self._unsent[node]
        if len(unsent) > _MOST_UNSENT:
            unsent.clear()
            if peer := self._peers.get(node):
                # Skip a number, so that the other node sees that notes were lost.
                peer.envelopes_sent += 1
                asyncio.get_running_loop().call_soon(peer.break_off)
        unsent += notes
        self._sending = self._sending or asyncio.create_task(self._send())

    async def _send(self) -> None:
        """Notes posted during one trip to Redis go in the next, in one envelope for each node."""
        while self._unsent:
            unsent, self._unsent = self._unsent, defaultdict(list)
            sent = await self._bus.send([(to, self._envelope(to, n)) for to, n in unsent.items()])
            for node, taken in zip(unsent, sent, strict=True):
                if not taken and node in self._peers:
                    self._peers[node].break_off()
        self._sending = None

    def _envelope(self, node: str, notes: list[Note]) -> bytes:
        number = None
        if node != EVERYONE:
            peer = self._peer(node)
            number = peer.envelopes_sent = peer.envelopes_sent + 1
        return messages.write(Envelope(messages.FORMAT, self._node, number, notes))

    def _hear(self, data: bytes) -> None:
        envelope = messages.read(data)
        if envelope is None or envelope.sender == self._node:
            return
        peer = self._peer(envelope.sender)
        peer.heard_at = time.monotonic()
        if envelope.number is not None:
            if envelope.number != peer.envelopes_heard + 1:
                peer.break_off()
                peer.post(Missed())
            peer.envelopes_heard = envelope.number
        for note in envelope.notes:
            if isinstance(note, News):
                self._hub.limiter.hear(envelope.sender, note)
            elif isinstance(note, Sighted):
                self._hub.event_presence.hear(note)
            elif isinstance(note, Missed):
                peer.break_off()
            elif isinstance(note, Stopped):
                peer.stopped = True
            else:
                peer.hear(note)

    def _break_off(self) -> None:
        for peer in self._peers.values():
            peer.break_off()

    async def _beat(self) -> None:
        for beat in itertools.count():
            self._post(EVERYONE, *self._hub.event_presence.news())
            if beat % _BEATS_A_RECOUNT == 0:
                self._hub.limiter.tell_all()
            for node, peer in list(self._peers.items()):
                silent = time.monotonic() - peer.heard_at
                if peer.stopped or silent > self._silence:
                    peer.break_off()
                    self._hub.limiter.forget(node)
                if peer.sockets or peer.guests:
                    # An empty envelope's number reveals the loss of the one before it.
                    self._post(node)
                elif silent > _FORGET_SECONDS:
                    del self._peers[node]
            await asyncio.sleep(min(_BEAT_SECONDS, self._silence / _BEATS_A_SILENCE))
