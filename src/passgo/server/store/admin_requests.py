"""What `passgo admin` asks of the nodes, and their answers. It needs no port of theirs."""

import secrets
from typing import Literal, NamedTuple

import msgspec

from passgo.server.store.rows import Query, Transaction

Verb = Literal["end", "delete", "expel", "links"]

#: By now nobody is waiting for it.
_STALE_SECONDS = 600


class AdminRequest(NamedTuple):
    id: str
    verb: Verb
    code: str


class SeatLink(msgspec.Struct):
    name: str
    link: str


class AdminAnswer(msgspec.Struct):
    error: str | None = None
    links: list[SeatLink] = []


class AdminRequests:
    def __init__(self, read: Query, write: Transaction) -> None:
        self._read = read
        self._write = write

    async def add(self, verb: Verb, code: str, date: float) -> str:
        key = secrets.token_hex(8)
        await self._write(
            [
                ("DELETE FROM admin_requests WHERE date < $1", date - _STALE_SECONDS),
                ("INSERT INTO admin_requests VALUES ($1, $2, $3, $4, NULL)", key, verb, code, date),
            ]
        )
        return key

    async def waiting(self) -> list[AdminRequest]:
        rows = await self._read(
            "SELECT id, verb, code FROM admin_requests WHERE answer IS NULL ORDER BY date"
        )
        return [AdminRequest(*row) for row in rows]

    async def answer(self, key: str, answer: AdminAnswer) -> None:
        sql = "UPDATE admin_requests SET answer = $2 WHERE id = $1 AND answer IS NULL"
        await self._write([(sql, key, msgspec.json.encode(answer).decode())])

    async def answer_to(self, key: str) -> AdminAnswer | None:
        rows = await self._read(
            "SELECT answer FROM admin_requests WHERE id = $1 AND answer IS NOT NULL", key
        )
        return msgspec.json.decode(rows[0][0], type=AdminAnswer) if rows else None

    async def remove(self, key: str) -> None:
        await self._write([("DELETE FROM admin_requests WHERE id = $1", key)])
