"""Limits on what one address or one connection may ask."""

import ipaddress
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

import msgspec
from aiohttp import web

from passgo.server.addresses import has_proxy_headers, read_address
from passgo.server.clock import Clock
from passgo.server.config import Limits
from passgo.server.errors import OverLimit
from passgo.text.phrase import Phrase, phrase

LARGEST_MESSAGE = 16 * 1024
_PRUNE_ABOVE = 10_000
_CHAT_BURST_SECONDS = 20
#: This many reactions at once, and then one in each of these spells.
_REACTION_BURST = 3
_REACTION_SECONDS = 5
#: Other nodes hear of what an address stores in steps of this size, not move by move.
_TOLD_BYTES = 64 * 1024
_NAME_BYTES = 256
#: One address may ask for as many analyses as this many people, who may be a class.
_PEOPLE_ANALYSING = 40
#: The limits are set for a party, and a whole hall may share an address. So this many tables of
#: an event count as one room, and this many of the bytes that they store as one byte.
_TABLES_A_ROOM = 4
EVENT_BYTES_A_BYTE = 8

Kind = Literal["rooms", "names", "guesses", "passwords"]
_USED_UP: dict[Kind, Phrase] = {
    "rooms": phrase("limit.rooms"),
    "names": phrase("limit.names"),
    "guesses": phrase("limit.guesses"),
    "passwords": phrase("limit.passwords"),
}
Habit = Literal["chat", "reactions", "changes", "analyses"]
_TOO_FAST: dict[Habit, Phrase] = {
    "chat": phrase("limit.chat"),
    "reactions": phrase("limit.reactions"),
    "changes": phrase("limit.changes"),
    "analyses": phrase("limit.changes"),
}
Purpose = Literal["extras", "moves", "entering"]
#: The share of an address's storage that must be left. Games under way are the last to stop.
_RESERVE: dict[Purpose, float] = {"extras": 0.25, "moves": 0, "entering": -0.01}
_STORED_TOO_MUCH = phrase("limit.storage")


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

    def owe(self, amount: int, now: float) -> None:
        """Take an amount that is known only afterwards. The balance may go negative."""
        self._left = self.left(now) - amount

    def unused(self, now: float) -> bool:
        return self.left(now) == self._size


class _Allowances:
    """One for each address or person. Those that have refilled are forgotten."""

    def __init__(self, size: int, seconds: float) -> None:
        self._size, self._seconds = size, seconds
        self._allowances: dict[str, Allowance] = {}
        self._prune_above = _PRUNE_ABOVE

    def of(self, key: str, now: float) -> Allowance:
        if len(self._allowances) > self._prune_above:
            self._allowances = {k: a for k, a in self._allowances.items() if not a.unused(now)}
            self._prune_above = max(_PRUNE_ABOVE, 2 * len(self._allowances))
        if key not in self._allowances:
            self._allowances[key] = Allowance(self._size, self._seconds, now)
        return self._allowances[key]


class Spent(msgspec.Struct, tag=True, array_like=True):
    """News for the other nodes: an address took one token from an allowance."""

    kind: Kind
    address: str


class Stored(msgspec.Struct, tag=True, array_like=True):
    """News for the other nodes: an address stored this many bytes."""

    address: str
    size: int


class Connected(msgspec.Struct, tag=True, array_like=True):
    """News for the other nodes: how many sockets these addresses have here."""

    counts: dict[str, int]
    #: Whether all other addresses have none.
    whole: bool


News = Spent | Stored | Connected


