"""The HTTP routes under /api."""

import asyncio
import contextlib
import io
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import chain
from typing import TypeVar, cast

import msgspec
import segno
from aiohttp import web

from passgo.rooms import creation
from passgo.rooms.lobby.configure import checked_board
from passgo.rooms.people.names import read_name, require_free
from passgo.rooms.room import Room
from passgo.rooms.state import CommandError
from passgo.server.addresses import invite_site
from passgo.server.errors import HttpError
from passgo.server.http.identity import device_of, give_identity, language_of, name_of, person_of
from passgo.server.http.lookup import HUB, find_room
from passgo.server.http.proxies import missing_headers
from passgo.server.http.quick_play import QuickPlay
from passgo.server.http.schemas import (
    GivenPassword,
    Kept,
    Me,
    NewName,
    NewRoom,
    OwnSeat,
    Problem,
    RoomCode,
    Rooms,
)
from passgo.server.http.uploads import read_body
from passgo.server.limits import LARGEST_MESSAGE
from passgo.server.runtime.damaged_rooms import DamagedRoom
from passgo.server.runtime.hub import Hub
from passgo.server.store import Outdated
from passgo.text.english import english
from passgo.text.phrase import Phrase, phrase, verbatim

T = TypeVar("T")

_SPARE_CODES = 8

QUICK = web.AppKey("quick", QuickPlay)

routes = web.RouteTableDef()


def answer(body: msgspec.Struct, status: int = 200) -> web.Response:
    return web.Response(
        body=msgspec.json.encode(body), status=status, content_type="application/json"
    )


def problem(status: int, reason: Phrase) -> web.Response:
    return answer(Problem(english(reason), reason), status)


async def body_of(
    request: web.Request, kind: type[T], *, if_empty: bytes = b"", largest: int = LARGEST_MESSAGE
) -> T:
    too_large = verbatim(f"A request can be at most {largest // 1024} KiB.")
    data = await read_body(request, largest, too_large)
    try:
        return msgspec.json.decode(data or if_empty, type=kind)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise malformed(error) from None


def malformed(error: Exception) -> HttpError:
    return HttpError(400, verbatim(f"The request is malformed: {error}"[:300]))


def required_person(request: web.Request) -> str:
    if person := person_of(request):
        return person
    raise HttpError(401, phrase("error.cookie"))


async def _require_password(request: web.Request) -> None:
    if await request.app[HUB].password.is_needed(device_of(request)):
        raise HttpError(401, phrase("error.password"))


async def creator_of(request: web.Request) -> creation.Creator:
    hub, person = request.app[HUB], required_person(request)
    await _require_password(request)
    await hub.allow_new_room(hub.limiter.address(request))
    return creation.Creator(person, await name_of(hub.store, person, language_of(request)))


async def with_a_free_code(create: Callable[[], Awaitable[T]]) -> T:
    """Try again if the new room's random code is already taken."""
    for _ in range(_SPARE_CODES):
        with contextlib.suppress(Outdated):
            return await create()
    return await create()


async def room_of(request: web.Request) -> Room:
    if room := await find_room(request):
        return room
    raise HttpError(404, phrase("door.gone"))


async def kept_for(hub: Hub, person: str) -> Kept | None:
    kept = await hub.store.kept_for(person)
    return msgspec.json.decode(kept, type=Kept) if kept else None


async def _me(request: web.Request, person: str) -> Me:
    hub = request.app[HUB]
    name, kept = await name_of(hub.store, person, language_of(request)), await kept_for(hub, person)
    locked = await hub.password.is_needed(device_of(request))
    return Me(name, invite_site(request, hub.config), locked, missing_headers(request), kept)


@routes.get("/api/me")
async def get_me(request: web.Request) -> web.Response:
    hub, response = request.app[HUB], web.Response(content_type="application/json")
    person = give_identity(request, response, hub.config)
    response.body = msgspec.json.encode(await _me(request, person))
    return response


@routes.put("/api/me")
async def put_me(request: web.Request) -> web.Response:
    hub, person = request.app[HUB], required_person(request)
    try:
        name = read_name((await body_of(request, NewName)).name)
        require_free(name)
    except CommandError as error:
        raise HttpError(400, error.phrase) from None
    hub.limiter.pace("chat", person)
    await hub.set_name(person, name, hub.limiter.address(request))
    return answer(await _me(request, person))


