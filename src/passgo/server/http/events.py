"""The routes of events that are open to anyone with the code. None needs a server's password."""

import asyncio
import contextlib
import functools
import secrets
import weakref
from collections.abc import Iterator

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from passgo.rooms.people.names import distinct_name, hashed, read_code, read_name
from passgo.rooms.state import CommandError
from passgo.server.errors import HttpError
from passgo.server.http import event_views
from passgo.server.http.api import answer, body_of, qr_code, required_person
from passgo.server.http.event_schemas import (
    EventKey,
    EventLive,
    EventName,
    ListedEvent,
    ListedEvents,
)
from passgo.server.http.identity import give_identity, identify_newcomer, person_of
from passgo.server.http.lookup import HUB
from passgo.server.runtime.event_desk import KnownEvent, Work
from passgo.server.runtime.hub import Hub
from passgo.server.store import Damaged
from passgo.text.phrase import phrase
from passgo.tournaments import roster
from passgo.tournaments.state import EventError, Tournament

#: About what a player adds to an event, with their results.
_PLAYER_BYTES = 512
#: How old the live tables may be for all but the organiser, so that a hall shares one reading.
_LIVE_SECONDS = 1.0

#: These go when the desk has a later version.
_whole = weakref.WeakKeyDictionary[KnownEvent, bytes]()
_live = weakref.WeakKeyDictionary[KnownEvent, tuple[float, EventLive]]()

routes = web.RouteTableDef()


async def find_event(request: web.Request) -> KnownEvent | None:
    """Raises `OverLimit` after too many wrong codes, unless this is one of its people."""
    hub, code, person = request.app[HUB], read_code(request.match_info["code"]), person_of(request)
    known = await hub.events.find(code) if code.isascii() and code.isalnum() else None
    if not (known and person in known.persons):
        hub.limiter.guessed(hub.limiter.address(request), right=known is not None)
    return known


async def event_of(request: web.Request) -> KnownEvent:
    try:
        return _existing(await find_event(request))
    except Damaged as damage:
        request.app[HUB].log_once.error(f"{damage}. Run passgo restore.")
        raise HttpError(410, phrase("entry.damaged")) from None


def _existing(known: KnownEvent | None) -> KnownEvent:
    if known is None:
        raise HttpError(404, phrase("entry.gone"))
    return known


@contextlib.contextmanager
def refusals() -> Iterator[None]:
    """What was typed is at fault, or else the moment."""
    try:
        yield
    except (CommandError, EventError) as error:
        raise HttpError(409 if isinstance(error, EventError) else 400, error.phrase) from None


async def change(request: web.Request, known: KnownEvent, work: Work) -> KnownEvent:
    hub, code = request.app[HUB], known.event.code
    hub.limiter.pace("changes", required_person(request), code)
    with refusals(), hub.health.watching():
        return _existing(await hub.events.change(code, work))


def open_to_newcomers(handler: Handler) -> Handler:
    """A program with no cookie is given one. A browser with none would not keep it."""

    @functools.wraps(handler)
    async def handle(request: web.Request) -> web.StreamResponse:
        if person_of(request) or "Origin" in request.headers:
            return await handler(request)
        identify_newcomer()
        response = await handler(request)
        give_identity(request, response, request.app[HUB].config)
        return response

    return handle


def _json(body: bytes) -> web.Response:
    response = web.Response(body=body, content_type="application/json")
    response.enable_compression()
    return response


def whole(known: KnownEvent) -> web.Response:
    if known not in _whole:
        _whole[known] = msgspec.json.encode(event_views.whole(known))
    return _json(_whole[known])


def _pulse(request: web.Request, known: KnownEvent) -> web.Response:
    hub, event = request.app[HUB], known.event
    pulse = event_views.pulse(known, person_of(request) or "", hub.clock.date())
    if pulse.you:
        hub.event_presence.see(event.code, pulse.you.player)
    if pulse.organiser and event.phase != "over":
        pulse.away = hub.event_presence.away(event)
    return answer(pulse)


async def listed_events(hub: Hub, person: str) -> list[ListedEvent]:
    """Those that someone organises or has joined, newest first."""
    return [
        event_views.listed(event, person)
        for _, event in await hub.store.events.of_person(person)
        if person in event.organisers or not event.has_removed(person)
    ]


