"""The routes of My page. Each answers only about whoever's cookie it gets."""

import secrets
from typing import cast

import msgspec
from aiohttp import web

from passgo.rooms.people.names import hashed
from passgo.server.backups.daily import KEPT
from passgo.server.errors import HttpError
from passgo.server.http.api import answer, body_of, required_person
from passgo.server.http.identity import device_of, language_of, name_of
from passgo.server.http.lookup import HUB
from passgo.server.http.my_data import send_my_data
from passgo.server.http.schemas import IdentityKey, IdentityOwner, Kept, MyPage, RatedGame
from passgo.text.phrase import phrase, verbatim

_GAMES_A_PAGE = 50
_MOST_RIVALS = 20

routes = web.RouteTableDef()


def _who(request: web.Request) -> tuple[str, str]:
    """The person and their device."""
    return required_person(request), cast("str", device_of(request))


@routes.get("/api/me/page")
async def get_page(request: web.Request) -> web.Response:
    hub, (person, device) = request.app[HUB], _who(request)
    before = request.query.get("before", "9" * 9)
    if not (before.isascii() and before.isdecimal() and len(before) <= 9):
        raise HttpError(400, verbatim("before: must be the number of a game"))
    await hub.outbox.deliver(person=person)
    careers = hub.store.careers
    games = await careers.games(person, _GAMES_A_PAGE, int(before))
    for game in games:
        game.pending &= hub.resources.model is not None
    if any(game.pending for game in games):
        hub.begin(hub.reviewer.catch_up(person))
    name, totals = (
        await name_of(hub.store, person, language_of(request)),
        await careers.totals(person),
    )
    rivals = await careers.rivals(person, _MOST_RIVALS)
    sharing = await hub.store.identities.sharing(person, device)
    return answer(MyPage(name, totals, games, rivals, *sharing, KEPT if hub.backups else 0))


@routes.get("/api/me/rated-game")
async def get_rated_game(request: web.Request) -> web.Response:
    return answer(RatedGame(await request.app[HUB].rated_games.open_one(required_person(request))))


@routes.put("/api/me/kept")
async def put_kept(request: web.Request) -> web.Response:
    hub, person = request.app[HUB], required_person(request)
    kept, address = msgspec.json.encode(await body_of(request, Kept)), hub.limiter.address(request)
    hub.limiter.pace("changes", person)
    hub.limiter.check_storage("extras", address)
    if await hub.store.name_of(person) is None:
        hub.limiter.spend_on_a_name(address)
    hub.limiter.stored(len(kept), address)
    await hub.store.keep_for(
        person, await name_of(hub.store, person, language_of(request)), kept.decode()
    )
    return web.Response(status=204)


@routes.get("/api/me/data")
async def get_data(request: web.Request) -> web.StreamResponse:
    hub, person = request.app[HUB], required_person(request)
    hub.limiter.pace("chat", person)
    await hub.outbox.deliver(person=person)
    return await send_my_data(request, person)


@routes.delete("/api/me")
async def delete_me(request: web.Request) -> web.Response:
    hub = request.app[HUB]
    hub.limiter.spend_on_a_name(hub.limiter.address(request))
    await hub.events.forget(required_person(request))
    await hub.store.identities.forget(*_who(request))
    return await _once_in_force(request)


async def _once_in_force(request: web.Request) -> web.Response:
    await request.app[HUB].admin.see_through(required_person(request))
    return web.Response(status=204)


@routes.post("/api/me/link")
async def make_link(request: web.Request) -> web.Response:
    hub, (person, device), key = request.app[HUB], _who(request), secrets.token_urlsafe(24)
    hub.limiter.spend_on_a_name(hub.limiter.address(request))
    await hub.store.identities.set_link(person, device, hashed(key))
    return answer(IdentityKey(key), 201)


@routes.delete("/api/me/link")
async def revoke_link(request: web.Request) -> web.Response:
    await request.app[HUB].store.identities.revoke(*_who(request))
    return await _once_in_force(request)


async def _owner(request: web.Request) -> tuple[str, IdentityOwner]:
    """The hash of the key in the body, and whose it is."""
    hub, me = request.app[HUB], required_person(request)
    key, address = hashed((await body_of(request, IdentityKey)).key), hub.limiter.address(request)
    hub.limiter.check("guesses", address)
    if not (person := await hub.store.identities.owner_of(key)):
        hub.limiter.spend("guesses", address)
        raise HttpError(404, phrase("me.bad_link"))
    games = (await hub.store.careers.of(person)).games
    return key, IdentityOwner(
        await name_of(hub.store, person, language_of(request)), games, person == me
    )


@routes.post("/api/me/link/owner")
async def look_at_link(request: web.Request) -> web.Response:
    return answer((await _owner(request))[1])


@routes.put("/api/me/identity")
async def use_link(request: web.Request) -> web.Response:
    hub, (key, owner) = request.app[HUB], await _owner(request)
    hub.limiter.spend_on_a_name(hub.limiter.address(request))
    await hub.store.identities.use_link(_who(request)[1], key)
    await hub.admin.see_through(required_person(request))
    return answer(owner)


@routes.delete("/api/me/identity")
async def give_back(request: web.Request) -> web.Response:
    await request.app[HUB].store.identities.give_back(_who(request)[1])
    return await _once_in_force(request)
