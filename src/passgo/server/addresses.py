"""The address at which other people can reach this server."""

import ipaddress
import socket

from aiohttp import web

from passgo.server.config import Config

#: Reserved for documentation. Connecting a UDP socket to it sends nothing: it only picks a route.
_ANYWHERE = ("192.0.2.1", 9)
EVERY_INTERFACE = ("0.0.0.0", "::", "")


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


def invite_origin(request: web.Request, config: Config) -> str | None:
    """A visitor who came by a shareable address passes that one on."""
    url = request.url
    return config.origin if is_local(url.host or "localhost") else str(url.origin())
