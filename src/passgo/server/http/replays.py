"""The routes that play a whole game through: uploads, replays, reviews and playing on."""

import asyncio
import gzip
import hashlib
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import msgspec
from aiohttp import web

from passgo.engine.game import Game
from passgo.rooms import creation, views
from passgo.rooms.room import Room
from passgo.server.errors import HttpError
from passgo.server.http.analysis import post_analysis
from passgo.server.http.api import answer, body_of, creator_of, room_of, with_a_free_code
from passgo.server.http.idempotency import Repeats
from passgo.server.http.identity import person_of
from passgo.server.http.lookup import HUB
from passgo.server.http.schemas import PlayFrom, RoomCode, TryAgain, Uploaded
from passgo.server.http.uploads import asker_of, lane_for, record_in_lane
from passgo.server.jobs import tasks
from passgo.server.jobs.analysis_tasks import play_on_after
from passgo.server.jobs.replay_cache import ReplayCache
from passgo.server.jobs.worker import JobFailed, Lane
from passgo.server.store import Outdated
from passgo.text.english import english
from passgo.text.phrase import phrase, verbatim

# About the most CPU seconds that a job takes, for each action.
_REPLAY_COST = 100e-6
_LONGEST_REQUEST = 64

_CACHE = web.AppKey("replay_cache", ReplayCache)
_REPEATS = web.AppKey("repeats", Repeats)
routes = web.RouteTableDef()
routes.post("/api/analysis")(post_analysis)


def add_state_to(app: web.Application) -> None:
    app[_CACHE] = ReplayCache()
    app[_REPEATS] = Repeats()


class _Ended(NamedTuple):
    request: web.Request
    room: Room
    game: Game

    async def stored(self) -> tasks.StoredGame:
        room = self.room
        return tasks.StoredGame.of(room, await self.request.app[HUB].repairs.actions(room))

    async def answer_once(
        self, key: tuple[object, ...], make: Callable[[], Awaitable[bytes]]
    ) -> web.Response:
        state = self.room.state
        # A code can be reused, so the key also has the seed and step.
        key = (*key, state.code, self.game.luck.seed, state.step)
        body = await self.request.app[_CACHE].once(key, make)
        if "gzip" not in self.request.headers.get("Accept-Encoding", ""):
            plain = await asyncio.to_thread(gzip.decompress, body)
            return web.Response(body=plain, content_type="application/json")
        headers = {"Content-Encoding": "gzip"}
        return web.Response(body=body, content_type="application/json", headers=headers)


async def _ended(request: web.Request) -> _Ended:
    room = await room_of(request)
    if room.game is None or room.state.phase != "over":
        raise HttpError(409, phrase("error.not_over"))
    tasks.check_length(room.state.step)
    return _Ended(request, room, room.game)


async def _open_in_worker(
    request: web.Request,
    lane: Lane,
    creator: creation.Creator,
    job: Callable[[tasks.NewRoomParts], tasks.Opened],
) -> tasks.Opened:
    hub = request.app[HUB]

    async def found() -> tasks.Opened:
        new = tasks.NewRoomParts(creator, hub.resources.secret(), hub.clock.date())
        opened = await lane.run(job, new)
        await hub.adopt(opened.version, hub.limiter.address(request))
        return opened

    return await with_a_free_code(found)


async def _open_once(
    request: web.Request, lane: Lane, creator: creation.Creator, data: bytes
) -> tasks.Opened:
    """The room's code follows from the person and the file, so a file opened twice is kept once."""
    hub, digest = request.app[HUB], await asyncio.to_thread(hashlib.sha256, data)
    new = tasks.NewRoomParts(creator, creator.person + digest.hexdigest(), hub.clock.date())
    opened = await lane.run(tasks.keep_for_replay, data, new)
    try:
        await hub.adopt(opened.version, hub.limiter.address(request))
    except Outdated:
        room = await hub.peek(opened.version.code)
        state = room.state if room else None
        if not state or not state.uploaded or state.member_of(creator.person) is None:
            return await _open_in_worker(
                request, lane, creator, partial(tasks.keep_for_replay, data)
            )
    return opened


