"""Taking turns at one thing, so that nobody's many requests starve another's few."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from passgo.server.errors import OverLimit
from passgo.text.phrase import phrase

BUSY = phrase("error.busy")
YOURS_FIRST = phrase("error.yours_first")

_MOST = 128
_MOST_OF_AN_ADDRESS = 64
_MOST_OF_A_PERSON = 32


class Asker(NamedTuple):
    """A cookie can be made up, so turns go round the addresses, and then the people at each."""

    address: str | None = None
    person: str | None = None


@dataclass(eq=False)
class _Ticket:
    asker: Asker
    called: asyncio.Event = field(default_factory=asyncio.Event)


class FairQueue:
    def __init__(self) -> None:
        #: In order of arrival, with the one whose turn it is.
        self._tickets: list[_Ticket] = []
        #: The number of the latest turn of each address and asker that is in the queue.
        self._served: dict[Asker | str | None, float] = {}
        self._turns = 0

    @asynccontextmanager
    async def turn(self, asker: Asker) -> AsyncIterator[None]:
        """Raises `OverLimit` if the queue, or the asker's share of it, is full."""
        self._check_space(asker)
        ticket = _Ticket(asker)
        self._tickets.append(ticket)
        try:
            if len(self._tickets) == 1:
                self._call_next()
            await ticket.called.wait()
            yield
        finally:
            self._tickets.remove(ticket)
            if ticket.called.is_set():
                self._call_next()

    def _check_space(self, asker: Asker) -> None:
        askers = [ticket.asker for ticket in self._tickets]
        if any(asker) and askers.count(asker) >= _MOST_OF_A_PERSON:
            raise OverLimit(YOURS_FIRST)
        neighbours = sum(other.address == asker.address for other in askers)
        if len(askers) >= _MOST or (asker.address and neighbours >= _MOST_OF_AN_ADDRESS):
            raise OverLimit(BUSY)

    def _call_next(self) -> None:
        # A newcomer goes behind those who were waiting, but ahead of whoever was just served.
        served = self._served = {
            key: self._served.get(key, self._turns - 0.5)
            for ticket in self._tickets
            for key in (ticket.asker.address, ticket.asker)
        }
        if self._tickets:
            ticket = min(self._tickets, key=lambda t: (served[t.asker.address], served[t.asker]))
            self._turns += 1
            served[ticket.asker.address] = served[ticket.asker] = self._turns
            ticket.called.set()
