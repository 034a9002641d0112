"""Reviews, kept for as long as their rooms."""

from collections.abc import Sequence

from passgo.server.store.checksum import checksum, is_intact
from passgo.server.store.rows import Query, Statement, Transaction


class Reviews:
    def __init__(self, read: Query, write: Transaction) -> None:
        self._read = read
        self._write = write

    async def kept(self, code: str, edition: str) -> bytes | None:
        """A damaged one is as good as none, since it can be made again."""
        sql = "SELECT review, checksum FROM reviews WHERE code = $1 AND edition = $2"
        rows = await self._read(sql, code, edition)
        return bytes(rows[0][0]) if rows and is_intact(*rows[0]) else None

    async def keep(
        self, code: str, edition: str, review: bytes, game: str, accuracies: Sequence[float | None]
    ) -> None:
        """Also enters the accuracies in the results of that game."""
        entries: list[Statement] = [
            (
                (
                    "UPDATE results SET accuracy = $3"
                    " WHERE game = $1 AND entry = $2 AND person IS NOT NULL"
                ),
                game,
                seat,
                accuracy,
            )
            for seat, accuracy in enumerate(accuracies)
            if accuracy is not None
        ]
        kept = (
            "INSERT INTO reviews SELECT code, $2, $3, $4 FROM rooms WHERE code = $1"
            " ON CONFLICT (code) DO UPDATE SET edition = $2, checksum = $3, review = $4"
        )
        await self._write([(kept, code, edition, checksum(review), review), *entries])

    async def unreviewed(self, person: str = "") -> list[str]:
        """The rooms whose results lack accuracies, a person's or else all."""
        if not person:
            return [code for (code,) in await self._read("SELECT code FROM unreviewed")]
        sql = (
            "SELECT code FROM unreviewed WHERE EXISTS"
            " (SELECT 1 FROM results WHERE results.game = unreviewed.game AND person = $1)"
        )
        return [code for (code,) in await self._read(sql, person)]

    async def is_unreviewed(self, code: str) -> bool:
        return bool(await self._read("SELECT 1 FROM unreviewed WHERE code = $1", code))

    async def cross_off(self, code: str) -> None:
        await self._write([("DELETE FROM unreviewed WHERE code = $1", code)])
