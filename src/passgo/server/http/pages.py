"""The client's files."""

import re
from pathlib import Path

from aiohttp import web

from passgo.server.http.identity import give_identity
from passgo.server.http.lookup import HUB

STATIC = Path(__file__).parents[1] / "static"

_ASSET = re.compile(r"\w[\w.-]{0,200}", re.ASCII)
#: Some systems' own tables have these wrong, and a browser would then refuse the script.
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}

routes = web.RouteTableDef()


@routes.get("/")
@routes.get("/rules")
@routes.get("/me")
@routes.get("/room/{code}")
@routes.get("/room/{code}/")
@routes.get("/replay/{code}")
@routes.get("/tv")
@routes.get("/tv/{code}")
async def page(request: web.Request) -> web.StreamResponse:
    return index(request)


def index(request: web.Request, status: int = 200) -> web.Response:
    response = web.Response(
        body=(STATIC / "index.html").read_bytes(),
        status=status,
        content_type="text/html",
        charset="utf-8",
    )
    response.enable_compression()
    give_identity(request, response, request.app[HUB].config)
    return response


@routes.get("/assets/{name}")
async def asset(request: web.Request) -> web.StreamResponse:
    """Each name holds a hash of its content. aiohttp picks the .br or .gz beside the file."""
    name = request.match_info["name"]
    path = STATIC / "assets" / name
    if not _ASSET.fullmatch(name) or path.suffix not in _TYPES or not path.is_file():
        raise web.HTTPNotFound
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable",
        "Content-Type": _TYPES[path.suffix],
    }
    return web.FileResponse(path, headers=headers)


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    hub = request.app[HUB]
    if not hub.store.ready:
        return web.Response(text="no database\n", status=503)
    if not await hub.health.saves_work():
        return web.Response(text="saves are failing\n", status=503)
    return web.Response(text="ok\n")