@routes.post("/api/password")
async def give_password(request: web.Request) -> web.Response:
    hub, given = request.app[HUB], await body_of(request, GivenPassword)
    required_person(request)
    device, address = cast("str", device_of(request)), hub.limiter.address(request)
    # Even this machine's guesses count: a bare proxy makes every visitor look local.
    guesser = address or "local"
    async with hub.password.guessing:
        hub.limiter.check("passwords", guesser)
        if not await hub.password.matches(given.password):
            hub.limiter.spend("passwords", guesser)
            raise HttpError(403, phrase("error.wrong_password"))
    if await hub.password.is_needed(device):
        hub.limiter.spend_on_a_name(address)
        await hub.password.unlock(device)
    return web.Response(status=204)


@routes.get("/api/rooms")
async def list_rooms(request: web.Request) -> web.Response:
    hub, person = request.app[HUB], person_of(request)
    mine = await hub.store.rooms_of(person, hub.listing) if person else []
    if not mine:
        await _require_password(request)
    ages = await hub.store.retention.ages(person or "") if mine else {}
    for game in (listing for listing in mine if listing.phase != "lobby"):
        hours_left = max(0, 24 * hub.config.keep_days - ages.get(game.code, 0))
        game.kept_until = hub.clock.date() + 3600 * hours_left
        if game.over_days:
            with contextlib.suppress(DamagedRoom):
                if room := await hub.peek(game.code):
                    game.needs_you = room.needs(person or "")
                    # A game that will wake is not deleted.
                    game.kept_until = game.kept_until if room.wake_in is None else None
    mine.sort(key=lambda game: ("move", "offer", "end", None).index(game.needs_you))
    # A guest who came by an invitation needs no password for their own games.
    locked = await hub.password.is_needed(device_of(request))
    return answer(Rooms([] if locked else await hub.store.public_rooms(hub.listing), mine))


@routes.post("/api/rooms")
async def open_room(request: web.Request) -> web.Response:
    hub, asked = request.app[HUB], await body_of(request, NewRoom)
    required_person(request)
    await _require_password(request)
    kind: creation.Kind = "public" if asked.kind == "quick" else asked.kind
    try:
        board = checked_board(asked.board)
    except CommandError as error:
        raise HttpError(400, error.phrase) from None

    async def open_one() -> str:
        creator = await creator_of(request)
        new = partial(
            creation.new_room,
            kind,
            creator,
            hub.resources,
            contribute=asked.contribute,
            board=board,
            level=asked.level,
        )
        address, begins = hub.limiter.address(request), kind == "bots" and not asked.contribute
        async with hub.rated_games.starting(creator.person if begins else None) as has_another:

            async def keep() -> str:
                room = new(hub.clock.now())
                if has_another:
                    room.leave_unrated()
                return (await hub.keep(room, address)).code

            return await with_a_free_code(keep)

    if asked.kind == "quick":
        return answer(
            RoomCode(await request.app[QUICK].lobby_for(required_person(request), open_one))
        )
    return answer(RoomCode(await open_one()), 201)


@routes.get("/api/rooms/{code}")
async def get_room(request: web.Request) -> web.Response:
    room = await room_of(request)
    listing = room.listing
    listing.needs_you = room.needs(person_of(request) or "")
    return answer(listing)


@routes.get("/api/rooms/{code}/seat")
async def get_seat(request: web.Request) -> web.Response:
    state, person = (await room_of(request)).state, person_of(request)
    members = state.members_of(person or "")
    began = (at for at, each in enumerate(state.entrants) if each and each.person == person)
    held = (at for at, seat in enumerate(state.seats) if seat.member in members)
    return answer(OwnSeat(next(chain(held, began), None)))


@routes.get("/api/rooms/{code}/record")
async def get_record(request: web.Request) -> web.Response:
    room = await room_of(request)
    state, game = room.state, room.game
    if game is None:
        raise HttpError(409, phrase("error.no_record"))
    member = state.member_of(person_of(request) or "")
    if state.phase == "live" and (member is None or state.members[member].knocking):
        raise HttpError(403, phrase("error.record_private"))
    actions = await request.app[HUB].repairs.actions(room)
    body = await asyncio.to_thread(lambda: creation.record_of(state, game, actions).to_json())
    return web.Response(
        body=body,
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="passgo-{state.code}.json"'},
    )


@routes.get("/api/rooms/{code}/qr.svg")
async def get_qr(request: web.Request) -> web.Response:
    return qr_code(request, f"/room/{(await room_of(request)).state.code}")


def qr_code(request: web.Request, page: str) -> web.Response:
    site = invite_site(request, request.app[HUB].config) or request.url.origin()
    image = io.BytesIO()
    segno.make_qr(f"{site}{page}").save(image, kind="svg", light="#fff", omitsize=True)
    return web.Response(body=image.getvalue(), content_type="image/svg+xml")
