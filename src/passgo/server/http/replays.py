"""The routes that play a whole game through: uploads, replays, reviews and playing on."""

import asyncio
import contextlib
import gzip
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec
from aiohttp import web

from passgo.engine.game import Game
from passgo.rooms import creation, snapshot, views
from passgo.rooms.room import Room
from passgo.server.errors import HttpError
from passgo.server.http.api import answer, body_of, creator_of, room_of, with_a_free_code
from passgo.server.http.bodies import PlayFrom, RoomCode, Uploaded
from passgo.server.http.identity import person_of
from passgo.server.http.lookup import HUB
from passgo.server.http.uploads import uploaded_record
from passgo.server.jobs import tasks
from passgo.server.jobs.fair_queue import Asker
from passgo.server.jobs.replay_cache import ReplayCache
from passgo.server.jobs.worker import JobFailed, Lane
from passgo.text.english import english
from passgo.text.phrase import phrase, verbatim

T = TypeVar("T")

# About the most CPU seconds that a job takes, for each action or uploaded byte.
_REVIEW_COST = 500e-6
_REPLAY_COST = 100e-6
_UPLOAD_COST = 2.5e-6

_CACHE = web.AppKey("replay_cache", ReplayCache)
_routes = web.RouteTableDef()


def add_to(app: web.Application) -> None:
    app[_CACHE] = ReplayCache()
    app.add_routes(_routes)


def _asker(request: web.Request) -> Asker:
    return Asker(request.app[HUB].gate.address(request), person_of(request))


@contextlib.asynccontextmanager
async def _lane_for(request: web.Request, cost: float) -> AsyncIterator[Lane]:
    try:
        async with request.app[HUB].worker.turn(cost, _asker(request)) as lane:
            yield lane
    except JobFailed as error:
        raise HttpError(503, error.phrase) from None


class _Ended(NamedTuple):
    request: web.Request
    room: Room
    game: Game

    async def stored(self) -> tasks.StoredGame:
        room = self.room
        actions = await self.request.app[HUB].repairs.actions(room)
        return tasks.StoredGame(
            snapshot.write(room.context.state, self.game), msgspec.json.encode(actions)
        )

    async def answer_once(
        self,
        key: tuple[object, ...],
        cost_an_action: float,
        work: Callable[[tasks.StoredGame, T], bytes],
        given: T,
    ) -> web.Response:
        app, state = self.request.app, self.room.context.state

        async def make() -> bytes:
            async with _lane_for(self.request, cost_an_action * state.step) as lane:
                return await lane.run(work, await self.stored(), given)

        # A code can be reused, so the key also has the seed and step.
        body = await app[_CACHE].once((*key, state.code, self.game.luck.seed, state.step), make)
        if "gzip" not in self.request.headers.get("Accept-Encoding", ""):
            plain = await asyncio.to_thread(gzip.decompress, body)
            return web.Response(body=plain, content_type="application/json")
        headers = {"Content-Encoding": "gzip"}
        return web.Response(body=body, content_type="application/json", headers=headers)


async def _ended(request: web.Request) -> _Ended:
    room = await room_of(request)
    state, match = room.context.state, room.context.match
    if match is None or state.phase != "over":
        raise HttpError(409, phrase("error.not_over"))
    tasks.check_length(state.step)
    return _Ended(request, room, match.game)


async def _open_in_worker(
    request: web.Request,
    lane: Lane,
    creator: creation.Creator,
    job: Callable[[tasks.NewRoomParts], tasks.Opened],
) -> tasks.Opened:
    hub = request.app[HUB]

    async def found() -> tasks.Opened:
        new = tasks.NewRoomParts(creator, hub.supplies.secret(), hub.clock.date())
        opened = await lane.run(job, new)
        await hub.adopt(opened.version, hub.gate.address(request))
        return opened

    return await with_a_free_code(found)


async def _open_upload(
    request: web.Request, work: Callable[[bytes, tasks.NewRoomParts], tasks.Opened]
) -> tasks.Opened:
    creator = await creator_of(request)
    async with (
        uploaded_record(request, _asker(request)) as data,
        _lane_for(request, _UPLOAD_COST * len(data)) as lane,
    ):
        return await _open_in_worker(request, lane, creator, partial(work, data))


@_routes.get("/api/rooms/{code}/replay")
async def get_replay(request: web.Request) -> web.Response:
    ended = await _ended(request)
    players = views.listed_players(ended.room.context.state)
    key = ("replay", *(player.name for player in players))
    return await ended.answer_once(key, _REPLAY_COST, tasks.packed_replay, players)


@_routes.get("/api/rooms/{code}/review")
async def get_review(request: web.Request) -> web.Response:
    ended, model = await _ended(request), request.app[HUB].supplies.model
    return await ended.answer_once(("review",), _REVIEW_COST, tasks.packed_review, model)


@_routes.post("/api/rooms/{code}/play")
async def play_from(request: web.Request) -> web.Response:
    asked = await body_of(request, PlayFrom)
    ended, creator = await _ended(request), await creator_of(request)
    async with _lane_for(request, _REPLAY_COST * ended.room.context.state.step) as lane:
        job = partial(tasks.play_from, await ended.stored(), asked.turn, asked.seat)
        opened = await _open_in_worker(request, lane, creator, job)
    return answer(RoomCode(opened.version.code), 201)


@_routes.post("/api/records")
async def open_record(request: web.Request) -> web.Response:
    given = request.query.get("seat")
    if given is not None and given not in map(str, range(8)):
        raise HttpError(400, verbatim("seat: must be a number from 0 to 7"))
    seat = None if given is None else int(given)
    opened = await _open_upload(request, partial(tasks.play_on, seat))
    return answer(RoomCode(opened.version.code), 201)


@_routes.post("/api/replays")
async def upload(request: web.Request) -> web.Response:
    opened = await _open_upload(request, tasks.keep_for_replay)
    return answer(
        Uploaded(opened.version.code, [*map(english, opened.warnings)], opened.warnings), 201
    )
