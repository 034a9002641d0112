"""The routes that make an event, and those that are for its organiser alone."""

import secrets
from typing import Any

import msgspec
from aiohttp import web

from passgo.rooms.lobby.configure import changed_rules, checked_board
from passgo.rooms.people.names import (
    CODE_LETTERS,
    distinct_name,
    hashed,
    is_taken,
    new_code,
    read_name,
    read_title,
    require_free,
)
from passgo.server.errors import HttpError
from passgo.server.http import event_views
from passgo.server.http.api import answer, body_of, creator_of, malformed, required_person
from passgo.server.http.event_schemas import (
    EventChat,
    EventClockChange,
    EventCorrection,
    EventDeals,
    EventKey,
    EventPlayerChange,
    EventRoundNumber,
    EventSwap,
    NewEvent,
)
from passgo.server.http.events import change, event_of, open_to_newcomers, refusals, whole
from passgo.server.http.lookup import HUB
from passgo.server.http.schemas import RoomCode
from passgo.server.runtime.event_desk import KnownEvent, Work
from passgo.server.runtime.hub import Hub
from passgo.text.phrase import phrase
from passgo.tournaments import roster, rounds
from passgo.tournaments.seating import table_sizes
from passgo.tournaments.state import (
    CODE_LENGTH,
    EventError,
    EventSettings,
    Finalists,
    SeatResult,
    Table,
    Tournament,
)

_NUMBER = r"\d{1,9}"
_PLAYER = f"/api/events/{{code}}/players/{{player:{_NUMBER}}}"
_TABLE = f"/api/events/{{code}}/rounds/{{round:{_NUMBER}}}/tables/{{table:{_NUMBER}}}"
#: About what an event with no players takes on disk.
_EVENT_BYTES = 4096

routes = web.RouteTableDef()


def _require_organiser(event: Tournament, person: str) -> None:
    if person not in event.organisers:
        raise HttpError(403, phrase("entry.organiser_only"))


async def _organised(request: web.Request) -> KnownEvent:
    person, known = required_person(request), await event_of(request)
    _require_organiser(known.event, person)
    return known


async def _change(request: web.Request, known: KnownEvent, work: Work) -> KnownEvent:
    """The tables on this node follow before the answer, and those on others within a second."""
    hub, person = request.app[HUB], required_person(request)

    def as_organiser(event: Tournament) -> Tournament | None:
        # Again, since the link may have been revoked while this waited its turn.
        _require_organiser(event, person)
        return work(event)

    known = await change(request, known, as_organiser)
    if known.event.playing:
        await hub.event_rounds.attend(known.event.code)
    return await hub.events.find(known.event.code) or known


def _settings(asked: NewEvent) -> EventSettings:
    """Raises `CommandError`."""
    final: Finalists = 4 if asked.final is True else asked.final or 0
    return EventSettings(
        rounds=asked.rounds,
        minutes=asked.minutes,
        final=final,
        rising_rents=asked.rising_rents,
        turn_timer=asked.turn_timer,
        board=checked_board(asked.board),
        rules=changed_rules(EventSettings().rules, asked.rules),
        closed=asked.closed,
        chat=asked.chat,
    )


async def _new_event(request: web.Request, name: str, settings: EventSettings) -> Tournament:
    """It needs the password, and counts as a room against its maker's address."""
    hub, person = request.app[HUB], (await creator_of(request)).person
    hub.limiter.stored(_EVENT_BYTES, hub.limiter.address(request))
    code = await _free_code(hub)
    return Tournament(
        code, name, settings, hub.clock.date(), [person], code, hub.resources.secret()
    )


async def _free_code(hub: Hub) -> str:
    while True:
        code = "".join(hub.resources.entropy.choices(CODE_LETTERS, k=CODE_LENGTH))
        if not (await hub.store.events.version(code) or await hub.store.access.was_deleted(code)):
            return code


@routes.post("/api/events")
@open_to_newcomers
async def make_event(request: web.Request) -> web.Response:
    asked = await body_of(request, NewEvent)
    with refusals():
        name, settings = read_title(asked.name), _settings(asked)
    event = await _new_event(request, name, settings)
    await request.app[HUB].store.events.add(event)
    return answer(RoomCode(event.code), 201)


@routes.post("/api/events/{code}/again")
async def run_again(request: web.Request) -> web.Response:
    known = await _organised(request)
    last, events = known.event, request.app[HUB].store.events
    if last.next and await events.version(last.next):
        return answer(RoomCode(last.next))
    new = await _new_event(request, last.name, msgspec.structs.replace(last.settings, closed=False))

    def follow(event: Tournament) -> Tournament | None:
        if event.phase != "over":
            raise EventError(phrase("entry.not_over"))
        if event.next != last.next:
            return None
        new.season, new.run, new.previous = event.season, event.run + 1, event.code
        new.organisers, event.next = event.organisers.copy(), new.code
        return new

    return answer(RoomCode((await _change(request, known, follow)).event.next or ""), 201)


@routes.patch("/api/events/{code}")
async def configure(request: web.Request) -> web.Response:
    known, changes = await _organised(request), await body_of(request, dict[str, Any])

    def apply(event: Tournament) -> None:
        before = {"name": event.name, **msgspec.to_builtins(event.settings, str_keys=True)}
        before["rules"] = msgspec.structs.asdict(event.settings.rules)
        try:
            asked = msgspec.convert(before | changes, NewEvent)
        except msgspec.ValidationError as error:
            raise malformed(error) from None
        event.name = read_title(asked.name)
        rounds.configure(event, _settings(asked))

    return whole(await _change(request, known, apply))


