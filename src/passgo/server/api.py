"""The HTTP routes under /api."""

import asyncio
import io
from typing import TypeVar

import msgspec
import segno
from aiohttp import web

from passgo.engine.invalid import Invalid
from passgo.engine.record import LARGEST_RECORD, RefusedAt, read_record
from passgo.rooms import founding, snapshot, views
from passgo.rooms.names import read_name
from passgo.rooms.room import Room
from passgo.rooms.state import Declined
from passgo.server.addresses import invite_origin
from passgo.server.bodies import Me, NewName, NewRoom, Problem, RoomCode, Rooms
from passgo.server.driver import Driver
from passgo.server.hub import GONE
from passgo.server.identity import give_identity, name_of, person_of
from passgo.server.limits import LARGEST_MESSAGE
from passgo.server.lookup import GATE, HUB, find_room

T = TypeVar("T")

routes = web.RouteTableDef()


class Unanswerable(Exception):
    """A request that gets a `Problem` with this status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def answer(body: msgspec.Struct, status: int = 200) -> web.Response:
    return web.Response(
        body=msgspec.json.encode(body), status=status, content_type="application/json"
    )


def problem(status: int, message: str) -> web.Response:
    return answer(Problem(message), status)


async def _bytes(request: web.Request, largest: int, too_large: str) -> bytes:
    data = bytearray()
    async for chunk in request.content.iter_any():
        data += chunk
        if max(len(data), request.content_length or 0) > largest:
            raise Unanswerable(413, too_large)
    return bytes(data)


async def _body(request: web.Request, kind: type[T]) -> T:
    data = await _bytes(request, LARGEST_MESSAGE, "A request can be at most 16 KiB.")
    try:
        return msgspec.json.decode(data, type=kind)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Unanswerable(400, f"The request is malformed: {error}"[:300]) from None


def _person(request: web.Request) -> str:
    if person := person_of(request):
        return person
    raise Unanswerable(401, "Pass Go needs its cookie to know who you are. Allow it, and reload.")


async def _founder(request: web.Request) -> founding.Founder:
    person, gate = _person(request), request.app[GATE]
    gate.open_room(gate.address(request))
    return founding.Founder(person, await name_of(request.app[HUB].store, person))


async def _room(request: web.Request) -> Driver:
    if driver := await find_room(request):
        return driver
    raise Unanswerable(404, GONE.reason)


@routes.get("/api/me")
async def get_me(request: web.Request) -> web.Response:
    hub, response = request.app[HUB], web.Response(content_type="application/json")
    name = await name_of(hub.store, give_identity(request, response))
    response.body = msgspec.json.encode(Me(name, invite_origin(request, hub.config)))
    return response


@routes.put("/api/me")
async def put_me(request: web.Request) -> web.Response:
    hub, person = request.app[HUB], _person(request)
    try:
        name = read_name((await _body(request, NewName)).name)
    except Declined as error:
        raise Unanswerable(400, str(error)) from None
    await hub.store.set_name(person, name)
    return answer(Me(name, invite_origin(request, hub.config)))


@routes.get("/api/rooms")
async def list_rooms(request: web.Request) -> web.Response:
    store, person = request.app[HUB].store, person_of(request)
    return answer(Rooms(await store.public_rooms(), await store.rooms_of(person) if person else []))


@routes.post("/api/rooms")
async def open_room(request: web.Request) -> web.Response:
    hub, asked = request.app[HUB], await _body(request, NewRoom)
    kind = asked.kind
    if kind == "quick":
        for listing in await hub.store.public_rooms():
            driver = await hub.find(listing.code) if listing.phase == "lobby" else None
            if driver and _person(request) not in driver.room.scene.state.banned:
                return answer(RoomCode(listing.code))
        kind = "public"
    founder, now = await _founder(request), hub.clock.now()
    room = founding.new_room(kind, founder, hub.supplies, now, contribute=asked.contribute)
    return answer(RoomCode((await hub.add(room)).code), 201)


@routes.post("/api/records")
async def open_record(request: web.Request) -> web.Response:
    hub, founder = request.app[HUB], await _founder(request)
    given = request.query.get("seat")
    if given is not None and given not in map(str, range(8)):
        raise Unanswerable(400, "seat: must be a number from 0 to 7")
    data = await _bytes(request, LARGEST_RECORD, "A record can be at most 16 MiB.")

    def found() -> Room:
        seat = None if given is None else int(given)
        return founding.from_record(read_record(data), seat, founder, hub.supplies, hub.clock.now())

    try:
        room = await asyncio.to_thread(found)
    except (Invalid, RefusedAt) as error:
        raise Unanswerable(400, f"That record cannot be opened. {error}") from None
    return answer(RoomCode((await hub.add(room)).code), 201)


@routes.get("/api/rooms/{code}")
async def get_room(request: web.Request) -> web.Response:
    return answer(views.listing((await _room(request)).room.scene))


@routes.get("/api/rooms/{code}/record")
async def get_record(request: web.Request) -> web.Response:
    driver = await _room(request)
    saved = driver.saved
    state, game = snapshot.read(saved.snapshot)
    if game is None:
        raise Unanswerable(409, "The game has not started, so it has no record.")
    member = state.member_of(person_of(request) or "")
    if state.phase == "live" and (member is None or state.members[member].knocking):
        raise Unanswerable(403, "Only those in the room can have the record of a live game.")
    actions = await request.app[HUB].store.actions(driver.code, saved.version)
    return web.Response(
        body=await asyncio.to_thread(lambda: founding.record_of(state, game, actions).to_json()),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="passgo-{driver.code}.json"'},
    )


@routes.get("/api/rooms/{code}/qr.svg")
async def get_qr(request: web.Request) -> web.Response:
    code = (await _room(request)).code
    origin = invite_origin(request, request.app[HUB].config) or str(request.url.origin())
    image = io.BytesIO()
    segno.make_qr(f"{origin}/room/{code}").save(image, kind="svg", light="#fff", omitsize=True)
    return web.Response(body=image.getvalue(), content_type="image/svg+xml")
