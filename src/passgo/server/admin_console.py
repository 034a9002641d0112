"""The operator's side of `passgo admin`. Each method may raise `StoreError`."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import AsyncIterator
from pathlib import Path

from passgo.rooms import snapshot
from passgo.rooms.people.lookalike_names import look_alike
from passgo.rooms.room_context import RoomResources
from passgo.rooms.state import RoomState
from passgo.server.clock import Clock
from passgo.server.config import Cluster, Config
from passgo.server.run import CannotServe, open_store
from passgo.server.runtime.hub import Hub
from passgo.server.runtime.room_requests import ANSWER_SECONDS, LOOK_SECONDS
from passgo.server.store import StoreError, admin_connection
from passgo.server.store.admin_requests import AdminAnswer, Verb


class Console:
    def __init__(self, db: admin_connection.Outside, folder: Path, database: str | None) -> None:
        self.db = db
        self._folder = folder
        self._cluster = Cluster(database, "") if database else None

    async def state(self, code: str) -> RoomState:
        if stored := await self.db.room(code):
            return snapshot.read(stored.snapshot)[0]
        raise StoreError(f"there is no room {code}")

    async def ask(self, verb: Verb, code: str) -> AdminAnswer:
        """Have the room's node do something. With no server running, do it here."""
        requests = self.db.requests
        key, give_up = (
            await requests.add(verb, code, time.time()),
            time.monotonic() + ANSWER_SECONDS,
        )
        try:
            while not (answer := await requests.answer_to(key)):
                if time.monotonic() > give_up:
                    raise StoreError(f"the server did not answer in {ANSWER_SECONDS:.0f} s")
                if not await self.db.is_served():
                    await self._serve_requests()
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            await requests.remove(key)
        if answer.error:
            raise StoreError(answer.error)
        return answer

    async def _serve_requests(self) -> None:
        try:
            store = await open_store(
                self._folder, Config(cluster=self._cluster), secrets.token_hex(8)
            )
        except CannotServe as error:
            raise StoreError(str(error)) from None
        hub = Hub(store, Config(), Clock(), RoomResources())
        try:
            await hub.admin.catch_up()
            await hub.idle()
        finally:
            await hub.stop()
            await store.close()

    async def ban(self, code: str, who: str) -> str:
        """`who` is a member's name or number. Returns their name."""
        members = (await self.state(code)).members
        numbered = [member for key, member in members.items() if str(key) == who]
        named = [member for member in members.values() if look_alike(member.name, who)]
        found = {member.person: member.name for member in numbered + named}
        if len(found) != 1:
            fault = "means two people" if found else "is nobody"
            raise StoreError(f"{who} {fault} in room {code}. See: passgo admin people {code}")
        ((person, name),) = found.items()
        await self.db.access.ban(person, name, time.time())
        changes = await self.db.access.changes()
        await self.ask("expel", code)
        # A node that has died is not waited for once its lease has ended.
        while not await self.db.access.all_follow(changes):  # noqa: ASYNC110
            await asyncio.sleep(LOOK_SECONDS)
        return name

    async def unban(self, who: str) -> str:
        """`who` is a banned person's name or id. Returns their name."""
        banned = await self.db.access.banned()
        found = [p for p, name in banned.items() if who == short_id(p) or look_alike(name, who)]
        if len(found) != 1:
            fault = "means several people, so give an id" if found else "is not banned"
            raise StoreError(f"{who} {fault}. See: passgo admin bans")
        await self.db.access.unban(found[0])
        return banned[found[0]]


def short_id(person: str) -> str:
    return person[:10]


@contextlib.asynccontextmanager
async def opened(folder: Path, database: str | None) -> AsyncIterator[Console]:
    async with (
        admin_connection.open_postgres(database)
        if database
        else admin_connection.open_sqlite(folder) as db
    ):
        yield Console(db, folder, database)