async def _open_upload(
    request: web.Request, work: Callable[[bytes, tasks.NewRoomParts], tasks.Opened] | None = None
) -> tasks.Opened:
    """Without `work`, the record is kept for its replay."""
    creator = await creator_of(request)
    async with record_in_lane(request) as (data, lane):
        if work is None:
            return await _open_once(request, lane, creator, data)
        return await _open_in_worker(request, lane, creator, partial(work, data))


@routes.get("/api/rooms/{code}/replay")
async def get_replay(request: web.Request) -> web.Response:
    ended = await _ended(request)
    players = views.listed_players(ended.room.state)

    async def make() -> bytes:
        async with lane_for(request, _REPLAY_COST * ended.room.state.step) as lane:
            return await lane.run(tasks.packed_replay, await ended.stored(), players)

    return await ended.answer_once(("replay", *(player.name for player in players)), make)


@routes.get("/api/rooms/{code}/review")
async def get_review(request: web.Request) -> web.Response:
    ended, reviewer = await _ended(request), request.app[HUB].reviewer
    try:
        return await ended.answer_once(
            ("review",), partial(reviewer.review, ended.room, asker_of(request))
        )
    except JobFailed as error:
        raise HttpError(503, error.phrase) from None


async def _open_from_game(
    ended: _Ended,
    asked: PlayFrom | TryAgain,
    work: Callable[[tasks.StoredGame], Callable[[tasks.NewRoomParts], tasks.Opened]],
) -> web.Response:
    request, state = ended.request, ended.room.state

    async def open_room() -> str:
        creator = await creator_of(request)
        async with lane_for(request, _REPLAY_COST * state.step) as lane:
            job = work(await ended.stored())
            return (await _open_in_worker(request, lane, creator, job)).version.code

    if not asked.request:
        return answer(RoomCode(await open_room()), 201)
    same = (person_of(request), request.path, msgspec.json.encode(asked))
    return answer(RoomCode(await request.app[_REPEATS].once(same, open_room)), 201)


@routes.post("/api/rooms/{code}/play")
async def play_from(request: web.Request) -> web.Response:
    asked, ended = await body_of(request, PlayFrom), await _ended(request)
    return await _open_from_game(
        ended, asked, lambda game: partial(tasks.play_from, game, asked.turn, asked.seat)
    )


@routes.post("/api/rooms/{code}/retry")
async def try_again(request: web.Request) -> web.Response:
    asked, ended = await body_of(request, TryAgain), await _ended(request)
    place = (asked.step, asked.seat, asked.answer)
    return await _open_from_game(ended, asked, lambda game: partial(play_on_after, game, *place))


async def _upload_once(
    request: web.Request, work: Callable[[bytes, tasks.NewRoomParts], tasks.Opened] | None = None
) -> Uploaded:
    """A proxy may give up on a slow job, and the same request then waits for that job."""

    async def open_room() -> Uploaded:
        opened = await _open_upload(request, work)
        return Uploaded(opened.version.code, [*map(english, opened.warnings)], opened.warnings)

    if not 0 < len(request.query.get("request", "")) <= _LONGEST_REQUEST:
        return await open_room()
    return await request.app[_REPEATS].once((person_of(request), request.path_qs), open_room)


@routes.post("/api/records")
async def open_record(request: web.Request) -> web.Response:
    given = request.query.get("seat")
    if given is not None and given not in map(str, range(8)):
        raise HttpError(400, verbatim("seat: must be a number from 0 to 7"))
    seat = None if given is None else int(given)
    return answer(RoomCode((await _upload_once(request, partial(tasks.play_on, seat))).code), 201)


@routes.post("/api/replays")
async def upload(request: web.Request) -> web.Response:
    return answer(await _upload_once(request), 201)
