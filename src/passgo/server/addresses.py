"""Where others can reach this server, and where a request really came from."""

import ipaddress
import re
import socket

from aiohttp import web
from yarl import URL

from passgo.server.config import Config

#: Reserved for documentation. Connecting a UDP socket to it sends nothing: it only picks a route.
_ANYWHERE = ("192.0.2.1", 9)
EVERY_INTERFACE = ("0.0.0.0", "::", "")
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP")


def is_local(host: str) -> bool:
    """Whether a name or address means "this machine" to whoever uses it."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def network_address() -> str | None:
    """This machine's address on its network, if it is on one."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_ANYWHERE)
            address: str = probe.getsockname()[0]
        except OSError:
            # A network with no way out has no default route.
            try:
                address = socket.gethostbyname(socket.gethostname())
            except OSError:
                return None
    return None if is_local(address) else address


def origin_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def read_origin(typed: str) -> str | None:
    """A site's address, spelled as a browser's Origin header spells it.

    >>> read_origin("HTTPS://Games.example.org:443/"), read_origin("https://example.org/games")
    ('https://games.example.org', None)
    """
    try:
        url = URL(typed.strip())
        plain = url.scheme in ("http", "https") and url.path_qs == "/" and not url.user
        return str(url.origin()) if plain else None
    except ValueError:
        return None


def invite_origin(request: web.Request, config: Config) -> str | None:
    """The origin for invite links: the request's own, if other devices can use it."""
    url = request.url
    return (
        config.origin if config.public or is_local(url.host or "localhost") else str(url.origin())
    )


def came_by_https(request: web.Request, config: Config) -> bool:
    """With an https public URL, true unless the request came straight to this machine."""
    if request.secure or not (config.origin or "").startswith("https:"):
        return request.secure
    host, headers = request.url.host or "", request.headers
    own_address = is_local(host) or host.endswith(".local") or read_address(host) is not None
    # A bare proxy rewrites Host and adds nothing, but the page's own requests still name it.
    from_public_page = headers.get("Referer", "").startswith(f"{config.origin}/")
    return (
        not own_address
        or from_public_page
        or config.origin in (f"https://{request.host}", headers.get("Origin"))
        or any(name in headers for name in _PROXY_HEADERS)
    )


def read_address(text: str | None) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """Some proxies add the port.

    >>> [str(read_address(text)) for text in ("192.0.2.7:80", "[::1]:80", "::ffff:192.0.2.7", "?")]
    ['192.0.2.7', '::1', '192.0.2.7', 'None']
    """
    text = (text or "").strip()
    if text.startswith("[") or text.count(":") == 1:
        text = re.sub(r":\d+$", "", text).strip("[]")
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def as_forwarded(request: web.Request, config: Config) -> web.Request:
    """The request as the visitor made it, if it came through proxies that the operator trusts."""

    def trusted(address: str | None) -> bool:
        found = read_address(address)
        return found is not None and any(found in network for network in config.proxies)

    if not config.proxies or not trusted(request.remote):
        return request
    remote, headers = request.remote or "", request.headers
    # Each proxy adds to the right. Addresses left of the first untrusted hop can be forged.
    for hop in reversed(",".join(headers.getall("X-Forwarded-For", ())).split(",")):
        if not trusted(remote) or read_address(hop) is None:
            break
        remote = hop.strip()
    secure = headers.get("X-Forwarded-Proto", "").lower().startswith(("https", "wss"))
    host = headers.get("X-Forwarded-Host", request.host).split(",")[-1].strip()
    return request.clone(remote=remote, scheme="https" if secure else "http", host=host)
