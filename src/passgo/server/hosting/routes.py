"""The routes under /api/host."""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable

import msgspec
from aiohttp import web

from passgo.rooms.people.names import is_code, read_code
from passgo.server.admin_console import Console, NoSuchRoom
from passgo.server.backups.daily import Backups, day_of
from passgo.server.errors import HttpError
from passgo.server.hosting import guard, schemas, secret_link
from passgo.server.hosting.listeners import CannotServe
from passgo.server.hosting.status import state_for
from passgo.server.hosting.switches import HOSTING, Hosting
from passgo.server.http.api import body_of
from passgo.server.http.identity import device_of
from passgo.server.http.lookup import HUB
from passgo.server.notices import ntfy
from passgo.server.store import Damaged, StoreError
from passgo.text.phrase import phrase, verbatim

log = logging.getLogger(__name__)

PREFIX = "/api/host"
_MOST_ROOMS = 1000
#: Time for the answer to Stop to leave.
_STOP_SECONDS = 0.1

#: With no body to give, the answer is 204.
Work = Callable[[web.Request], Awaitable[object]]

routes = web.RouteTableDef()


def _route(method: str, path: str) -> Callable[[Work], Work]:
    """Every route but the proof is made by this, so none can forget the key."""

    def add(work: Work) -> Work:
        @routes.route(method, PREFIX + path)
        @functools.wraps(work)
        async def guarded(request: web.Request) -> web.StreamResponse:
            guard.require_own_page(request)
            guard.require_key(request)
            try:
                body = await work(request)
            except NoSuchRoom:
                raise HttpError(404, phrase("door.gone")) from None
            except (StoreError, CannotServe) as error:
                # The operator may know the cause, which other visitors are spared.
                raise HttpError(503, phrase("hosting.failed", cause=str(error))) from None
            if isinstance(body, web.StreamResponse):
                return body
            if body is None:
                return web.Response(status=204)
            return web.Response(body=msgspec.json.encode(body), content_type="application/json")

        return work

    return add


def _free_to_change(request: web.Request, setting: str) -> Hosting:
    hosting = request.app[HOSTING]
    if flag := hosting.config.fixed.get(setting):
        raise HttpError(409, phrase("hosting.fixed", flag=flag))
    return hosting


@routes.get(f"{PREFIX}/proof", allow_head=False)
async def prove(request: web.Request) -> web.Response:
    """For a second start, which must know that this is its server before it opens the link."""
    guard.require_own_page(request)
    hosting = request.app[HOSTING]
    if not (key := hosting.key.current()):
        raise web.HTTPNotFound
    challenge = request.query.get("challenge", "")
    return web.Response(text=secret_link.proof(key, challenge, hosting.listeners.port))


_route("GET", "")(state_for)


@_route("PUT", "/network")
async def switch_network(request: web.Request) -> object:
    await _free_to_change(request, "network").set_network((await body_of(request, schemas.Turn)).on)
    return await state_for(request)


@_route("PUT", "/tunnel")
async def switch_tunnel(request: web.Request) -> object:
    await _free_to_change(request, "tunnel").set_tunnel((await body_of(request, schemas.Turn)).on)
    return await state_for(request)


@_route("PUT", "/password")
async def set_password(request: web.Request) -> object:
    hosting = _free_to_change(request, "password")
    typed = (await body_of(request, schemas.NewPassword)).password
    if typed is not None and not typed.strip():
        raise HttpError(400, phrase("hosting.blank_password"))
    await hosting.set_password(typed)
    if typed and (device := device_of(request)):
        await hosting.hub.password.unlock(device)
    return await state_for(request)


@_route("PUT", "/ntfy")
async def set_ntfy(request: web.Request) -> object:
    hosting = _free_to_change(request, "ntfy")
    typed = (await body_of(request, schemas.NtfyServer)).server
    server = None if typed is None else ntfy.read_server(typed)
    if typed is not None and not server:
        raise HttpError(400, phrase("push.host_bad_server"))
    hosting.set_ntfy(server)
    return await state_for(request)


