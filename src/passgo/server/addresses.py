"""Where others can reach this server, and where a request really came from."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from aiohttp import web
from yarl import URL

from passgo.server.config import Config

#: Reserved for documentation. Connecting a UDP socket to it sends nothing: it only picks a route.
_ANYWHERE = ("192.0.2.1", 9)
EVERY_INTERFACE = ("0.0.0.0", "::", "")
#: Reserved in the same way, so it is nobody's, and is not this machine's.
_UNKNOWN_VISITOR = "192.0.2.0"
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP")
_BASE = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
#: The client sends its page's origin in this header. Another site's page cannot.
PAGE_ORIGIN = "Passgo-Origin"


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


def read_site(typed: str) -> tuple[str, str] | None:
    """A site's origin, spelled as a browser's Origin header spells it, and its path.

    >>> read_site("HTTPS://Games.example.org:443/"), read_site("http://example.org/our/Games/")
    (('https://games.example.org', ''), ('http://example.org', '/our/Games'))
    """
    try:
        url = URL(typed.strip())
        base = url.raw_path.rstrip("/")
        plain = url.scheme in ("http", "https") and not (url.user or url.query or url.fragment)
        return (str(url.origin()), base) if plain and _BASE.fullmatch(base) else None
    except ValueError:
        return None


def host_of(url: str) -> str | None:
    """With its port, as in a Host header."""
    try:
        return urlsplit(url).netloc.lower()
    except ValueError:
        return None


def own_path(request: web.Request, config: Config) -> str:
    """The request's path within the site, whether or not a proxy has stripped the base."""
    under_base = f"{request.path}/".startswith(f"{config.base}/")
    return request.path.removeprefix(config.base) if under_base else request.path


def invite_site(request: web.Request, config: Config) -> str | None:
    """What invite links start with: the request's own origin, if other devices can use it."""
    url = request.url
    if config.public:
        return config.site
    if is_local(url.host or "localhost"):
        return None if came_into_container(request) else config.site
    return str((url.with_scheme("https") if _says_https(request) else url).origin())


def came_into_container(request: web.Request) -> bool:
    """It was sent to "this machine", and arrived at another address: one that only it can reach."""
    sockname = request.get_extra_info("sockname")
    arrived_at = read_address(sockname[0] if sockname else None)
    return bool(arrived_at and not arrived_at.is_loopback and is_local(request.url.host or ""))


def _says_https(request: web.Request) -> bool:
    """Anyone may say so, since it changes only the answer that they get."""
    headers, site = request.headers, f"https://{request.host.lower()}/"
    pages = (f"{headers.get(name, '')}/" for name in (PAGE_ORIGIN, "Origin", "Referer"))
    return not is_local(request.url.host or "localhost") and (
        _forwarded_https(request) or any(page.startswith(site) for page in pages)
    )


def _forwarded_https(request: web.Request) -> bool:
    return request.headers.get("X-Forwarded-Proto", "").lower().startswith(("https", "wss"))


def came_by_https(request: web.Request, config: Config) -> bool:
    """With an https public URL, true unless the request came straight to this machine."""
    if request.secure or config.by_tunnel or not (config.origin or "").startswith("https:"):
        return request.secure or _says_https(request)
    host, headers = request.url.host or "", request.headers
    own_address = is_local(host) or host.endswith(".local") or read_address(host) is not None
    # A bare proxy rewrites Host and adds nothing, but the page's own requests still name it.
    from_public_page = headers.get("Referer", "").startswith(f"{config.origin}/")
    return (
        not own_address
        or from_public_page
        or config.origin in (f"https://{request.host}", headers.get("Origin"))
        or has_proxy_headers(request)
    )


def has_proxy_headers(request: web.Request) -> bool:
    return any(name in request.headers for name in _PROXY_HEADERS)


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
    scheme = "https" if _forwarded_https(request) else "http"
    host = headers.get("X-Forwarded-Host", request.host).split(",")[-1].strip()
    return request.clone(remote=remote, scheme=scheme, host=host)


def as_tunnelled(request: web.Request) -> web.Request:
    """The request as a visitor made it at Cloudflare, which overwrites this header."""
    visitor = read_address(request.headers.get("CF-Connecting-IP"))
    visitor = visitor or read_address(request.headers.get("X-Forwarded-For", "").split(",")[-1])
    remote = _UNKNOWN_VISITOR if visitor is None or visitor.is_loopback else str(visitor)
    return request.clone(remote=remote, scheme="https")
