"""Who is banned, and which devices have given the password."""

from passgo.server.store.errors import Damaged
from passgo.server.store.identities import Identities
from passgo.server.store.rows import Query, Transaction


class Access:
    """A ban has a row for the person, and one for each device that had their identity."""

    def __init__(self, read: Query, write: Transaction) -> None:
        self._read = read
        self._write = write

    async def standing(self, device: str) -> tuple[str, bool]:
        """The device's person, and whether it is banned."""
        try:
            ((person, banned),) = await self._read(
                "SELECT who, EXISTS (SELECT 1 FROM bans WHERE device IN ($1, who)) FROM (SELECT"
                " coalesce((SELECT person FROM devices WHERE device = $1), $1) AS who) AS found",
                device,
            )
        except Damaged:
            return await Identities(self._read, self._write).person_at(device), False
        return str(person), bool(banned)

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
