"""Limits on what one address or one connection may ask."""

import ipaddress
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

from passgo.server.clock import Clock
from passgo.server.config import Limits

LARGEST_MESSAGE = 16 * 1024
_PRUNE_ABOVE = 10_000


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


class Gate:
    """The limits per address. An address of None is exempt."""

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._limits = limits
        self._clock = clock
        self._rooms = _PerAddress(limits.rooms_per_address_hour, 3600)
        self._guesses = _PerAddress(limits.wrong_codes_per_address_minute, 60)
        self._connections: Counter[str] = Counter()

    def address(self, request: web.Request) -> str | None:
        try:
            address = ipaddress.ip_address(request.remote or "")
        except ValueError:
            return None
        if isinstance(address, ipaddress.IPv6Address) and address.ipv4_mapped:
            address = address.ipv4_mapped
        proxied = "X-Forwarded-For" in request.headers or "Forwarded" in request.headers
        if address.is_loopback and not proxied and not self._limits.loopback:
            return None
        # One household has a whole /64.
        return str(
            ipaddress.ip_network((address, 64), strict=False) if address.version == 6 else address
        )

    def open_room(self, address: str | None) -> None:
        now = self._clock.now()
        if address and not self._rooms.of(address, now).take(now):
            raise OverLimit("Too many rooms have been opened from your address. Try again later.")

    def may_guess(self, address: str | None) -> bool:
        now = self._clock.now()
        return not address or self._guesses.of(address, now).left(now) >= 1

    def guessed_wrong(self, address: str | None) -> None:
        if address:
            now = self._clock.now()
            self._guesses.of(address, now).take(now)

    @contextmanager
    def connection(self, address: str | None) -> Iterator[None]:
        if not address:
            yield
            return
        if self._connections[address] >= self._limits.connections_per_address:
            raise OverLimit("There are too many connections from your address. Close some tabs.")
        self._connections[address] += 1
        try:
            yield
        finally:
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]
