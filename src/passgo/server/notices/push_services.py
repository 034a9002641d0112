"""Which sites can use Web Push, and the only services that the server will post to for them."""

import functools
import importlib.util
import re

from passgo.server.config import Config

_HOSTS = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "android.googleapis.com",
    "updates.push.services.mozilla.com",
)

_DOMAINS = (".push.apple.com", ".notify.windows.com")
_LONGEST_ENDPOINT = 2048
#: Narrower than a URL, so that no parser can find another host in it: no user, and no other port.
_ENDPOINT = re.compile(
    r"https://((?:[a-z0-9-]{1,63}\.)+[a-z]+)(?::443)?/[\w.~%!$&'()*+,;=:@/?-]*", re.ASCII
)


def service_of(endpoint: str) -> str | None:
    """A subscription's host, if that is a browser maker's push service.

    >>> service_of("https://web.push.apple.com/QGx"), service_of("https://example.org/QGx")
    ('web.push.apple.com', None)
    """
    found = _ENDPOINT.fullmatch(endpoint) if len(endpoint) <= _LONGEST_ENDPOINT else None
    return found[1] if found and (found[1] in _HOSTS or found[1].endswith(_DOMAINS)) else None


def stable_site(config: Config) -> str | None:
    """A subscription belongs to one https origin, and the tunnel has a new one in each run."""
    lasts = config.public and not config.by_tunnel
    return config.site if lasts and (config.origin or "").startswith("https:") else None


@functools.cache
def has_extra() -> bool:
    return importlib.util.find_spec("cryptography") is not None
