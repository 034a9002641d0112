"""The aiohttp application: its routes, and what every request and response goes through."""

import re
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from passgo.server.addresses import as_forwarded
from passgo.server.errors import HttpError
from passgo.server.http import api, my_page, pages, replays
from passgo.server.http.identity import identify
from passgo.server.http.lookup import HUB
from passgo.server.http.quick_play import QuickPlay
from passgo.server.http.uploads import UPLOADS, Uploads
from passgo.server.limits import OverLimit
from passgo.server.runtime.hub import Hub
from passgo.server.runtime.repair import DamagedRoom
from passgo.server.sockets.endpoint import Sockets
from passgo.server.store import StoreError
from passgo.text.phrase import phrase, verbatim

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)


def make_app(hub: Hub, sockets: Sockets) -> web.Application:
    app = web.Application(middlewares=[_own_pages_only, _plain_errors, identify(hub.store)])
    app[HUB] = hub
    app[api.QUICK] = QuickPlay(hub)
    app[UPLOADS] = Uploads()
    app.router.add_get("/api/rooms/{code}/socket", sockets.serve)
    app.add_routes(api.routes)
    app.add_routes(my_page.routes)
    replays.add_to(app)
    app.add_routes(pages.routes)
    app.on_response_prepare.append(_add_headers)
    return app


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


@web.middleware
async def _own_pages_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Browsers send an Origin with every socket and write. Other programs need none."""
    config = request.app[HUB].config
    request = as_forwarded(request, config)
    if not _has_host(request):
        return api.problem(400, verbatim("The request's Host header is malformed."))
    origin = request.headers.get("Origin")
    if origin and origin != config.origin and _host_of(origin) != request.host.lower():
        return api.problem(403, phrase("error.other_site"))
    return await handler(request)


def _has_host(request: web.Request) -> bool:
    try:
        return bool(_HOST.fullmatch(request.host) and request.url.host and request.url.origin())
    except ValueError:
        return False


def _host_of(origin: str) -> str | None:
    try:
        return urlsplit(origin).netloc.lower()
    except ValueError:
        return None


@web.middleware
async def _plain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except HttpError as error:
        return api.problem(error.status, error.phrase)
    except OverLimit as error:
        request.app[HUB].metrics.over_limit.inc()
        return api.problem(429, error.phrase)
    except DamagedRoom as error:
        return api.problem(410, error.reason)
    except StoreError as error:
        request.app[HUB].log_once.error(f"the database failed: {error}")
        return api.problem(503, phrase("error.no_store"))
    except web.HTTPNotFound:
        if request.path.startswith(("/api/", "/assets/")):
            return api.problem(404, phrase("error.not_found"))
        return pages.index(request, 404)
