"""Limits on what one address or one connection may ask."""

import ipaddress
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

import msgspec
from aiohttp import web

from passgo.server.addresses import read_address
from passgo.server.clock import Clock
from passgo.server.config import Limits

LARGEST_MESSAGE = 16 * 1024
_PRUNE_ABOVE = 10_000

Kind = Literal["rooms", "names", "guesses"]
_USED_UP: dict[Kind, str] = {
    "rooms": "Too many rooms have been opened from your address. Try again later.",
    "names": "Too many new people have come from your address. Try again later.",
    "guesses": "Too many wrong room codes have come from your address. Wait a minute.",
}


class OverLimit(Exception):
    """Its message is for the person who was refused."""


class Allowance:
    """A token bucket: `size` at once, refilled evenly over `seconds`."""

    __slots__ = ("_left", "_rate", "_size", "_then")

    def __init__(self, size: int, seconds: float, now: float) -> None:
        self._size = self._left = float(size)
        self._rate = size / seconds
        self._then = now

    def left(self, now: float) -> float:
        self._left = min(self._size, self._left + (now - self._then) * self._rate)
        self._then = now
        return self._left

    def take(self, now: float) -> bool:
        if self.left(now) < 1:
            return False
        self._left -= 1
        return True

    def unused(self, now: float) -> bool:
        return self.left(now) == self._size


class _PerAddress:
    def __init__(self, size: int, seconds: float) -> None:
        self._size, self._seconds = size, seconds
        self._allowances: dict[str, Allowance] = {}
        self._prune_above = _PRUNE_ABOVE

    def of(self, address: str, now: float) -> Allowance:
        if len(self._allowances) > self._prune_above:
            self._allowances = {k: a for k, a in self._allowances.items() if not a.unused(now)}
            self._prune_above = max(_PRUNE_ABOVE, 2 * len(self._allowances))
        if address not in self._allowances:
            self._allowances[address] = Allowance(self._size, self._seconds, now)
        return self._allowances[address]


class Spent(msgspec.Struct, tag=True, array_like=True):
    """News for the other nodes: an address used one of an allowance."""

    kind: Kind
    address: str


class Connected(msgspec.Struct, tag=True, array_like=True):
    """News for the other nodes: how many sockets these addresses have here."""

    counts: dict[str, int]
    #: Whether all other addresses have none.
    whole: bool


class Gate:
    """The limits per address. An address of None is exempt.

    Each node counts for itself and tells the others, so no request waits on Redis.
    """

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self.tell: Callable[[Spent | Connected], None] = lambda _news: None
        self._limits = limits
        self._clock = clock
        self._allowances: dict[Kind, _PerAddress] = {
            "rooms": _PerAddress(limits.rooms_per_address_hour, 3600),
            "names": _PerAddress(limits.rooms_per_address_hour, 3600),
            "guesses": _PerAddress(limits.wrong_codes_per_address_minute, 60),
        }
        self._connections: dict[str, int] = {}
        self._on_other_nodes: dict[str, dict[str, int]] = {}

    def address(self, request: web.Request) -> str | None:
        address = read_address(request.remote)
        if address is None:
            return None
        proxied = "X-Forwarded-For" in request.headers or "Forwarded" in request.headers
        if address.is_loopback and not proxied and not self._limits.loopback:
            return None
        # One household has a whole /64.
        return str(
            ipaddress.IPv6Network((int(address), 64), strict=False)
            if address.version == 6
            else address
        )

    def check(self, kind: Kind, address: str | None) -> None:
        """Raises `OverLimit` if the address has used up its allowance."""
        now = self._clock.now()
        if address and self._allowances[kind].of(address, now).left(now) < 1:
            raise OverLimit(_USED_UP[kind])

    def spend(self, kind: Kind, address: str | None) -> None:
        """Raises `OverLimit`."""
        self.check(kind, address)
        if address:
            self._take(kind, address)
            self.tell(Spent(kind, address))

    def _take(self, kind: Kind, address: str) -> None:
        now = self._clock.now()
        self._allowances[kind].of(address, now).take(now)

    def connections(self, address: str) -> int:
        nodes = (self._connections, *self._on_other_nodes.values())
        return sum(node.get(address, 0) for node in nodes)

    @contextmanager
    def connection(self, address: str | None) -> Iterator[None]:
        if not address:
            yield
            return
        if self.connections(address) >= self._limits.connections_per_address:
            raise OverLimit("There are too many connections from your address. Close some tabs.")
        self._count(address, +1)
        try:
            yield
        finally:
            self._count(address, -1)

    def _count(self, address: str, change: int) -> None:
        count = self._connections[address] = self._connections.get(address, 0) + change
        if not count:
            del self._connections[address]
        self.tell(Connected({address: count}, whole=False))

    def tell_all(self) -> None:
        """Make up for news that was lost, or that a new node missed."""
        self.tell(Connected(self._connections.copy(), whole=True))

    def hear(self, node: str, news: Spent | Connected) -> None:
        if isinstance(news, Spent):
            self._take(news.kind, news.address)
        elif news.whole:
            self._on_other_nodes[node] = news.counts
        else:
            self._on_other_nodes.setdefault(node, {}).update(news.counts)

    def forget(self, node: str) -> None:
        self._on_other_nodes.pop(node, None)
