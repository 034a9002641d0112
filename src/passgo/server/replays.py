"""The routes for games that are over: their replay and review, and playing on from a turn."""

import gzip
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import msgspec
from aiohttp import web

from passgo.engine.game import Game
from passgo.engine.invalid import Invalid
from passgo.engine.record import LARGEST_RECORD, Record, RefusedAt, read_record
from passgo.lab.review import review
from passgo.rooms import founding, snapshot, views
from passgo.rooms.replay import replay
from passgo.rooms.room import Room
from passgo.rooms.state import RoomState
from passgo.server.api import Unanswerable, _body, _bytes, _founder, _room, answer
from passgo.server.bodies import PlayFrom, RoomCode, Uploaded
from passgo.server.lookup import HUB
from passgo.server.studies import Studies

T = TypeVar("T")

#: Some 10,000 turns. A longer replay would be too large for a browser.
MOST_ACTIONS = 50_000

_STUDIES = web.AppKey("studies", Studies)
_routes = web.RouteTableDef()


def add_to(app: web.Application) -> None:
    app[_STUDIES] = Studies()
    app.add_routes(_routes)


class _Ended(NamedTuple):
    request: web.Request
    state: RoomState
    game: Game
    version: int

    async def study(self, work: Callable[[Record], T]) -> T:
        app = self.request.app
        actions = await app[HUB].store.actions(self.state.code, self.version)
        try:
            return await app[_STUDIES].run(
                lambda: work(founding.record_of(self.state, self.game, actions))
            )
        except Invalid as error:
            raise Unanswerable(400, str(error)) from None
        except RefusedAt as error:
            raise Unanswerable(409, f"Today's rules cannot replay this game. {error}") from None

    async def answer_once(
        self, key: tuple[object, ...], work: Callable[[Record], msgspec.Struct]
    ) -> web.Response:
        # Codes come round again, but never with the same seed and length.
        key += (self.state.code, self.game.luck.seed, self.state.step)
        body = await self.request.app[_STUDIES].once(key, lambda: self.study(work))
        if "gzip" not in self.request.headers.get("Accept-Encoding", ""):
            return web.Response(body=gzip.decompress(body), content_type="application/json")
        headers = {"Content-Encoding": "gzip"}
        return web.Response(body=body, content_type="application/json", headers=headers)


async def _ended(request: web.Request) -> _Ended:
    saved = (await _room(request)).saved
    state, game = snapshot.read(saved.snapshot)
    if game is None or state.phase != "over":
        raise Unanswerable(409, "That game is not over yet.")
    _check_length(state.step)
    return _Ended(request, state, game, saved.version)


def _check_length(actions: int) -> None:
    if actions > MOST_ACTIONS:
        limit = f"A replay can have at most {MOST_ACTIONS:,} actions; this game has {actions:,}."
        raise Unanswerable(413, limit)


@_routes.get("/api/rooms/{code}/replay")
async def get_replay(request: web.Request) -> web.Response:
    ended = await _ended(request)
    players = views.listed_players(ended.state)
    key = ("replay", *(player.name for player in players))
    return await ended.answer_once(key, lambda record: replay(record, players))


@_routes.get("/api/rooms/{code}/review")
async def get_review(request: web.Request) -> web.Response:
    ended, model = await _ended(request), request.app[HUB].supplies.model
    return await ended.answer_once(("review",), lambda record: review(record, model))


@_routes.post("/api/rooms/{code}/play")
async def play_from(request: web.Request) -> web.Response:
    hub, asked = request.app[HUB], await _body(request, PlayFrom)
    ended, founder, now = await _ended(request), await _founder(request), hub.clock.now()
    room = await ended.study(
        lambda record: founding.from_turn(
            record, asked.turn, asked.seat, founder, hub.supplies, now
        )
    )
    return answer(RoomCode((await hub.add(room)).code), 201)


@_routes.post("/api/replays")
async def upload(request: web.Request) -> web.Response:
    hub, founder = request.app[HUB], await _founder(request)
    data = await _bytes(request, LARGEST_RECORD, "A record can be at most 16 MiB.")

    warnings: list[str] = []

    def found() -> Room:
        record = read_record(data, warnings.append)
        _check_length(len(record.actions))
        return founding.for_replay(record, founder, hub.supplies, hub.clock.now())

    try:
        room = await request.app[_STUDIES].run(found)
    except (Invalid, RefusedAt) as error:
        # A misspelt key is often why an action is refused.
        causes = "".join(f" Note that {warning}." for warning in warnings)
        raise Unanswerable(400, f"That record cannot be opened. {error}{causes}") from None
    return answer(Uploaded((await hub.add(room)).code, warnings), 201)