@routes.get("/api/events")
async def list_events(request: web.Request) -> web.Response:
    return answer(ListedEvents(await listed_events(request.app[HUB], person_of(request) or "")))


@routes.get("/api/events/{code}")
async def get_event(request: web.Request) -> web.Response:
    return whole(await event_of(request))


@routes.get("/api/events/{code}/me")
async def get_pulse(request: web.Request) -> web.Response:
    return _pulse(request, await event_of(request))


@routes.get("/api/events/{code}/live")
async def get_live(request: web.Request) -> web.Response:
    hub, known = request.app[HUB], await event_of(request)
    event, now = known.event, asyncio.get_running_loop().time()
    read_at, live = _live.get(known, (now, None))
    if not live or now - read_at > _LIVE_SECONDS or person_of(request) in event.organisers:
        tables = event.playing.tables if event.playing and event.playing.opened else []
        listings = await hub.store.events.listings([table.room for table in tables])
        live = event_views.live(known, listings, hub.clock.date())
        _live[known] = now, live
    live.clock = event_views.clock(event, hub.clock.date())
    return _json(msgspec.json.encode(live))


@routes.get("/api/events/{code}/standings.csv")
async def get_standings(request: web.Request) -> web.Response:
    known = await event_of(request)
    return web.Response(
        body=event_views.standings_csv(known),
        content_type="text/csv",
        charset="utf-8",
        headers={"Content-Disposition": f'attachment; filename="passgo-{known.event.code}.csv"'},
    )


@routes.get("/api/events/{code}/qr.svg")
async def get_qr(request: web.Request) -> web.Response:
    return qr_code(request, f"/event/{(await event_of(request)).event.code}")


@routes.get("/api/events/{code}/season")
async def get_season(request: web.Request) -> web.Response:
    runs = await request.app[HUB].store.events.of_season((await event_of(request)).event.season)
    table = await asyncio.to_thread(event_views.season_table, runs, person_of(request) or "")
    return _json(msgspec.json.encode(table))


@routes.post("/api/events/{code}/join")
@open_to_newcomers
async def join(request: web.Request) -> web.Response:
    limiter, person = request.app[HUB].limiter, required_person(request)
    known, typed = await event_of(request), (await body_of(request, EventName)).name
    limiter.check_storage("extras", address := limiter.address(request))

    def enter(event: Tournament) -> None:
        roster.join(event, person, distinct_name(read_name(typed), event.names()))

    known = await change(request, known, enter)
    limiter.stored(_PLAYER_BYTES, address)
    return _pulse(request, known)


@routes.post("/api/events/{code}/withdraw")
async def withdraw(request: web.Request) -> web.Response:
    person, known = required_person(request), await event_of(request)
    return _pulse(
        request, await change(request, known, lambda event: roster.withdraw(event, person))
    )


@routes.post("/api/events/{code}/entry")
async def use_players_link(request: web.Request) -> web.Response:
    hub, person = request.app[HUB], required_person(request)
    known, key = await event_of(request), (await body_of(request, EventKey)).key
    # Once used, it works only for the same device, whose request may come twice.
    unused, used = hashed(key), hashed(key + person)

    def holder(event: Tournament) -> int:
        for number, player in event.players.items():
            if player.key in (unused, used):
                return number
        hub.limiter.guessed(hub.limiter.address(request), right=False)
        raise HttpError(404, phrase("entry.dead_players_link"))

    def move(event: Tournament) -> None:
        roster.move(event, number := holder(event), person)
        event.players[number].key = used

    number = holder(known.event)
    old, known = known.event.players[number].person, await change(request, known, move)
    await hub.events.move_in_season(known.event.season, old, person)
    await hub.event_rounds.until_seated(known.event, number)
    return _pulse(request, known)


@routes.post("/api/events/{code}/organiser")
async def use_link(request: web.Request) -> web.Response:
    limiter, person = request.app[HUB].limiter, required_person(request)
    known, key = await event_of(request), hashed((await body_of(request, EventKey)).key)

    def let_in(event: Tournament) -> None:
        if not secrets.compare_digest(key, event.key or ""):
            limiter.guessed(limiter.address(request), right=False)
            raise HttpError(404, phrase("entry.dead_link"))
        roster.add_organiser(event, person)

    return _pulse(request, await change(request, known, let_in))
