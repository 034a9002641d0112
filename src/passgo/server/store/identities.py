"""Identity links, and the devices that have used them. Keys and devices are kept as hashes."""

import secrets
from typing import NamedTuple

from passgo.server.store.admin_requests import in_rooms_of
from passgo.server.store.careers import forgetting
from passgo.server.store.rows import Query, Statement, Transaction


class Sharing(NamedTuple):
    has_link: bool
    other_devices: int
    borrowed: bool


class Identities:
    """A device with no row is the person of its own hash."""

    def __init__(self, read: Query, write: Transaction) -> None:
        self._read = read
        self._write = write

    async def sharing(self, person: str, device: str) -> Sharing:
        linked = await self._read("SELECT 1 FROM links WHERE person = $1", person)
        rows = await self._read("SELECT device, own FROM devices WHERE person = $1", person)
        own = dict(rows)
        return Sharing(bool(linked), len(own.keys() - {device}), own.get(device, person) != person)

    async def set_link(self, person: str, device: str, key: str) -> None:
        """Any earlier link stops working."""
        await self._write(
            [
                # The row lets another device sign this one out.
                ("INSERT INTO devices VALUES ($1, $1, $1) ON CONFLICT DO NOTHING", device),
                (
                    "INSERT INTO links VALUES ($1, $2) ON CONFLICT (person) DO UPDATE SET key = $2",
                    person,
                    key,
                ),
            ]
        )

    async def owner_of(self, key: str) -> str | None:
        rows = await self._read("SELECT person FROM links WHERE key = $1", key)
        return str(rows[0][0]) if rows else None

    async def use_link(self, device: str, key: str) -> None:
        """In one statement, so that a link which is being revoked lets nobody in."""
        sql = (
            "INSERT INTO devices SELECT $1, person, $1 FROM links WHERE key = $2"
            " ON CONFLICT (device) DO UPDATE SET person = excluded.person"
        )
        await self._write([(sql, device, key)])

    async def give_back(self, device: str) -> None:
        await self._write([("UPDATE devices SET person = own WHERE device = $1", device)])

    async def revoke(self, person: str, device: str) -> None:
        """End the link, and leave the identity to this device alone."""
        await self._write([*_signing_out(person, but=device), in_rooms_of(person, "void_links")])

    async def forget(self, person: str, device: str) -> None:
        """Delete all that is the person's. Each of their devices is then someone else."""
        row = ("INSERT INTO devices VALUES ($1, $1, $1) ON CONFLICT DO NOTHING", device)
        await self._write([row, *_signing_out(person, but=""), *forgetting(person)])


def _signing_out(person: str, but: str) -> list[Statement]:
    stranger = secrets.token_hex(32)
    return [
        ("DELETE FROM links WHERE person = $1", person),
        ("UPDATE devices SET own = $3 WHERE own = $1 AND device <> $2", person, but, stranger),
        ("UPDATE devices SET person = own WHERE person = $1 AND device <> $2", person, but),
    ]
