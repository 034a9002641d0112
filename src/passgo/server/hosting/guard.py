"""Who may use the routes of the host's page: whoever shows its key, wherever they are."""

from aiohttp import web

from passgo.server import addresses
from passgo.server.errors import HttpError
from passgo.server.hosting.switches import HOSTING
from passgo.server.http.connections import is_tunnelled
from passgo.text.phrase import phrase


def require_own_page(request: web.Request) -> None:
    """Raises `HttpError`. A foreign Origin has been refused already, as on every route."""
    # Cloudflare can read all that passes, so the key must never seem to work there.
    if is_tunnelled(request):
        raise HttpError(403, phrase("hosting.not_by_tunnel"))
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise HttpError(403, phrase("error.other_site"))
    if not _is_own_name(request):
        raise HttpError(403, phrase("hosting.other_name"))


def require_key(request: web.Request) -> None:
    """Raises `HttpError`. A cookie would not do: it goes to this machine's other ports too."""
    scheme, _, shown = request.headers.get("Authorization", "").partition(" ")
    if scheme != "Bearer" or not request.app[HOSTING].key.matches(shown):
        raise HttpError(403, phrase("hosting.wrong_key"))


def _is_own_name(request: web.Request) -> bool:
    """A stranger can point a name of theirs at this machine, but none of these."""
    host, hosting = request.url.host or "", request.app[HOSTING]
    return (
        addresses.is_local(host)
        or addresses.read_address(host) is not None
        or "." not in host.removesuffix(".local")
        or host == hosting.listeners.host
        or request.host.lower() == addresses.host_of(hosting.config.origin or "")
    )