class RateLimiter:
    """The limits per address and per person. An address of None is exempt.

    Each node counts for itself and tells the others, so no request waits on Redis.
    """

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self.tell: Callable[[News], None] = lambda _news: None
        self._limits = limits
        self._clock = clock
        self._allowances: dict[Kind, _Allowances] = {
            "rooms": _Allowances(limits.rooms_per_address_hour, 3600),
            "names": _Allowances(limits.rooms_per_address_hour, 3600),
            "guesses": _Allowances(limits.wrong_codes_per_address_minute, 60),
            "passwords": _Allowances(limits.wrong_passwords_per_address_minute, 60),
        }
        burst = math.ceil(limits.chat_per_minute * _CHAT_BURST_SECONDS / 60)
        self._habits: dict[Habit, _Allowances] = {
            "chat": _Allowances(burst, 60 * burst / limits.chat_per_minute),
            "reactions": _Allowances(_REACTION_BURST, _REACTION_BURST * _REACTION_SECONDS),
            "changes": _Allowances(limits.changes_per_minute, 60),
            "analyses": _Allowances(_PEOPLE_ANALYSING * limits.changes_per_minute, 60),
        }
        self._daily_bytes = limits.stored_mib_per_address_day * 1024 * 1024
        self._storage = _Allowances(self._daily_bytes, 86_400)
        self._untold: dict[str, int] = {}
        self._connections: dict[str, int] = {}
        self._on_other_nodes: dict[str, dict[str, int]] = {}

    def address(self, request: web.Request) -> str | None:
        address = read_address(request.remote)
        if address is None:
            return None
        if address.is_loopback and not has_proxy_headers(request) and not self._limits.loopback:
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

    def guessed(self, address: str | None, *, right: bool) -> None:
        """Raises `OverLimit` after too many wrong codes, even for a right one."""
        (self.check if right else self.spend)("guesses", address)

    def spend_on_a_round(self, tables: int, address: str | None) -> None:
        """For a round that has begun, so it takes no more than is left."""
        with suppress(OverLimit):
            for _ in range(math.ceil(tables / _TABLES_A_ROOM)):
                self.spend("rooms", address)

    def _take(self, kind: Kind, address: str) -> None:
        now = self._clock.now()
        self._allowances[kind].of(address, now).take(now)

    def pace(self, habit: Habit, person: str, code: str = "") -> None:
        """Raises `OverLimit`. By person and room, so that a new socket is no way round it."""
        now = self._clock.now()
        if not self._habits[habit].of(f"{person} {code}", now).take(now):
            raise OverLimit(_TOO_FAST[habit])

    def may_store(self, purpose: Purpose, address: str | None) -> bool:
        now, reserve = self._clock.now(), _RESERVE[purpose] * self._daily_bytes
        return not address or self._storage.of(address, now).left(now) > reserve

    def check_storage(self, purpose: Purpose, address: str | None) -> None:
        """Raises `OverLimit`."""
        if not self.may_store(purpose, address):
            raise OverLimit(_STORED_TOO_MUCH)

    def stored(self, size: int, address: str | None) -> None:
        if not address:
            return
        self._owe(size, address)
        untold = self._untold.pop(address, 0) + size
        if untold >= _TOLD_BYTES or len(self._untold) >= _PRUNE_ABOVE:
            self.tell(Stored(address, untold))
        else:
            self._untold[address] = untold

    def _owe(self, size: int, address: str) -> None:
        now = self._clock.now()
        self._storage.of(address, now).owe(size, now)

    def spend_on_a_name(self, address: str | None) -> None:
        """Raises `OverLimit`, since a made-up cookie costs nothing and each name is a row."""
        self.check_storage("extras", address)
        self.spend("names", address)
        self.stored(_NAME_BYTES, address)

    def connections(self, address: str) -> int:
        nodes = (self._connections, *self._on_other_nodes.values())
        return sum(node.get(address, 0) for node in nodes)

    @contextmanager
    def connection(self, address: str | None) -> Iterator[None]:
        if not address:
            yield
            return
        if self.connections(address) >= self._limits.connections_per_address:
            raise OverLimit(phrase("limit.connections"))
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
        while self._untold:
            self.tell(Stored(*self._untold.popitem()))

    def hear(self, node: str, news: News) -> None:
        if isinstance(news, Spent):
            self._take(news.kind, news.address)
        elif isinstance(news, Stored):
            self._owe(news.size, news.address)
        elif news.whole:
            self._on_other_nodes[node] = news.counts
        else:
            self._on_other_nodes.setdefault(node, {}).update(news.counts)

    def forget(self, node: str) -> None:
        self._on_other_nodes.pop(node, None)
