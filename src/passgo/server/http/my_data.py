"""All that the server holds about a person, as a ZIP file that is sent while it is written."""

import asyncio
import contextlib
import io
import zipfile

import msgspec
from aiohttp import web
from yarl import URL

from passgo.rooms import creation
from passgo.server.http import event_views
from passgo.server.http.api import kept_for
from passgo.server.http.identity import language_of, name_of
from passgo.server.http.lookup import HUB
from passgo.server.runtime.damaged_rooms import DamagedRoom
from passgo.server.runtime.event_desk import KnownEvent
from passgo.server.runtime.hub import Hub
from passgo.server.store.careers import PastGame

FORMAT = 1
_GAMES_AT_ONCE = 500
_MOST_EVENTS = 100_000


class _Pipe(io.RawIOBase):
    """It cannot seek, so `zipfile` never goes back over what has been sent."""

    def __init__(self) -> None:
        self._waiting = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._waiting += data
        return len(data)

    def take(self) -> bytes:
        taken, self._waiting = bytes(self._waiting), bytearray()
        return taken


async def send_my_data(request: web.Request, person: str) -> web.StreamResponse:
    hub, pipe = request.app[HUB], _Pipe()
    summary = await _summary(hub, person, language_of(request))
    codes = await hub.store.careers.rooms(person)
    response = web.StreamResponse(headers={"Content-Type": "application/zip"})
    response.headers["Content-Disposition"] = 'attachment; filename="passgo-my-data.zip"'
    await response.prepare(request)
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        await asyncio.to_thread(archive.writestr, "me.json", summary)
        for code in codes:
            if record := await _record(hub, code):
                await asyncio.to_thread(archive.writestr, f"records/passgo-{code}.json", record)
            await response.write(pipe.take())
    await response.write_eof(pipe.take())
    return response


async def _summary(hub: Hub, person: str, language: str) -> bytes:
    careers, games = hub.store.careers, list[PastGame]()
    totals = await careers.totals(person)
    before = totals.games + 1
    while some := await careers.games(person, _GAMES_AT_ONCE, before):
        games, before = games + some, some[-1].number
    name, rivals = await name_of(hub.store, person, language), await careers.rivals(person)
    whole = {"format": FORMAT, "name": name, "totals": totals, "games": games, "rivals": rivals}
    whole["kept"] = await kept_for(hub, person)
    whole["puzzles"] = await hub.store.puzzles.download(person)
    events = await hub.store.events.of_person(person, _MOST_EVENTS)
    whole["events"] = [event_views.whole(KnownEvent(stored)) for stored in events]
    whole["notices"] = await _notices(hub, person)
    return msgspec.json.format(msgspec.json.encode(whole), indent=1)


async def _notices(hub: Hub, person: str) -> dict[str, object]:
    """Without the addresses, since each is one device's secret."""
    tables = hub.store.notices
    devices = [
        {"way": each.way, "service": URL(each.address).host, "language": each.language}
        for each in (await tables.channels(person)).values()
    ]
    return {"quiet_hours": (await tables.quiet_hours(person))._asdict(), "devices": devices}


async def _record(hub: Hub, code: str) -> bytes | None:
    with contextlib.suppress(DamagedRoom):
        if (room := await hub.peek(code)) and (game := room.game):
            state, actions = room.state, await hub.repairs.actions(room)
            return await asyncio.to_thread(
                lambda: creation.record_of(state, game, actions).to_json()
            )
    return None
