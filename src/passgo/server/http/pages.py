"""The client's files."""

import functools
import re
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from passgo.rooms.people.names import hashed
from passgo.server.http import link_previews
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
    ".webmanifest": "application/manifest+json",
}

routes = web.RouteTableDef()


@routes.get("/")
@routes.get("/rules")
@routes.get("/me")
@routes.get("/host")
@routes.get("/replay/{code}")
@routes.get("/learn")
@routes.get("/puzzles")
@routes.get("/puzzles/{part}")
@routes.get("/analysis")
@routes.get("/events")
@routes.get("/event/{code}/{part}")
@routes.get("/tv")
@routes.get("/tv/{code}")
async def page(request: web.Request) -> web.StreamResponse:
    return index(request)


@routes.get("/room/{code}")
@routes.get("/room/{code}/")
async def invite(request: web.Request) -> web.StreamResponse:
    return index(request, card=await link_previews.of_invite(request))


@routes.get("/event/{code}")
async def event_invite(request: web.Request) -> web.StreamResponse:
    return index(request, card=await link_previews.of_event(request))


def index(
    request: web.Request, status: int = 200, card: link_previews.Card = link_previews.SITE
) -> web.Response:
    config = request.app[HUB].config
    about = f'<html data-base="{config.base}" data-build="{client_build()}"'
    html = _template().text.replace('="./', f'="{config.base}/').replace("<html", about)
    response = web.Response(
        text=html.replace("</head>", f"{link_previews.tags(request, card)}</head>"),
        status=status,
        content_type="text/html",
    )
    response.enable_compression()
    give_identity(request, response, config)
    return response


class _Template(NamedTuple):
    text: str
    build: str


def _template() -> _Template:
    path = STATIC / "index.html"
    try:
        return _read_template(path, path.stat().st_mtime_ns)
    except FileNotFoundError:
        # An upgrade is replacing the files.
        return _Template("Pass Go is being updated. Try again in a moment.", "")


@functools.lru_cache(1)
def _read_template(path: Path, _changed: int) -> _Template:
    text = path.read_text(encoding="utf-8")
    return _Template(text, hashed(text)[:12])


def client_build() -> str:
    """It changes with any file of the client's, since their names hold hashes."""
    return _template().build


@routes.get("/manifest.webmanifest")
@routes.get("/notifications.js")
async def fixed_file(request: web.Request) -> web.StreamResponse:
    """A browser finds these by their names, so they have no hash and are never cached."""
    path = STATIC / request.path.rpartition("/")[2]
    return web.FileResponse(path, headers={"Content-Type": _TYPES[path.suffix]})


@routes.get("/icons/{icon}")
async def icon(request: web.Request) -> web.StreamResponse:
    return _file("icons", request.match_info["icon"], "public, max-age=86400")


@routes.get("/assets/{name}")
async def asset(request: web.Request) -> web.StreamResponse:
    """Each name holds a hash of its content. aiohttp picks the .br or .gz beside the file."""
    return _file("assets", request.match_info["name"], "public, max-age=31536000, immutable")


def _file(folder: str, name: str, caching: str) -> web.FileResponse:
    path = STATIC / folder / name
    if not _ASSET.fullmatch(name) or path.suffix not in _TYPES or not path.is_file():
        raise web.HTTPNotFound
    headers = {
        "Cache-Control": caching,
        "Content-Type": _TYPES[path.suffix],
        # None of these loads anything by itself, and the pages' policy is longer than a small file.
        "Content-Security-Policy": "default-src 'none'",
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