@_route("POST", "/key")
async def replace_key(request: web.Request) -> object:
    return schemas.NewHostKey(_free_to_change(request, "key").key.replace())


@_route("POST", "/stop")
async def stop(request: web.Request) -> None:
    hosting = _free_to_change(request, "stop")
    log.warning("the host's page asked the server to stop")
    asyncio.get_running_loop().call_later(_STOP_SECONDS, hosting.on_stop)


def _backups(request: web.Request) -> Backups:
    if backups := _free_to_change(request, "backups").hub.backups:
        return backups
    raise web.HTTPNotFound


@_route("POST", "/backup")
async def back_up(request: web.Request) -> object:
    hub, backups = request.app[HUB], _backups(request)
    made = await hub.worker.at_leisure(backups.make_on_request, day_of(hub.clock.date()))
    made.report()
    return schemas.BackupMade(made.faults)


@_route("GET", "/backup")
async def download(request: web.Request) -> object:
    if not (files := await asyncio.to_thread(_backups(request).files)):
        raise HttpError(404, phrase("hosting.no_backup"))
    headers = {
        "Content-Type": "application/vnd.sqlite3",
        "Content-Disposition": f'attachment; filename="{files[0].name}"',
    }
    return web.FileResponse(files[0], headers=headers)


def _console(request: web.Request) -> Console:
    hub = request.app[HUB]
    return Console(hub.store.admin_tables, hub.admin.catch_up)


def _code(request: web.Request) -> str:
    if is_code(code := read_code(request.match_info["code"])):
        return code
    raise NoSuchRoom(code)


def _number(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise HttpError(400, verbatim(f"{what} must be a whole number."))
    return int(text)


@_route("GET", "/rooms")
async def list_rooms(request: web.Request) -> object:
    count = min(_number(request.query.get("count", "20"), "count"), _MOST_ROOMS)
    start = "".join(filter(str.isalnum, read_code(request.query.get("code", ""))))
    found, total = await _console(request).db.latest_rooms(count, start)
    rooms = [schemas.HostedRoom(r.code, r.phase, r.played, r.size, r.players) for r in found]
    return schemas.HostedRooms(rooms, total)


@_route("GET", "/rooms/{code}/people")
async def list_people(request: web.Request) -> object:
    console, device = _console(request), device_of(request)
    asker = (await console.db.access.standing(device))[0] if device else None
    try:
        return await console.people(_code(request), asker)
    except Damaged:
        raise HttpError(410, phrase("door.damaged")) from None


@_route("POST", "/rooms/{code}/end")
async def end_game(request: web.Request) -> None:
    console, code = _console(request), _code(request)
    if (await console.state(code)).phase == "lobby":
        raise HttpError(409, phrase("hosting.no_game"))
    await console.ask("end", code)


@_route("DELETE", "/rooms/{code}")
async def delete_room(request: web.Request) -> None:
    await _console(request).ask("delete", _code(request))


@_route("POST", "/rooms/{code}/links")
async def make_seat_links(request: web.Request) -> object:
    console, code = _console(request), _code(request)
    if (await console.state(code)).phase == "over":
        raise HttpError(409, phrase("hosting.no_game"))
    return (await console.ask("links", code)).links


@_route("POST", "/rooms/{code}/people/{number}/ban")
async def ban(request: web.Request) -> None:
    console, code = _console(request), _code(request)
    number = _number(request.match_info["number"], "A person's number")
    if not (member := (await console.state(code)).members.get(number)):
        raise HttpError(404, phrase("hosting.has_left"))
    await console.ban_person(code, member.person, member.name)


@_route("GET", "/bans")
async def list_bans(request: web.Request) -> object:
    return await _console(request).bans()


@_route("DELETE", "/bans/{id}")
async def unban(request: web.Request) -> None:
    await _console(request).lift_ban(request.match_info["id"])
