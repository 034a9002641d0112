"""The store for several nodes: PostgreSQL holds the rooms, and says who may run each."""

from collections.abc import Awaitable, Callable, Sequence

from passgo.server.store import Damaged, Elsewhere, Outdated, Rows, Store, StoredRoom, StoreError
from passgo.server.store.group_commit import Commits
from passgo.server.store.node_lease import Lease
from passgo.server.store.postgres_pool import (
    LOST_ACCESS_ROWS,
    Pool,
    connected,
    has_lost_access_rows,
)
from passgo.server.store.room_version import Version
from passgo.server.store.rows import Statement

_CONNECTIONS = 4
_SAVES_AT_ONCE = 500
_FIELDS = ", ".join(Version._fields)
_SAVE = (
    f"SELECT CASE WHEN NOT save_room($1, {_FIELDS.removesuffix(', effects, wake_at')}) THEN false"
    " ELSE after_save(code, number, effects, wake_at) END"
    " FROM unnest($2::text[], $3::int[], $4::text[], $5::int[],"
    " $6::float8[], $7::bytea[], $8::bytea[], $9::bytea[], $10::bytea[], $11::bytea[], $12::text[],"
    " $13::bytea[], $14::int[], $15::int[], $16::int[], $17::text[], $18::float8[])"
    f" WITH ORDINALITY AS given ({_FIELDS}, place) ORDER BY place"
)
#: PostgreSQL takes a zeroed page for an empty one, so the rooms on it vanish without an error.
_LOST = "FROM setups WHERE NOT EXISTS (SELECT FROM rooms WHERE rooms.code = setups.code)"


class PostgresStore(Store):
    _RUNNING = "EXISTS (SELECT FROM leases WHERE id = lease AND expires > now())"
    _SHARED = True

    def __init__(self, node: str, lease_seconds: float, pools: list[Pool]) -> None:
        self._node = node
        # Separate pools, so that readers cannot starve the saves or the lease.
        self._pool, self._saves, renewals = pools
        self._lease = Lease(renewals, node, lease_seconds, lambda: self.on_lapse())  # noqa: PLW0108
        self._commits = Commits(self._commit, _SAVES_AT_ONCE)

    @classmethod
    async def open(
        cls,
        url: str,
        node: str,
        lease_seconds: float,
        back_up: Callable[[], Awaitable[object]] | None = None,
    ) -> "PostgresStore":
        """Calls `back_up` before a migration. Raises `StoreError`."""
        async with connected(url, back_up=back_up) as db:
            if await has_lost_access_rows(db):
                raise Damaged(LOST_ACCESS_ROWS)
            pools = [await Pool.open(url, size) for size in (_CONNECTIONS, 1, 1)]
        store = cls(node, lease_seconds, pools)
        await store._lease.start()
        return store

    async def _read(self, sql: str, *values: object) -> Rows:
        return await self._pool.run(sql, *values)

    async def _write(self, sql: str, *values: object) -> int:
        return len(await self._pool.run(f"{sql} RETURNING 1", *values))

    async def _write_together(self, statements: Sequence[Statement]) -> None:
        await self._pool.run_together(statements)

    @property
    def ready(self) -> bool:
        return self._lease.id is not None

    async def save(self, version: Version) -> None:
        await self._commits.add(version)

    async def _commit(self, versions: list[Version]) -> list[Outdated | None]:
        rows = await self._saves.run(_SAVE, self._lease.id, *zip(*versions, strict=True))
        return [
            None if done else Outdated(f"this node may not save version {v.number} of {v.code}")
            for v, (done,) in zip(versions, rows, strict=True)
        ]

    async def load(self, code: str) -> StoredRoom | None:
        room = await super().load(code)
        if room is None:
            await self._check_not_lost(code)
        return room

    async def _check_not_lost(self, code: str) -> None:
        if await self._read(f"SELECT {_LOST} AND code = $1", code):
            raise Damaged("its snapshot is missing")

    async def claim(self, code: str) -> StoredRoom | None:
        while holders := await self._read(
            "SELECT lease, node FROM rooms LEFT JOIN leases ON id = lease AND expires > now()"
            " WHERE code = $1",
            code,
        ):
            (seen, node), mine = holders[0], self._lease.id
            if node not in (None, self._node):
                raise Elsewhere(node)
            if mine is None:
                raise StoreError("this node has no lease")
            claimed = await self._write(
                "UPDATE rooms SET lease = $2 WHERE code = $1 AND lease IS NOT DISTINCT FROM $3",
                code,
                mine,
                seen,
            )
            # Read apart from the claim, which must hold even if the snapshot cannot be read.
            room = await self.load(code) if claimed else None
            if room and mine == self._lease.id:
                return room
        await self._check_not_lost(code)
        return None

    async def release(self, code: str) -> None:
        await self._write(
            "UPDATE rooms SET lease = NULL WHERE code = $1 AND lease = $2", code, self._lease.id
        )

    async def delete(self, code: str) -> None:
        await self._write(
            f"DELETE FROM rooms WHERE code = $1 AND lease = $2 AND {self._RUNNING}",
            code,
            self._lease.id,
        )

    async def note_followed(self, changes: int) -> None:
        await self._write("UPDATE leases SET followed = $2 WHERE id = $1", self._lease.id, changes)

    async def rooms_running(self) -> int:
        rows = await self._read(f"SELECT count(*) FROM rooms WHERE {self._RUNNING}")
        return int(rows[0][0])

    async def close(self) -> None:
        await self._commits.finish()
        await self._lease.end()
        self._pool.close()
        self._saves.close()
