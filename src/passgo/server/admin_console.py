"""What `passgo admin` and the host's page do to rooms and people. All may raise `StoreError`."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import msgspec

from passgo.rooms import snapshot
from passgo.rooms.people.lookalike_names import look_alike
from passgo.rooms.state import RoomState
from passgo.server.runtime.room_requests import ANSWER_SECONDS, LOOK_SECONDS
from passgo.server.store import StoreError
from passgo.server.store.admin_requests import AdminAnswer, Verb
from passgo.server.store.admin_tables import AdminTables


class NoSuchRoom(StoreError):
    def __init__(self, code: str) -> None:
        super().__init__(f"there is no room {code}")


class RoomPerson(msgspec.Struct):
    number: int
    name: str
    plays: bool
    hosts: bool
    #: They are whoever asked.
    you: bool


class Ban(msgspec.Struct):
    id: str
    name: str


class Console:
    def __init__(self, db: AdminTables, hurry: Callable[[], Awaitable[None]]) -> None:
        """`hurry` is called while a request waits, and may meet it."""
        self.db = db
        self._hurry = hurry

    async def state(self, code: str) -> RoomState:
        if stored := await self.db.room(code):
            return snapshot.read(stored.snapshot)[0]
        raise NoSuchRoom(code)

    async def people(self, code: str, asker: str | None = None) -> list[RoomPerson]:
        state = await self.state(code)
        return [
            RoomPerson(
                number,
                member.name,
                state.seat_of(number) is not None,
                number == state.host,
                member.person == asker,
            )
            for number, member in state.members.items()
        ]

    async def ask(self, verb: Verb, code: str) -> AdminAnswer:
        """Have the room's node do something."""
        if not await self.db.has_room(code):
            raise NoSuchRoom(code)
        requests = self.db.requests
        key, give_up = (
            await requests.add(verb, code, time.time()),
            time.monotonic() + ANSWER_SECONDS,
        )
        try:
            while not (answer := await requests.answer_to(key)):
                if time.monotonic() > give_up:
                    raise StoreError(f"the server did not answer in {ANSWER_SECONDS:.0f} s")
                await self._hurry()
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            await requests.remove(key)
        if answer.error:
            raise StoreError(answer.error)
        return answer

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
        await self.ban_person(code, person, name)
        return name

    async def ban_person(self, code: str, person: str, name: str) -> None:
        await self.db.access.ban(person, name, time.time())
        changes = await self.db.access.changes()
        await self.ask("expel", code)
        # A node that has died is not waited for once its lease has ended.
        while not await self.db.access.all_follow(changes):  # noqa: ASYNC110
            await asyncio.sleep(LOOK_SECONDS)

    async def bans(self) -> list[Ban]:
        banned = await self.db.access.banned()
        return [Ban(_short_id(person), name) for person, name in banned.items()]

    async def unban(self, who: str) -> str:
        """`who` is a banned person's name or id. Returns their name."""
        found = [ban for ban in await self.bans() if who == ban.id or look_alike(ban.name, who)]
        if len(found) != 1:
            fault = "means several people, so give an id" if found else "is not banned"
            raise StoreError(f"{who} {fault}. See: passgo admin bans")
        await self.lift_ban(found[0].id)
        return found[0].name

    async def lift_ban(self, short_id: str) -> None:
        for person in await self.db.access.banned():
            if _short_id(person) == short_id:
                await self.db.access.unban(person)


def _short_id(person: str) -> str:
    return person[:10]
