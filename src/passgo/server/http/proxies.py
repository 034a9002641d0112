"""Noticing a proxy that is wrongly set up, so that the page and the log can name the header."""

from typing import Literal

from aiohttp import web

from passgo.server.addresses import PAGE_ORIGIN, has_proxy_headers, host_of
from passgo.server.http.connections import is_tunnelled
from passgo.server.http.lookup import HUB

MissingHeader = Literal["Host", "X-Forwarded-Proto", "X-Forwarded-For"]

#: None quotes a request, so that a visitor can neither write to the log nor fill it.
_ADVICE = {
    "Host": (
        "a page's origin is not the Host that the server was given, so its requests are refused."
        " If it is this site's page, have the proxy pass on the Host header with its port"
        " (nginx: proxy_set_header Host $http_host), or give --public-url"
    ),
    "Upgrade": (
        "a WebSocket came without its Upgrade and Connection headers, so nobody can enter a room."
        " Have the proxy pass them on (nginx: proxy_http_version 1.1; proxy_set_header Upgrade"
        " $http_upgrade; proxy_set_header Connection $http_connection)"
    ),
    "X-Forwarded-Proto": (
        "a page came by https without an X-Forwarded-Proto header. Have the proxy set it"
        " (nginx: proxy_set_header X-Forwarded-Proto $scheme), or give --public-url"
    ),
    "X-Forwarded-For": (
        "a page came through a proxy without an X-Forwarded-For header, so the limits cannot tell"
        " visitors apart. Have the proxy set it (nginx: proxy_set_header X-Forwarded-For"
        " $proxy_add_x_forwarded_for), and give --trusted-proxy"
    ),
    "trust": (
        "X-Forwarded-For is not believed without --trusted-proxy,"
        " so all visitors through the proxy share one address and its limits"
    ),
}


def _log(request: web.Request, fault: str) -> None:
    request.app[HUB].log_once.error(f"{_ADVICE[fault]}. See docs/sharing.md")


def _is_own(request: web.Request, origin: str) -> bool:
    return origin == request.app[HUB].config.origin or host_of(origin) == request.host.lower()


def from_another_site(request: web.Request) -> bool:
    """Browsers send an Origin with every socket and write. Other programs need none."""
    origin = request.headers.get("Origin")
    if not origin or _is_own(request, origin):
        return False
    _log(request, "Host")
    return True


def note_lost_upgrade(request: web.Request) -> None:
    """A proxy drops these two headers unless it is told not to, but passes on the key."""
    headers = request.headers
    upgrades = "Upgrade" in headers and "upgrade" in headers.get("Connection", "").lower()
    if "Sec-WebSocket-Key" in headers and not upgrades:
        _log(request, "Upgrade")


def missing_headers(request: web.Request) -> list[MissingHeader]:
    """What a request from the site's own page lacks. Each is logged once a day."""
    config, headers = request.app[HUB].config, request.headers
    page = headers.get(PAGE_ORIGIN)
    if not page or is_tunnelled(request):
        return []
    secure = page.startswith("https:")
    proxied = secure or host_of(page) != request.host.lower() or has_proxy_headers(request)
    lacks: dict[MissingHeader, bool] = {
        "Host": not _is_own(request, page),
        "X-Forwarded-Proto": secure
        and page != config.origin
        and "X-Forwarded-Proto" not in headers,
        "X-Forwarded-For": proxied and "X-Forwarded-For" not in headers,
    }
    missing = [name for name, lacking in lacks.items() if lacking]
    for name in missing:
        _log(request, name)
    if "X-Forwarded-For" in headers and not config.proxies:
        _log(request, "trust")
    return missing