@routes.delete("/api/events/{code}")
async def delete_event(request: web.Request) -> web.Response:
    # Ended first, so that no round can start meanwhile.
    known = await _change(request, await _organised(request), rounds.end)
    await request.app[HUB].events.delete(known.event)
    return web.Response(status=204)


@routes.post("/api/events/{code}/end")
async def end_event(request: web.Request) -> web.Response:
    return whole(await _change(request, await _organised(request), rounds.end))


@routes.post("/api/events/{code}/draw")
async def draw(request: web.Request) -> web.Response:
    def seat(event: Tournament) -> None:
        rounds.draw(event)

    return whole(await _change(request, await _organised(request), seat))


@routes.post("/api/events/{code}/swap")
async def swap(request: web.Request) -> web.Response:
    known, to = await _organised(request), await body_of(request, EventSwap)
    known = await _change(request, known, lambda e: rounds.swap(e, to.player, to.table, to.seat))
    return whole(known)


@routes.post("/api/events/{code}/round")
async def start_round(request: web.Request) -> web.Response:
    hub, known = request.app[HUB], await _organised(request)
    number = (await body_of(request, EventRoundNumber, if_empty=b"{}")).round
    address, began = hub.limiter.address(request), len(known.event.rounds)
    if not known.event.playing:
        await hub.check_space(len(table_sizes(len(known.event.active()))))
        hub.limiter.check("rooms", address)
        hub.limiter.check_storage("extras", address)

    def start(event: Tournament) -> None:
        rounds.start(event, number, hub.clock.date(), lambda: new_code(hub.resources.entropy))

    known = await _change(request, known, start)
    for started in known.event.rounds[began:]:
        hub.limiter.spend_on_a_round(len(started.tables), address)
    return whole(known)


@routes.post("/api/events/{code}/clock")
async def set_clock(request: web.Request) -> web.Response:
    known, asked = await _organised(request), await body_of(request, EventClockChange)

    def apply(event: Tournament) -> None:
        running, date = rounds.playing(event, asked.round), request.app[HUB].clock.date()
        rounds.add_time(running, date, asked.added_minutes or 0)
        if asked.paused is not None:
            rounds.pause(running, date, on=asked.paused)
        if asked.ring:
            rounds.ring(running, date)

    return whole(await _change(request, known, apply))


@routes.put(_PLAYER)
async def change_player(request: web.Request) -> web.Response:
    known, asked = await _organised(request), await body_of(request, EventPlayerChange)
    key = int(request.match_info["player"])

    def apply(event: Tournament) -> None:
        player, taken = roster.present(event, key), event.names(but=key)
        if asked.name is not None:
            require_free(name := read_name(asked.name))
            if is_taken(name, taken):
                raise EventError(phrase("entry.name_taken"))
            player.name = name
        if asked.status:
            # Another may have taken their name while they were removed.
            player.name = distinct_name(player.name, taken)
            roster.set_status(event, key, asked.status)

    return whole(await _change(request, known, apply))


@routes.post(f"{_PLAYER}/link")
async def make_players_link(request: web.Request) -> web.Response:
    key = secrets.token_urlsafe(24)

    def keep(event: Tournament) -> None:
        roster.present(event, int(request.match_info["player"])).key = hashed(key)

    await _change(request, await _organised(request), keep)
    return answer(EventKey(key))


@routes.delete(_PLAYER)
async def remove(request: web.Request) -> web.Response:
    known, key = await _organised(request), int(request.match_info["player"])
    return whole(await _change(request, known, lambda event: roster.remove(event, key)))


def _table(request: web.Request, event: Tournament) -> Table:
    return rounds.table_at(
        event, int(request.match_info["round"]), int(request.match_info["table"])
    )


@routes.put(f"{_TABLE}/result")
@routes.delete(f"{_TABLE}/result")
async def correct(request: web.Request) -> web.Response:
    known, result = await _organised(request), None
    if request.method == "PUT":
        seats = (await body_of(request, EventCorrection)).seats
        result = [SeatResult(seat.assets, int(seat.out), seat.came) for seat in seats]
    return whole(
        await _change(request, known, lambda e: rounds.correct(e, _table(request, e), result))
    )


async def _opened_table(request: web.Request) -> Table | None:
    """None until its room is open, since the code may till then be another room's."""
    event, events = (await _organised(request)).event, request.app[HUB].store.events
    with refusals():
        table = _table(request, event)
    listing = (await events.listings([table.room])).get(table.room)
    return table if listing and listing.placard and listing.placard.event == event.code else None


@routes.get(f"{_TABLE}/deals")
async def get_deals(request: web.Request) -> web.Response:
    if not (table := await _opened_table(request)):
        return answer(EventDeals([]))
    log = await request.app[HUB].store.events.log(table.room, "traded", "turn_began")
    return answer(event_views.deals(table, log))


@routes.get(f"{_TABLE}/chat")
async def get_chat(request: web.Request) -> web.Response:
    table = await _opened_table(request)
    return answer(EventChat(await request.app[HUB].store.events.chat(table.room) if table else []))


@routes.post("/api/events/{code}/link")
async def make_link(request: web.Request) -> web.Response:
    key = secrets.token_urlsafe(24)

    def keep(event: Tournament) -> None:
        event.key = hashed(key)

    await _change(request, await _organised(request), keep)
    return answer(EventKey(key))


@routes.delete("/api/events/{code}/link")
async def revoke_link(request: web.Request) -> web.Response:
    person = required_person(request)
    await _change(
        request, await _organised(request), lambda event: roster.revoke_link(event, person)
    )
    return web.Response(status=204)
