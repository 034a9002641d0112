"""Requests for whichever node runs a room, and their answers.

They come from `passgo admin`, which so needs no port of theirs, or follow from what a person did.
"""

import secrets
from typing import Literal, NamedTuple

import msgspec

from passgo.server.store.rows import Query, Statement, Transaction

#: Nobody waits for the answer to these. Each stays until it is done, over a restart too.
Chore = Literal["forget", "void_links"]
Verb = Literal["end", "delete", "expel", "links"] | Chore

#: By now nobody is waiting for it.
_STALE_SECONDS = 600


class AdminRequest(NamedTuple):
    id: str
    verb: Verb
    code: str

    @property
    def person(self) -> str:
        """Whose chore it is."""
        return self.id.removesuffix(self.verb + self.code)


class SeatLink(msgspec.Struct):
    name: str
    link: str


class AdminAnswer(msgspec.Struct):
    error: str | None = None
    links: list[SeatLink] = []


def in_rooms_of(person: str, chore: Chore) -> Statement:
    """What asks for a chore in each of a person's rooms. With no date, it never goes stale."""
    sql = (
        "INSERT INTO admin_requests SELECT person || $2 || code, $2, code, 0, NULL FROM places"
        " WHERE person = $1 ON CONFLICT DO NOTHING"
    )
    return sql, person, chore


class AdminRequests:
    def __init__(self, read: Query, write: Transaction) -> None:
        self._read = read
        self._write = write

    async def add(self, verb: Verb, code: str, date: float) -> str:
        key = secrets.token_hex(8)
        await self._write(
            [
                ("DELETE FROM admin_requests WHERE date > 0 AND date < $1", date - _STALE_SECONDS),
                ("INSERT INTO admin_requests VALUES ($1, $2, $3, $4, NULL)", key, verb, code, date),
            ]
        )
        return key

    async def waiting(self) -> list[AdminRequest]:
        rows = await self._read(
            "SELECT id, verb, code FROM admin_requests WHERE answer IS NULL ORDER BY date"
        )
        return [AdminRequest(*row) for row in rows]

    async def has_chores_of(self, person: str) -> bool:
        return bool(await self._read("SELECT 1 FROM admin_requests WHERE id LIKE $1", f"{person}%"))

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
