"""Who is banned, and which devices have given the password."""

from collections.abc import Sequence

from passgo.server.store.rows import Query, Transaction

_DEVICES_AT_ONCE = 200


class Access:
    """A ban has a row for the person, and one for each device that had their identity.

    Damage here is never passed over, since a row that cannot be read may shut someone out.
    """

    def __init__(self, read: Query, write: Transaction, *, shared: bool) -> None:
        self._read = read
        self._write = write
        self._shared = shared

    async def standing(self, device: str) -> tuple[str, bool]:
        """The device's person, and whether it is banned."""
        return (await self.standings([device]))[device]

    async def standings(self, devices: Sequence[str]) -> dict[str, tuple[str, bool]]:
        found: dict[str, tuple[str, bool]] = {}
        for start in range(0, len(devices), _DEVICES_AT_ONCE):
            some = devices[start : start + _DEVICES_AT_ONCE]
            asked = ", ".join(f"(CAST(${at + 1} AS text))" for at in range(len(some)))
            rows = await self._read(
                "SELECT column1, coalesce(person, column1), EXISTS (SELECT 1 FROM bans"
                " WHERE bans.device IN (column1, devices.person))"
                f" FROM (VALUES {asked}) AS asked LEFT JOIN devices ON device = column1",
                *some,
            )
            found |= {device: (person, bool(banned)) for device, person, banned in rows}
        return found

    async def changes(self) -> int:
        """It grows with each change to who is who, or who is banned."""
        return int((await self._read("SELECT changes FROM access_tally"))[0][0])

    async def all_follow(self, changes: int) -> bool:
        """Whether every node of a cluster has acted on this many changes."""
        behind = "SELECT 1 FROM leases WHERE expires > now() AND followed < $1"
        return not (self._shared and await self._read(behind, changes))

    async def note_deleted(self, code: str) -> None:
        """So that the room does not come back from a backup."""
        await self._write([("INSERT INTO deleted VALUES ($1) ON CONFLICT DO NOTHING", code)])

    async def was_deleted(self, code: str) -> bool:
        return bool(await self._read("SELECT 1 FROM deleted WHERE code = $1", code))

    async def banned(self) -> dict[str, str]:
        """Each one's name, by person, oldest ban first."""
        return dict(
            await self._read("SELECT person, name FROM bans WHERE device = person ORDER BY date")
        )

    async def ban(self, person: str, name: str, date: float) -> None:
        theirs = "SELECT device FROM devices WHERE person = $1 UNION SELECT $1"
        insert = (
            f"INSERT INTO bans SELECT device, $1, $2, $3 FROM ({theirs}) AS theirs WHERE TRUE"
            " ON CONFLICT DO NOTHING"
        )
        lock = f"DELETE FROM unlocked WHERE device IN ({theirs})"
        await self._write([(insert, person, name, date), (lock, person)])

    async def unban(self, person: str) -> None:
        await self._write([("DELETE FROM bans WHERE person = $1", person)])

    async def proof_of(self, device: str) -> str | None:
        rows = await self._read("SELECT proof FROM unlocked WHERE device = $1", device)
        return str(rows[0][0]) if rows else None

    async def set_proof(self, device: str, proof: str) -> None:
        sql = "INSERT INTO unlocked VALUES ($1, $2) ON CONFLICT (device) DO UPDATE SET proof = $2"
        await self._write([(sql, device, proof)])
