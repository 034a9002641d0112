"""The routes by which someone chooses how notices reach them, and where a tap on one leads."""

import re
from dataclasses import replace
from typing import cast

from aiohttp import web

from passgo.server.addresses import PAGE_ORIGIN, invite_site, is_local
from passgo.server.errors import HttpError, OverLimit
from passgo.server.http.api import answer, body_of, required_person
from passgo.server.http.connections import is_tunnelled
from passgo.server.http.identity import device_of, language_of
from passgo.server.http.lookup import HUB
from passgo.server.http.notice_schemas import NoticeChoice, NoticeState, PushEndpoint, QuietTime
from passgo.server.notices import ntfy, push_services, web_push
from passgo.server.notices.quiet_hours import is_zone
from passgo.server.store.notices import Channel, QuietHours
from passgo.text.phrase import phrase, verbatim

#: An ntfy server may allow a whole site only a few hundred messages a day.
_TESTS_AN_HOUR = 5
_NOTICE_ID = re.compile(r"[0-9a-f]{32}")

routes = web.RouteTableDef()


async def _own_channel(request: web.Request) -> Channel | None:
    """Even one that no longer leads anywhere."""
    channels = await request.app[HUB].store.notices.channels(required_person(request))
    return channels.get(cast("str", device_of(request)))


async def _working_channel(request: web.Request) -> Channel | None:
    channel = await _own_channel(request)
    return channel if channel and request.app[HUB].notices.ways.leads_to(channel) else None


@routes.get("/api/notices")
async def get_state(request: web.Request) -> web.Response:
    return await _state(request)


async def _state(request: web.Request) -> web.Response:
    hub, channel = request.app[HUB], await _working_channel(request)
    ways, quiet = hub.notices.ways, await hub.store.notices.quiet_hours(required_person(request))
    return answer(
        NoticeState(
            push_site=push_services.stable_site(hub.config),
            push_key=(await ways.pusher()).public_key if ways.push_site else None,
            ntfy_server=hub.config.ntfy,
            way=channel.way if channel else None,
            topic=channel.address.rpartition("/")[2] if channel and channel.way == "ntfy" else None,
            quiet=QuietTime(quiet.begins, quiet.ends),
        )
    )


@routes.put("/api/notices")
async def choose(request: web.Request) -> web.Response:
    hub, person = request.app[HUB], required_person(request)
    choice, tables = await body_of(request, NoticeChoice), hub.store.notices
    hub.limiter.pace("changes", person)
    old, old_quiet = await _own_channel(request), await tables.quiet_hours(person)
    hours = choice.quiet or old_quiet
    quiet = QuietHours(choice.zone, hours.begins, hours.ends)
    if not is_zone(quiet.zone):
        raise HttpError(400, phrase("push.unknown_zone", zone=quiet.zone))
    route = (
        _by_push(request, choice.subscription) if choice.way == "push" else _by_ntfy(request, old)
    )
    if old is None:
        hub.limiter.spend_on_a_name(hub.limiter.address(request))
    device = cast("str", device_of(request))
    channel = Channel(person, device, choice.way, *route, language_of(request))
    await tables.keep_channel(channel, quiet)
    if quiet != old_quiet:
        await hub.notices.reconsider(person)
    return await _state(request)


def _by_push(request: web.Request, given: PushEndpoint | None) -> tuple[str, str, str, str]:
    """A channel's address, keys and site."""
    hub = request.app[HUB]
    site = hub.notices.ways.push_site
    if not site or request.headers.get(PAGE_ORIGIN) != hub.config.origin:
        raise HttpError(409, phrase("push.not_offered"))
    if given is None:
        raise HttpError(400, verbatim("subscription: is needed for push"))
    if not push_services.service_of(given.endpoint):
        raise HttpError(400, phrase("push.unknown_service"))
    if not web_push.are_keys(given.p256dh, given.auth):
        raise HttpError(400, verbatim("subscription: needs a P-256 point and 16 bytes of auth"))
    return given.endpoint, given.p256dh, given.auth, site


def _by_ntfy(request: web.Request, old: Channel | None) -> tuple[str, str, str, str]:
    """As `_by_push`. The topic stays the same until notices are turned off."""
    hub, config = request.app[HUB], request.app[HUB].config
    if not config.ntfy:
        raise HttpError(409, phrase("push.not_offered"))
    kept = old and old.way == "ntfy" and hub.notices.ways.leads_to(old) and old.address
    # A cookie belongs to one address, so a tap should come by the one that this device uses.
    passing = is_tunnelled(request) or is_local(request.url.host or "localhost")
    lasting = replace(config, public=config.public and not config.by_tunnel)
    site = None if passing else invite_site(request, lasting)
    return kept or ntfy.new_topic(config.ntfy), "", "", site or ""


@routes.delete("/api/notices")
async def turn_off(request: web.Request) -> web.Response:
    if channel := await _own_channel(request):
        await request.app[HUB].store.notices.drop_channel(channel)
    return await _state(request)


@routes.post("/api/notices/test")
async def send_test(request: web.Request) -> web.Response:
    hub, person = request.app[HUB], required_person(request)
    if not (channel := await _working_channel(request)):
        raise HttpError(409, phrase("push.is_off"))
    # Or any stranger could use up a private server's allowance at ntfy.
    if await hub.password.is_needed(channel.device) and not await hub.store.rooms_of(person):
        raise HttpError(401, phrase("error.password"))
    # The count below cannot see tests that are sent in the same moment.
    hub.limiter.pace("reactions", person)
    if await hub.store.notices.tests_of(person, hub.clock.date() - 3600) >= _TESTS_AN_HOUR:
        raise OverLimit(phrase("push.enough_tests"))
    hub.limiter.spend_on_a_name(hub.limiter.address(request))
    receipt = await hub.notices.send_test(channel)
    if receipt.fate == "gone" and channel.way == "push":
        raise HttpError(410, phrase("push.ended"))
    if receipt.fate != "taken":
        raise HttpError(503, phrase("push.test_failed", cause=receipt.cause))
    return web.Response(status=204)


@routes.get("/notice/{id}")
async def follow_tap(request: web.Request) -> web.Response:
    """Its own reader goes to the game. Anyone else goes to the home page, and learns nothing."""
    hub, device, key = request.app[HUB], device_of(request), request.match_info["id"]
    page = "/"
    if device and _NOTICE_ID.fullmatch(key):
        person, banned = await hub.store.access.standing(device)
        notice = None if banned else await hub.store.notices.find(key, person)
        if notice and notice.kind != "test":
            page = f"/{'event' if notice.kind == 'round' else 'room'}/{notice.code}"
    return web.Response(status=303, headers={"Location": hub.config.base + page})
