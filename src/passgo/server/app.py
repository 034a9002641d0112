"""The aiohttp application: its routes, and what every request and response goes through."""

import re
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from passgo.server.addresses import as_forwarded, as_tunnelled, own_path
from passgo.server.errors import HttpError, OverLimit
from passgo.server.hosting import routes as host_routes
from passgo.server.hosting.switches import HOSTING
from passgo.server.http import (
    api,
    events,
    my_page,
    notices,
    organiser,
    pages,
    proxies,
    puzzles,
    replays,
)
from passgo.server.http.connections import TUNNEL_INLETS, Connections, is_tunnelled
from passgo.server.http.identity import identify
from passgo.server.http.lookup import HUB
from passgo.server.http.quick_play import QuickPlay
from passgo.server.http.uploads import UPLOADS, Uploads
from passgo.server.runtime.damaged_rooms import DamagedRoom
from passgo.server.runtime.hub import Hub
from passgo.server.sockets.endpoint import Sockets
from passgo.server.store import StoreError
from passgo.text.phrase import phrase, verbatim

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self';"
        " connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    # In place of the versions of Python and aiohttp.
    "Server": "passgo",
}
_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)
_ROUTES = cast(
    "list[web.RouteDef]",
    [
        route
        for part in (api, events, host_routes, my_page, notices, organiser, puzzles, replays, pages)
        for route in part.routes
    ],
)


def make_app(hub: Hub, sockets: Sockets, connections: Connections) -> web.Application:
    app = web.Application(
        middlewares=[
            connections.admit,
            _open_ways_only,
            _own_pages_only,
            _plain_errors,
            _identify_players(hub),
        ]
    )
    app[HUB] = hub
    app[TUNNEL_INLETS] = set()
    app[api.QUICK] = QuickPlay(hub)
    app[UPLOADS] = Uploads()
    replays.add_state_to(app)
    routes = [web.get("/api/rooms/{code}/socket", sockets.serve), *_ROUTES]
    app.add_routes(routes)
    if base := hub.config.base:
        # Some proxies strip the base, and some do not.
        app.add_routes(web.route(r.method, base + r.path, r.handler) for r in routes)
        app.router.add_get(base, pages.page)
    app.on_response_prepare.append(_add_headers)
    return app


def clashes_with_a_route(base: str) -> bool:
    """Under such a base, a stripped path could not be told from a whole one."""
    return bool(base) and base.split("/")[1].lower() in {r.path.split("/")[1] for r in _ROUTES}


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    # A page that is older than this reloads itself.
    response.headers["Passgo-Client"] = pages.client_build()


@web.middleware
async def _open_ways_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    hosting = request.app[HOSTING]
    if hosting.admits(request):
        if _has_host(request):
            hosting.note_arrival(request)
        return await handler(request)
    refusal = api.problem(403, phrase("error.way_closed"))
    refusal.force_close()
    return refusal


def _identify_players(hub: Hub) -> Middleware:
    """The host's page must work for a host who has banned themselves, or whose database fails."""
    choose = identify(hub)

    @web.middleware
    async def unless_host(request: web.Request, handler: Handler) -> web.StreamResponse:
        if f"{own_path(request, hub.config)}/".startswith(f"{host_routes.PREFIX}/"):
            return await handler(request)
        return await choose(request, handler)

    return unless_host


@web.middleware
async def _own_pages_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    config = request.app[HUB].config
    request = as_tunnelled(request) if is_tunnelled(request) else as_forwarded(request, config)
    if not _has_host(request):
        return api.problem(400, verbatim("The request's Host header is malformed."))
    proxies.note_lost_upgrade(request)
    # The client's files are no secret, and must load so that the page can say what is wrong.
    if own_path(request, config).startswith("/api/") and proxies.from_another_site(request):
        return api.problem(403, phrase("error.other_site"))
    return await handler(request)


def _has_host(request: web.Request) -> bool:
    try:
        return bool(_HOST.fullmatch(request.host) and request.url.host and request.url.origin())
    except ValueError:
        return False


@web.middleware
async def _plain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (HttpError, OverLimit, DamagedRoom, StoreError, web.HTTPNotFound) as error:
        # Its frames are often in a cycle, which would keep an upload's body until a collection.
        error.__traceback__ = error.__context__ = None
        return _answer_to(request, error)


def _answer_to(request: web.Request, error: Exception) -> web.StreamResponse:
    hub = request.app[HUB]
    match error:
        case HttpError():
            return api.problem(error.status, error.phrase)
        case OverLimit():
            hub.metrics.over_limit.inc()
            return api.problem(429, error.phrase)
        case DamagedRoom():
            return api.problem(410, error.reason)
        case StoreError():
            hub.log_once.error(f"the database failed: {error}")
            return api.problem(503, phrase("error.no_store"))
    if own_path(request, hub.config).startswith(("/api/", "/assets/")):
        return api.problem(404, phrase("error.not_found"))
    return pages.index(request, 404)
